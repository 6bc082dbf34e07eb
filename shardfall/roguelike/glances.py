"""Quick looks at a game, for those who need less than a scene."""

from copy import copy

from shardfall.game import Command, Game
from shardfall.sim.bots import Luck
from systems.components import Run
from systems.engine import Engine
from systems.units import party_hp_permille


def progress(game: Game) -> Run:
    """A copy of the run's counters."""
    run: Run = game.read(lambda engine: engine.run)
    return copy(run)


def has_relics(game: Game) -> bool:
    return game.read(lambda engine: bool(engine.party.relics))


def standing(game: Game) -> tuple[str, int, int]:
    """A battle's outcome and round, and the heroes' HP in thousandths."""
    return game.read(_standing)


def _standing(engine: Engine) -> tuple[str, int, int]:
    assert engine.battle
    return engine.battle.outcome, engine.battle.round, party_hp_permille(engine)


def picked(game: Game, picks: dict[str, str]) -> Command | None:
    """The command for the step of creation that is due, if `picks` has an answer for it."""
    step = game.candidates()[0][0] if game.prompt == "creation" else ""
    return (step, picks[step]) if step in picks else None


def quick_pick(game: Game) -> Command | None:
    """A sound answer to the step of creation that is due. The seed decides on the hero."""
    options = game.legal() if game.prompt == "creation" else []
    if not options:
        return None
    step, hero = options[0][0], progress(game).picks.get("hero")
    if hero is None:
        return options[Luck(game.scene().seed).below(len(options))]
    own = game.content.definitions.classes[hero]
    wanted = {"weapon": own.weapon, **(own.quick_start or {})}.get(step)
    return next((each for each in options if wanted in each[1:]), options[0])
