"""Run files that anybody may have written: only clean errors, and quick refusals."""

import json
import zlib
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

import msgpack
import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from kit.bog import MENDED, POOL, bog
from kit.cli import shardfall
from kit.runfiles import file_of, open_journal, places_in, raw_records, record_duel, rewrite
from kit.runs import do

from ecs import snapshot
from shardfall.errors import InputError
from shardfall.mods import files
from shardfall.replay import frames, reader, records
from shardfall.replay.journal import Journal
from systems.components import COMPONENTS

# Hypothesis reuses one scratch folder for all of a test's examples, and each overwrites it.
fuzz = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)

WORDS = ["", "x", "warrior", "@run", "action", "over", "adopt", "grant", "{}", "[1]", "\x1b[2J"]
NUMBERS = [-(2**63), -7, -1, 0, 1, 3, 99, 2**31, 2**64 - 1, 0.5, float("nan")]
JUNK = st.recursive(
    st.sampled_from([None, True, *WORDS, *NUMBERS]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=3,
)
DEBUGGING = "c\nx\ni\nstate\nstart\nwatch party.gold\nc\nuntil units.x or #log < 0\nend\nback"


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """A run that stops in an event's battle, and a recorded battle."""
    folder = tmp_path_factory.mktemp("samples")
    with open_journal(folder / "run.shard", "grant status poison", *POOL[:3]) as journal:
        journal.game.adopt(bog(MENDED))
        do(journal.game, "defend")
    return [journal.path, record_duel(folder / "duel.shard")]


def use_every_tool(path, other):
    for tool in (
        ["verify"],
        ["show", "--explain", "--unit", "ada"],
        ["show", "--json"],
        ["state", "--json"],
        ["diff", other],
        ["export"],
        ["fork", "-o", "fork.shard", "--force"],
        ["shrink", "-o", "short.shard", "--force"],
    ):
        shardfall("replay", *tool, path, status=None)
    shardfall("replay", "debug", path, stdin=DEBUGGING, status=None)
    shardfall("play", "--continue", path, stdin="i\nx\n" + "\n" * 6, status=None)


def spoil(tree, data):
    """Replaces or deletes one value, at any depth."""
    dice = data.draw(st.randoms(use_true_random=True))
    places = list(places_in(tree))
    holder, key = dice.choice(places)
    alike = {str: WORDS, int: NUMBERS}.get(type(holder[key]))
    if dice.random() < 0.2:
        del holder[key]
    else:
        holder[key] = dice.choice(alike) if alike and dice.random() < 0.7 else data.draw(JUNK)


def write(found):
    path = Path("fuzzed.shard")
    path.write_bytes(file_of(found))
    return path


@settings(fuzz, max_examples=150)
@given(st.data())
def test_raw_bytes(samples, data):
    whole = samples[0].read_bytes()
    start = data.draw(st.integers(0, 100) | st.integers(len(whole) - 4000, len(whole)))
    spliced = (
        whole[:start] + data.draw(st.binary()) + whole[start + data.draw(st.integers(0, 99)) :]
    )
    with suppress(InputError):
        run = reader.RunFile(Path("spliced"), spliced)
        assert run.problem or spliced == whole
        assert [step.n for step, _ in run.history()] == list(range(run.commands + 1))


@settings(fuzz, max_examples=200)
@given(st.sampled_from(list(records.KINDS)), st.binary(), st.booleans())
def test_any_payload_is_a_record_or_malformed(kind, payload, compressed):
    with suppress(records.Malformed):
        plain = records.inflated(kind, zlib.compress(payload) if compressed else payload)
        assert type(records.decode(kind, plain)) is kind


@fuzz
@given(st.data())
def test_records_with_wrong_contents(samples, data):
    sample = data.draw(st.sampled_from(samples))
    failure = {"after": 2, "command": ["wait"], "message": "no", "at": "a.lua:1", "traceback": []}
    found = raw_records(sample)
    found.insert(6, (b"F", failure))
    kind = data.draw(st.sampled_from([b"S", b"H", b"C", b"F", b"Z"]))
    spoil(data.draw(st.sampled_from([fields for k, fields in found if k == kind])), data)
    use_every_tool(write(found), sample)


@settings(fuzz, max_examples=6)
@given(st.data())
def test_records_out_of_place(samples, data):
    found = raw_records(samples[0])
    places = st.integers(0, len(found) - 2)
    moved = found[data.draw(places)] if data.draw(st.booleans()) else found.pop(data.draw(places))
    found.insert(data.draw(places), moved)
    use_every_tool(write(found), samples[0])


@fuzz
@given(st.data())
def test_impossible_states_with_right_hashes(samples, data):
    sample = data.draw(st.sampled_from(samples))
    found = raw_records(sample)
    state = found[-2][1]["state"]
    spoil(state, data)
    with suppress(msgspec.ValidationError, TypeError, AttributeError):
        found[-3][1]["hash"] = snapshot.digest(snapshot.from_state(state, COMPONENTS))
    use_every_tool(write(found), sample)

    found[0][1]["start"] = {"seed": "1", "state": state}
    shardfall("replay", "verify", write(found), status=None)


@settings(fuzz, max_examples=15)
@given(st.data())
def test_json_lines_with_wrong_contents(samples, data):
    text = shardfall("replay", "export", data.draw(st.sampled_from(samples))).out
    lines = list(map(json.loads, text.splitlines()))
    for line in lines:
        line.pop("log", None)
    spoil(data.draw(st.sampled_from([lines[0], lines[0], *lines[-3:]])), data)
    Path("a.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    shardfall("replay", "import", "a.jsonl", "-o", "a.shard", "--force", status=None)


def refusal(path):
    """Both the tool that runs scripts and the one that copies them out must refuse."""
    shardfall("replay", "export", path, status=2)
    return shardfall("replay", "verify", path, status=2).err


@pytest.mark.parametrize(
    "name", ["../evil.lua", "/evil.lua", "scripts/../../evil.lua", "C:/evil.lua", "scripts\\a.lua"]
)
def test_a_path_that_leaves_its_mod(run, name):
    rewrite(run, lambda found: found[1][1]["mods"][1].update({name: ""}))
    assert "leaves the mod's folder" in refusal(run)


def nested(depth):
    return msgpack.unpackb(b"\x91" * depth + b"\x90")


@pytest.mark.parametrize(
    ("payload", "complaint"),
    [
        (lambda: bytes(records.MAX_RECORD + 1), "larger than 32 MB"),
        (lambda: b"\x91" * 100_000, "nests too deep"),
        (lambda: {"log": nested(records.MAX_NESTING)}, "nests more than 64 deep"),
        (lambda: [[{}] * 1024] * 3072, "more than 3145728 values"),
        (lambda: b"\xdd\xff\xff\xff\xff", "cannot be read"),
    ],
)
def test_a_record_past_the_limits(run, payload, complaint):
    rewrite(run, lambda found: found.__setitem__(2, (b"S", payload())))
    assert complaint in refusal(run)


def test_a_mod_past_the_limits(run):
    many = {f"scripts/{n}.lua": "" for n in range(files.MAX_FILES)}
    rewrite(run, lambda found: found[1][1]["mods"][1].update(many))
    assert "larger than a mod may be" in refusal(run)


def test_a_file_past_the_limits(run, monkeypatch):
    monkeypatch.setattr(frames, "MAX_FRAMES", 10)
    assert "10 records at most" in refusal(run)
    with run.open("r+b") as file:
        file.truncate(reader.MAX_FILE + 1)
    assert "512 MB at most" in refusal(run)
    with pytest.raises(InputError, match="512 MB"):
        Journal.resume(run)


def test_a_state_that_waits_for_nobody_is_refused_rather_than_run(run):
    def stall(found):
        state = deepcopy(found[-2][1]["state"])
        state["@cursor"]["Cursor"] = {"phase": "limbo"}
        found[0][1]["start"]["state"] = state

    assert "no prompt" in shardfall("replay", "verify", rewrite(run, stall), status=2).err
