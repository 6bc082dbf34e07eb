"""Asides, events that bar a section, and what an answer shows."""

import pytest
from kit.logs import entries, said
from kit.lua import event
from kit.road import only_icon, set_out
from kit.runs import do, meet, progress

from shardfall.errors import ScriptError

HOUSES = only_icon("house") + event("home", "", "house")
COUNTING = """
rule "counting" { on = {
  event_start = function(ctx, e) ctx:say("start " .. e.event) end,
  event_end = function(ctx) ctx:say "end" end,
} }
"""


def queueing(options, name="later"):
    return event("first", f'ctx:queue("{name}", {{ {options} }}) ctx:say "first"')


def walk(game, steps):
    for _ in range(steps):
        game.apply(next(each for each in game.legal() if each[0] in ("go", "travel")))


def last_chunk(game):
    return set(progress(game).labels[-1])


def test_an_aside_follows_its_event_and_takes_no_chunk_time_or_hooks():
    plain = set_out(event("first", ""))
    meet(plain, "first")
    game = set_out(COUNTING + queueing("at_once = true") + event("later", 'ctx:say "aside"'))
    assert said(meet(game, "first")) == ["start test:first", "first", "end", "aside"]
    ours, theirs = progress(game), progress(plain)
    assert (ours.events, ours.minutes, ours.path) == (theirs.events, theirs.minutes, theirs.path)


def test_asides_are_played_in_the_order_of_their_queueing():
    both = 'ctx:queue("a", { at_once = true }) ctx:queue("b", { at_once = true })'
    asking = event("a", 'ctx:choose { "Go on" } ctx:say "a"')
    game = set_out(event("first", both) + asking + event("b", 'ctx:say "b"'))
    assert said(meet(game, "first")) == [] and game.prompt == "choice"
    assert said(do(game, "choose 1")) == ["a", "b"] and game.prompt == "trip"


def test_an_event_with_a_section_bars_its_end_until_it_is_completed():
    game = set_out(HOUSES + queueing("section = 2") + event("later", 'ctx:battle "straw"'))
    meet(game, "first")
    assert progress(game).barred == [("test:later", 2)] and "later" not in last_chunk(game)
    for section, outcome in ((2, "loss"), (3, "win")):
        while game.prompt != "action":
            walk(game, 1)
        assert (progress(game).section, len(progress(game).path)) == (section, 5)
        assert last_chunk(game) == {"later"}
        do(game, f"grant outcome {outcome}", *(["break"] if outcome == "loss" else []))
    assert progress(game).barred == []


@pytest.mark.parametrize("options", ["at_once = true, after = 1", "section = 2, at_once = true"])
def test_options_that_contradict_each_other_are_an_error(options):
    with pytest.raises(ScriptError, match="go with no other option"):
        meet(set_out(queueing(options) + event("later", "")), "first")


def test_a_hook_may_choose_the_destinations():
    hook = 'function(_, e) e.biomes = { e.section == 2 and "volcano" or "meadow" } end'
    game = set_out(HOUSES + f'rule "road" {{ on = {{ destinations = {hook} }} }}', api=2)
    walk(game, 5)
    assert progress(game).destinations == ["volcano"]


def test_a_crystal_comes_with_its_answer_and_a_prize_is_only_shown():
    answers = '{ { "Take", crystal = "green", prize = "cup" } }'
    game = set_out('relic "cup" { name = "Cup" }' + event("ask", f"ctx:choose {answers}"), api=2)
    meet(game, "ask")
    assert game.scene().options[0].prize == "test:cup"
    assert len(entries(do(game, "choose 1"), "crystal", job="test:green")) == 1
    assert not game.scene().relics


def test_describe_fills_in_a_definitions_numbers():
    cup = 'relic "cup" { name = "Cup", description = "Holds {pints} pints.", pints = 3 }'
    game = set_out(cup + event("ask", 'ctx:say(ctx:describe("relic", "cup"))'), api=2)
    assert said(meet(game, "ask")) == ["Holds 3 pints."]
