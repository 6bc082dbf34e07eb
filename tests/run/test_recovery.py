"""The clock, Long Rests, defeat, and the end of a run."""

import pytest
from kit.logs import entries
from kit.lua import event
from kit.road import QUEST, finish_quest, lose, only_icon, set_out
from kit.runs import do, leader, meet, progress, recruit, refused, statuses

DRAIN = event("drain", "for _, hero in ipairs(ctx.party) do ctx:mana(hero, -90) end")


def vitals(game):
    return [(hero.hp, hero.mana, statuses(hero)) for hero in game.scene().heroes]


def options(game):
    return {command[0] for command in game.legal()}


def test_an_event_takes_three_minutes_however_it_ends_and_a_break_thirty():
    game = set_out()
    meet(game, "stroll", "rest")
    meet(game, "fight", *["wait"] * 9, "grant outcome fled")
    lose(game)
    assert progress(game).minutes == 9
    do(game, "break")
    assert (progress(game).minutes, game.events) == (39, 3)


def test_a_long_rest_mends_everyone_in_full():
    game = set_out(DRAIN)
    friend = recruit(game, "second")
    meet(game, "drain", f"grant hp 0 {friend}", "grant hp 1")
    do(game, "grant status curse", "grant status paralyze", "rest")
    assert vitals(game) == [(100, 100, set())] * 2


@pytest.mark.parametrize(("level", "price"), [(1, 135), (10, 450), (40, 1500)])
def test_a_second_rest_costs_a_hundred_and_thirty_five_a_level(level, price):
    game = set_out()
    do(game, f"grant level {level}", f"grant gold {price - 1}", "rest")
    assert (game.scene().gold, progress(game).rest_price) == (price - 1, price)
    assert refused(game, "rest")
    do(game, "grant gold 1", "rest")
    assert game.scene().gold == 0


def test_a_rest_is_free_again_after_thirty_minutes_and_a_paid_one_does_not_put_that_off():
    game = set_out()
    do(game, "rest", "grant gold 135")
    for _ in range(9):
        meet(game, "stroll")
    do(game, "rest")
    assert (game.scene().gold, progress(game).rest_cooldown) == (0, 3)
    meet(game, "stroll", "rest")
    assert (progress(game).rest_cooldown, progress(game).rest_price) == (30, 135)


@pytest.mark.parametrize(
    ("option", "revives", "hp", "mana", "gold", "minutes"),
    [
        ("revive", 1, 25, 10, 200, 6),
        ("buy_revive", 0, 25, 10, 200 - 162, 6),
        ("break", 0, 50, 10, 200, 36),
        ("rest", 0, 100, 100, 200, 6),
    ],
)
def test_the_four_ways_to_get_up(option, revives, hp, mana, gold, minutes):
    """At monster level 2, a Revive costs 8% more than its 150."""
    game = set_out(DRAIN)
    recruit(game, "second")
    meet(game, "drain", "grant gold 200", "grant status curse", *["grant item revive"] * revives)
    lose(game)
    do(game, option)
    assert vitals(game) == [(hp, mana, set())] * 2
    scene = game.scene()
    assert (scene.prompt, scene.gold, scene.inventory) == ("trip", gold, {})
    assert (scene.run.minutes, scene.run.defeats) == (minutes, 1)


@pytest.mark.parametrize(
    ("before", "offered"),
    [
        ([], {"rest"}),
        (["rest", "grant gold 134"], set()),
        (["rest", "grant gold 149"], {"rest"}),
        (["grant gold 150"], {"rest", "buy_revive"}),
        (["grant gold 150", "grant item revive"], {"rest", "revive"}),
    ],
)
def test_a_break_is_always_open_and_the_others_have_their_price(before, offered):
    game = set_out()
    do(game, *before)
    lose(game)
    assert options(game) == {"break", "give_up"} | offered


def test_a_rest_after_a_defeat_shares_its_cooldown_with_the_others():
    game = set_out()
    lose(game)
    do(game, "rest", "grant gold 135")
    lose(game)
    do(game, "rest")
    assert game.scene().gold == 0
    lose(game)
    do(game, "break")
    assert progress(game).rest_price == 0


def test_the_lost_event_uses_up_its_chunk():
    game = set_out(only_icon("cave") + event("ambush", 'ctx:battle { "straw" }', "cave"))
    do(game, *["go 1", "grant outcome loss", "break"] * 5)
    assert (game.prompt, progress(game).defeats) == ("destination", 5)


def test_giving_up_ends_the_run():
    game = set_out()
    assert refused(game, "give_up") and refused(game, "break")
    lose(game)
    do(game, "give_up")
    assert (game.over, progress(game).outcome, game.legal()) == (True, "defeat", [])
    assert refused(game, "rest")


@pytest.mark.parametrize("quest_done", [False, True])
def test_with_permadeath_nothing_saves_the_run(quest_done):
    game = set_out(QUEST, permadeath=True)
    if quest_done:
        finish_quest(game)
    do(game, "grant item revive", "grant gold 9999")
    lose(game)
    assert (game.over, progress(game).outcome) == (True, "defeat")


def test_after_the_quest_only_a_revive_already_held_saves_the_run():
    game = set_out(QUEST)
    finish_quest(game)
    do(game, "grant item revive", "grant gold 9999", "rest")
    lose(game)
    assert options(game) == {"revive", "give_up"}
    do(game, "revive")
    assert (game.prompt, leader(game).hp) == ("trip", 25)
    lose(game)
    assert (game.over, progress(game).outcome) == (True, "defeat")


def test_a_hero_retires_only_once_the_quest_is_done():
    game = set_out(QUEST)
    assert refused(game, "retire")
    finish_quest(game)
    assert {"go", "retire"} <= options(game)
    do(game, "retire")
    assert (game.over, progress(game).outcome) == (True, "retired")


# An event scores 1, a victory 10, a level 100, a step 1000, the quest 10000, a quest without a
# defeat 100000, and a defeat -50.
@pytest.mark.parametrize(
    ("defeats_before", "defeats_after", "score"),
    [(0, 0, 112_722), (1, 0, 12_722 + 1 - 50), (0, 1, 112_722 + 1 - 50)],
)
def test_the_score(defeats_before, defeats_after, score):
    game = set_out(QUEST)
    do(game, "grant level 7", "grant item revive")
    for _ in range(defeats_before):
        lose(game)
        do(game, "revive")
    finish_quest(game)
    for _ in range(defeats_after):
        lose(game)
        do(game, "revive")
    (ending,) = entries(do(game, "retire"), "run_end")
    assert ending["score"] == progress(game).score == score


def test_the_score_is_never_negative():
    game = set_out()
    for _ in range(3):
        lose(game)
        do(game, "break")
    assert progress(game).score == 0


def test_only_the_leaders_level_counts_for_the_score():
    game = set_out()
    recruit(game, "second")
    assert progress(game).score == 100
