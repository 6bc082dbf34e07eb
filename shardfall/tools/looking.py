"""What `mod check` does at each prompt, so that what mods have declared there comes into play."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from ecs.engine import Engine
from shardfall.declared import settings
from shardfall.declared.asking import as_text, ask
from shardfall.declared.commands import ScriptedCommand
from shardfall.declared.panels import badges, panels
from shardfall.errors import ScriptError
from shardfall.game import Command, Game
from shardfall.support.names import BASE
from shardfall.tools.variety import worth_trying

_OPTIONS_SEEN = 12  # of each command
_DESCRIPTIONS_SEEN = 6  # at each prompt
_MOST_IN_A_ROW = 30


def with_mods_own(game: Game, commands: Iterator[Command]) -> Iterator[Command]:
    """These commands, with a look at each prompt. The base game's trials know nothing of mods'
    commands, so there some of those come in between. Raises ScriptError."""
    if not game.content.scripts.open_mods:  # only a mod with API 2 declares anything
        yield from commands
        return
    random = Random(game.hash)
    for key, setting in settings.declared(game.content.definitions).items():
        game.consult(settings.refusal, key, random.choice(worth_trying(setting)))
    while True:
        game.consult(_look, random)
        for _ in range(_MOST_IN_A_ROW if game.content.game == BASE else 0):
            own = [each for each in game.candidates() if ":" in each[0] and not game.refusal(each)]
            if not own or (random.random() < 0.7 and not game.cursor.question):
                break
            yield random.choice(own)
            game.consult(_look, random)
        if game.cursor.question and game.content.game == BASE:
            return
        if (command := next(commands, None)) is None:
            return
        yield command


def _look(engine: Engine, random: Random) -> None:
    for panel in panels(engine):
        if panel.error:
            raise panel.error
    prompt = engine.rules.schedule.prompt_at(engine.cursor)
    offered = prompt.commands.values() if prompt else ()
    for declared in [prompt.step(engine)] if prompt and prompt.step else offered:
        if isinstance(declared, ScriptedCommand):
            for words in islice(declared.offered(engine), _OPTIONS_SEEN):
                declared.labelled(engine, *words)
    has_user = engine.protagonist() or not engine.rules.actor  # no hero has been chosen yet
    described = list(engine.content.describers) if has_user else []
    for kind, key in random.sample(described, min(len(described), _DESCRIPTIONS_SEEN)):
        ask(engine, engine.content.by_kind[kind][key], "description", as_text)
    for _, owner, _ in engine.owners():
        if getattr(owner, "badge", None):
            ask(engine, owner, "badge", as_text)
    for actor in engine.world.all(engine.rules.actor) if engine.rules.actor else ():
        for badge in badges(engine, actor):
            if isinstance(badge, ScriptError):
                raise badge
