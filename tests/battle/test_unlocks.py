"""Which class skills a hero has in battle."""

import pytest
from kit.arena import open_battle, open_run
from kit.battles import hero
from kit.class_skills import CLASSES, LEVELS
from kit.runs import do, leader

from shardfall.game import Refused


@pytest.mark.parametrize("hero_class", CLASSES)
def test_skills_unlock_at_their_levels_and_fill_the_slots(hero_class):
    for level in range(1, 41):
        with open_battle(hero(level=level, **{"class": hero_class})) as game:
            sheet = game.scene().units["ada"].hero
        known = [
            skill for skill, at in zip(CLASSES[hero_class], LEVELS, strict=True) if at <= level
        ]
        slots = 5 if level >= 20 else 4
        assert (sheet.known, sheet.slots, sheet.loadout) == (known, slots, known[:slots]), level


def test_a_known_skill_outside_the_loadout_is_refused():
    with open_battle(hero(level=40)) as game:
        assert game.refusal(("skill", "cleave", "dummy")) is None
        assert "Bloodthirst" in game.refusal(("skill", "bloodthirst", "dummy"))


@pytest.mark.parametrize("hero_class", CLASSES)
def test_in_a_run_a_new_skill_fills_a_free_slot(hero_class):
    skills = CLASSES[hero_class]
    with open_run(hero=hero_class) as game:
        (starter,) = leader(game).hero.loadout
        for count, level in enumerate(LEVELS):
            do(game, f"grant level {level - 1}")
            assert leader(game).hero.known == [starter, *skills[:count]]
            do(game, f"grant level {level}")
            assert leader(game).hero.known == [starter, *skills[: count + 1]]
        # The skill of level 18 finds four slots full; that of level 23 finds a fifth.
        assert leader(game).hero.loadout == [starter, *skills[:3], skills[4]]


def test_the_loadout_changes_only_outside_battle():
    with open_run("grant level 18", hero="warrior") as game:
        unit = leader(game).id
        with pytest.raises(Refused, match="full"):
            do(game, f"ready {unit} battle_hardened")
        do(game, f"ready {unit} battle_hardened slash", "grant event test:bout")
        assert game.refusal(("skill", "battle_hardened")) is None
        assert game.refusal(("ready", unit, "slash", "battle_hardened"))
        assert "slash" not in leader(game).skills
