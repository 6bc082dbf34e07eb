"""From the end of a battle back to the event that began it."""

from ecs.schedule import OVER
from systems import hooks, inventory, units
from systems.battle.field import remove_units
from systems.components import HEROES, Battle, Frame, Hero, Unit
from systems.engine import Engine
from systems.run import events, growth


def stop_if_alone(engine: Engine) -> None:
    """A battle that stands alone is the whole game."""
    if not engine.in_run:
        engine.ask(OVER)


def collect_spoils(engine: Engine) -> None:
    """The monsters go, and a win pays. Then the event goes on, or ends with the defeat."""
    assert engine.battle
    outcome = engine.battle.outcome
    engine.world.destroy(Battle.sole)

    gone = [unit for unit in engine.units.values() if unit.side != HEROES or not unit.tile]
    remove_units(engine, gone)
    for unit in units.party(engine):
        unit.tile = engine.world.all(Hero)[unit.id].home
    if outcome == "win":
        engine.run.victories += 1
        _reward(engine, [unit for unit in gone if unit.monster and unit.tile])

    if outcome == "win" or engine.world.one(Frame).fight_on:
        events.resume(engine, outcome)
    else:
        events.close_event(engine, completed=False)


def _reward(engine: Engine, beaten: list[Unit]) -> None:
    if not beaten:
        return
    tuning, monsters = engine.tuning.rewards, engine.content.monsters
    exp = gold = 0
    for unit in beaten:
        monster = monsters[unit.monster]
        worth = monster.worth * tuning.rank_worth.get(monster.rank, 100)
        exp += tuning.monster_exp * worth // 10_000
        gold += (tuning.gold_base + tuning.gold_per_level * unit.level) * worth // 10_000
    reward = hooks.BeforeReward(exp, gold, [unit.monster for unit in beaten]).fire(engine)

    inventory.change_gold(engine, reward.gold)
    jobs = list(engine.content.jobs)
    for unit in beaten:
        monster = monsters[unit.monster]
        for item, chance in sorted(monster.loot.items()):
            if engine.dice.chance(chance, "loot", "loot"):
                inventory.gain(engine, item)
        crystal_chance = tuning.crystal_chance.get(monster.rank, 0)
        if jobs and engine.dice.chance(crystal_chance, "crystal", "loot"):
            growth.gain_crystal(engine, engine.dice.pick(jobs, "job", "loot"))
    level = max(unit.level for unit in beaten)
    for unit in units.party(engine):
        share = growth.exp_share(engine, unit, level)
        growth.gain_exp(engine, unit, reward.exp * share // 100, "battle")
