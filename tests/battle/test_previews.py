"""A preview gives a command's effects and their odds."""

import pytest
from kit.arena import ada, bob, foe, open_battle
from kit.class_skills import CRIT_BONUS, EFFECTS, STRIKES
from kit.logs import entries


def preview(command, heroes, monsters=None):
    with open_battle(heroes, monsters, rolls={}) as game:
        return game.preview(command.split()).effects


def shown(effects, kind, field):
    return [(effect[field], effect["odds"]) for effect in entries(effects, kind)]


@pytest.mark.parametrize("skill", STRIKES)
def test_a_strike(skill):
    effects = preview(f"skill {skill} dummy", ada(skill), foe(type="poison"))
    assert shown(effects, "damage", "amount") == [(STRIKES[skill][1], 90)]
    assert shown(effects, "hit", "crit_chance") == [(5 + CRIT_BONUS.get(skill, 0), 90)]


@pytest.mark.parametrize("skill", EFFECTS)
def test_an_effect_waits_on_the_hit_and_on_its_own_roll(skill):
    status, chance = EFFECTS[skill]
    user = ada(skill, stats={"speed": 16})
    effects = preview(f"skill {skill} dummy", user, foe(stages={"speed": 1}))
    odds = chance if skill == "lullaby" else chance * 80 // 100
    assert shown(effects, "status", "status") == [(status, odds)]


def test_def_stages_and_type_count():
    target = foe(type="arcane", stats={"def": 100}, stages={"def": 1})
    effects = preview("skill slash dummy", ada("slash"), target)
    assert shown(effects, "damage", "amount") == [(100, 90)]


def test_a_killing_blow_and_its_lifesteal():
    effects = preview("skill bloodthirst dummy", ada("bloodthirst", hp=1), foe(hp=50))
    assert shown(effects, "fell", "unit") == [("dummy", 90)]
    assert shown(effects, "heal", "amount") == [(10, 90)]


def test_confusion_lowers_the_odds():
    user = ada("spark", stats={"speed": 16}, statuses=["confusion"])
    effects = preview("skill spark dummy", user, foe(stages={"speed": 1}))
    assert shown(effects, "damage", "amount") == [(280, 60)]  # 75% of 80%


def test_heals_and_stages_are_certain():
    heroes = [ada("heal", "enrage"), bob(hp=700)]
    assert shown(preview("skill heal bob", heroes), "heal", "amount") == [(300, 100)]
    assert shown(preview("skill enrage", heroes), "stage", "moved") == [(2, 100), (-1, 100)]


def test_a_preview_does_not_give_away_the_next_roll():
    def seen(seed):
        with open_battle(ada("frost_bolt"), rolls={}, seed=seed) as game:
            return game.preview(("skill", "frost_bolt", "dummy"))

    first = seen(0)
    assert first.effects
    assert all(seen(seed) == first for seed in range(1, 30))
