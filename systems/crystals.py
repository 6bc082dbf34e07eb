"""Job crystals: their abilities, and unlocking them by use."""

from ecs.components import Crystal, Unit
from systems.engine import Engine
from systems.units import crystals_of


def create(engine: Engine, job: str) -> Crystal:
    crystal = Crystal(engine.new_id(job), job)
    engine.world.create(crystal.id, crystal)
    return crystal


def uses_needed(engine: Engine, job: str) -> list[int]:
    """The progress that unlocks each of a job's abilities. Beyond the tuned steps, the last."""
    steps = engine.tuning.heroes.ability_unlocks or [0]
    count = len(engine.content.jobs[job].abilities)
    return (steps + steps[-1:] * count)[:count]


def unlocked(engine: Engine, crystal: Crystal) -> list[str]:
    abilities = engine.content.jobs[crystal.job].abilities
    needs = uses_needed(engine, crystal.job)
    return [skill for skill, need in zip(abilities, needs, strict=True) if crystal.progress >= need]


def abilities_of(engine: Engine, unit: Unit) -> list[str]:
    return [skill for crystal in crystals_of(engine, unit) for skill in unlocked(engine, crystal)]


def practise(engine: Engine, unit: Unit, skill: str) -> None:
    """Credits a use to the first of the unit's crystals that gives the skill and can still grow."""
    for crystal in engine.world.all(Crystal).values():
        if crystal.bearer != unit.id or crystal.gained >= engine.tuning.heroes.progress_per_battle:
            continue
        before = unlocked(engine, crystal)
        if skill in before and len(before) < len(engine.content.jobs[crystal.job].abilities):
            crystal.progress += 1
            crystal.gained += 1
            for ability in unlocked(engine, crystal)[len(before) :]:
                engine.note({"kind": "unlock", "job": crystal.job, "skill": ability})
            return
