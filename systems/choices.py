"""The question that a skill or an item asks as it is used. The answer ends its command."""

import json
from collections.abc import Iterator, Sequence

from ecs.commands import Command, Label, Refused
from ecs.fields import Script
from systems.components import Unit
from systems.definitions import ItemDef, SkillDef
from systems.engine import Call, Engine
from systems.targets import AIMED, aim, aimed_label, aims

Used = SkillDef | ItemDef


def answers(
    engine: Engine, used: Used, user: Unit, target: Unit | None, otherwise: list[str] | None = None
) -> list[str]:
    if not isinstance(used.choices, Script):
        return used.choices or []
    if target and target.hp and not engine.battle:
        user = target  # on the map, heroes use things on themselves
    call = Call(engine, used.choices, used, "choices", user, target, query=True)
    return list(dict.fromkeys(engine.behaviour.answer(call, list[str], otherwise)))


def options(engine: Engine, used: Used, user: Unit, kind: str) -> Iterator[Command]:
    """The words after a command's own. If its script fails, applying one reports that."""
    for target in aims(engine, user, kind):
        known = []
        if used.choices and (target or kind not in AIMED):
            known = answers(engine, used, user, aim(engine, user, kind, "ranged", target), [])
        yield from [(used.id, *target, each) for each in known] or [(used.id, *target)]


def label(engine: Engine, used: Used, user: Unit, kind: str, own: Label, words: Command) -> Label:
    """`own` is that of the skill or the item, and `words` are the target and the answer."""
    target, answer = _parted(kind, words)
    if not (used.choices and answer):
        return aimed_label(engine, user, kind, own, words)
    if target:
        own.text += f" -> {engine.units[target[0]].name}"
    own.title = used.question or ""
    return Label(answer[0], under=own, forecast=target[0] if target else engine.cursor.actor)


def split(engine: Engine, used: Used, user: Unit, kind: str, words: Command) -> tuple[Command, str]:
    """The target's words, and the answer: by default the first. Raises Refused."""
    target, answer = _parted(kind, words)
    known = answers(engine, used, user, aim(engine, user, kind, "ranged", target))
    if not known:
        raise Refused(f"{used.name} has nothing to choose from now.")
    if answer and (len(answer) > 1 or answer[0] not in known):
        raise Refused(f"For {used.name}, choose from: {', '.join(known)}.")
    return target, answer[0] if answer else known[0]


def _parted(kind: str, words: Sequence[str]) -> tuple[Command, Command]:
    count = 1 if kind in AIMED else 0
    return tuple(words[:count]), tuple(words[count:])


def run(call: Call, used: Used, answer: str = "") -> None:
    """Runs its `use`. Where nobody has been asked, the first answer is taken."""
    assert call.user
    answer = answer or next(iter(answers(call.engine, used, call.user, call.target)), "")
    call.engine.behaviour.run(call, json.dumps([answer]) if answer else "")
