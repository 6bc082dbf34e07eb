"""Well-framed files with nonsense in their state."""

from copy import deepcopy

import pytest
from kit.cli import shardfall
from kit.lua import event
from kit.mods import content
from kit.runs import meet, new_run
from replay import nonsense

from shardfall.errors import ScriptError
from shardfall.game import Game, Start
from systems.stats import STATS

SOURCE = "format1-technomancer-modded.shard"


def test_a_slice_of_the_fuzzer(tmp_path):
    assert {nonsense.try_seed(seed, tmp_path) for seed in range(25)} == {"played", "refused"}


def forged(tmp_path, prompt, place, value):
    groups = nonsense.samples(SOURCE)[2]
    state = deepcopy(next(g[-1] for g in groups if g[0]["@cursor"]["Cursor"]["phase"] == prompt))
    entity, component, field = place.split(".")
    state.setdefault(entity, {}).setdefault(component, {})[field] = value
    return nonsense.forge(tmp_path / "odd.shard", SOURCE, state)


@pytest.mark.parametrize(
    ("prompt", "place", "value", "complaint"),
    [
        ("trip", "@party.Party.memory", {"base": "{"}, "a script's table on @party is not one"),
        ("trip", "@party.Party.biome", "", "its party is nowhere"),
        ("trip", "@run.Run.events", 2**64 - 1, "a number on @run is too large"),
        ("trip", "@run.Run.step", -99, "its quest is at no step"),
        ("trip", "@map.Map.fixed", [], "its map is not whole"),
        ("trip", "@map.Map.path", [7], "its party is off the map"),
        ("trip", "@event.Frame.event", "x", "@event does not fit its prompt"),
        ("trip", "@cursor.Cursor.phase", "creation", "its hero is made already"),
        ("trip", "@cursor.Cursor.serial", 0, "has not been given out yet"),
        ("trip", "@dice.Dice.forced", {"hit": []}, "a forced roll has no value"),
        ("trip", "technomancer.Hero.home", 0, "technomancer is not a whole hero"),
        ("trip", "technomancer.Unit.stats", dict.fromkeys(STATS, 0), "is not a whole unit"),
        ("destination", "@map.Map.destinations", [], "its party has no way to go"),
        ("choice", "@event.Frame.options", [], "its question has no answers"),
        ("action", "@battle.Battle.marks", {"x": "!"}, "a warning is on no tile"),
        ("action", "@battle.Battle.outcome", "x", "its battle has no such outcome"),
    ],
)
def test_the_error_names_the_file_and_the_nonsense(tmp_path, prompt, place, value, complaint):
    path = forged(tmp_path, prompt, place, value)
    before = path.read_bytes()
    for command in (["play", "--continue"], ["replay", "state"]):
        error = shardfall(*command, path, status=2).err
        assert str(path) in error and complaint in error
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("place", "value"), [("@event.Frame.event", "x"), ("@event.Frame.stock", [["item", "x"]])]
)
def test_an_event_that_names_what_its_content_lacks(tmp_path, place, value):
    error = shardfall("play", "--continue", forged(tmp_path, "shop", place, value), status=2).err
    assert "odd.shard" in error and "there is no" in error


def test_a_bot_with_no_answer_to_give(tmp_path):
    path = forged(tmp_path, "choice", "@event.Frame.options", [{"text": "Go", "refuse": "No."}])
    error = shardfall("play", "--continue", path, "--bot", "smart", status=1).err
    assert "odd.shard: the bot finds no way on" in error


def test_a_search_names_the_state_that_it_cannot_read(tmp_path):
    path = forged(tmp_path, "trip", "technomancer.Unit.stats", {})
    said = shardfall("replay", "debug", path, stdin="until units.nobody", status=2)
    assert "odd.shard" in said.err and "not a whole unit" in said.err


@pytest.mark.parametrize("answer", ["warrior", [7], None, {}])
def test_a_taped_answer_of_the_wrong_shape_is_a_scripts_error(answer):
    with new_run(loaded=content(event("e", 'ctx:allies() ctx:choose { "On" }'))) as game:
        meet(game, "e")
        state = game.peek()
        state["@event"]["Frame"]["tape"][0] = answer
        with (
            Game(game.content, Start("1", state=state)) as forged_game,
            pytest.raises(ScriptError, match="gone another way"),
        ):
            forged_game.apply(["choose", "1"])
