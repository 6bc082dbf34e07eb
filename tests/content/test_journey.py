"""Acts, picks, prices, and what a run leaves behind."""

import pytest
from kit.logs import entries, said
from kit.lua import event
from kit.mods import content
from kit.runs import create_hero, do, leader, meet, new_run, progress, recruit

from shardfall.game import Game, Start
from shardfall.ui.keeper import records
from shardfall.ui.menus import Menus

KNOWN = content().definitions
STRAW = """
for _, rank in ipairs { "normal", "semi_boss", "boss" } do
  monster(rank) { name = rank, rank = rank, stats = { max_hp = 1, atk = 1, def = 0, speed = 1 } }
  event(rank) { kind = "story", play = function(ctx) ctx:battle(rank) end }
end
class "friend" {
  name = "Friend", hero = "Pal", stats = { max_hp = 9, atk = 1, def = 1, speed = 1 },
}
"""
NO_EXP = "[patch.tuning.rewards]\nmonster_exp = 0\nevent_exp = 0"
SHORT_QUEST = """
event "finale" { kind = "story", play = function() end }
for _, quest in ipairs(all "quest") do
  patch("quest", quest.id, { steps = { { event = "finale", section = 1 } } })
end
"""


def beat(game, rank):
    return meet(game, rank, "grant outcome win")


def relics_offered(game):
    return [KNOWN.relics[option.relic] for option in game.scene().options if option.relic]


# Acts.


@pytest.mark.parametrize("seed", "abcdef")
def test_two_bosses_of_different_lands_are_named_from_the_start(seed):
    barred = progress(new_run(seed=seed)).barred
    lairs = [KNOWN.events[key] for key, _ in barred]
    assert [section for _, section in barred] == [4, 8]
    assert {lair.kind for lair in lairs} == {"boss"} and lairs[0].biomes != lairs[1].biomes
    for lair, (_, section) in zip(lairs, barred, strict=True):
        assert KNOWN.biomes[lair.biomes[0]].min_section <= section


def test_the_road_leads_to_the_acts_boss_and_no_way_goes_round():
    quiet = 'for _, each in ipairs(all "event") do patch("event", each.id, { play = pass }) end'
    game = new_run(f"local function pass() end {quiet}", NO_EXP)
    lair = KNOWN.events[progress(game).barred[0][0]]
    while progress(game).section < 4:
        ways = [each for each in game.legal() if each[0] in ("go", "travel")]
        game.apply(ways[0])
    assert ways == [("travel", lair.biomes[0])]
    assert progress(game).labels[-1] == [lair.name] * 3


# Picks.


@pytest.mark.parametrize(
    ("rank", "relics", "crystals"), [("normal", 0, 0), ("semi_boss", 3, 0), ("boss", 2, 1)]
)
def test_a_champion_leaves_a_pick_of_three(rank, relics, crystals):
    game = new_run(STRAW, NO_EXP)
    beat(game, rank)
    assert len({relic.build for relic in relics_offered(game)}) == relics
    assert sum(bool(option.crystal) for option in game.scene().options) == crystals


@pytest.mark.parametrize("seed", "abcd")
def test_a_pick_gives_one_relic_and_the_next_offers_another_of_its_build(seed):
    game = new_run(STRAW, NO_EXP, seed=seed)
    beat(game, "semi_boss")
    taken = relics_offered(game)[1]
    do(game, "choose 2")
    assert list(game.scene().relics) == [taken.id] and game.prompt == "trip"
    beat(game, "semi_boss")
    first = relics_offered(game)[0]
    assert first.build == taken.build and first != taken


def test_a_picks_row_goes_straight_to_what_the_relic_does():
    game = new_run(STRAW, NO_EXP)
    beat(game, "semi_boss")
    relic, row = relics_offered(game)[0], Menus(game, game.scene()).root().entries[0]
    assert row.label == relic.name and row.detail.startswith(f"{relic.build.title()}. ")


def test_each_listed_level_that_is_earned_brings_a_pick():
    game = new_run(event("lesson", "ctx:give { exp = 800 }"), NO_EXP)
    log = meet(game, "lesson", "choose 1", "choose 1")
    assert leader(game).level == 9 and len(entries(log, "event", event="renown")) == 2
    assert game.prompt == "trip"


def test_a_mod_that_removes_the_picks_events_gets_no_picks():
    game = new_run(STRAW + 'remove("event", "champions_spoils")', NO_EXP)
    beat(game, "semi_boss")
    assert game.prompt == "trip"


