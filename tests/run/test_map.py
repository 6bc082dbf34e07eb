"""Chunks, sections, destinations, pools, and what the party owes."""

import pytest
from kit.logs import entries
from kit.lua import event
from kit.road import QUEST, only_icon, set_out
from kit.runs import do, meet, new_run, progress, refused


def houses(*names):
    return only_icon("house") + "".join(event(name, "", "house") for name in names)


def step(game, slot=1):
    """Takes an icon, in a new section if need be. Returns the event behind it."""
    if game.prompt == "destination":
        game.apply(game.legal()[0])
    opened = [entry["event"] for entry in entries(do(game, f"go {slot}"), "event")]
    return opened[0].removeprefix("test:") if opened else None


def walk(game, steps):
    return [step(game) for _ in range(steps)]


def ahead(game):
    """The names of the events that the next chunk shows."""
    run = progress(game)
    return run.labels[len(run.path)]


@pytest.mark.parametrize("seed", "abcde")
def test_a_section_is_five_chunks_of_three_different_icons(seed):
    game = new_run(seed=seed)
    chunks = progress(game).chunks
    assert [len(chunk) for chunk in chunks] == [3] * 5
    assert all(len(set(chunk)) == 3 for chunk in chunks[:4])
    assert [c for c in game.legal() if c[0] == "go"] == [("go", "1"), ("go", "2"), ("go", "3")]
    assert refused(game, "go 0") and refused(game, "go 4") and refused(game, "travel forest")


def test_the_event_is_of_the_kind_that_the_chosen_icon_shows():
    kinds = ["battle", "semi_boss", "boss", "mountain", "cave", "castle", "house", "inn", "shop"]
    chance = ["battle", "treasure", "trade", "choice", "misadventure", "quest"]
    game = set_out("".join(event(kind, "", kind) for kind in sorted({*kinds, *chance})))
    behind = {}
    for number in range(600):
        if game.prompt == "destination":
            game.apply(game.legal()[0])
        icon = progress(game).chunks[number % 5][number % 3]
        behind.setdefault(icon, set()).add(step(game, number % 3 + 1))
    assert behind == {"random": set(chance)} | {kind: {kind} for kind in kinds}


def test_after_five_events_the_player_picks_another_biome():
    game = set_out(houses("hut"))
    walk(game, 4)
    assert game.prompt == "trip"
    walk(game, 1)
    roads = [command[1] for command in game.legal() if command[0] == "travel"]
    assert game.prompt == "destination" and len(set(roads)) == 3
    assert refused(game, "go 1") and refused(game, f"travel {game.scene().biome}")
    do(game, "rest", f"travel {roads[1]}")
    assert (game.prompt, game.scene().biome) == ("trip", roads[1])
    assert (progress(game).section, progress(game).path, game.events) == (2, [], 5)


def test_a_biome_is_not_offered_before_its_section():
    game = set_out(
        houses("hut")
        + """
        for _, base in ipairs(all "biome") do patch("biome", base.id, { min_section = 99 }) end
        biome "near" { name = "Near" }
        biome "far" { name = "Far", min_section = 3 }"""
    )
    for biome in ("test:near", "test:far"):
        walk(game, 5)
        assert [c for c in game.legal() if c[0] == "travel"] == [("travel", biome)]


@pytest.mark.parametrize("seed", "abc")
def test_no_event_repeats_until_its_pool_is_used_up(seed):
    game = set_out(houses(*"abcdefg"), seed=seed)
    assert [sorted(walk(game, 7)) for _ in range(3)] == [list("abcdefg")] * 3


