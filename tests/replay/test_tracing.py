"""`replay why` and `replay trace`, and the errors and reports that name a line by their means."""

import pytest
from kit.bank import (
    BANK,
    DUEL,
    THORNS,
    at,
    line,
    record_bank,
    record_jabs,
    record_toll,
    write_bank,
)
from kit.bog import BOG, POOL, bog
from kit.cli import shardfall
from kit.files import ROOT
from kit.games import failure, own_game
from kit.mods import write_mod
from kit.runfiles import debug, open_journal, rewrite
from kit.runs import do
from kit.screens import play

from shardfall.errors import ScriptError
from shardfall.lua import limits
from shardfall.replay.dap.stepper import Stepper
from shardfall.replay.reader import read_run
from shardfall.replay.states import differences
from shardfall.replay.tracing import tree
from shardfall.replay.tracing.reruns import Reruns, attempts_in
from shardfall.ui.full.viewer import Viewer


@pytest.fixture
def bank(tmp_path):
    return record_bank(tmp_path / "bank.shard", "pay 3", "mint", "pay 1", "rest", "crash")


def why(path, field, *options):
    answer = shardfall("replay", "why", path, field, "--json", *options).json
    return answer["command"], [(w["old"], w["new"], w["at"]) for w in answer["writes"]]


def flat(nodes):
    for node in nodes:
        yield node
        yield from flat(node["children"])


def trace(path, *options):
    return shardfall("replay", "trace", path, "--json", *options).json


def in_a_game(tmp_path, body, *commands):
    """A run of the bank with one more command, `act`, whose body starts on line 2."""
    source = f'command "act" {{ prompt = "desk", run = function(ctx)\n{body}\nend }}\n{BANK}'
    return record_bank(tmp_path / "act.shard", *commands or ["act"], source=source)


def lines_of(writes):
    return [(old, new, int(at.rpartition(":")[2])) for old, new, at in writes]


@pytest.mark.parametrize(
    ("field", "options", "command", "writes"),
    [
        ("world.vault.total", [], 3, [(6, 8, "total")]),
        ("@world.bank:vault.total", ["--at", 2], 1, [(0, 6, "total")]),
        ("world.vault.owner", [], 0, [(None, "", None), ("", "Ada", "owner")]),
        ("world.vault.slips", [], 3, [([3], [3, 1], "slip")]),
        ("world.vault.slips[1]", [], 1, [(None, 3, "slip")]),
        ("game.memory.bank.heard", [], 3, [(1, 2, "heard")]),
        ("game.memory.bank.book.last.bonus", [], 3, [(3, 1, "entry")]),
        ("game.memory.bank.book.last.bonus", ["--at", 1], 1, [(None, 3, "entry")]),
        ("e#2.coin.worth", [], 2, [(None, 2, "spawn"), (2, 20, "wear")]),
    ],
)
def test_why_in_a_game_of_its_own(bank, field, options, command, writes):
    expected = [(old, new, mark and at(mark)) for old, new, mark in writes]
    assert why(bank, field, *options) == (command, expected)


def test_why_in_the_roguelike(tmp_path):
    jabs = record_jabs(tmp_path / "jabs.shard")
    assert why(jabs, "ada.hp") == (5, [(28, 26, at("back"))])  # though that is a tail call
    assert why(jabs, "units.post.hp", "--at", 2) == (1, [(30, 25, at("jab"))])
    assert why(jabs, "party.memory.thorns.dealt") == (5, [(5, 10, at("dealt"))])
    pricks = "post.statuses.thorns:thorns.memory.thorns.pricks"
    assert why(jabs, pricks, "--at", 2) == (1, [(None, 1, at("pricks"))])
    assert why(jabs, "battle.round", "--at", 2) == (2, [(1, 2, None)])
    assert shardfall("replay", "why", jabs, "ada.hp").out.splitlines() == [
        "ada.hp is 26 since command 5 (skill thorns:jab post)",
        f"  28 -> 26 at {at('back')}",
        "      | return ctx:damage(ctx:unit(e.source.id), 2) -- @back",
        "      in ctx:damage(ada, 2)",
        f"      in damaged of status thorns:thorns ({at('back')})",
        "      in ctx:damage(post, 5)",
        f"      in use of skill thorns:jab ({at('jab')})",
    ]


