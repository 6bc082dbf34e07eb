"""Seeded fuzzers for the parsers of our own: run files, saved tables, patterns, the debug protocol.

    python tests/project/parsers.py FIRST_SEED LAST_SEED [FUZZER...]

Each spoils good input, and raises unless the result is right or a clear error. test_parsers.py runs
a slice.
"""

import json
import os
import sys
import traceback
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgpack

if __name__ == "__main__":
    sys.path[:1] = map(str, Path(__file__).resolve().parents[1:3])

from kit.bog import POOL
from kit.editor import Editor
from kit.mods import content
from kit.runfiles import framed, raw_records, record
from kit.stock import both

from shardfall.errors import InputError
from shardfall.game import Game, Start
from shardfall.lua import saved
from shardfall.replay import exchange, frames
from shardfall.replay.dap import wire
from shardfall.replay.reader import RunFile, read_run
from shardfall.replay.verify import Verifier
from shardfall.support.schema import Invalid


def spoiled(data, dice, pieces):
    """Bytes with up to three edits. An insertion is one of the `pieces`, or a part of the data."""
    for _ in range(dice.randint(1, 3)):
        at, other = (dice.randrange(len(data) + 1) for _ in range(2))
        new = dice.choice([dice.choice(pieces), dice.randbytes(1), data[other : other + 12], b""])
        data = data[:at] + new + data[at + dice.choice([0, 1, 1, len(new), 7]) :]
    return data


@cache
def scratch():
    return TemporaryDirectory()


@cache
def sample():
    """A run through an event and its battle, and its records."""
    path = record(Path(scratch().name, "sample.shard"), *POOL)
    return read_run(path), raw_records(path)


MSGPACK = [bytes([tag]) for tag in b"\x00\x80\x90\x91\xa0\xc0\xc1\xc3\xc4\xc7\xcb\xcf\xdd\xff"]


def run_files(dice):
    """A record's compressed bytes, or the msgpack in them, under a right checksum."""
    run, found = sample()
    whole = [run.data[each.start : each.end] for each in run.frames]
    index = dice.choice([n for n, (kind, _) in enumerate(found) if kind != b"M"])
    (kind, fields), frame = found[index], run.frames[index]
    if dice.random() < 0.4:
        payload = spoiled(run.data[frame.body : frame.end], dice, [b"\x28\xb5\x2f\xfd", b"\0"])
        whole[index] = frames.frame(kind, payload)
    else:
        whole[2:] = [framed(*each) for each in found[2:]]
        whole[index] = framed(kind, spoiled(msgpack.packb(fields), dice, MSGPACK))
    try:
        forged = RunFile(run.path, frames.MAGIC + b"".join(whole))
        verdict = Verifier(forged, []).verify()
        list(exchange.export(forged))
        list(forged.history())
    except InputError:
        return "refused"
    return "verified" if verdict.ok else "found out"


TABLE = {"a": [1, True, "é\n"], "#b": {3: {"deep": [[], [0]]}, -1: 2**63 - 1}, 7: "", "z": False}
JSON = [*(bytes([each]) for each in b'{}[]",:#\\-0'), b'"#1"', b"null", b"1.0", b"1e99", b"[" * 20]
JSON += [b"\\u0001", b"\\ud800", b"9" * 20, b'"#01":1,', b'"# 2":1,', b"NaN", b'"a":2,']
COPIER = """local function copy(value)
  if type(value) ~= "table" then return value end
  local twin = {}
  for key, item in pairs(value) do twin[key] = copy(item) end
  return twin
end
rule "copier" { on = { run_start = function(ctx)
  for key, item in pairs(copy(ctx.profile)) do ctx.state[key] = item end
end } }"""


def saved_tables(dice):
    """Whatever is taken for a table, a script can walk and save again, to the same text."""
    text = spoiled(saved.canonical(TABLE, "t").encode(), dice, JSON).decode("utf-8", "replace")
    try:
        tidy = saved.canonical(text, "t")
    except Invalid:
        return "refused"
    assert saved.canonical(tidy, "t") == tidy
    with Game(content(COPIER, api=2), Start("1", profile={"test": text})) as game:
        while game.prompt == "creation":
            game.apply(game.legal()[0])
        again = game.peek()["@party"]["Party"]["memory"].get("test", "")
    assert saved.canonical(again, "t") == tidy, (text, again)
    return "saved again"


