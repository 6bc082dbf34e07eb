"""Every skill that a hero can have is the best choice somewhere."""

import pytest
from kit.battles import open_battle
from kit.mods import content

from shardfall.roguelike.bots.combat import best_action

KNOWN = content().definitions
LEVELS = {skill.id: skill.learn[0].level for skill in KNOWN.skills.values() if skill.learn}
LEVELS |= {skill.id: 3 for skill in KNOWN.skills.values() if skill.starter}
for job in KNOWN.jobs.values():
    LEVELS |= dict(zip(job.abilities, (3, 10, 20), strict=True))

PLIGHTS = [
    {},
    {"hp": 9},
    {"statuses": ["poison", "burn", "bleed", "confusion"]},
    {"stages": {"atk": -3, "def": -2}},
]


def battles(skill):
    """A long fight at the skill's level, against one foe or three, in each plight."""
    level = LEVELS[skill]
    for plight in PLIGHTS:
        for tiles in ([2], [1, 2, 3]):
            for biome in ("meadow", "volcano"):
                stats = {"speed": 12, "max_mana": 200}
                ada = {"id": "ada", "class": "bard", "level": level, "tile": 2, "stats": stats}
                friend = {"class": "warrior", "level": level, "tile": 1, "stats": {"speed": 8}}
                foe = {"monster": "training_dummy", "level": level, "type": "light"}
                foe["stats"] = {"max_hp": 60 * level // len(tiles) + 40, "speed": 9}
                heroes = [{**ada, "skills": [skill], **plight}, friend]
                yield heroes, [{**foe, "tile": tile} for tile in tiles], biome


@pytest.mark.parametrize("skill", LEVELS)
def test_the_smart_bot_prefers_it_to_the_basic_actions_somewhere(skill):
    def chosen(heroes, monsters, biome):
        with open_battle(heroes, monsters, biome=biome) as game:
            return best_action(game, game.scene())[:2] == ("skill", skill)

    assert any(chosen(*battle) for battle in battles(skill))