def test_why_of_a_status_by_its_own_id(tmp_path):
    jabs = record_jabs(tmp_path / "jabs.shard")
    (status,) = (key for key, parts in read_run(jabs).state_at(2).items() if "Status" in parts)
    assert why(jabs, f"{status}.memory.thorns.pricks", "--at", 2) == (1, [(None, 1, at("pricks"))])
    assert why(jabs, f"{status}.bearer", "--at", 2) == (0, [(None, "post", None)])


def test_an_event_does_not_write_again_what_it_did_before_it_waited(tmp_path):
    toll = record_toll(tmp_path / "toll.shard")
    last = read_run(toll).commands
    assert why(toll, "party.memory.thorns.tolls") == (last, [(1, 21, at("after"))])
    assert why(toll, "party.memory.thorns.tolls", "--at", -1)[1] == [(None, 1, at("before"))]


def test_why_looks_back_over_checkpoints(tmp_path):
    run = record_bank(tmp_path / "long.shard", *["rest"] * 99, "pay 1", "pay 2", *["rest"] * 110)
    assert why(run, "world.vault.total") == (101, [(2, 6, at("total"))])
    assert why(run, "world.vault.total", "--at", 100)[0] == 100
    assert why(run, "world.vault.total", "--at", 99)[0] == 0


@pytest.mark.parametrize(
    ("body", "field", "writes"),
    [
        ("local t = {}\nctx.state.t = t\nt.n = 1\nt.n = 2", "t.n", [(None, 1, 4), (1, 2, 5)]),
        ("local t = { n = 1 }\nt.n = 2\nctx.state.t = t", "t.n", [(None, 2, 4)]),
        (
            "local t = {}\nctx.state.a = t\nctx.state.b = t\nt.n = 1\nctx.state.a = nil\nt.n = 2",
            "b.n",
            [(None, 1, 5), (1, 2, 7)],
        ),
        (
            "ctx.state.t = { { n = 1 }, { n = 2 } }\ntable.remove(ctx.state.t, 1)\n"
            "ctx.state.t[1].n = 3",
            "t.1.n",
            [(None, 1, 2), (1, 2, 3), (2, 3, 4)],
        ),
        ("ctx.state.t = {}\nctx.state.t[7] = 6 / 2", "t[7]", [(None, 3, 3)]),
        ('ctx.state["a.b"] = true', '["a.b"]', [(None, True, 2)]),
        ("ctx.state.n = 0.5\nctx.state.n = 1", "n", [(None, 0.5, 2), (0.5, 1, 3)]),
    ],
)
def test_each_write_to_a_saved_table_has_its_line(tmp_path, body, field, writes):
    command, found = why(in_a_game(tmp_path, body), f"game.memory.bank.{field}")
    assert (command, lines_of(found)) == (1, writes)


def test_why_something_has_gone(tmp_path):
    run = in_a_game(tmp_path, 'ctx:despawn(ctx:entity "e#1")', "mint", "act", "rest")
    command, writes = why(run, "e#1.coin.worth")
    assert (command, lines_of(writes)) == (2, [(10, None, 2)])


def test_why_a_field_that_has_never_been_there(bank):
    said = shardfall("replay", "why", bank, "world.vault.totl", status=2)
    assert "unknown name 'totl'; did you mean 'total'?" in said.err
    for nonsense in ("..", "world.vault.total[", 'world"'):
        assert "name an entity" in shardfall("replay", "why", bank, nonsense, status=2).err