PATTERN = [*"ab1 ^$()%.[]*+-?\0\xe9", "%a", "%D", "%b", "%f", "%1", "%2", "%0", "[^", "()", "a-b"]
CALLS = ["s:find(p, n)", "s:match(p, n)", "collect(s:gmatch(p, n))", "s:gsub(p, r)"]
CALLS += ["s:gsub(p, { a = 1, b = false }, n)", "s:gsub(p, function(x) return x == 'a' and r end)"]


def patterns(dice):
    """Sound or not, a pattern does what it does in stock Lua."""

    def text(pieces, most):
        chosen = "".join(dice.choices(pieces, k=dice.randint(0, most)))
        return '"' + "".join(f"\\{ord(each):03}" for each in chosen) + '"'

    given = (text("aab1 ()]%\0\xe9", 12), text(PATTERN, 7), text("x%012", 3), dice.randint(-4, 5))
    body = f"local s, p, r, n = {', '.join(map(str, given))} return {dice.choice(CALLS)}"
    ours, stock = both(body)
    assert ours == stock, (body, ours, stock)
    return "an error in both" if stock == "error" else "the same"


WORDS = ["", "x", "ctx", "ctx.state", "1 +", "error{}", ":go 3", ":why party.gold", ":trace", "\0"]
VALUES = [None, True, -1, 0, 1, 2, 3, 2**31, 2**70, 0.5, [], {}, [{}], *WORDS]
SCRIPT = {"path": "bog/scripts/main.lua"}
REQUESTS = {
    **{move: {} for move in ("continue", "next", "stepIn", "stepOut", "stepBack", "pause")},
    **{other: {} for other in ("reverseContinue", "threads", "exceptionInfo", "terminate")},
    "setBreakpoints": {"source": SCRIPT, "breakpoints": [{"line": 9, "condition": "true"}]},
    "setExceptionBreakpoints": {"filters": ["errors"]},
    "stackTrace": {"startFrame": 0, "levels": 5},
    "scopes": {"frameId": 1},
    "variables": {"variablesReference": 1},
    "source": {"sourceReference": 1, "source": SCRIPT},
    "evaluate": {"expression": "ctx.level", "frameId": 1},
    "launch": {"file": "", "at": 1, "mods": [], "cwd": ""},
}
HEADERS = [b"\r\n\r\n", b"Content-Length: 2", b"Content-Length: -1\r\n", b"9" * 20, b"\\ud800"]


def debug_protocol(dice):
    """Each thing that is taken for a request gets one response, and none an internal error."""
    stream = b""
    for seq, command in enumerate(dice.choices(list(REQUESTS), k=25), 100):
        usual = REQUESTS[command].items()
        arguments = {key: dice.choice(VALUES) if dice.random() < 0.4 else v for key, v in usual}
        request = {"seq": seq, "type": "request", "command": command, "arguments": arguments}
        message = wire.framed(request)
        stream += spoiled(message, dice, HEADERS) if dice.random() < 0.2 else message
    size = dice.choice([1, 50, len(stream)])
    chunks = (stream[start : start + size] for start in range(0, len(stream), size))
    with Editor() as editor:
        editor.launch(sample()[0].path, at=dice.randint(0, 12), stopOnEntry=True)
        editor.messages.clear()
        requests = list(wire.requests_from(lambda: next(chunks, b"")))
        for request in requests:
            editor.adapter.handle(request)
        responses = [each for each in editor.messages if each["type"] == "response"]
        assert len(responses) == len(requests), json.dumps(responses)
    return "answered"


FUZZERS = {each.__name__: each for each in (run_files, saved_tables, patterns, debug_protocol)}


def main(first, last, *names):
    os.environ["SHARDFALL_HOME"] = scratch().name
    outcomes = Counter()
    for name in names or FUZZERS:
        for seed in range(int(first), int(last) + 1):
            try:
                outcomes[name, FUZZERS[name](Random(seed))] += 1
            except Exception:
                outcomes[name, "FAULT"] += 1
                if outcomes[name, "FAULT"] <= 5:
                    print(f"{name}, seed {seed}: {traceback.format_exc(limit=-3)}")
    for (name, outcome), count in sorted(outcomes.items()):
        print(f"{name}: {count} {outcome}")
    return any(outcome == "FAULT" for _, outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
