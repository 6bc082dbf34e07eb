"""Job crystals: their abilities, and unlocking them by use."""

from ecs.commands import Label
from ecs.words import counted
from systems import log
from systems.components import Crystal, Unit
from systems.definitions import Definitions
from systems.engine import Engine
from systems.units import crystals_of


def create(engine: Engine, job: str) -> Crystal:
    crystal = Crystal(engine.new_id(job), job)
    engine.world.create(crystal.id, crystal)
    return crystal


def uses_needed(content: Definitions, job: str) -> list[int]:
    return [need for _, need in content.unlocks[job]]


def unlocked(engine: Engine, crystal: Crystal) -> list[str]:
    return [
        skill for skill, need in engine.content.unlocks[crystal.job] if crystal.progress >= need
    ]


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
                engine.note(log.Unlock(crystal.job, ability))
            return


def spare(engine: Engine) -> list[Crystal]:
    return [crystal for crystal in engine.world.all(Crystal).values() if not crystal.bearer]


def label(engine: Engine, key: str, verb: str = "") -> Label:
    content, crystal = engine.content, engine.world.all(Crystal)[key]
    text = f"{verb} {content.name('job', crystal.job)} crystal".lstrip()
    if sum(each.job == crystal.job for each in engine.world.all(Crystal).values()) > 1:
        text += f", used {counted(crystal.progress, 'time')}"
    return Label(text, abilities_in_words(content, crystal.job, crystal.progress))


def abilities_in_words(content: Definitions, job: str, progress: int) -> str:
    words = []
    for skill, need in content.unlocks[job]:
        name = content.name("skill", skill)
        words.append(name if progress >= need else f"{name} (locked: {progress}/{need} uses)")
    return ", ".join(words)