@pytest.mark.parametrize(
    ("field", "advice"),
    [
        ("Post.hp", "a path takes the id, which is 'post'"),
        ("ada.state.n", "memory.MOD"),
        ("post.statuses.thorns.memory.thorns.prick", "did you mean 'pricks'?"),  # it has gone since
    ],
)
def test_a_wrong_path_gets_advice(tmp_path, field, advice):
    assert advice in shardfall("replay", "why", record_jabs(tmp_path / "a"), field, status=2).err


def test_the_files_own_source(bank):
    assert shardfall("replay", "source", bank).out == "bank/mod.toml\nbank/scripts/main.lua\n"
    around = shardfall("replay", "source", bank, at("call")).out.splitlines()
    assert (len(around), around[6]) == (
        13,
        f">{line('call'):4}      local sum = doubled(amount) -- @call",
    )
    whole = shardfall("replay", "source", bank, "bank/scripts/main.lua", "--json").json["lines"]
    assert [each["text"] for each in whole] == BANK.splitlines()
    for place, complaint in (
        ("bank/scripts/mian.lua", "did you mean"),
        (at("call") + "9", "lines 1 to"),
    ):
        assert complaint in shardfall("replay", "source", bank, place, status=2).err


def test_a_command_as_a_tree(bank):
    hook = f"bank/scripts/main.lua:{line('bonus') - 1}"
    assert shardfall("replay", "trace", bank, "--at", 1).out.splitlines() == [
        "#1 bank:pay 3",
        "  game.commands: 0 -> 1",
        f"  run of command bank:pay  [bank/scripts/main.lua:{line('first') - 1}]",
        f"    world.vault.total: 0 -> 6  [{at('total')}]",
        f'    ctx:fire("bank:paid")  [{at("fire")}]',
        f"      bank:paid of component bank:clerk  [{hook}]",
        f"        e.bonus = 3  [{at('bonus')}]",
        f"        game.memory.bank.heard: nil -> 1  [{at('heard')}]",
        f"    game.memory.bank.book: nil -> {{ last = {{}} }}  [{at('book')}]",
        f"    game.memory.bank.book.last.bonus: nil -> 3  [{at('entry')}]",
        f"    world.vault.slips.1: nil -> 3  [{at('slip')}]",
        f"    print: paid    6  [{at('print')}]",
    ]


def test_a_trace_has_systems_and_rolls(tmp_path, bank):
    nodes = list(flat(trace(bank, "--at", 2)["trace"]))
    assert [n["text"] for n in nodes if n["kind"] == "system"] == ["each of system bank:wear"]
    assert [n["new"] for n in nodes if n["at"] == at("wear")] == [10, 20, 30]
    rolls = in_a_game(tmp_path, "ctx:roll(1)\nctx:quick_roll(1)")
    found = [(n["at"][-1], n["text"]) for n in flat(trace(rolls)["trace"]) if n["kind"] == "roll"]
    assert found[0] == ("2", "Roll for roll from 1 to 1: 1.")
    assert found[-1] == ("3", "ctx:quick_roll(1) = 1")


def test_reads_and_bookkeeping_only_on_request(tmp_path):
    jabs = record_jabs(tmp_path / "jabs.shard")
    for options, expected in (([], False), (["--all"], True)):
        texts = [node["text"] for node in flat(trace(jabs, "--at", 1, *options)["trace"])]
        assert ('post.id = "ada"' in texts or 'ada.id = "ada"' in texts) == expected
        assert any(text.startswith("cursor.") for text in texts) == expected


def test_a_command_that_has_failed(tmp_path):
    run = record_bank(tmp_path / "a.shard", "pay 1", "leak", "rest", "crash")
    assert trace(run)["error"]["at"] == at("crash")
    assert trace(run, "--at", 2)["error"] is None
    assert trace(run, "--at", 2, "--failed")["error"]["at"] == at("leak")
    assert (
        "no script error" in shardfall("replay", "trace", run, "--at", 1, "--failed", status=2).err
    )


