"""`replay show`, `state` and `debug`, which run no mod's script."""

import pytest
from kit.bog import place
from kit.cli import shardfall
from kit.mods import content
from kit.runfiles import debug, open_journal, record, state
from kit.runs import do

from ecs import snapshot
from shardfall.bots import RandomBot
from shardfall.game import Start
from shardfall.replay import reader
from shardfall.replay.journal import CHECKPOINT_EVERY, Journal
from systems.components import COMPONENTS


@pytest.fixture
def no_scripts(duel, run, broken, monkeypatch):
    monkeypatch.setattr(reader, "load", None)


def show(path, *options):
    return shardfall("replay", "show", path, *options).out


def test_show_tells_the_story_without_asking(run, no_scripts):
    story = show(run)
    parts = ["#8 grant event bog:pool", "> Wade in", "Victory!", "#12 choose 1", "You squelch on."]
    assert sorted(parts, key=story.index) == parts


def test_show_takes_ranges_and_filters(duel, no_scripts):
    def numbers(*options):
        shown = shardfall("replay", "show", duel, "--json", *options).json
        return [command["n"] for command in shown["commands"]]

    assert numbers() == [0, 1, 2, 3, 4, 5, 6]
    assert numbers("--from", 2, "--to", 3) == [2, 3]
    assert numbers("--from", -1) == [5, 6]
    assert numbers("--kind", "hit") == numbers("--grep", "FOR 200") == [3, 5]
    assert numbers("--unit", "dummy", "--kind", "action") == [2, 3, 4, 5, 6]
    assert "commands 0 to 6" in shardfall("replay", "show", duel, "--to", 7, status=2).err


def test_explain_gives_each_step_of_a_number_and_its_line(duel, no_scripts):
    told = show(duel, "--from", 3, "--to", 3, "--explain")
    assert "2 (power) x 100 (ATK)" in told and "= 200" in told
    assert f"[{place('ctx:attack')}]" in told


def test_show_has_the_script_error(broken, no_scripts):
    assert f"(failed, and was rolled back)\n    {place('nobody')}: ctx:heal" in show(broken)
    assert shardfall("replay", "show", broken, "--json").json["failures"][0]["command"] == ["wait"]


def test_state_is_that_after_the_command(duel, no_scripts):
    hp = [state(duel, "--at", n)["dummy"]["Unit"]["hp"] for n in range(7)]
    assert hp == [5000, 5000, 5000, 4800, 4800, 4600, 4600]
    rows = [line.split() for line in shardfall("replay", "state", duel).out.split("\n")]
    assert ["hp", "4600"] in rows
    shardfall("replay", "state", duel, "--at", 7, status=2)


def test_every_state_of_a_run_can_be_had_back(tmp_path):
    bot, hashes = RandomBot("2"), []
    with Journal.begin(tmp_path / "a.shard", content(), Start("2")) as journal:
        while len(hashes) < 2 * CHECKPOINT_EVERY + 50:
            hashes.append(journal.game.hash)
            journal.game.apply(bot.choose(journal.game))
    run = reader.read_run(journal.path)
    rebuilt = [
        snapshot.digest(snapshot.from_state(state, COMPONENTS)) for _, state in run.history()
    ]
    assert rebuilt[:-1] == hashes
    for n in (0, 99, 100, 101, 249):
        assert snapshot.digest(run.snapshot_at(n)) == hashes[n]


def test_a_battle_that_follows_another_in_one_command(tmp_path):
    with open_journal(
        tmp_path / "a.shard", "grant event bog:ambush", "grant outcome win"
    ) as journal:
        second_battle = journal.game.snapshot()
        do(journal.game, "defend")
    assert list(reader.read_run(journal.path).snapshot_at(9).items()) == [*second_battle.items()]


def test_terminal_escapes_are_shown_as_text(tmp_path):
    path = record(tmp_path / "a.shard", seed="\x1b[2J[bold]")
    shown = shardfall("replay", "state", path).out + debug(path, "inspect dice.seed").out
    assert "\x1b" not in shown and "[bold]" in shown


def test_the_debugger_steps_both_ways(duel, no_scripts):
    out = debug(
        duel, "next 3", "i dummy.hp", "back", "i dummy.hp", "end", "n", "go 1", "q", "n"
    ).out
    assert "(3/6) i dummy.hp\ndummy.hp: 4800" in out and "(2/6) i dummy.hp\ndummy.hp: 5000" in out
    assert "That is the end of the file." in out
    assert out.endswith("(1/6) \n")


def test_the_debugger_inspects_and_explains(duel, no_scripts):
    out = debug(duel, "go 3", "inspect", "inspect ada", "explain", "state", "help").out
    assert "dummy: tile 2, HP 4800/5000" in out and '"warrior"' in out
    assert "2 (power) x 100 (ATK)" in out and "@battle" in out and "until CONDITION" in out


def test_the_debugger_watches_a_field(duel, no_scripts):
    out = debug(duel, "watch dummy.hp", "continue", "continue", "start").out
    changes = [line for line in out.split("\n") if " -> " in line]
    assert [line.removeprefix("watch dummy.hp: ") for line in changes] == [
        "5000 -> 4800",
        "4800 -> 4600",
        "4600 -> 5000",
    ]


def test_continue_stops_at_a_script_error(broken, no_scripts):
    assert place("nobody") in debug(broken, "continue").out


@pytest.mark.parametrize(
    ("condition", "n"),
    [
        ('saw("battle")', 9),
        ('saw("choice", { option = 1 }) and not battle', 12),
        ("party.memory.bog.pools == 1", 12),
        ('command == "defend"', 10),
        ('prompt == "choice" and n > 8', 11),
        ('next(state["@dice"].Dice.streams) ~= nil and battle ~= nil and n > 9', 10),
        ("units.warrior.guarding or #log > 0 and n == 10", 10),
        ("run.events == 1", 12),
    ],
)
def test_until_runs_to_where_a_condition_holds(run, condition, n):
    assert debug(run, f"until {condition}").out.endswith(f"({n}/12) \n")


def test_a_wrong_line_says_why_and_the_debugger_goes_on(duel):
    wrong = ["nxet", "go ten", "inspect dumy", "until 1 +", "until unist.ada", "until os.exit()"]
    said = debug(duel, *wrong, "until units.bob.hp < 1", "until units.dummy.hp < 4700", status=2)
    assert said.err.count("error:") == len(wrong)
    assert all(f"did you mean '{name}'" in said.err for name in ("next", "dummy"))
    assert "holds at no later command" in said.out and said.out.endswith("(5/6) \n")
