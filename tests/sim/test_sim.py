import csv
import io
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import pytest
from kit.cli import shardfall
from kit.mods import write_mod

from shardfall.roguelike.rules import RULES
from shardfall.sim.lab import Lab
from shardfall.sim.statistics import paired, wilson
from shardfall.sim.tables import as_csv

# Ada's one Slash fells the dummy, so she wins as often as she hits: nine times in ten.
ONE_BLOW = """
rounds = 1
[[heroes]]
id = "ada"
class = "warrior"
tile = 2
stats = { max_hp = 100, max_mana = 50, atk = 100, def = 0, speed = 11 }
hp = 40
skills = ["slash"]
bot = "random"
[[monsters]]
monster = "training_dummy"
tile = 2
stats = { max_hp = 150, def = 0, speed = 10 }
bot = "wait"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("one.toml").write_text(ONE_BLOW, encoding="utf-8")


def sim(*arguments, jobs=1, status=0):
    summary = shardfall("sim", *arguments, "--jobs", jobs, "--json", status=status).json
    assert summary.pop("cpu_seconds") >= 0
    return summary


def test_the_figures_follow_from_the_rules():
    summary = sim("one.toml", "-n", 1000)
    wins = summary["outcomes"]["win"]
    assert abs(wins - 900) < 38  # four sigma
    assert summary["battles"] == 1000 and summary["win_rate"] == wins / 1000
    assert summary["actions"] == 1000 + (1000 - wins)  # the dummy waits only after a miss
    assert summary["rounds"] == 1 and summary["hp_left"] == 0.4
    slash, wait = summary["skills"]
    assert (slash["id"], slash["uses"], slash["damage"]) == ("slash", 1000, 150 * wins)
    assert (slash["damage_share"], wait["side"], wait["uses"]) == (1, "monsters", 1000 - wins)


def test_a_lost_turn_counts_as_an_action():
    Path("asleep.toml").write_text(
        ONE_BLOW.replace("hp = 40", 'statuses = ["sleep"]'), encoding="utf-8"
    )
    assert sim("asleep.toml", "-n", 10)["actions"] == 20


def test_intervals_match_their_formulas():
    # (x + z^2 / 2 +- z sqrt(x (n - x) / n + z^2 / 4)) / (n + z^2), with z = 1.96
    assert wilson(81, 263) == pytest.approx([0.2553, 0.3662], abs=1e-4)
    assert wilson(0, 20) == pytest.approx([0, 0.1611], abs=1e-4)
    # (30.5 - 10.5) / 102 +- 1.96 x sqrt(41 - 400 / 102) / 102
    assert paired(Counter({1: 30, -1: 10, 0: 60}))["interval"] == pytest.approx(
        [0.0791, 0.3131], abs=1e-4
    )


def test_results_are_the_same_for_any_number_of_jobs_and_differ_by_seed():
    alone = sim("one.toml", "-n", 300)
    assert sim("one.toml", "-n", 300, jobs=3) == alone
    assert any(
        sim("one.toml", "-n", 300, "--seed", s)["actions"] != alone["actions"] for s in "abc"
    )


def test_compare_plays_the_same_seeds():
    # Now only a crit is enough.
    write_mod(Path("tweak"), 'patch("skill", "slash", { power = 1.4 })')
    summary = sim("one.toml", "-n", 600, "--compare", "tweak")
    other = summary["compare"]
    assert summary["win_rate"] == sim("one.toml", "-n", 600)["win_rate"]
    assert other["win_rate"] == sim("one.toml", "-n", 600, "--mod", "tweak")["win_rate"]
    assert other["interval"][0] < 0.9 * 0.05 - 0.9 < other["interval"][1]

    write_mod(Path("label"), 'patch("skill", "slash", { name = "Cut" })')
    assert sim("one.toml", "-n", 100, "--compare", "label")["compare"]["difference"] == 0


def test_sweeps_try_every_combination():
    Path("open.toml").write_text(
        'rounds = 1\nheroes = [{ class = "rogue", bot = "wait" }]\n'
        'monsters = [{ monster = "goblin", bot = "wait" }]\n',
        encoding="utf-8",
    )
    sweeps = ["class=Bard,cleric", "level=5,20", "job=robber", "monster=wolf"]
    summary = sim("open.toml", "-n", 2, "--save", 1, *(f"--sweep={sweep}" for sweep in sweeps))
    labels = [tuple(cell["labels"].values()) for cell in summary["cells"]]
    assert labels == [(c, n, "robber", "wolf") for c in ("bard", "cleric") for n in ("5", "20")]
    assert summary["battles"] == 8

    state = shardfall("replay", "state", summary["files"][-1], "--json").json["entities"]
    parts = {name: part for entity in state.values() for name, part in entity.items()}
    assert (parts["Hero"]["hero_class"], parts["Crystal"]["job"]) == ("cleric", "robber")
    assert (parts["Unit"]["monster"], parts["Unit"]["level"]) == ("wolf", 20)
    assert len(sim("open.toml", "-n", 1, "--sweep", "class")["cells"]) == 7


def test_a_saved_battle_is_the_one_that_was_counted():
    summary = sim("one.toml", "-n", 30, *(f"--save={n}" for n in range(1, 31)), "--save-in", "out")
    shardfall("replay", "verify", *summary["files"])
    assert (
        sum("Victory" in shardfall("replay", "show", f).out for f in summary["files"])
        == summary["outcomes"]["win"]
    )


def test_a_run_of_a_batch_is_the_run_that_play_gives():
    options = ["--hero", "bard", "--job", "robber", "--max-events", 4]
    summary = sim("--runs", "-n", 2, "--seed", "x", "--save", 2, *options)
    played = shardfall("play", "--bot", "smart", "--seed", "x-2", *options, "--json").json
    verified = shardfall("replay", "verify", summary["files"][0], "--json").json
    assert verified["hash"] == played["hash"]
    assert (summary["runs"], summary["events"], summary["flawless_rate"]) == (2, 4, 0)


def test_a_script_error_is_saved_and_the_batch_goes_on():
    write_mod(
        Path("tweak"),
        'rule "rare" { on = { hit_landed = function(ctx, e)\n'
        '  if e.crit then error("too sharp") end\n'
        "end } }",
    )
    summary = sim("one.toml", "-n", 60, "--mod", "tweak", "--seed", 1, status=1)
    assert 0 < summary["errors"] == len(summary["files"]) == 60 - summary["battles"]
    assert (
        "tweak/scripts/main.lua:2: too sharp"
        in shardfall("replay", "show", summary["files"][0]).out
    )


def test_csv_has_the_same_figures_and_no_formula():
    summary = sim("one.toml", "-n", 50)
    text = shardfall("sim", "one.toml", "-n", 50, "--jobs", 1, "--csv").out
    result, slash, _ = csv.DictReader(io.StringIO(text))
    assert float(result["win_rate"]) == summary["win_rate"]
    assert float(result["win_interval_low"]) == summary["win_interval"][0]
    assert (slash["row"], slash["id"], slash["uses"]) == ("skill", "slash", "50")

    summary["skills"][0]["id"] = "=1+1"
    assert list(csv.DictReader(io.StringIO(as_csv(RULES.part(Lab), summary))))[1]["id"] == "'=1+1"


def test_the_report_stands_alone_and_keeps_text_as_text():
    seed = '<script src="x">&'
    shardfall("sim", "one.toml", "-n", 20, "--jobs", 1, "--seed", seed, "--report", "report.html")
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(Path("report.html").read_text("utf-8"))
    assert not any(tag == "script" or {"src", "href"} & set(names) for tag, names in tags)
    assert seed in "".join(texts)
    assert ("div", {"class": "bar", "style": "width:100.00%"}) in tags  # Slash's share of damage


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "either a scenario or --runs"),
        (["one.toml", "--hero", "bard"], "go with --runs"),
        (["one.toml", "--sweep", "clas"], "did you mean 'class'"),
        (["one.toml", "--sweep", "level=0"], "levels from 1"),
        (["--runs", "--sweep", "monster=wolf"], "needs a scenario"),
        (["one.toml", "--report", "no/such/page.html"], "no place for a file"),
    ],
)
def test_wrong_usage(arguments, complaint):
    assert complaint in shardfall("sim", *arguments, status=2).err


@pytest.mark.parametrize(("side", "other"), [("heroes", "monsters"), ("monsters", "heroes")])
def test_a_summon_counts_for_its_own_side(side, other):
    write_mod(
        Path("tweak"),
        f"""
      skill "zap" {{ name = "Zap", mana = 0, target = "enemy",
        use = function(ctx) ctx:damage(ctx.target, 7) end }}
      monster "imp" {{ name = "Imp", special = "zap", tactics = {{ special = 1 }},
        stats = {{ max_hp = 9, atk = 1, def = 0, speed = 10 }} }}
      rule "gate" {{
        on = {{ battle_start = function(ctx) ctx:summon("imp", {{ side = "{side}" }}) end }} }}
    """,
    )
    Path("idle.toml").write_text(ONE_BLOW.replace('"random"', '"wait"'), encoding="utf-8")
    skills = sim("idle.toml", "-n", 2, "--mod", "tweak")["skills"]
    assert {(row["side"], row["id"]): (row["uses"], row["damage"]) for row in skills} == {
        (side, "tweak:zap"): (2, 14),
        (side, "wait"): (2, 0),
        (other, "wait"): (2, 0),
    }