def test_a_long_trace_is_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(tree, "MOST_NODES", 10)
    found = trace(in_a_game(tmp_path, "for n = 1, 25 do ctx.state.n = n end"))
    assert (len(found["trace"][1]["children"]), found["left_out"]) == (9, 16)


def test_a_command_that_plays_out_otherwise_is_not_passed_off(bank):
    def forge(records):
        [fields for kind, fields in records if kind == b"S"][3]["command"] = ["bank:pay", "2"]

    said = shardfall("replay", "trace", rewrite(bank, forge), "--at", 3, status=1)
    assert "has not played out as recorded" in said.out


@pytest.mark.parametrize(
    "loop",
    [
        "local x for i = 1, 5e4 do\nx = i\nend",
        "local t = {} ctx.state.t = t for i = 1, 5e4 do\nt.x = i\nend",
        "for _ = 1, 550 do\nctx:roll(2)\nend",
        "local function down(n) if n > 0 then return down(n - 1) end end down(5000)",
    ],
)
def test_tracing_meets_no_limit_that_play_did_not(tmp_path, monkeypatch, loop):
    """With components, play has six times these, and each of the loops takes most of that."""
    monkeypatch.setattr(limits, "MAX_INSTRUCTIONS", 20_000)
    monkeypatch.setattr(limits, "MAX_REQUESTS", 100)
    run = in_a_game(tmp_path, loop)
    assert not read_run(run).failures
    assert_traces_true(run)


@pytest.mark.parametrize(
    "body",
    [
        "local t = { a = 1, b = 2 }\nfor key in pairs(t) do ctx.state.t = t ctx.state[key] = 1 end",
        "local t = { 1, 2, 3, 4 }\nctx.state.t = t\nt[4], t[2] = nil, nil\nctx.state.n = #t",
        "local t = setmetatable({}, { __index = { n = 4 } })\nctx.state.t = t\nt.m = t.n",
        "local t = {}\nctx.state.t = t\nt.t = t\nt.n = 1\nt.t = nil",
        'local e = ctx:spawn { coin = {} }\nctx:remove(e, "coin")\nctx:add(e, "coin")',
        "local t = { 1;\n  2; x = 3;\n  y = 4 };\nctx.state.t = t;\nt.z = 1",
        "for i = 1, 3 do\nif i == 2 then goto on end\nlocal j = i\nctx.state[j] = 1\n::on::\nend",
        "local n = 0\nrepeat\nlocal m = n\nn = n + 1\nuntil m > 1\nwhile#ctx.state<n do\n"
        "table.insert(ctx.state, 1e0)\nend",
    ],
)
def test_tracing_changes_no_hash(tmp_path, body):
    assert_traces_true(in_a_game(tmp_path, body, "act", "act"))


@pytest.mark.parametrize(
    "name",
    [
        "replay/recordings/format1-adopted.shard",
        "replay/recordings/format1-battle.shard",
        "scripts/released/format1-idioms-2.shard",
        "scripts/released/format1-idioms-10.shard",
    ],
)
def test_released_files_trace_true(name):
    assert_traces_true(ROOT / "tests" / name)


def test_why_shows_each_line_as_it_was_for_the_script_that_ran(tmp_path):
    counter = 'rule "r" { on = { round_end = function(ctx) ctx.state.rounds = ctx.round end } }'
    with open_journal(tmp_path / "a.shard", *POOL[:2]) as journal:
        journal.game.adopt(bog(f"{counter}\n{BOG}"))  # which moves every line of the open event
        do(journal.game, "defend", "grant outcome win", "choose 1")
    for key, text in (
        ("rounds", counter),
        ("pools", "ctx.state.pools = (ctx.state.pools or 0) + 1"),
    ):
        answer = shardfall("replay", "why", journal.path, f"party.memory.bog.{key}", "--json").json
        assert list(answer["sources"].values()) == [text]


