"""What a unit can do with an action."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ecs.commands import Command, Deed, Label, Refused, number
from systems import choices, crystals, gauges, grid, hooks, inventory, units
from systems.battle import field, hits, log, stage_cap, stages
from systems.battle.actions import (
    Action,
    ActionDef,
    cost,
    free_action,
    skill_label,
    skills_of,
    use_skill,
    weapon,
)
from systems.components import HEROES, Battle, Crystal, Intent, Unit
from systems.definitions import SkillDef
from systems.engine import Engine
from systems.targets import aim, aimed_label, aims, check_usable

_USUAL = -1  # the rank of those that head the menu


class Attack(ActionDef):
    """Strikes an enemy with the actor's weapon."""

    word = "attack"

    def options(self, engine: Engine) -> list[Command]:
        return aims(engine, engine.actor, "enemy")

    def label(self, engine: Engine, *target: str) -> Label:
        kind, reach = weapon(engine, engine.actor)
        label = Label("Attack", f"{engine.content.name('type', kind)}, {reach}", rank=_USUAL)
        return aimed_label(engine, engine.actor, "enemy", label, target)

    def accept(self, engine: Engine, *target: str) -> Deed:
        unit = engine.actor
        enemy = aim(engine, unit, "enemy", weapon(engine, unit)[1], target)
        return Action(engine, self, unit, enemy).unless_banned()

    def take(self, engine: Engine, action: Action) -> None:
        assert action.target
        blow = hits.Blow(type=weapon(engine, action.unit)[0])
        hits.attack(engine, action.unit, action.target, blow, [])


class Skill(ActionDef):
    """Uses a skill of the loadout or of a crystal. One for the user or a group takes no target.
    One with `choices` takes the answer last, as such an item does."""

    word = "skill"

    def options(self, engine: Engine) -> Iterator[Command]:
        unit = engine.actor
        for skill in skills_of(engine, unit):
            definition = engine.content.skills[skill]
            yield from choices.options(engine, definition, unit, definition.target)

    def label(self, engine: Engine, skill: str, *target: str) -> Label:
        definition = engine.content.skills[skill]
        label = replace(skill_label(engine, engine.actor, skill), rank=_USUAL)
        return choices.label(engine, definition, engine.actor, definition.target, label, target)

    def accept(self, engine: Engine, skill: str, *target: str) -> Deed:
        unit, definition = engine.actor, engine.content.skills.get(skill)
        is_plainly_ready = skill in unit.skills and hooks.Skills not in engine.listeners
        if not (definition and (is_plainly_ready or skill in skills_of(engine, unit))):
            name = definition.name if definition else skill
            raise Refused(f"{unit.name} does not have {name} ready.")
        mana = cost(engine, unit, definition) if hooks.Cost in engine.listeners else definition.mana
        if mana > unit.mana:
            raise Refused(f"Not enough mana: {definition.name} costs {mana}.")
        if definition.costs:
            gauges.check_costs(engine, unit, definition)
        answer = ""
        if definition.choices:
            target, answer = choices.split(engine, definition, unit, definition.target, target)
        aimed_at = aim(engine, unit, definition.target, definition.reach, target)
        action = Action(engine, self, unit, aimed_at, definition, None, mana, 0, answer)
        if (intent := engine.world.all(Intent).get(unit.id)) and intent.skill == skill:
            action.area = intent.tiles
        deed = action.unless_banned()
        if definition.usable:
            check_usable(engine, definition, unit, aimed_at)
        if stage_cap.anyone_at_it(engine):
            use = partial(use_skill, engine, unit, definition, aimed_at, answer=answer)
            stage_cap.check(engine, unit, use)
        return free_action(engine, deed) if definition.free else deed

    def is_ready(self, engine: Engine, skill: SkillDef) -> bool:
        """Whether the actor could use the skill, given a target."""
        unit = engine.actor
        try:
            Action(engine, self, unit, skill=skill).unless_banned()
            gauges.check_costs(engine, unit, skill)
        except Refused:
            return False
        return cost(engine, unit, skill) <= unit.mana

    def take(self, engine: Engine, action: Action) -> None:
        assert action.skill
        if action.skill.costs:
            gauges.pay(engine, action.unit, action.skill)
        use_skill(
            engine, action.unit, action.skill, action.target, None, action.answer, action.area
        )
        if engine.world.all(Crystal):
            crystals.practise(engine, action.unit, action.skill.id)


