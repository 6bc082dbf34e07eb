"""Whole records that are doubled, dropped or swapped."""

from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from kit.bog import MENDED, bog
from kit.cli import shardfall
from kit.mods import load_once
from kit.runfiles import framed, raw_records, rewrite, verified
from kit.runs import create_hero, do

from shardfall.errors import InputError, ScriptError
from shardfall.game import Start
from shardfall.replay import frames
from shardfall.replay.journal import Journal
from shardfall.replay.reader import RunFile, read_run
from shardfall.replay.verify import Verifier

ORDER = "HMSCSCUSMSSSSSSSSFSCZ"


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The records of a run with every kind: two engines, an adoption and a script error."""
    path = tmp_path_factory.mktemp("grammar") / "whole.shard"
    with (
        patch("shardfall.replay.journal.__version__", "0.0.1"),
        Journal.begin(path, bog(MENDED), Start("1")) as journal,
    ):
        do(journal.game, "hero warrior")
    with Journal.resume(path) as journal:
        game = journal.game
        game.apply(game.legal()[0])
        game.adopt(bog())
        create_hero(game)
        do(game, "grant gold 1", "grant event bog:plank")
        with pytest.raises(ScriptError):
            do(game, "choose 1")
        do(game, "choose 2")
    found = raw_records(path)
    assert b"".join(kind for kind, _ in found).decode() == ORDER
    return [framed(*each) for each in found]


@pytest.fixture(autouse=True)
def content_loads_once(monkeypatch):
    monkeypatch.setattr("shardfall.replay.verify.load", load_once)


def verifies(records):
    with suppress(InputError):
        return Verifier(RunFile(Path("a.shard"), frames.MAGIC + b"".join(records)), []).verify().ok
    return False


def test_no_doubled_record_verifies_but_a_failure(whole):
    """A player may well try a failing command twice."""
    doubled = ([*whole[: n + 1], *whole[n:]] for n in range(len(whole)))
    assert [n for n, records in enumerate(doubled) if verifies(records)] == [ORDER.index("F")]


def test_no_dropped_record_verifies_but_those_that_a_true_file_may_lack(whole):
    """A process that was killed leaves out a checkpoint, and any run may lack an F or a U."""
    dropped = ([*whole[:n], *whole[n + 1 :]] for n in range(len(whole)))
    unnoticed = [(n, ORDER[n]) for n, records in enumerate(dropped) if verifies(records)]
    assert unnoticed == [(3, "C"), (5, "C"), (6, "U"), (17, "F")]


def test_no_swapped_neighbours_verify_but_an_upgrade_that_moves(whole):
    swapped = ([*whole[:n], whole[n + 1], whole[n], *whole[n + 2 :]] for n in range(len(whole) - 1))
    assert [ORDER[n : n + 2] for n, each in enumerate(swapped) if verifies(each)] == ["CU", "US"]


@pytest.mark.parametrize("letter", "MC")
def test_two_of_a_kind_cannot_change_places(whole, letter):
    records, first, last = list(whole), ORDER.index(letter), ORDER.rindex(letter)
    records[first], records[last] = records[last], records[first]
    assert not verifies(records)


def test_an_unknown_record_may_stand_anywhere_after_the_header(whole):
    unknown = framed(b"?", {})
    records = [each for record in whole for each in (record, unknown)]
    assert verifies(records)
    Path("a.shard").write_bytes(frames.MAGIC + b"".join(records))
    with Journal.resume(Path("a.shard")) as journal:
        do(journal.game, "grant gold 1")
    assert verified("a.shard")["commands"] == ORDER.count("S")


@pytest.mark.parametrize("kept", ["HMS", "HMSCSCU", "HMSCSCUSM", "HMSCSCUSMSSSSSSSSF"])
def test_a_file_that_was_cut_and_mended_verifies(whole, kept, monkeypatch):
    monkeypatch.setattr("shardfall.replay.reader.load", load_once)
    path = Path("a.shard")
    path.write_bytes(frames.MAGIC + b"".join(whole[: len(kept)]) + whole[len(kept)][:9])
    with Journal.resume(path) as journal:
        do(journal.game, "grant rolls hit")
    assert verified(path)["ok"]


def test_all_before_a_misplaced_record_goes_on_in_a_copy(run):
    before = rewrite(run, lambda found: found.append(found[-1])).read_bytes()
    assert "record 19 is out of place" in shardfall("replay", "verify", run, status=1).out
    assert "run-recovered.shard" in shardfall("play", "--continue", run).err
    assert verified("run-recovered.shard")["commands"] == 12 and run.read_bytes() == before
    assert not read_run(run).sealed
