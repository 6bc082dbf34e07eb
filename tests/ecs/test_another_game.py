"""The engine's packages, at work for the game of kit/lamps.py."""

import io
import subprocess
import sys

import pytest
from kit import lamps
from kit.cli import shardfall
from kit.files import ROOT
from kit.mods import make_mod
from kit.screens import play

from shardfall.errors import ModError, ScriptError
from shardfall.game import Game, Refused, Start
from shardfall.mods import games
from shardfall.mods.content import load
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run
from shardfall.sim.batch import Batch, Cell, Part, play_part
from shardfall.sim.lab import Lab
from shardfall.sim.page import page
from shardfall.sim.summary import summarise
from shardfall.ui.full.playing import GamePage
from shardfall.ui.full.viewer import Viewer
from shardfall.ui.plain import PlainScreen
from shardfall.ui.sitting import Sitting

BRASS, LEAKY, ODD = (("light", lamp) for lamp in ("brass#1", "leaky#2", "odd#3"))
SLEEP = ("sleep",)


@pytest.fixture(autouse=True)
def content(monkeypatch):
    monkeypatch.setattr(games, "RULES_MODULE", lamps.__name__)
    return load([lamps.base()])


def texts(log):
    return [entry["text"] for entry in log]


def record(path, content, *commands):
    with Journal.begin(path, content, Start("1")) as journal:
        for command in commands:
            journal.game.apply(command)
    return path


def test_it_plays_by_its_own_commands_systems_hooks_and_verbs(content):
    with Game(content, Start("1")) as game:
        assert game.legal() == [BRASS, LEAKY, ODD, SLEEP]
        assert texts(game.apply(LEAKY)) == ["It holds 4."]
        assert game.refusal(LEAKY) == "That is no dark lamp."
        assert texts(game.apply(BRASS)) == ["It holds 3.", "Alas, the leaky lamp goes out."]
        assert (game.scene(), game.events, game.outcome) == ("1 lit in night 2", 2, "")
        with pytest.raises(Refused, match="'sleep well' is not a command here"):
            game.apply(("sleep", "well"))


def test_it_ends_with_its_own_result(content):
    with Game(content, Start("1")) as game:
        for command in (BRASS, LEAKY):
            game.apply(command)
        game.apply(ODD)
        assert (game.over, game.outcome, game.legal()) == (True, "bright", [])


def test_a_preview_adds_and_removes_no_component(content):
    with Game(content, Start("1")) as game:
        before = game.peek()
        assert game.preview(BRASS).effects == [{"kind": "say", "text": "It holds 3.", "odds": 100}]
        assert game.preview(SLEEP).hidden and game.peek() == before


def test_a_mod_of_it_is_checked_and_rolled_back_in_its_terms():
    with pytest.raises(ModError, match="unknown hook 'brun'; did you mean 'burn'"):
        load([lamps.base(), make_mod("a", 'patch("design", "odd", { on = { brun = print } })')])
    with pytest.raises(ModError, match="skill"):
        load([lamps.base(), make_mod("a", 'skill "slash" {}')])
    lua = 'patch("design", "brass", { on = { burn = function(ctx) return ctx.user.oli end } })'
    with Game(load([lamps.base(), make_mod("a", lua)]), Start("1")) as game:
        before = game.peek()
        with pytest.raises(ScriptError, match="unknown lamp field 'oli'; did you mean 'oil'"):
            game.apply(BRASS)
        assert game.peek() == before


def test_adopting_content_without_a_design_destroys_its_lamp(content):
    with Game(content, Start("1")) as game:
        log = game.adopt(load([lamps.base(), make_mod("a", 'remove("design", "odd")')]))
        assert [(e["what"], e["id"]) for e in log if e["kind"] == "dropped"] == [("design", "odd")]
        assert game.legal() == [BRASS, LEAKY, SLEEP]


def test_its_run_file_has_each_component_that_comes_or_goes(content, tmp_path):
    run = read_run(record(tmp_path / "a.shard", content, LEAKY, SLEEP, LEAKY))
    parts = [set(state["leaky#2"]) for _, state in run.history()]
    assert parts == [{"Lamp"}, {"Lamp", "Lit"}, {"Lamp", "Soot"}, {"Lamp", "Lit"}]
    assert run.step(2).changes["leaky#2"] == {
        "Lamp": {"oil": None},
        "Lit": None,
        "Soot": {"depth": 1},
    }


def test_the_replay_tools_work_on_it(content, tmp_path):
    path = record(tmp_path / "a.shard", content, SLEEP, LEAKY, ODD, SLEEP)
    with Journal.resume(path) as journal:
        journal.game.apply(BRASS)
    assert shardfall("replay", "verify", path, "--json").json["commands"] == 5
    assert "Alas, the leaky lamp goes out." in shardfall("replay", "show", path).out
    state = shardfall("replay", "state", path, "--json").json["entities"]
    assert state["@house"]["House"]["memory"] == {"base": {"fills": 2}}

    lines = 'until state["leaky#2"].Soot\ninspect house.nights\n'
    assert "house.nights: 3" in shardfall("replay", "debug", path, stdin=lines).out
    short = shardfall("replay", "shrink", path, "--when", 'saw("went_out")', "--json").json
    assert short["commands"] == 1

    shardfall("replay", "export", path, "-o", tmp_path / "a.jsonl")
    shardfall("replay", "import", tmp_path / "a.jsonl", "-o", tmp_path / "b.shard")
    assert shardfall("replay", "diff", path, tmp_path / "b.shard", "--json").json["same"]


def test_sim_counts_its_outcomes(content):
    batch = Batch([[mod.files for mod in content.mods]], [Cell({}, [100])], "s", 60)
    _, result = play_part(batch.pack(), Part(0, 1, 60))
    lab = content.rules.part(Lab)
    summary = summarise(lab, batch, [result]) | {"interrupted": False}
    assert (summary["games"], summary["finished_rate"]) == (60, 1)
    assert set(summary["outcomes"]) == {"bright", "dark"}
    assert "Share finished" in page(lab, summary, "Lamps")


def test_the_plain_screen_has_its_menus(content, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n2\n"))
    with Sitting(Game(content, Start("1")), None) as sitting:
        PlainScreen(sitting).take_turn()
    shown = capsys.readouterr().out
    for words in ("0 lit in night 0", "What now?", "2) Light the leaky lamp", "It holds 4."):
        assert words in shown


def test_the_full_screen_plays_and_replays_it(content, tmp_path):
    async def light_the_second(player):
        await player.press("enter", "2")
        assert "1 lit in night 1" in player.sees and "It holds 4." in player.sees

    async def step(player):
        assert "0 lit in night 0" in player.sees
        await player.press("right")
        assert "1 lit in night 1" in player.sees

    journal = Journal.begin(tmp_path / "a.shard", content, Start("1"))
    with Sitting(journal.game, journal) as sitting:
        play(GamePage(sitting, []), light_the_second)
    play(Viewer(read_run(tmp_path / "a.shard")), step)


def test_none_of_that_imports_the_roguelike():
    code = """if True:
        import sys
        from kit import lamps
        from shardfall.mods import content, games
        from shardfall.game import Game, Start
        import shardfall.replay.shrink, shardfall.sim.workers, shardfall.ui.full.title
        games.RULES_MODULE = lamps.__name__
        Game(content.load([lamps.base()]), Start("1")).apply(("light", "odd#3"))
        print([name for name in sys.modules if name.startswith(("systems", "shardfall.rogue"))])
    """
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT / "tests", capture_output=True, text=True, check=True
    )
    assert done.stdout == "[]\n"
