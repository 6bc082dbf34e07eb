"""The rules that a mod starts from when it is a game of its own."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from ecs import engine
from ecs.adoption import Adopt, Dropped, Migrate
from ecs.behaviour import Call
from ecs.commands import CommandDef, Deed, Prompt, Refused, not_now
from ecs.components import Catalogue, Remembering
from ecs.definitions import Owner
from ecs.dice import Chance, Roll
from ecs.engine import Ownership
from ecs.fields import Between
from ecs.hooks import refresh_listeners
from ecs.log import LogEntry, Say, literal
from ecs.rules import Rules
from ecs.schedule import OVER, Phase, Schedule
from shardfall.declared import verbs
from shardfall.declared.kinds import KINDS, GameDef
from shardfall.errors import ScriptError
from shardfall.lua import verbs as common_verbs
from shardfall.lua.api import requests_in, verb
from shardfall.support.schema import Invalid

STOPPED = "stopped"  # what tools say of a game that has not ended
MAX_NUMBERS = 100

Figure = Annotated[int, Between(-(1 << 53), 1 << 53)]


class Play(Remembering):
    """Its memory is `ctx.state`."""

    sole = "@game"

    commands: int = 0
    outcome: str = ""
    numbers: dict[str, int] = {}
    assisted: bool = False  # it has had a modder's grant


class RuleDef(Owner, kw_only=True):
    """Hooks that are in force all the time."""

    name: str = ""


class Setup(msgspec.Struct, omit_defaults=True):
    rolls: dict[str, list[bool | int]] = {}


class Scene(msgspec.Struct):
    """What the player may know beside the panels."""

    prompt: str
    seed: str
    name: str
    commands: int
    outcome: str
    numbers: dict[str, int]


class Finish(LogEntry):
    """A game that is a mod has ended."""

    outcome: str
    numbers: dict[str, int]

    def sentence(self, content: Any) -> str:
        numbers = ", ".join(f"{name} {number}" for name, number in self.numbers.items())
        return "The game is over: {outcome}" + (literal(f" ({numbers}).") if numbers else ".")


class Engine(engine.Engine):
    shared: Play

    @property
    def game(self) -> GameDef:
        (game,) = self.content.by_kind["game"].values()
        assert isinstance(game, GameDef)
        return game

    def owners(self) -> Iterator[Ownership]:
        rules: dict[str, Any] = self.content.by_kind["rule"]
        return ((None, owner, None) for owner in (self.game, *rules.values()))


@verb(api=2)
def finish(call: Call, outcome: str, numbers: dict[str, Figure] | None = None) -> None:
    """Ends a game that is a mod, with an outcome and numbers for `sim`. The running script goes on
    to its end, but no further system runs. Only the first call counts."""
    if outcome in ("", STOPPED):
        raise Invalid(f"give an outcome, such as \"won\"; '{STOPPED}' is for a game that has none")
    if len(numbers or ()) > MAX_NUMBERS:
        raise Invalid(f"a game may end with {MAX_NUMBERS} numbers at most")
    play = call.engine.shared
    if not play.outcome:
        play.outcome, play.numbers = outcome, numbers or {}
        call.engine.note(Finish(outcome, dict(play.numbers)))
        call.engine.ask(OVER)


class Grant(CommandDef):
    """`grant rolls PURPOSE [NUMBER...]` forces rolls. Without numbers, the dice have them back."""

    word = "grant"

    def accept(self, engine: Engine, *words: str) -> Deed:
        if len(words) < 2 or words[0] != "rolls":
            raise not_now(engine, (self.word, *words))
        try:
            values = [int(word) for word in words[2:]]
        except ValueError:
            raise Refused("Rolls are forced to whole numbers.") from None
        if any(abs(value) >= 1 << 63 for value in values):
            raise Refused("No roll is as large as that.")

        def grant() -> None:
            engine.shared.assisted = True
            engine.dice.force(words[1], values)

        return grant


def _start(engine: Engine, start: Any) -> None:
    for purpose, values in (start.battle or Setup()).rolls.items():
        engine.dice.force(purpose, list(map(int, values)))
    refresh_listeners(engine)
    engine.ask("play")
    game = engine.game
    engine.behaviour.run(Call(engine, game.start, game, "start"))
    if not (engine.cursor.question or engine.shared.outcome):
        raise ScriptError(
            "'start' must say what to ask first, as in ctx:prompt \"turn\"", game.start.at
        )


def _host(engine: Engine, word: str, deed: Deed, free: bool) -> Deed:
    def counted() -> None:
        engine.shared.commands += 1
        deed()

    return counted


def _scene(engine: Engine) -> Scene:
    play, game = engine.shared, engine.game
    return Scene(
        prompt=engine.cursor.prompt,
        seed=engine.dice.state.seed,
        name=game.name or game.id.partition(":")[0],
        commands=play.commands,
        outcome=play.outcome,
        numbers=dict(play.numbers),
    )


# It has no command, so a mod's prompt is always asked in its place.
_PLAY = Prompt("The game's own prompts.", "", [], is_stop=True, host=_host)

RULES = Rules(
    components=Catalogue(Play),
    kinds={"game": GameDef, "rule": RuleDef, **KINDS},
    tuning=msgspec.defstruct("Tuning", []),
    engine=Engine,
    hooks={Migrate.name: Migrate},
    verbs=[*requests_in(common_verbs, verbs), finish],
    start=_start,
    setup=Setup,
    schedule=Schedule(Phase("play", asks=_PLAY, then="play")),
    anytime={"grant": Grant()},
    entries=[Finish, Say, Chance, Roll, Adopt, Dropped],
    scene=_scene,
    progress=lambda engine: engine.shared.commands,
    result=lambda engine: engine.shared.outcome,
    is_assisted=lambda engine: engine.shared.assisted,
    parts={
        "Checks": "shardfall.blank.checks:BlankChecks",
        "Teller": "shardfall.blank.face:BlankTeller",
        "Lens": "shardfall.blank.lens:BlankLens",
        "Lab": "shardfall.blank.lab:BlankLab",
        "Face": "shardfall.blank.face:BlankFace",
        "Stagecraft": "shardfall.blank.stagecraft:BlankStagecraft",
        "Workshop": "shardfall.blank.workshop:BlankWorkshop",
    },
)
