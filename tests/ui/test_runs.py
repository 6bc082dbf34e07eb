"""Whole runs on the full screen, and watching them again."""

import os

import pytest
from kit.cli import shardfall
from kit.mods import content, write_mod
from kit.runfiles import commands, record
from kit.runs import create_hero, do, new_run
from kit.screens import play

from shardfall.errors import InputError
from shardfall.game import Start
from shardfall.lua.sandbox import Sandbox
from shardfall.replay import saves
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.ui.full.playing import GamePage
from shardfall.ui.full.title import Title
from shardfall.ui.full.viewer import Viewer
from shardfall.ui.menus import leaves
from shardfall.ui.sitting import Sitting

TOUR = """
monster "mite" { name = "Mite", stats = { max_hp = 1, max_mana = 0, atk = 0, def = 0, speed = 1 } }
event "tour" {
  name = "The Tour", kind = "choice", weight = 0,
  play = function(ctx)
    ctx:battle { "test:mite" }
    ctx:roll(777, "secret")
    ctx:say("A pedlar [bold]waves[/].")
    ctx:choose { "Browse", "Walk on" }
    ctx:shop { text = "Wares.", items = { "potion" } }
  end,
}
event "broken" {
  name = "The Pit", kind = "choice", weight = 0,
  play = function(ctx)
    ctx:choose { "Jump", "Climb" }
    error("no bottom")
  end,
}
class "guide" {
  name = "Guide", hero = "Gil", stats = { max_hp = 50, max_mana = 9, atk = 9, def = 9, speed = 9 },
}
quest "tour" {
  name = "Sights", class = "test:guide", steps = { { event = "test:broken", section = 9 } },
  begin = function(ctx)
    ctx:give { gold = 1000 }
    ctx:goal("See the sights.")
    ctx:queue("test:tour", { unavoidable = true })
  end,
}
"""


def on_the_map(*grants, dev=False, lua=TOUR):
    game = new_run(lua)
    log = do(game, *grants)
    return game, GamePage(Sitting(game, None, (lambda: game.content) if dev else None), log)


def test_from_the_title_through_a_battle_an_event_and_a_shop_then_quit_and_continue(home):
    write_mod(home / "mods" / "test", TOUR, manifest='name = "Tour"')

    async def first(player):
        await player.press("1")
        await player.enter("2", "q7")  # in a seed, q is a letter
        await player.press("3", "4", "1", "escape")
        assert all(s in player.sees for s in ("Seed: q7", "Permadeath: on", "Mods: test"))
        await player.press("1")
        await player.click("Gil the Guide")
        await player.enter_until("Round 1")
        assert "Mite" in player.sees
        await player.enter_until("Victory!")
        assert "EXP" in player.sees
        await player.press("enter")
        assert "A pedlar [bold]waves[/]." in player.sees
        await player.click("Browse")
        await player.press("2", "q")

    async def second(player):
        await player.press("2")
        assert "level 1" in player.sees
        await player.press("enter")
        assert "Wares." in player.sees
        await player.enter_until("Goal:")
        await player.press("ctrl+c")

    play(Title(), first)
    (path,) = saves.all_saves()
    assert commands(path)[-2:] == [("choose", "1"), ("buy", "potion")]
    play(Title(), second)
    assert commands(path)[-1] == ("leave",)
    assert read_run(path).start == Start(
        "q7", True, settings={"difficulty": "adventure", "ladder": 0}
    )
    shardfall("replay", "verify", path)


def test_a_party_command_stays_in_its_submenu_under_the_heros_sheet():
    game, page = on_the_map("grant crystal bard")
    name = game.scene().heroes[0].name

    async def script(player):
        await player.click(f"{name} …")
        assert all(label in player.sees for label in ("XP", "Weapon", "Front", "Bag", "0/8"))
        await player.click("Crystals …")
        await player.press("enter")
        assert all(crystal.bearer for crystal in game.scene().crystals.values())
        assert "per pair" in player.sees
        assert [entry.label for entry in page.picker.trail[:2]] == [name, "Crystals"]
        await player.press("escape", "escape")
        assert "XP" not in player.sees

    play(page, script)


@pytest.mark.parametrize("dev", [False, True])
def test_an_events_rolls_are_for_modders_only(dev):
    _, page = on_the_map("grant event test:tour", "grant outcome win", dev=dev)

    async def script(player):
        await player.press("tab")
        assert "▶A pedlar" in player.sees
        await player.press("enter")
        assert "scripts/main.lua:8" in player.sees
        assert ("777" in player.sees) == dev

    play(page, script)


def test_the_grant_box_takes_a_grant_with_or_without_that_word():
    game, page = on_the_map(dev=True)
    before = game.scene().gold

    async def script(player):
        await player.enter("g", "gold 5")
        await player.enter("g", "grant gold 20")

    play(page, script)
    assert game.scene().gold == before + 25


def test_a_script_error_is_a_panel_and_the_event_can_be_abandoned():
    game, page = on_the_map("grant event test:broken")

    async def script(player):
        before = game.peek()
        await player.press("enter")
        assert "A script failed" in player.sees
        assert "scripts/main.lua:17: no bottom" in player.sees
        assert game.peek() == before
        await player.press("enter")
        await player.click("Abandon this event")
        assert game.prompt == "trip"

    play(page, script)


def test_j_and_k_move_as_the_arrows_do():
    _, page = on_the_map("grant event test:broken")

    async def script(player):
        on_jump = player.sees
        await player.press("down")
        on_climb = player.sees
        await player.press("k")
        assert player.sees == on_jump != on_climb
        await player.press("j")
        assert player.sees == on_climb

    play(page, script)


