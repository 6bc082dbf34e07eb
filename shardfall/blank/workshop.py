"""A game that is a mod, for a modder's tools."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from ecs.definitions import Definition
from ecs.fields import Count
from shardfall.blank.lab import MAX_COMMANDS, BlankLab
from shardfall.blank.rules import Setup
from shardfall.declared.kinds import GameDef
from shardfall.errors import InputError, nearest
from shardfall.game import Command, Game, Start
from shardfall.mods.content import Content
from shardfall.playing.start import written
from shardfall.sim.bots import bot_id, make_bot
from shardfall.support.schema import Invalid, Scope, converter
from shardfall.tools import bench
from shardfall.tools.bench import Words
from shardfall.tools.glossary import Glossary
from shardfall.tools.mentions import scripts_of
from shardfall.tools.workshop import Slip, Workshop

_TRIED_COMMANDS = 400  # in one game of `mod check`
_USUAL_PURPOSES = ("chance", "roll", "pick", "random")


class GameSetup(msgspec.Struct):
    """Its `rolls` are forced from the start. `profile` is by mod."""

    seed: int | str = 0
    rolls: dict[str, list[bool | int]] = {}
    settings: dict[str, Any] = {}
    profile: dict[str, Any] = {}


def _check_purposes(purposes: Iterable[str], content: Content) -> None:
    """Raises Invalid. A script may put a purpose together, so only a near miss counts."""
    code = "".join(code for mod in content.mods for _, code in scripts_of(mod))
    known = {*re.findall(r'"(\w+)"', code), *_USUAL_PURPOSES}
    for purpose in purposes:
        if (meant := nearest(purpose, known, 0.7)) and not purpose.startswith(meant):
            raise Invalid(f"rolls: no script has the purpose '{purpose}'; did you mean '{meant}'?")


class Bench(bench.Bench):
    def rolls(self, rolls: dict[str, list[bool | int]]) -> None:
        """Forces rolls from now on, by their purpose. The last of a list repeats."""
        _check_purposes(rolls, self._game.content)
        super().rolls(rolls)

    def refusal(self, words: Words, more: Words | None = None) -> str | None:
        """Why a command would be refused; nil if it would not."""
        return self._game.refusal(self._meant(words, more))

    def play(self, bot: str = "random", commands: Count = MAX_COMMANDS) -> None:
        """Lets a bot play until the game is over, or for this many commands."""
        game = self._game
        try:
            key = bot_id(game.content, BlankLab.bots, bot)
        except InputError as error:
            raise Invalid(str(error).removeprefix("--bot: ")) from None
        player = make_bot(BlankLab.bots, key, game.scene().seed)
        for _ in range(commands):
            if game.over:
                return
            self._apply(player.choose(game))

    @property
    def outcome(self) -> str | None:
        """What `ctx:finish` was given; nil until then."""
        return self._game.outcome or None

    @property
    def numbers(self) -> dict[str, int]:
        """And the numbers that it was given."""
        numbers: dict[str, int] = self._game.scene().numbers
        return numbers


class _Trial:
    def __init__(self, bot: str, number: int) -> None:
        self._bot, self.start = bot, Start(str(number))
        self.name = f"play --bot {bot} --seed {number}"

    def __str__(self) -> str:
        return self.name

    def commands(self, game: Game) -> Iterator[Command]:
        bot = make_bot(BlankLab.bots, self._bot, self.start.seed)
        while not game.over and game.events < _TRIED_COMMANDS:
            yield bot.choose(game)


class _Trials:
    def make(self, subject: Definition, number: int) -> _Trial:
        return _Trial(subject.id if subject.category == "bot" else "random", number)

    def is_stated(self, subject: Definition, number: int) -> bool:
        return False


class BlankWorkshop(Workshop):
    glossary = Glossary(
        ctx_fields={
            "self": ("table", "The fields of the definition that the running script belongs to."),
            "owner": ("Entity", "In a component's hook, the entity that has it."),
            "state": ("table", "The mod's saved table."),
        },
        kinds={},
        fields={
            "name": "As the player sees it.",
            "description": "A line for menus, and for `shardfall show`.",
            "tags": "Words for scripts to select it by.",
            "handlers": "Functions for `ctx:call`, by name.",
            "on": "Hooks, by name.",
            "priority": "Its hooks go before those of a lower priority.",
        },
        test_globals={"run": ({"setup?": "GameSetup"}, "TestGame", "Starts the game.")},
        on_kinds="Only a game, a rule and a component have `on` and `priority`. None needs a name.",
        on_hooks="",
    )
    bench = Bench
    bench_setups = (GameSetup,)
    is_one_whole = True

    def open_bench(self, how: str, setup: Any, content: Content, mod: str, scope: Scope) -> Bench:
        if how != "run":
            raise Invalid(f"'{content.game}' is a game of its own: start it with run {{}}")
        given: GameSetup = converter(GameSetup)(setup, scope)
        _check_purposes(given.rolls, content)
        start = Start(str(given.seed), battle=Setup(given.rolls))
        start.settings, start.profile = written(content, mod, given.settings, given.profile)
        return Bench(Game(content, start), mod)

    def slips(self, definition: Definition, content: Content) -> Iterator[Slip]:
        if isinstance(definition, GameDef) and (success := definition.success).isidentifier():
            code = "".join(code for mod in content.mods for _, code in scripts_of(mod))
            if f'"{success}"' not in re.sub(r'\bsuccess\s*=\s*"[^"]*"', "", code):
                yield ("success",), f"no script names the outcome '{success}' for ctx:finish"

    def subjects(self, content: Content, touched: list[Definition]) -> list[Definition]:
        """Whole games, by each bot."""
        by_kind = content.definitions.by_kind
        return [*by_kind["game"].values(), *by_kind["bot"].values()]

    def trials(self, content: Content) -> _Trials:
        return _Trials()