def assert_traces_true(path):
    """With marks too. The writes of each command must add up to the state that the file has."""
    run, stepper = read_run(path), Stepper()
    reruns = Reruns(run, stepper)
    for attempt in attempts_in(run):
        error, doubt = reruns.play(attempt, with_writes=True)
        assert (bool(error), doubt) == (bool(attempt.failure), "")
        assert error or not differences(stepper.shadow.state, run.readable_at(attempt.n))
    reruns.close()


def test_both_are_commands_of_the_debugger(bank):
    out = debug(bank, "go 3", "why world.vault.total", "trace 2", "end", "t failed").out
    assert f"  6 -> 8 at {at('total')}" in out
    assert f"e#3.coin.worth: 3 -> 30  [{at('wear')}]" in out
    assert f"error: {at('crash')}: " in out


def test_the_debugger_in_json(bank):
    typed = "go 3\n# a comment\ninspect world.vault.total\nwhy world.vault.total\nfly"
    found = shardfall("replay", "debug", bank, "--json", stdin=typed, status=2).json
    go, inspect, asked, fly = found["results"]
    assert (found["ok"], found["command"], go["data"]["words"]) == (False, 3, ["bank:pay", "1"])
    assert (inspect["data"], inspect["lines"]) == (8, ["world.vault.total: 8"])
    assert asked["data"]["writes"][0]["at"] == at("total")
    assert "unknown command 'fly'" in fly["error"]


def test_both_are_keys_of_the_viewer(bank):
    async def watch(player):
        await player.enter("w", "world.vault.total")
        assert f"6 -> 8 at {at('total')}" in player.sees
        await player.press("enter", "t")
        assert "#4 bank:rest" in player.sees and "#5 bank:crash  (failed" in player.sees
        await player.press("enter")
        await player.enter("w", "nobody")
        assert "unknown name 'nobody'" in player.sees

    play(Viewer(read_run(bank), 4), watch)


# Errors and reports.


@pytest.mark.parametrize(("command", "mark"), [("leak", "leak"), ("halve", "half")])
def test_an_error_about_a_write_names_its_line(tmp_path, command, mark):
    run = record_bank(tmp_path / "a.shard", "pay 1", command)
    assert read_run(run).failures[0].at == at(mark)
    assert shardfall("replay", "verify", run, "--json").json["script_errors"] == 1
    assert "1 command, down from 2" in shardfall("replay", "shrink", run).out


def test_the_same_for_a_start_and_for_a_query():
    lua = "local n = 0\nlocal function count()\n  n = n + 1\nend\n_G.count = count"
    with pytest.raises(ScriptError) as caught:
        own_game(lua, start="count()")
    assert caught.value.at == "test/scripts/main.lua:5"
    assert failure("ctx.state.x = 0.5").at == "test/scripts/main.lua:1"


@pytest.mark.parametrize(
    ("old", "new", "mark", "missing"),
    [
        ("or 0) + 1 -- @heard", "or 0) + 2 -- @heard", "heard", False),
        ("ctx.state.heard = (ctx.state.heard or 0) + 1", "local _", "heard", True),
        ("e.coin.worth * 10", "e.coin.worth * 11", "wear", False),
    ],
)
def test_a_divergence_names_the_write(tmp_path, bank, old, new, mark, missing):
    """A later write to the same saved table is not to blame."""
    edited = write_bank(tmp_path / "edited", BANK.replace(old, new))
    found = shardfall("replay", "verify", bank, "--mod", edited, "--json", status=1).json
    assert found["divergence"]["at"] == found["divergence"]["write"]["at"] == at(mark)
    assert found["divergence"]["write"]["missing"] == missing


