"""A modder's shortcuts."""

import pytest
from kit.battles import open_battle
from kit.logs import entries, said
from kit.lua import event
from kit.mods import content
from kit.road import HERO, set_out
from kit.runs import do, leader, meet, progress, recruit, refused, statuses

from shardfall.game import Game, Start

LUA = (
    event("dice", "ctx:give { gold = ctx:roll(1000000) }")
    + event("hint", 'ctx:queue("stroll"); ctx:queue("dice")')
    + event("siege", 'ctx:battle { "straw", on_loss = "continue" }; ctx:give { gold = 1 }')
    + event("riddle", 'ctx:choose { "Yes", "No" }')
    + """
event "never" { kind = "story", available = function() return false end, play = function() end }
biome "mint" { name = "Mint", on = { event_end = function(ctx) ctx:give { gold = 3 } end } }
talent "thrift" { name = "Thrift", on = { event_end = function(ctx) ctx:give { gold = 5 } end } }
patch("tuning", "rewards", { event_exp = 25 })
"""
)


@pytest.fixture
def game():
    with set_out(LUA) as game:
        yield game


def test_a_grant_marks_the_run_as_assisted(game):
    assert not progress(game).assisted
    assert "gold 5" in do(game, "grant gold 5")[0]["text"]
    assert progress(game).assisted


def test_only_rolls_can_be_granted_without_a_hero_on_the_road():
    with Game(content(), Start("1")) as creating, open_battle() as duel:
        for game in (creating, duel):
            assert refused(game, "grant gold 5") and not refused(game, "grant rolls hit 1")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        *((f"{kind} nothing", "'nothing'") for kind in ("item", "mystery", "crystal", "skill")),
        *((f"{kind} nothing", "'nothing'") for kind in ("status", "talent", "biome", "event")),
        *((f"gold {word}", "number") for word in ("ten", "1.5", "--1", "²", "9" * 11)),
        ("companion nothing", "'nothing'"),
        (f"companion {HERO}", "has that hero"),
        ("status burn no body", "'no body'"),
        ("event test:never", "available"),
        ("level 0", "1 to 40"),
        ("level 41", "1 to 40"),
        ("danger 0", "from 1"),
        ("hp 0", "from 1"),  # a grant is no way to fell the party
        ("rolls hit yes", "number"),
        ("outcome win", "'grant outcome win'"),
        ("abandon", "'grant abandon'"),
    ],
)
def test_a_grant_that_makes_no_sense_says_why(game, words, reason):
    assert reason in game.refusal(["grant", *words.split()])


def test_events_companions_and_falls_wait_for_the_map(game):
    friend = recruit(game, "second")
    meet(game, "fight")
    for words in ("event test:stroll", "companion test:third"):
        assert "on the map" in game.refusal(["grant", *words.split()])
    assert refused(game, f"grant hp 0 {friend}")


def test_gold_may_be_taken_as_far_as_there_is_any(game):
    do(game, "grant gold 10", "grant gold -3")
    assert game.scene().gold == 7
    assert do(game, "grant gold -99")[-1].items() >= {"amount": -7, "gold": 0}.items()


def test_a_granted_skill_takes_the_last_slot_of_a_full_loadout(game):
    do(game, "grant level 4", "grant skill slash")
    assert leader(game).hero.loadout == ["test:starter", "test:lesson2", "test:lesson3", "slash"]


def test_hp_stays_within_the_maximum_and_a_fall_ends_statuses(game):
    friend = recruit(game, "second")
    do(game, f"grant status burn {friend}", "grant hp 999")
    assert [(h.hp, statuses(h)) for h in game.scene().heroes] == [(100, set()), (100, {"burn"})]
    do(game, f"grant hp 0 {friend}", "grant hp 5", "grant level 3")
    assert [(h.level, h.hp, h.mana, statuses(h)) for h in game.scene().heroes] == [
        (3, 120, 120, set()),
        (3, 0, 100, set()),
    ]


@pytest.mark.parametrize("level", [1, 2, 7])
def test_danger_sets_the_monsters_level_whatever_the_breaks(game, level):
    meet(game, "fight", "grant outcome loss", "break")
    do(game, "grant level 10", f"grant danger {level}")
    assert progress(game).danger == level


def test_a_granted_biome_or_talent_is_in_force_at_once(game):
    do(game, "grant biome test:mint")
    meet(game, "stroll", "grant talent test:thrift")
    meet(game, "stroll", "grant talent none")
    meet(game, "stroll")
    assert (game.scene().gold, progress(game).route) == (3 * 3 + 5, ["test:mint"])
    assert leader(game).hero.talent == ""


def test_a_granted_event_leaves_the_queue(game):
    meet(game, "hint")
    meet(game, "dice")
    do(game, "go 1")
    assert [entry["event"] for entry in do(game, "go 2") if "event" in entry] == ["test:stroll"]
    assert "dice" not in [label for chunk in progress(game).labels[2:] for label in chunk]


def test_forced_rolls_come_in_turn_and_can_be_given_back(game):
    def roll(game):
        return next(entry["result"] for entry in entries(meet(game, "dice"), "roll"))

    with set_out(LUA) as control:
        fair = [roll(control) for _ in range(5)]
    do(game, "grant rolls roll 7 -3 2000000")
    assert [roll(game) for _ in range(4)] == [7, 1, 1000000, 1000000]
    do(game, "grant rolls roll")
    assert roll(game) == fair[4]


@pytest.mark.parametrize("name", ["siege", "riddle"])
def test_an_abandoned_event_takes_its_time_and_gives_nothing(game, name):
    meet(game, name, "grant abandon")
    scene = game.scene()
    assert (scene.prompt, scene.run.events, scene.gold, scene.monsters) == ("trip", 1, 0, [])
    assert (leader(game).hp, leader(game).hero.exp, scene.actor) == (100, 0, "")


def test_a_granted_event_has_the_dice_of_its_number_in_the_run(game):
    with set_out(LUA) as walker:
        meet(walker, "hint")
        meet(walker, "stroll")
        do(walker, "go 1", "go 2")
        for _ in range(3):
            meet(game, "stroll")
        meet(game, "dice")
        assert game.scene().gold == walker.scene().gold > 0


def test_hp_does_not_raise_the_fallen(game):
    friend = recruit(game, "second")
    do(game, f"grant hp 0 {friend}", f"grant hp 50 {friend}")
    assert game.scene().units[friend].hp == 0


def test_the_purse_holds_a_thousand_million(game):
    do(game, "grant gold 5", f"grant gold {10**9}")
    assert game.scene().gold == 10**9


def test_a_granted_win_fells_the_monsters_alone():
    spy = 'rule "spy" { on = { battle_end = function(ctx) ctx:say(#ctx:enemies()) end } }'
    with set_out(spy) as game:
        assert said(meet(game, "fight", "grant outcome win")) == ["0"]
        assert said(meet(game, "fight", "grant outcome draw")) == ["1"]
        assert leader(game).hp == 100


def test_a_wound_leaves_statuses_alone(game):
    do(game, "grant status burn", "grant hp 1")
    assert statuses(leader(game)) == {"burn"}