def test_a_failed_reloads_panel_goes_when_the_mistake_is_mended():
    game, mistakes = new_run(TOUR), ["main.lua:3: no such field"]

    def watch():
        if mistakes:
            raise InputError(mistakes[0])
        return game.content

    page = GamePage(Sitting(game, None, watch), [])

    async def after_a_while(player):
        page.desk.pages[-1].tick(2)
        await player.press("f9")  # means nothing, and has the screen drawn
        return player.sees

    async def script(player):
        assert "no such field" in await after_a_while(player)
        mistakes[0] = "main.lua:4: no such skill"
        assert "no such skill" in await after_a_while(player) and len(page.desk.pages) == 2
        mistakes.clear()
        assert "The reload failed" not in await after_a_while(player)

    play(page, script)


def test_every_run_recorded_elsewhere_is_listed(tmp_path):
    paths = [record(tmp_path / name) for name in ("a.shard", "b c.shard", "gone.shard")]
    assert all(map(saves.remember, [*paths, paths[0]]))
    paths.pop().unlink()
    assert sorted(saves.all_saves()) == paths


@pytest.mark.parametrize("older", [0, 1])
def test_a_full_page_of_saves_offers_older_ones_only_if_there_are_some(older, monkeypatch):
    monkeypatch.setattr("shardfall.ui.full.title._SAVES_A_PAGE", 2)
    paths = {str(record(saves.new_save().with_stem(str(n)))) for n in range(2 + older)}
    title = Title()

    async def script(player):
        await player.press("2")
        assert ("Older" in player.sees) == bool(older)
        listed = [leaf.command for leaf in leaves(title.picker.trail[0])]
        assert sorted(listed) == [("continue", path) for path in sorted(paths)]

    play(title, script)


def test_ending_the_run_needs_a_yes():
    game, page = on_the_map("grant event test:tour", "grant outcome loss")

    async def script(player):
        await player.press("end", "enter", "enter")
        assert game.prompt == "recovery"
        await player.press("enter", "2")
        await player.enter_until("Seed: 1")
        assert game.over

    play(page, script)


@pytest.fixture
def finished():
    """A run file: creation, the tour, and a defeat."""
    with Journal.begin(saves.new_save(), content(TOUR), Start("1", permadeath=True)) as journal:
        game = journal.game
        do(game, "hero test:guide")
        create_hero(game)
        do(game, "go 1", "grant outcome win", "choose 1", "leave")
        do(game, "grant event test:tour", "grant outcome loss")
        return journal.path, game.scene().run.score


def test_listing_saves_runs_no_script_and_survives_a_bad_file(finished, monkeypatch):
    path, score = finished
    path.with_name("junk.shard").write_text("junk")
    monkeypatch.setattr(Sandbox, "__init__", None)
    monkeypatch.setattr("shardfall.replay.reader.load", None)

    async def script(player):
        await player.press("4")
        assert f"defeat, score {score}" in player.sees
        await player.press("escape", "2")
        assert "x junk.shard" in player.sees
        assert "score" not in player.sees

    play(Title(), script)


def test_continue_stands_on_the_newest_save_even_if_it_cannot_be_read():
    with Journal.begin(saves.new_save(), content(), Start("1")) as older:
        older.path.with_name("newer.shard").write_bytes(older.path.read_bytes()[:999])
    os.utime(older.path, (1, 1))
    title = Title()

    async def script(player):
        await player.press("2")
        assert "x newer.shard" in player.sees and "incomplete" in player.sees
        await player.press("enter")
        assert title.played is None

    play(title, script)


def test_the_viewer_steps_seeks_plays_and_inspects(finished):
    run = read_run(finished[0])
    fight = commands(finished[0]).index(("go", "1")) + 1
    viewer = Viewer(run)

    async def script(player):
        assert f"Command 0 of {run.commands}, paused" in player.sees
        await player.enter("g", str(fight))
        assert "Round 1" in player.sees
        await player.press("right")
        assert "A pedlar" in player.sees
        await player.press("left", "e")
        assert "@battle" in player.sees
        await player.click("@battle")
        assert "round 1" in player.sees
        await player.press("escape")
        await player.enter("g", "999")
        assert f"0 to {run.commands}" in player.sees
        await player.press("enter", "home", "+", "space")
        assert "playing at x2" in player.sees
        for _ in range(run.commands):
            viewer.tick(1)
        await player.press("-")
        assert f"Command {run.commands} of {run.commands}, paused" in player.sees
        assert f"Score: {finished[1]}" in player.sees

    play(viewer, script)


def test_watching_without_a_terminal_names_the_other_ways(finished):
    assert "replay show" in shardfall("replay", "watch", finished[0], status=2).both


def test_one_key_starts_an_adventure_and_another_row_takes_the_daily_seed(monkeypatch):
    monkeypatch.setattr(saves, "daily_seed", lambda: "daily-2030-01-02")
    title = Title()

    async def script(player):
        await player.press("1")
        assert "Difficulty: adventure" in player.sees
        await player.click("Use today's seed")
        await player.press("escape", "s", "enter")  # past the news of the quest
        assert "Lifeline 3" in player.sees and "section 1" in player.sees
        await player.press("q")

    play(title, script)
    start = read_run(title.played).start
    assert (start.seed, start.settings["difficulty"]) == ("daily-2030-01-02", "adventure")
