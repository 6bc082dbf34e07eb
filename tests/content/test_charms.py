"""The late charms. The wearer has ATK 100, 1000 HP and 200 mana, and every plain hit is 100."""

import pytest
from kit.battles import dealt, dummy, fight, hero
from kit.runs import do, leader, new_run

SKILLS = """
local function strike(ctx) ctx:attack(ctx.target) end
skill "blow" { name = "Blow", mana = 20, target = "enemy", type = "physical", use = strike }
skill "bolt" { name = "Bolt", mana = 20, target = "enemy", type = "fire", use = strike }
skill "hex" {
  name = "Hex", mana = 0, target = "enemy",
  use = function(ctx)
    for _, status in ipairs { "keen", "burn", "root", "silence", "disarm" } do
      ctx:inflict(ctx.target, status)
    end
  end,
}
"""


def foe(id="dummy", **keys):
    return dummy(id, {"atk": 100}, type="light", **keys)


def wear(charm, *actions, foes=None, **keys):
    """A round for each action."""
    ada = hero(charm=charm, skills=["blow", "bolt"], actions=list(actions), **keys)
    return fight(ada, foes or foe(), rounds=len(actions), lua=SKILLS)


def test_hedgehog_buckle():
    result = wear("hedgehog_buckle", "defend", "wait", foes=foe(actions=["attack"] * 2))
    assert (result.lost("ada"), result.lost("dummy")) == (50 + 100, 90)


def test_larks_whistle():
    assert dealt(wear("larks_whistle", "attack", "attack")) == [140, 100]


def test_dancers_anklet():
    ada = hero(charm="dancers_anklet", actions=["move 1", "attack", "attack"])
    assert dealt(fight(ada, foe(), rounds=2, intents=True)) == [118, 100]


def test_nurses_thimble():
    actions = ["soothe bo", "soothe ada", "item potion ada"]
    ada = hero(charm="nurses_thimble", hp=100, skills=["soothe"], items=["potion"], actions=actions)
    result = fight([ada, hero("bo", tile=1, hp=960)], rounds=3)
    assert [result[unit]["statuses"]["shield"]["level"] for unit in ("ada", "bo")] == [60, 20]


@pytest.mark.parametrize(
    ("charm", "tile", "given", "taken"),
    [
        ("generals_spyglass", 2, 100, 120),
        ("generals_spyglass", 5, 118, 100),
        ("sergeants_stripe", 2, 110, 90),
        ("sergeants_stripe", 5, 100, 100),
    ],
)
def test_charms_for_one_row(charm, tile, given, taken):
    result = wear(charm, "bolt", tile=tile, foes=foe(actions=["attack"]))
    assert (result.lost("dummy"), result.lost("ada")) == (given, taken)


def test_pocket_whetstone():
    result = wear("pocket_whetstone", "attack", "blow", "bolt", "item bomb", items=["bomb"])
    assert dealt(result) == [145, 100, 100, 150]


@pytest.mark.parametrize(("hp", "damage"), [(500, 145), (501, 100)])
def test_cornered_rat(hp, damage):
    assert dealt(wear("cornered_rat", "attack", hp=hp)) == [damage]


def test_thirsty_inkwell():
    result = wear("thirsty_inkwell", "blow", "bolt")
    assert (dealt(result), result["ada"]["mana"]) == ([100, 130], 200 - 2 * 25)


@pytest.mark.parametrize(
    ("statuses", "damage"),
    [("keen", 100), ("poison poison root", 128), ("burn root disarm silence", 142)],
)
def test_witchs_tally(statuses, damage):
    assert dealt(wear("witchs_tally", "attack", foes=foe(statuses=statuses.split()))) == [damage]


def test_slow_match():
    assert dealt(wear("slow_match", *["attack"] * 7)) == [100, 108, 116, 124, 132, 140, 140]


@pytest.mark.parametrize(("rank", "damage"), [("normal", 100), ("semi_boss", 128), ("boss", 128)])
def test_shepherds_pebble(rank, damage):
    lua = f'patch("monster", "training_dummy", {{ rank = "{rank}" }})'
    ada = hero(charm="shepherds_pebble", actions=["attack"])
    assert dealt(fight(ada, foe(), lua=lua)) == [damage]


def test_ferrymans_tip():
    foes = [foe(), foe("weak", tile=1, hp=1)]
    result = wear("ferrymans_tip", "attack weak", "attack dummy", hp=500, mana=0, foes=foes)
    assert (result["ada"]["hp"], result["ada"]["mana"]) == (580, 16)


def test_ducks_back():
    result = wear("ducks_back", "wait", foes=foe(skills=["hex"], actions=["hex ada"]))
    assert set(result["ada"]["statuses"]) == {"keen", "disarm"}


def test_shaved_die():
    result = wear("shaved_die", "attack", "blow", "bolt")
    assert [(e["chance"], e["crit_chance"]) for e in result.entries("hit")] == [(80, 43)] * 3


def test_jugglers_ball():
    result = wear("jugglers_ball", "blow", "attack", "bolt", "blow")
    assert dealt(result) == [125, 100, 125, 100]


def test_the_jugglers_ball_forgets_between_battles():
    lua = """
    monster "post" { name = "Post", stats = { max_hp = 999, atk = 1, def = 0, speed = 7 } }
    event "bout" {
      kind = "story",
      play = function(ctx)
        ctx:learn(ctx.leader, "bolt")
        ctx:rest()
        ctx:battle { { "post", level = 1 } }
      end,
    }
    """
    with new_run(SKILLS.replace("mana = 20", "mana = 0") + lua) as game:
        unit = leader(game).id
        do(game, "grant item jugglers_ball", f"equip {unit} jugglers_ball")
        do(game, "grant rolls hit 1", "grant rolls crit 0")
        blows = []
        for _ in range(2):
            do(game, "grant event test:bout")
            for _ in range(2):
                bolt = next(each for each in game.legal() if "test:bolt" in each)
                blows += dealt(game.apply(bolt), unit)
            do(game, "grant outcome fled")
    assert blows[0] == blows[2] > blows[1] == blows[3]
