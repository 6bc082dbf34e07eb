"""`replay dap`, as an editor uses it. tests/dap_client has a real client."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from kit.bank import BANK, DUEL, THORNS, line, record_bank, record_jabs, record_toll, write_bank
from kit.cli import CLI, shardfall
from kit.editor import Editor, Refusal
from kit.files import write
from kit.mods import write_mod
from kit.runfiles import open_journal, record
from kit.runs import do

from shardfall.lua import limits
from shardfall.lua.sandbox import MARK
from shardfall.mods.installed import load_content
from shardfall.replay.dap.wire import Request, framed, requests_from
from shardfall.replay.reader import read_run

SCRIPT = "bank/scripts/main.lua"


@pytest.fixture
def editor():
    with Editor() as editor:
        yield editor


@pytest.fixture
def bank(tmp_path):
    return record_bank(tmp_path / "bank.shard", "pay 3", "mint", "rest", "pay 1", "crash", "pay 2")


def lines(*marks):
    return list(map(line, marks))


def stopped_at(editor, bank, mark, **breakpoint):
    editor.break_at(bank.parent / SCRIPT, {"line": line(mark), **breakpoint})
    assert editor.launch(bank) == ("breakpoint", line(mark))


def test_stepping_over_into_and_out(editor, bank):
    stopped_at(editor, bank, "first")
    moves = ["next", "stepIn", "next", "next", "next", "stepIn", "stepOut", "next"]
    assert editor.lines(*moves) == lines(
        "call", "double", "doubled", "total", "fire", "bonus", "book", "entry"
    )
    assert editor.lines(*["stepBack"] * 8) == lines(
        "book", "bonus", "fire", "total", "doubled", "double", "call", "first"
    )


def test_stepping_back_goes_over_calls_and_across_commands(editor, bank):
    editor.break_at(bank.parent / SCRIPT, line("book"))
    assert editor.launch(bank, at=4) == ("breakpoint", line("book"))
    assert editor.lines(*["stepBack"] * 5) == lines("fire", "total", "call", "first", "options")
    assert editor.lines(*["stepBack"] * 3) == lines("options", "options", "age")  # for the menus
    assert (editor.command, editor.value("ctx.world.vault.total")) == (2, "6")


def test_continuing_both_ways(editor, bank):
    stopped_at(editor, bank, "total")
    seen = []
    for move in ["continue"] * 3 + ["reverseContinue"] * 4:
        reason, _ = editor.move(move)
        seen.append((reason, editor.command))
    assert seen == [
        *[("breakpoint", 4), ("exception", 5), ("breakpoint", 5)],
        *[("exception", 5), ("breakpoint", 4), ("breakpoint", 1), ("entry", 0)],
    ]
    assert editor.move("stepBack") == ("entry", line("owner"))


def test_the_end_of_the_file(editor, bank):
    editor.ask("setExceptionBreakpoints", filters=[])
    assert editor.launch(bank) == "terminated"
    assert editor.output.count(": paid ") == 3
    with Editor() as staying:
        staying.ask("setExceptionBreakpoints", filters=[])
        assert staying.launch(bank, stopAtEnd=True) == ("step", line("options"))
        assert staying.lines("next", "stepBack") == lines("options", "print")


def test_stopping_on_entry(editor, bank):
    assert editor.launch(bank, at="4", stopOnEntry=True) == ("entry", line("options"))
    assert editor.ask("threads")["threads"] == [{"id": 1, "name": "command 4: bank:pay 1"}]


def test_conditions_and_log_points(editor, bank):
    editor.break_at(
        bank.parent / SCRIPT,
        {"line": line("wear"), "condition": "e.coin.worth == 2"},
        {"line": line("spawn"), "logMessage": "coin {worth} of {ctx.world.vault.owner} {nope}"},
    )
    assert editor.launch(bank) == ("breakpoint", line("wear"))
    assert editor.value("e.id") == '"e#2"'
    assert "coin 1 of Ada <unknown variable 'nope'" in editor.output
    assert editor.move("continue")[0] == "exception"
    assert editor.move("reverseContinue") == ("breakpoint", line("wear"))
    assert editor.output.count("coin ") == 3


def test_a_hit_count_spoils_no_other_breakpoint(editor, bank):
    counting = {"line": line("first"), "hitCondition": "2"}
    verdicts = editor.break_at(bank.parent / SCRIPT, counting, line("call"))
    assert [each["verified"] for each in verdicts] == [False, True]
    assert editor.launch(bank) == ("breakpoint", line("call"))


def test_no_verb_is_taken_for_a_mark(editor, tmp_path):
    assert not MARK.isidentifier()
    source = THORNS.replace("local dealt", 'ctx:mark("heroes", 1, "Here") local dealt')
    (tmp_path / "a.toml").write_text(DUEL)
    mod = write_mod(tmp_path / "thorns", source)
    shardfall("battle", "a.toml", "--mod", mod, "--record", "a.shard")
    editor.break_at(mod / "scripts/main.lua", line("dealt"))
    assert editor.launch("a.shard") == ("breakpoint", line("dealt"))


def test_a_faulty_condition_is_never_silent(editor, bank):
    (verdict,) = editor.break_at(bank.parent / SCRIPT, {"line": line("call"), "condition": "a = 1"})
    assert not verdict["verified"] and "not a Lua expression" in verdict["message"]
    stopped_at(editor, bank, "call", condition="amuont > 1")
    assert "unknown variable 'amuont'; did you mean 'amount'?" in editor.output


@pytest.mark.parametrize("mark", ["crash", "leak", "half", "spin"])
def test_an_error_stops_at_its_statement(editor, tmp_path, monkeypatch, mark):
    monkeypatch.setattr(limits, "MAX_REQUESTS", 100)
    source = BANK if mark != "spin" else BANK.replace("turns = turns + 1", 'ctx:say "a"')
    source = source.replace("run = function()\n", "run = function(ctx)\n")
    run = record_bank(tmp_path / "a.shard", {"half": "halve"}.get(mark, mark), source=source)
    assert editor.launch(run) == ("exception", line(mark))
    (failure,) = read_run(run).failures
    assert editor.ask("exceptionInfo")["details"]["message"] == failure.message
    assert editor.value("ctx.world.vault.owner") == '"Ada"'
    assert editor.move("continue") == "terminated"


def test_variables(editor, bank):
    editor.break_at(bank.parent / SCRIPT, line("doubled"), line("heard"), line("print"))
    editor.launch(bank)
    assert editor.variables("Locals") == {"amount": "3", "twice": "6"}
    assert editor.variables("Upvalues") == {"RATE": "2"}
    assert editor.variables("Locals", "vault", frame=1) == {
        "owner": '"Ada"',
        "slips": "{}",
        "total": "0",
    }
    editor.move("continue")
    assert editor.variables("Locals", "e") == {"amount": "6", "bonus": "3"}
    assert editor.variables("ctx", "world", "vault")["total"] == "6"
    assert editor.variables("World", "@world", "bank:vault")["total"] == "6"
    assert editor.value("sum + amount", frame=2) == "9"
    editor.move("continue")
    assert editor.variables("ctx", "state") == {"book": "{ last = { bonus = 3 } }", "heard": "1"}
    assert editor.variables("World", "@game", "Play", "memory", "bank", "book", "last") == {
        "bonus": "3"
    }


def test_a_long_table_comes_in_pages(editor, bank):
    stopped_at(editor, bank, "first")
    reference = editor.ask("evaluate", expression="{ string.byte(('a'):rep(600), 1, -1) }")
    first = editor.ask("variables", **{"variablesReference": reference["variablesReference"]})
    *_, last, more = first["variables"]
    rest = editor.ask("variables", variablesReference=more["variablesReference"])["variables"]
    assert (last["name"], more["value"], rest[-1]["name"]) == ("[500]", "100 more", "[600]")


def test_the_stack_goes_through_hooks_and_verbs(editor, tmp_path):
    jabs = record_jabs(tmp_path / "jabs.shard")
    editor.break_at(tmp_path / "thorns/scripts/main.lua", line("back"))
    editor.launch(jabs)
    assert [(frame["name"], frame["line"]) for frame in editor.frames] == [
        ("damaged of status thorns:thorns", line("back")),
        ("ctx:damage(post, 5)", line("jab")),
        ("use of skill thorns:jab", line("jab")),
        ("command 1: skill thorns:jab post", 0),
    ]
    assert editor.frames[0]["source"]["path"] == str(tmp_path / "thorns/scripts/main.lua")
    assert editor.variables("Locals", "e")["amount"] == "5"
    assert editor.variables("ctx", "owner")["hp"] == "25"
    assert editor.variables("ctx", "status", "state") == {"pricks": "1"}
    assert (editor.value("ctx.user"), editor.value("ctx.user", frame=2)) == (
        "unit post",
        "unit ada",
    )
    assert editor.variables("World", "post", "Unit")["hp"] == "25"


@pytest.mark.parametrize(
    "attack",
    [
        "ctx.state.dealt = 9",
        "ctx:damage(ctx.user, 9)",
        "ctx:roll(6)",
        "(function() ctx.status.state.pricks = 9 end)()",
        "(function() ctx.state.dealt = 9 end)()",
        "(function() e.amount = 9 end)()",
        "(function() e = nil end)()",
        "(function() while true do end end)()",
        "(function() local function f() return 1 + f() end return f() end)()",
    ],
)
def test_an_expression_cannot_change_the_game(editor, tmp_path, attack):
    jabs = record_jabs(tmp_path / "jabs.shard")
    editor.break_at(tmp_path / "thorns/scripts/main.lua", line("back"))
    editor.launch(jabs)
    with pytest.raises(Refusal):
        editor.value(attack)
    assert editor.value("{ ctx.status.state.pricks, e.amount, ctx.owner.hp }") == "{ 1, 5, 25 }"
    assert editor.move("continue") == ("breakpoint", line("back"))
    assert editor.value("ctx.state.dealt") == "5"


def test_nor_can_it_change_a_table_of_the_script(editor, bank):
    stopped_at(editor, bank, "print")
    assert editor.value("rawset(ctx.state.book, 'last', 1)", 0) == "{ last = 1 }"
    assert editor.value("ctx.state.book.last.bonus") == "3"
    with pytest.raises(Refusal, match="a query cannot change"):
        editor.value("rawset(vault, 'total', 1)")


def test_an_event_goes_on_from_where_it_waited(editor, tmp_path):
    toll = record_toll(tmp_path / "toll.shard")
    editor.break_at(tmp_path / "thorns/scripts/main.lua", line("before"), line("after"))
    assert editor.launch(toll) == ("breakpoint", line("before"))
    assert editor.move("continue") == ("breakpoint", line("after"))
    assert (editor.value("answer"), editor.value("ctx.state.tolls")) == ("2", "1")
    assert editor.move("continue") == "terminated"


def test_a_breakpoint_follows_its_line_through_adopted_versions(editor, tmp_path):
    folder = write_mod(tmp_path / "thorns", THORNS)
    with open_journal(tmp_path / "a.shard", loaded=load_content([folder])) as journal:
        do(journal.game, "grant event thorns:toll")
        journal.game.adopt(load_content([write_mod(folder, f"\n\n{THORNS}")]))
        do(journal.game, "choose 1", "grant event thorns:toll", "choose 1")
    editor.break_at(folder / "scripts/main.lua", line("after") + 2)
    assert editor.launch(journal.path) == ("breakpoint", line("after"))
    assert editor.frames[0]["source"]["sourceReference"]
    assert editor.move("continue") == ("breakpoint", line("after") + 2)
    assert editor.frames[0]["source"]["path"]


def test_where_a_breakpoint_can_stand(editor, bank):
    editor.ask("launch", file=str(bank))
    header, top, beyond = editor.break_at(bank.parent / SCRIPT, line("header"), line("rate"), 999)
    assert (header["verified"], header["line"]) == (True, line("double"))
    assert not top["verified"] and "only while the mod loads" in top["message"]
    assert not beyond["verified"]
    (elsewhere,) = editor.break_at(bank, 1)
    (missing,) = editor.break_at(bank.parent / "no.lua", 1)
    assert "no mod's folder" in elsewhere["message"] and "no such file" in missing["message"]


def test_lines_may_count_from_zero(bank):
    with Editor(linesStartAt1=False) as editor:
        assert (
            editor.break_at(bank.parent / SCRIPT, line("call") - 1)[0]["line"] == line("call") - 1
        )
        assert editor.launch(bank) == ("breakpoint", line("call") - 1)
        assert editor.variables("Locals")["amount"] == "3"


def test_a_mod_that_is_not_on_the_disk(editor, bank):
    shutil.rmtree(bank.parent / "bank")
    editor.launch(bank, stopOnEntry=True)
    source = editor.frames[0]["source"]
    assert "path" not in source
    assert editor.ask("source", sourceReference=source["sourceReference"])["content"] == BANK
    editor.ask("setBreakpoints", source=source, breakpoints=[{"line": line("heard")}])
    assert editor.move("continue") == ("breakpoint", line("heard"))
    assert editor.break_at(bank.parent / SCRIPT, line("print"))[0]["verified"]


def test_helix_gets_a_copy_to_open(bank):
    shutil.rmtree(bank.parent / "bank")
    with Editor(clientID="hx") as editor:
        editor.ask("launch", file=str(bank), stopOnEntry=True)
        editor.ask("configurationDone")
        assert len(editor.events("stopped")) == 2
        copy = Path(editor.frames[0]["source"]["path"])
        assert copy.read_text(encoding="utf-8") == BANK
        editor.break_at(copy, line("heard"))
        assert editor.move("continue") == ("breakpoint", line("heard"))
    assert not copy.exists()


def test_a_mod_that_has_been_edited_since(editor, bank):
    folder = write_bank(bank.parent / "bank", "-- new\n" + BANK.replace("* RATE", "* 3"))
    editor.ask("launch", file=bank.name, cwd=str(bank.parent), mods=["bank"])
    same, changed = editor.break_at(bank.parent / SCRIPT, line("total") + 1, line("double") + 1)
    assert (same["verified"], changed["verified"]) == (True, False)
    assert f"{folder / 'scripts/main.lua'} differs from the run file's" in editor.output
    assert editor.move("configurationDone") == ("breakpoint", line("total"))
    assert "differs" in editor.frames[0]["source"]["origin"]
    assert editor.value("sum") == "6"


def test_a_file_as_windows_saves_it_is_the_same(editor, bank):
    (bank.parent / SCRIPT).write_bytes(b"\xef\xbb\xbf" + BANK.replace("\n", "\r\n").encode())
    stopped_at(editor, bank, "total")
    assert "path" in editor.frames[0]["source"] and "differs" not in editor.output


def test_the_consoles_commands(editor, bank):
    stopped_at(editor, bank, "total")
    assert "0 -> 6 at" in editor.value(":why world.vault.total")
    assert editor.value(":trace").startswith("#1 bank:pay 3")
    moves = [editor.move("evaluate", expression=each) for each in (":go 2", ":back", ":reverse")]
    assert [number for _, number in moves] == lines("loop", "options", "total")


def test_going_to_a_command_after_the_last_statement_stops_at_that(editor, tmp_path):
    run = record(tmp_path / "a.shard", "grant gold 5", "grant gold 5")
    assert editor.launch(run, at=-1, stopOnEntry=True) != "terminated"
    last = editor.frames
    editor.move("evaluate", expression=":go 0")
    assert editor.frames != last
    assert editor.move("evaluate", expression=":go -1") != "terminated"
    assert editor.frames == last and "The run file ends here." in editor.output


def test_a_pause_ends_a_long_move(editor, tmp_path):
    run = record_bank(tmp_path / "a.shard", "rest", "pay 1", "rest")
    editor.connection.take()  # the end of its empty input
    editor.connection.deliver(Request(99, "pause"))
    assert editor.launch(run) == ("pause", line("options"))


@pytest.mark.parametrize(
    ("command", "arguments", "complaint"),
    [
        ("launch", {}, "missing required field `file`"),
        ("launch", {"file": "none.shard"}, "none.shard: No such file"),
        ("launch", {"file": SCRIPT}, "not a Shardfall run file"),
        ("launch", {"file": "a\0"}, "$.file"),
        ("launch", {"file": "bank.shard", "at": 99}, "has commands 0 to 5"),
        ("launch", {"file": "bank.shard", "at": "soon"}, "a command's number"),
        ("launch", {"file": "bank.shard", "mods": ["nowhere"]}, "'nowhere' is neither"),
        ("next", {}, "no run file has been launched"),
        ("setBreakpoints", {"source": {}, "breakpoints": [{"line": "1"}]}, "Expected `int`"),
        ("source", {"sourceReference": 7}, "no source with the reference 7"),
        ("goto", {}, "unknown request 'goto'"),
    ],
)
def test_a_wrong_request_is_refused_and_the_adapter_lives(
    editor, bank, command, arguments, complaint
):
    with pytest.raises(Refusal) as caught:
        editor.ask(command, **arguments)
    assert complaint in str(caught.value)
    assert editor.launch(bank)[0] == "exception"


def test_requests_with_any_arguments_get_an_answer(editor, bank):
    stopped_at(editor, bank, "heard")
    random = Random(1)
    names = "stackTrace scopes variables evaluate source setBreakpoints stepBack next exceptionInfo"
    keys = "frameId variablesReference expression source sourceReference lines startFrame levels"
    values = [None, -1, 0, 1, 2, 3, 1 << 70, "", "e", ":go", ":why x", "'\\255'", "\1", [], [5], {}]
    values += [{"path": "/"}, {"path": "a" * 5000}, {"sourceReference": 1}, {"path": SCRIPT}]
    for _ in range(400):
        arguments = {key: random.choice(values) for key in random.sample(keys.split(), 4)}
        try:
            editor.ask(random.choice(names.split()), **arguments)
        except Refusal as refusal:
            assert "internal error" not in str(refusal), arguments


def request(seq, command, **arguments):
    return framed({"seq": seq, "type": "request", "command": command, "arguments": arguments})


NONSENSE = [
    b"Content-Length: 5\r\n\r\n{oops",
    b"Content-Length: 2\r\n\r\n[]",
    b"Content-Length: 2\r\n\r\n\xff\xfe",
    b"Content-Length: many\r\n\r\n{}",
    b"Content-Length: 99999999999\r\n\r\n",
    b"Hello\r\n\r\n",
    b"x" * 100_000 + b"\r\n",
    framed({"seq": 1, "type": "event"}),
    b"Content-Length: 50000\r\n\r\n" + b"[" * 50_000,
]


@pytest.mark.parametrize("size", [7, 1 << 16])
@pytest.mark.parametrize("nonsense", NONSENSE, ids=range(len(NONSENSE)))
def test_the_wire_finds_the_next_message(nonsense, size):
    data = nonsense + request(2, "threads")
    size = max(size, len(data) // 100)
    chunks = iter(data[start : start + size] for start in range(0, len(data), size))
    *bad, good = requests_from(lambda: next(chunks, b""))
    assert good == Request(2, "threads", {})
    assert len(bad) <= 1 and all(each.problem for each in bad)
    assert bad or nonsense.startswith(b"x")


def test_as_a_process(bank):
    typed = [
        request(1, "initialize"),
        NONSENSE[0],
        request(2, "launch", file=str(bank)),
        request(3, "configurationDone"),
        request(4, "evaluate", expression="ledger"),
    ]
    done = subprocess.run([*CLI, "replay", "dap"], input=b"".join(typed), capture_output=True)
    bodies = (part.partition(b"\r\n\r\n")[2] for part in done.stdout.split(b"Content-Length")[1:])
    answers = [each for each in map(json.loads, bodies) if each["type"] == "response"]
    assert [each["success"] for each in answers] == [True, False, True, True, True]
    assert (answers[-1]["body"]["result"], done.returncode, done.stderr) == ("nil", 0, b"")


def test_a_new_mod_has_its_editors_set_up(tmp_path):
    write(tmp_path / "fresh", {".vscode/settings.json": "{}", ".nvim.lua": "-- mine"})
    shardfall("mod", "new", tmp_path / "fresh")
    assert (tmp_path / "fresh/.vscode/settings.json").read_text("utf-8") == "{}"
    assert (tmp_path / "fresh/.nvim.lua").read_text("utf-8") == "-- mine"
    launch = json.loads((tmp_path / "fresh/.vscode/launch.json").read_text("utf-8"))[
        "configurations"
    ][0]
    assert (launch["type"], launch["request"]) == ("shardfall", "launch")
    assert "replay" in (tmp_path / "fresh/.helix/languages.toml").read_text("utf-8")
