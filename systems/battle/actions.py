"""What all actions have in common: the hooks that may ban, redirect or cancel them."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from ecs.commands import AGAIN, CommandDef, Deed, Label, Refused
from systems import choices, crystals, describe, gauges, hooks
from systems.battle import log
from systems.battle.field import decided
from systems.components import Battle, Intent, Unit
from systems.definitions import ItemDef, SkillDef
from systems.engine import Call, Engine
from systems.fields import ActionKind, Reach
from systems.targets import targets_of


class ActionDef(CommandDef):
    """A command that spends the actor's action. The monster rules use these too."""

    word: ActionKind
    previewed = True

    def take(self, engine: Engine, action: "Action") -> None:
        """The effect, once the action has been paid for."""


class Action(Struct, gc=False):
    """A command whose own checks have passed."""

    engine: Engine
    command: ActionDef
    unit: Unit
    target: Unit | None = None
    skill: SkillDef | None = None
    item: ItemDef | None = None
    mana: int = 0
    tile: int = 0
    answer: str = ""  # to the question of its skill or item
    area: Sequence[int] = ()  # the tiles to which a skill for a group is confined

    def unless_banned(self) -> Deed:
        """Raises Refused."""
        if hooks.CanAct in self.engine.listeners:
            answer = hooks.CanAct(*self._facts()).fire(self.engine).value
            if answer is not True:
                raise Refused(answer or f"{self.unit.name} cannot do that now.")
        return self.perform

    def perform(self) -> None:
        engine, unit = self.engine, self.unit
        if unit.next_plan or unit.id in engine.world.all(Intent):
            drop_plans(engine, unit)
        if hooks.BeforeAction in engine.listeners and not self._goes_ahead():
            engine.note(log.Interrupted(unit.id))
            return
        if self.mana:
            unit.mana = max(0, unit.mana - self.mana)
        engine.note(log.Action(*self._facts(), self.mana, self.answer or UNSET))
        self.command.take(engine, self)
        if hooks.Acted in engine.listeners and unit.hp:
            hooks.Acted(*self._facts()).fire(engine)

    def _goes_ahead(self) -> bool:
        event = hooks.BeforeAction(*self._facts()).fire(self.engine)
        if self.target and event.target:
            self.target = self.engine.units.get(event.target, self.target)
        return not event.cancel and self.unit.hp > 0

    def _facts(self) -> tuple[str, ActionKind, str | None, str | None, str | None]:
        """The first fields of its hooks and of its log entry."""
        return (
            self.unit.id,
            self.command.word,
            self.skill.id if self.skill else None,
            self.item.id if self.item else None,
            self.target.id if self.target else None,
        )


class Guest(ActionDef):
    """A mod's command. Hooks and the log know the action by its id."""

    def __init__(self, word: Any, deed: Deed) -> None:
        self.word, self._deed = word, deed

    def take(self, engine: Engine, action: Action) -> None:
        self._deed()


def drop_plans(engine: Engine, unit: Unit) -> None:
    engine.world.remove(unit.id, Intent)
    unit.next_plan, unit.next_die = "", 0


def free_action(engine: Engine, deed: Deed) -> Deed:
    """The actor is asked again, if it still stands and the battle goes on."""

    def take() -> object:
        engine.world.one(Battle).free_actions += 1
        deed()
        return AGAIN if engine.actor.hp and not decided(engine) else None

    return take


def skills_of(engine: Engine, unit: Unit) -> list[str]:
    abilities = crystals.abilities_of(engine, unit)
    skills = list(dict.fromkeys(unit.skills + abilities)) if abilities else unit.skills
    if hooks.Skills not in engine.listeners or "@skills" in engine.underway:
        return skills  # inside that hook, a script reads them as they are without it
    engine.underway.add("@skills")
    try:
        return list(dict.fromkeys(hooks.Skills(unit.id, list(skills)).fire(engine).skills))
    finally:
        engine.underway.discard("@skills")


def weapon(engine: Engine, unit: Unit) -> tuple[str, Reach]:
    """The type and reach of a unit's basic attack."""
    unarmed = engine.tuning.battle.unarmed_type
    if "weapon" in unit.equipment:
        item = engine.content.items[unit.equipment["weapon"]]
        return item.type or unarmed, item.reach
    if unit.monster:
        monster = engine.content.monsters[unit.monster]
        return monster.attack_type or unarmed, monster.reach
    return unarmed, "melee"


def cost(engine: Engine, unit: Unit, skill: SkillDef) -> int:
    if hooks.Cost not in engine.listeners:
        return skill.mana
    return hooks.Cost(unit.id, skill.id, skill.mana).fire(engine).value


def use_skill(
    engine: Engine,
    unit: Unit,
    skill: SkillDef,
    target: Unit | None,
    caller: Call | None = None,
    answer: str = "",
    area: Sequence[int] = (),
) -> None:
    """`caller` is the script that uses the skill as a part of its own deed."""
    targets = [target] if target else targets_of(engine, unit, skill.target, None)
    if area and not target:
        targets = [each for each in targets if each.tile in area]
    call = Call(engine, skill.use, skill, "use", unit, target, targets)
    if caller:
        call.felled = caller.felled
    if skill.choices:
        choices.run(call, skill, answer)
    else:
        engine.behaviour.run(call)


def skill_label(engine: Engine, unit: Unit, skill: str, verb: str = "") -> Label:
    """With what it costs this unit today, and with today's type."""
    definition = engine.content.skills[skill]
    note = hooks.SkillNote(unit.id, skill, type=definition.type or None).fire(engine)
    today = replace(definition, mana=cost(engine, unit, definition), type=note.type or "")
    today.costs = gauges.costs(engine, unit, definition)
    text = f"{verb} {definition.name}".lstrip() + (f" ({note.value})" if note.value else "")
    return Label(text, describe.about(engine.content, today))