def test_biome_progress_and_state_decide_what_is_in_a_pool():
    game = set_out(
        only_icon("house")
        + event("hint", "ctx.state.hinted = true")
        + """
        local function house(id, fields)
          fields.kind, fields.play = "house", function() end
          event(id)(fields)
        end
        house("early", { max_level = 9 })
        house("late", { min_level = 10 })
        house("igloo", { biomes = { "tundra" }, min_level = 10 })
        house("secret", { available = function(ctx) return ctx.state.hinted == true end })
        patch("tuning", "run", { section_length = 50 })"""
    )
    assert set(walk(game, 6)) == {"early"}
    do(game, "grant level 10", "grant danger 10")
    assert set(walk(game, 6)) == {"late"}
    do(game, "grant biome tundra")
    meet(game, "hint")
    assert set(walk(game, 6)) == {"late", "igloo", "secret"}


def test_an_icon_with_nothing_behind_it_still_passes_the_time():
    game = set_out(houses())
    assert (step(game), game.prompt, game.events, progress(game).minutes) == (None, "trip", 1, 3)


def test_each_quest_step_bars_the_end_of_its_section():
    game = set_out(houses("hut") + QUEST)
    walk(game, 4)
    assert ahead(game) == ["Gate"] * 3
    assert step(game, 3) == "gate"
    do(game, "grant outcome win")
    assert (progress(game).quest_step, progress(game).quest_complete) == (1, False)
    assert walk(game, 10) == ["hut"] * 9 + ["keep"]
    do(game, "grant outcome win")
    assert (progress(game).quest_step, progress(game).quest_complete) == (2, True)
    assert walk(game, 10) == ["hut"] * 10


@pytest.mark.parametrize("failure", [["grant outcome fled"], ["grant outcome loss", "break"]])
def test_a_failed_step_comes_again_at_the_end_of_the_next_section(failure):
    game = set_out(houses("hut") + QUEST)
    walk(game, 5)
    do(game, *failure)
    assert progress(game).quest_step == 0
    assert walk(game, 5) == ["hut"] * 4 + ["gate"]


LAIR = event("lair", 'ctx:battle { "rick" }', "boss")


def test_an_unbeaten_boss_returns_at_the_end_of_the_next_section_until_it_is_beaten():
    game = set_out(houses("hut") + LAIR)
    meet(game, "lair", "grant outcome loss", "break")
    assert walk(game, 10) == ["hut"] * 9 + ["lair"]
    do(game, "grant outcome loss", "break")
    assert walk(game, 5) == ["hut"] * 4 + ["lair"]
    do(game, "grant outcome win")
    assert walk(game, 10) == ["hut"] * 10


def test_an_ordinary_foe_does_not_return():
    game = set_out(houses("hut") + event("den", 'ctx:battle { "bale" }', "semi_boss"))
    meet(game, "den", "grant outcome loss", "break")
    assert walk(game, 15) == ["hut"] * 15


def test_a_step_and_a_boss_that_are_both_owed_share_the_chunk():
    game = set_out(houses("hut") + QUEST + LAIR)
    meet(game, "lair", "grant outcome loss", "break")
    walk(game, 5)
    do(game, "grant outcome fled")
    walk(game, 4)
    assert set(ahead(game)) == {"Gate", "lair"}


def test_a_queued_event_is_offered_from_when_it_is_due_until_it_is_taken():
    letter = event("letter", 'ctx:queue("reply", { after = 2 })') + event("reply", "")
    game = set_out(houses("hut") + letter)
    meet(game, "letter")
    offered = []
    for _ in range(4):
        offered.append("reply" in ahead(game))
        step(game, 1)
    assert offered == [False, False, True, True]
    assert [step(game, 2) for _ in range(4)] == ["reply", "hut", "hut", "hut"]


def test_an_unavoidable_event_takes_a_whole_chunk_but_not_the_quests():
    debt = event("loan", 'ctx:queue("debt", { after = 4, unavoidable = true })') + event("debt", "")
    game = set_out(houses("hut") + QUEST + debt)
    meet(game, "loan")
    assert walk(game, 5) == ["hut"] * 4 + ["gate"]
    do(game, "grant outcome win")
    game.apply(game.legal()[0])
    assert ahead(game) == ["debt"] * 3
    assert walk(game, 2) == ["debt", "hut"]