# Gold and EXP.


def test_a_battles_exp_is_shared():
    toml = "[patch.tuning.rewards]\nmonster_exp = 60\nevent_exp = 0"
    alone, together = new_run(STRAW, toml), new_run(STRAW, toml)
    recruit(together, "friend")
    assert [each["amount"] for each in entries(beat(alone, "normal"), "exp")] == [60]
    assert [each["amount"] for each in entries(beat(together, "normal"), "exp")] == [30, 30]


def test_prices_rise_with_the_monsters_but_not_those_of_gear():
    wares = 'item "tea" { name = "Tea", price = 100 } '
    wares += 'item "hat" { name = "Hat", price = 100, slot = "armour" }'
    lua = wares + event("idle", "") + event("store", 'ctx:shop { "tea", "hat" }')
    game = new_run(lua, NO_EXP + "\n[patch.tuning.run]\nlevels_per_event = 1", talent="search")
    for name in ("idle", "idle", "store"):
        meet(game, name)
    prices = game.scene().prices
    assert (prices["buy", "test:tea"], prices["buy", "test:hat"]) == (100 + 2 * 8, 100)


# The epilogue and the profile.


def test_the_epilogue_recalls_the_latest_eight_choices_once():
    notes = 'for i = 1, 10 do memoir.note(ctx, "Deed " .. i) end'
    lua = 'local memoir = require "base:lib.memoir"' + SHORT_QUEST + event("deeds", notes)
    game = new_run(lua, NO_EXP)
    meet(game, "deeds")
    told = [line for line in said(meet(game, "finale")) if line.startswith("Deed")]
    assert told == [f"Deed {i}" for i in range(3, 11)]
    assert not [line for line in said(do(game, "choose 1", "retire")) if line.startswith("Deed")]


def test_the_epilogue_follows_the_finale_and_its_hoard_follows_that():
    finale = SHORT_QUEST.replace("function() end", 'function(ctx) ctx:battle "boss" end')
    log = meet(new_run(STRAW + finale, NO_EXP), "finale", "grant outcome win", "choose 1")
    met = [entry["event"] for entry in log if entry["kind"] == "event"]
    assert met == ["test:finale", "epilogue", "great_hoard"]


def test_the_profile_keeps_records_and_a_bestiary():
    game = new_run(STRAW + SHORT_QUEST, NO_EXP, hero="bard")
    beat(game, "normal")
    beat(game, "normal")
    meet(game, "finale", "choose 1", "retire")
    kept = game.profile["base"]
    assert kept["felled"] == {"test:normal": 2}
    score = progress(game).score
    assert kept["records"] == {"bard": {"runs": 1, "quests": 1, "section": 1, "score": score}}


def test_the_best_score_is_one_that_a_run_has_ended_with():
    game = new_run(STRAW, NO_EXP, hero="bard")
    for _ in range(12):
        beat(game, "normal")
    before = progress(game).score
    meet(game, "normal", "grant outcome loss", "give_up")
    assert 0 < game.profile["base"]["records"]["bard"]["score"] == progress(game).score < before


def test_a_new_player_has_empty_records():
    text = "\n".join(records(content(), print))
    wild = sum(bool(monster.biomes) for monster in KNOWN.monsters.values())
    assert "Events seen: 0." in text and f"Still to be felled in the wild: {wild}." in text


@pytest.mark.parametrize(("prefix", "least", "most"), [("", 18, 20), ("daily-", 4, 16)])
def test_unseen_events_come_first_except_on_the_daily_seed(prefix, least, most):
    """Of two events, the unseen one has 50 chances in 51, or on the daily seed one in two."""
    lua = """
      event_kind "omen" { name = "Omen" }
      for _, icon in ipairs(all "icon") do
        if next(icon.kinds) then
          patch("icon", icon.id, { kinds = NONE })
          patch("icon", icon.id, { kinds = { omen = 1 } })
        end
      end
    """
    loaded = content(lua + event("old", "", "omen") + event("new", "", "omen"), api=2)
    profile, fresh = {"base": '{"seen":{"test:old":true}}'}, 0
    for number in range(20):
        with Game(loaded, Start(f"{prefix}{number}", profile=profile)) as game:
            create_hero(game)
            fresh += len(entries(do(game, "go 1"), "event", event="test:new"))
    assert least <= fresh <= most
