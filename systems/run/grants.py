"""A modder's shortcuts. They are commands like any other, so a run that has them still replays.

No menu offers them, and a run that has had one is marked as assisted.
"""

from functools import partial

from ecs.adoption import migrate
from ecs.commands import Command, CommandDef, Deed, Refused, not_now
from ecs.hooks import refresh_listeners
from systems import gauges, inventory, relics, statuses, units
from systems.components import HEROES, Frame, Hero, Map, Unit
from systems.engine import Engine
from systems.run import events, growth, log, pools
from systems.run.trip import on_the_map


class Grant(CommandDef):
    """A modder's shortcut, such as `grant gold 500`. It marks the run as assisted."""

    word = "grant"

    def accept(self, engine: Engine, *words: str) -> Deed:
        if words[:1] != ("rolls",) and (not engine.in_run or engine.cursor.phase == "creation"):
            raise Refused("Grants work in a run, once the hero is made.")
        deed = _accept(engine, words)

        def grant() -> None:
            if engine.in_run:
                engine.run.assisted = True
            engine.note(log.Grant(" ".join(words)))
            deed()

        return grant


def _accept(engine: Engine, words: Command) -> Deed:
    known = partial(_known, engine)
    match words:
        case ("gold", amount):
            return partial(inventory.change_gold, engine, _number(amount, -(10**9), 10**9))
        case ("item", item):
            return partial(inventory.gain, engine, known("item", item), identified=True)
        case ("mystery", item):
            return partial(inventory.gain, engine, known("item", item))
        case ("crystal", job):
            return partial(growth.gain_crystal, engine, known("job", job))
        case ("relic", relic):
            return partial(relics.gain, engine, known("relic", relic))
        case ("pool", pool, by, *who):
            gauge, change = engine.content.pools[known("pool", pool)], _number(by, -(10**9), 10**9)
            return partial(gauges.change, engine, _hero(engine, who), gauge, change)
        case ("skill", skill, *who):
            return partial(_teach, engine, _hero(engine, who), known("skill", skill))
        case ("status", status, *who):
            return partial(statuses.inflict, engine, _hero(engine, who), known("status", status))
        case ("talent", talent, *who):
            talent = "" if talent == "none" else known("talent", talent)
            return partial(_set_talent, engine, _hero(engine, who), talent)
        case ("hp", hp, *who):
            unit = _hero(engine, who)
            others = any(other.hp for other in units.party(engine) if other is not unit)
            least = 0 if others and on_the_map(engine) else 1
            return partial(_set_hp, engine, unit, _number(hp, least, 10**9))
        case ("level", level):
            return partial(_raise_party, engine, _number(level, 1, engine.tuning.heroes.max_level))
        case ("danger", level):
            return partial(_set_danger, engine, _number(level, 1, 9999))
        case ("biome", biome):
            return partial(_set_biome, engine, known("biome", biome))
        case ("companion", hero_class) if on_the_map(engine):
            if not growth.can_recruit(engine, known("class", hero_class)):
                raise Refused("The party is full, or has that hero.")
            return partial(growth.recruit, engine, hero_class)
        case ("event", event) if on_the_map(engine):
            if not pools.is_available(engine, engine.content.events[known("event", event)]):
                raise Refused(f"The 'available' function of '{event}' says no.")
            return partial(_play, engine, event)
        case ("outcome", "win" | "loss" | "draw" | "fled" as outcome) if engine.battle:
            return partial(_end_battle, engine, outcome)
        case ("migration", mod, old_version, version, table) if engine.behaviour.can_hold(table):
            return partial(_migrate, engine, mod, old_version, version, table)
        case ("abandon",) if Frame.sole in engine.world:
            return partial(_abandon, engine)
        case ("rolls", purpose, *values):
            forced = [_number(value, -(10**9), 10**9) for value in values]
            return partial(engine.dice.force, purpose, forced)
        case ("event" | "companion", _):
            raise Refused("That works on the map: finish the open event first.")
    raise not_now(engine, ("grant", *words))


def _known(engine: Engine, kind: str, name: str) -> str:
    if name not in engine.content.by_kind[kind]:
        raise Refused(f"There is no {kind} '{name}'.")
    return name


def _number(word: str, low: int, high: int) -> int:
    digits = word.removeprefix("-")
    if not (
        digits.isascii() and digits.isdigit() and len(digits) < 12 and low <= int(word) <= high
    ):
        raise Refused(f"That takes a number from {low} to {high}, not '{word}'.")
    return int(word)


def _hero(engine: Engine, who: list[str]) -> Unit:
    """The leader, unless another is named."""
    found = [unit for unit in units.party(engine) if who in ([], [unit.id])]
    if not found:
        raise Refused(f"Nobody in the party is called '{' '.join(who)}'.")
    return found[0]


def _teach(engine: Engine, unit: Unit, skill: str) -> None:
    """A skill that is granted is meant to be tried, so it takes the last slot of a full loadout."""
    growth.learn(engine, unit, skill)
    if skill not in unit.skills:
        unit.skills = [*unit.skills[: units.loadout_slots(engine, unit.level) - 1], skill]
        engine.note(log.Loadout(unit.id, list(unit.skills)))


def _set_talent(engine: Engine, unit: Unit, talent: str) -> None:
    engine.world.all(Hero)[unit.id].talent = talent
    refresh_listeners(engine)


def _set_hp(engine: Engine, unit: Unit, hp: int) -> None:
    unit.hp = hp if unit.hp else 0
    units.clamp_vitals(engine, unit)
    if not unit.hp:
        for status in units.statuses_of(engine, unit):
            statuses.remove(engine, status, "death")


def _raise_party(engine: Engine, level: int) -> None:
    for unit in units.party(engine):
        while unit.level < level:
            growth.level_up(engine, unit)
        if unit.hp:
            unit.hp, unit.mana = (units.stat(engine, unit, s) for s in ("max_hp", "max_mana"))


def _set_danger(engine: Engine, level: int) -> None:
    num, den = engine.tuning.run.levels_per_event
    engine.run.events = ((level - 1) * den + num - 1) // num if num else 0  # rounding up
    engine.run.breaks = 0


def _set_biome(engine: Engine, biome: str) -> None:
    engine.party.biome = engine.world.one(Map).route[-1] = biome
    refresh_listeners(engine)


def _play(engine: Engine, event: str) -> None:
    trail = engine.world.one(Map)
    trail.queued = [entry for entry in trail.queued if entry[0] != event]
    engine.dice.begin_epoch(engine.run.events + 1)
    events.open_event(engine, event)


def _end_battle(engine: Engine, outcome: str) -> None:
    assert engine.battle
    engine.battle.outcome = outcome
    for unit in engine.units.values():
        if outcome == ("loss" if unit.side == HEROES else "win"):
            _set_hp(engine, unit, 0)
    engine.cursor.actor = engine.cursor.held_by = ""
    engine.go("battle_end")


def _migrate(engine: Engine, mod: str, old_version: str, version: str, table: str) -> None:
    engine.party.memory.pop(mod, None)
    if table:
        engine.party.memory[mod] = table
    migrate(engine, {mod: old_version}, {mod: version})


def _abandon(engine: Engine) -> None:
    """The way out of an event whose script fails whatever the player does."""
    engine.world.one(Frame).fight_on = False
    if engine.battle:
        _end_battle(engine, "fled")
    else:
        events.close_event(engine, completed=False)
