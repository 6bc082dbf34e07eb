"""The roguelike, as the engine sees it."""

from ecs.adoption import Adopt, Dropped, Migrate
from ecs.dice import Chance, Roll
from ecs.hooks import Hook
from ecs.log import LogEntry, Say
from ecs.rules import Rules, declared_in
from shardfall.declared import kinds as declared_kinds
from shardfall.declared import verbs as declared_verbs
from shardfall.errors import ScriptError
from shardfall.lua import verbs as common_verbs
from shardfall.lua.api import requests_in
from shardfall.playing.start import Start
from shardfall.roguelike import scene
from shardfall.roguelike.verbs import battle, fields, run
from systems import adoption, hooks, log, units
from systems.battle import log as battle_log
from systems.battle import setup, turns
from systems.components import COMPONENTS, Battle, Unit
from systems.definitions import KINDS, Definitions
from systems.engine import Engine
from systems.run import creation, grants
from systems.run import log as run_log
from systems.schedule import SCHEDULE
from systems.tuning import Tuning

_HOOKS: list[type[Hook]] = [*declared_in([hooks], Hook), Migrate]


def _start(engine: Engine, start: Start) -> None:
    if start.battle:
        setup.stage(engine, start.battle)
    else:
        creation.open_run(engine, start.permadeath)


def _at_prompt(engine: Engine) -> None:
    if engine.tuning.battle.clamp_at_prompts:
        try:
            units.clamp_everyone(engine)
        except ScriptError as error:  # as in `Game.look`: a hook may not be ready for every prompt
            if error.limit:
                raise


def _result(engine: Engine) -> str:
    return engine.run.outcome if engine.in_run else engine.world.one(Battle).outcome


RULES = Rules(
    components=COMPONENTS,
    kinds={**KINDS, **declared_kinds.KINDS},
    tuning=Tuning,
    definitions=Definitions,
    engine=Engine,
    hooks={hook.name: hook for hook in _HOOKS},
    verbs=[*requests_in(common_verbs, battle, fields, run, declared_verbs), *fields.STAT_FIELDS],
    actor=Unit,
    own_kinds=("skill", "item", "event"),
    slip=turns.slip,
    start=_start,
    setup=setup.BattleSetup,
    schedule=SCHEDULE,
    anytime={"grant": grants.Grant()},
    at_prompt=_at_prompt,
    adopt=adoption.adopt,
    entries=[*declared_in([log, battle_log, run_log], LogEntry), Say, Chance, Roll, Adopt, Dropped],
    scene=scene.look,
    progress=lambda engine: engine.run.events if engine.in_run else 0,
    result=_result,
    is_assisted=lambda engine: engine.in_run and engine.run.assisted,
    parts={
        "Checks": "shardfall.roguelike.checks:RoguelikeChecks",
        "Teller": "shardfall.roguelike.story:RoguelikeTeller",
        "Lens": "shardfall.roguelike.replays.lens:RoguelikeLens",
        "Isolator": "shardfall.roguelike.replays.shrinking:BattleIsolator",
        "Lab": "shardfall.roguelike.lab.measuring:RoguelikeLab",
        "Face": "shardfall.roguelike.screens.face:RoguelikeFace",
        "Stagecraft": "shardfall.roguelike.screens.stagecraft:RoguelikeStagecraft",
        "Workshop": "shardfall.roguelike.workshop.tools:RoguelikeWorkshop",
    },
)