def test_a_divergence_names_a_change_to_a_hooks_event(tmp_path):
    """The blow that differs is the engine's, and has no line."""
    rule = 'rule "r" { on = { before_attack = function(_, e)\n  e.scale = 2\nend } }'
    (tmp_path / "a.toml").write_text(DUEL.replace("thorns:jab post", "attack post"))
    mod = write_mod(tmp_path / "thorns", f"{rule}\n{THORNS}")
    shardfall("battle", "a.toml", "--mod", mod, "--record", "a.shard")
    write_mod(mod, f"{rule.replace('= 2', '= 1')}\n{THORNS}")
    out = shardfall("replay", "verify", "a.shard", "--mod", mod, status=1).out
    assert "differs: e.scale 1 -> 1 at thorns/scripts/main.lua:2" in out
    assert "Script: thorns/scripts/main.lua:2" in out


def test_the_chain_has_the_functions_on_the_way(tmp_path):
    run = in_a_game(tmp_path, "local function put(n)\nctx.state.n = n\nend\nput(1)")
    (write,) = shardfall("replay", "why", run, "game.memory.bank.n", "--json").json["writes"]
    assert write["chain"] == [
        "run of command bank:act (bank/scripts/main.lua:5)",
        "put (bank/scripts/main.lua:3)",
    ]


def test_verify_with_a_mod_lets_it_print_once(tmp_path, bank):
    edited = write_bank(tmp_path / "edited", BANK.replace("RATE = 2", "RATE = 3"))
    said = shardfall("replay", "verify", bank, "--mod", edited, status=1)
    assert said.err == f"#1 {at('print')}: paid    9\n"
    assert not shardfall("replay", "verify", bank).err


def test_a_print_as_a_battle_starts_is_heard(tmp_path):
    (tmp_path / "jabs.toml").write_text(DUEL)
    mod = write_mod(tmp_path / "thorns", THORNS)
    assert shardfall("battle", tmp_path / "jabs.toml", "--mod", mod).err.count(": to arms") == 1


def test_an_event_in_json(tmp_path):
    mod = write_mod(tmp_path / "thorns", THORNS)
    found = shardfall("event", "toll", "--mod", mod, "--gold", 7, "--json", stdin="1\n").json
    assert (found["event"], found["finished"], found["gold"]) == ("thorns:toll", True, 7)
    assert found["units"] and found["log"]
    assert not shardfall("event", "toll", "--mod", mod, "--json", stdin="q\n").json["finished"]


@pytest.mark.parametrize(
    ("condition", "complaint"),
    [
        ('saw("hitt")', "unknown kind of log entry 'hitt'; did you mean 'hit'?"),
        ('n > 99 and saw "hitt"', "did you mean 'hit'?"),
        ('saw("hit" .. "t")', "did you mean 'hit'?"),
        ('saw("hit", { crti = true })', "did you mean 'crit'?"),
    ],
)
def test_a_condition_about_no_such_entry_is_refused(duel, condition, complaint):
    assert complaint in debug(duel, f"until {condition}", status=2).err


def test_a_condition_that_never_holds_names_what_was_never_there(duel):
    assert "did you mean 'hp'?" in debug(duel, "until units.ada.hpp == 1").out
    assert "at no later command." in debug(duel, "until units.ada.hp == -1").out


def test_a_recursion_that_play_has_only_just_caught_is_caught_when_traced(tmp_path):
    """Play looks at the depth every 500 steps, so of these it stops some and not others."""
    down = "local function down(n) return n > 0 and 1 + down(n - 1) or 0 end"
    bodies = [f"{down}\nfor n = 1, {n} do\nlocal m = n\nend\ndown(1002)" for n in range(0, 250, 14)]
    paths = [in_a_game(tmp_path / str(number), body) for number, body in enumerate(bodies)]
    stopped = [path for path in paths if read_run(path).failures]
    assert 0 < len(stopped) < len(paths)
    for path in stopped:
        assert_traces_true(path)


def test_a_failure_that_is_another_when_traced_is_not_passed_off(tmp_path):
    def forge(records):
        next(fields for kind, fields in records if kind == b"F")["limit"] = "memory"

    forged = rewrite(in_a_game(tmp_path, 'error("no")'), forge)
    assert (
        "it fails in another way" in shardfall("replay", "trace", forged, "--failed", status=1).out
    )
