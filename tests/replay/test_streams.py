"""Steps are compressed in streams, and each is as safe as it would be alone."""

from pathlib import Path
from random import Random

import pytest
from kit.cli import shardfall
from kit.runfiles import gold, open_journal, record, verified
from kit.runs import do

from shardfall.errors import InputError
from shardfall.replay import frames, streams
from shardfall.replay.journal import CannotSave, Journal
from shardfall.replay.reader import RunFile, read_run
from shardfall.replay.records import Malformed

MAGIC = bytes.fromhex("28 B5 2F FD")


def beginnings(path):
    """The numbers of the steps that begin a stream."""
    run = read_run(Path(path))
    steps = [frame for frame in run.frames if frame.kind == b"S"]
    return [n for n, frame in enumerate(steps) if run.data.startswith(MAGIC, frame.body)]


def test_a_stream_begins_with_each_sitting_and_after_a_thousand_steps():
    path = record(Path("a.shard"), *["grant gold 1"] * 1000)  # after seven of creation
    with Journal.resume(path) as journal:
        do(journal.game, "grant gold 1", "grant gold 1")
    assert beginnings(path) == [0, 1000, 1008]
    assert verified(path)["commands"] == 1009


def test_steps_can_be_read_in_any_order(monkeypatch):
    monkeypatch.setattr(streams, "MOST_STEPS", 5)
    run = read_run(record(Path("a.shard"), *(f"grant gold {n}" for n in range(8, 40))))
    for n in Random(1).choices(range(8, 40), k=200):
        assert run.step(n).command == ("grant", "gold", str(n))


def test_a_stream_that_is_full_takes_no_more():
    writer, large = streams.StreamWriter(), bytes(streams.FULL // 2)
    assert [writer.pack(large).startswith(MAGIC) for _ in range(3)] == [True, False, True]


@pytest.mark.parametrize(("limit", "value"), [("MOST_STEPS", 3), ("FULL", 30)])
def test_a_reader_refuses_a_stream_past_a_limit(monkeypatch, limit, value):
    writer = streams.StreamWriter()
    reader = streams.StreamReader([writer.pack(b"ten bytes.") for _ in range(4)].__getitem__)
    monkeypatch.setattr(streams, limit, value)
    assert reader.unpack(2) == b"ten bytes."
    with pytest.raises(Malformed, match="is full"):
        reader.unpack(3)
    assert reader.unpack(0) == b"ten bytes."


def test_a_step_that_was_not_saved_is_not_built_upon(monkeypatch):
    with open_journal(Path("a.shard"), "grant gold -999") as journal:
        with monkeypatch.context() as patch, pytest.raises(CannotSave):
            patch.setattr("shardfall.replay.journal.MAX_FILE", 0)
            do(journal.game, "grant gold 12345")
        do(journal.game, "grant gold 12345")
    assert verified("a.shard")["ok"] and gold("a.shard") == 12345


def test_a_stream_without_its_beginning_is_named(run):
    whole = read_run(run)
    kept = [whole.data[each.start : each.end] for each in whole.frames]
    headless = RunFile(run, frames.MAGIC + b"".join(kept[:2] + kept[4:-2]))
    with pytest.raises(InputError, match=r"record 3 cannot be read: .* a stream that never began"):
        headless.step(0)


def test_a_file_of_format_1_goes_on_without_streams():
    path = Path("a.shard")
    path.write_bytes((Path(__file__).parent / "recordings/format1-in-a-battle.shard").read_bytes())
    before = read_run(path).commands
    shardfall("play", "--continue", path, "--bot", "smart", "--max-commands", before + 3)
    assert verified(path)["commands"] == before + 3 and beginnings(path) == []