class Item(ActionDef):
    """Uses up an item of the party's."""

    word = "item"

    def options(self, engine: Engine) -> Iterator[Command]:
        for item in inventory.usable_items(engine) if engine.actor.side == HEROES else ():
            yield from choices.options(engine, item, engine.actor, item.target)

    def label(self, engine: Engine, item: str, *target: str) -> Label:
        used, label = engine.content.items[item], inventory.label(engine, item)
        return choices.label(engine, used, engine.actor, used.target, label, target)

    def accept(self, engine: Engine, item: str, *target: str) -> Deed:
        unit, definition = _acting_hero(engine), inventory.held_usable(engine, item)
        answer = ""
        if definition.choices:
            target, answer = choices.split(engine, definition, unit, definition.target, target)
        aimed_at = aim(engine, unit, definition.target, "ranged", target)
        check_usable(engine, definition, unit, aimed_at)
        deed = Action(engine, self, unit, aimed_at, item=definition, answer=answer).unless_banned()
        return free_action(engine, deed) if definition.free else deed

    def take(self, engine: Engine, action: Action) -> None:
        assert action.item
        inventory.use(engine, action.item, action.unit, action.target, action.answer)


class Defend(ActionDef):
    """Guards until the actor's next turn."""

    word = "defend"

    def label(self, engine: Engine) -> Label:
        return Label("Defend", "Halves hits until the next turn.", rank=_USUAL)

    def accept(self, engine: Engine) -> Deed:
        return Action(engine, self, engine.actor).unless_banned()

    def take(self, engine: Engine, action: Action) -> None:
        action.unit.guarding = True


class Move(ActionDef):
    """Steps onto a free tile next to the actor's. With intents, a hero's first step before an
    action does not spend it."""

    word = "move"

    def options(self, engine: Engine) -> list[Command]:
        return [(str(tile),) for tile in grid.NEIGHBOURS[engine.actor.tile]]

    def label(self, engine: Engine, tile: str) -> Label:
        free = ", a free step" if self.is_free(engine) else ""
        return Label(f"Tile {tile}", grid.in_words(int(tile)) + free)

    def accept(self, engine: Engine, tile: str) -> Deed:
        unit, goal = engine.actor, number(tile, 1, 6, "tile")
        if goal not in grid.NEIGHBOURS[unit.tile]:
            raise Refused(f"Tile {goal} is not next to tile {unit.tile}.")
        if goal not in field.open_tiles(engine, unit.side):
            raise Refused(f"Tile {goal} is taken.")
        deed = Action(engine, self, unit, tile=goal).unless_banned()
        if not self.is_free(engine):
            return deed

        def step() -> None:
            engine.world.one(Battle).stepped = True
            deed()

        return free_action(engine, step)

    def is_free(self, engine: Engine) -> bool:
        battle = engine.world.one(Battle)
        offered = battle.intents and engine.tuning.battle.free_step and engine.actor.commanded
        return offered and not battle.stepped

    def take(self, engine: Engine, action: Action) -> None:
        field.shove(engine, action.unit, action.tile)


class Flee(ActionDef):
    """Tries to end the battle. The chance scales with speed against the fastest enemy's."""

    word = "flee"

    def options(self, engine: Engine) -> list[Command]:
        return [()] if engine.actor.side == HEROES else []

    def label(self, engine: Engine) -> Label:
        return Label("Flee", forecast=engine.actor.id)

    def accept(self, engine: Engine) -> Deed:
        unit, monsters = _acting_hero(engine), engine.content.monsters
        tuning = engine.tuning.monsters
        foes = (foe for foe in engine.units.values() if foe.side != unit.side and foe.monster)
        ranks = [monsters[foe.monster].rank for foe in foes if foe.hp or tuning.fallen_bar_escape]
        barring = tuning.no_escape_from
        if engine.world.one(Battle).no_escape or any(rank in barring for rank in ranks):
            raise Refused("There is no escape from this battle.")
        return Action(engine, self, unit).unless_banned()

    def take(self, engine: Engine, action: Action) -> None:
        unit, tuning = action.unit, engine.tuning.battle
        fastest = max([1] + [stages.pace(engine, enemy) for enemy in units.enemies(engine, unit)])
        chance = tuning.flee_chance * stages.pace(engine, unit) // fastest
        chance = max(tuning.min_flee_chance, min(chance, tuning.max_flee_chance))
        escaped = engine.dice.chance(chance, "flee")
        engine.note(log.Flee(unit.id, escaped))
        if escaped:
            engine.world.one(Battle).outcome = "fled"


class Wait(ActionDef):
    """Does nothing. No hook can ban it, so the prompt always has a legal command."""

    word = "wait"

    def label(self, engine: Engine) -> Label:
        return Label("Wait")

    def accept(self, engine: Engine) -> Deed:
        return Action(engine, self, engine.actor).perform


def _acting_hero(engine: Engine) -> Unit:
    if engine.actor.side != HEROES:
        raise Refused("Only the heroes' side has items, or can flee.")
    return engine.actor


ATTACK, SKILL, DEFEND, MOVE, FLEE, WAIT = Attack(), Skill(), Defend(), Move(), Flee(), Wait()
