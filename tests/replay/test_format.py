"""A run file is as docs/run-files.md says. These tests read it without the engine's reader."""

import struct
import zlib
from hashlib import blake2b
from pathlib import Path

import msgpack
import pytest
from kit.bog import POOL, bog
from kit.cli import shardfall
from kit.logs import entries
from kit.runfiles import open_journal, record, rewrite, state, unpacked, verified
from kit.runs import do

from shardfall.game import Game, Start
from shardfall.replay.journal import CannotSave, Journal


def parse(path):
    data, position, found = path.read_bytes(), 8, []
    assert data[:8] == bytes.fromhex("89 53 48 41 52 44 0D 0A")
    while position < len(data):
        marker, kind, length, checksum = struct.unpack_from(">2scII", data, position)
        payload = data[position + 11 : position + 11 + length]
        assert marker == b"\xc1\x53"
        assert checksum == zlib.crc32(data[position + 2 : position + 7] + payload)
        found.append((kind, payload))
        position += 11 + length
    return [(kind.decode(), fields) for kind, fields in unpacked(found)]


def kinds(path):
    return "".join(kind for kind, _ in parse(path))


def digest(data):
    return blake2b(msgpack.packb(data), digest_size=16).hexdigest()


def test_each_record_has_its_fields(broken):
    found = dict(parse(broken))
    assert {kind: " ".join(fields) for kind, fields in found.items()} == {
        "H": "format engine rules start game",
        "M": "hash mods components",
        "S": "n command log changes hash",
        "F": "after command message at traceback limit",
        "C": "n state",
        "Z": "commands",
    }
    assert found["S"]["n"] == found["F"]["after"] == found["C"]["n"] == found["Z"]["commands"]
    assert found["F"]["at"] in found["F"]["traceback"][0]


def test_a_checkpoint_follows_every_hundredth_step_and_a_clean_exit(tmp_path):
    path = record(tmp_path / "a.shard", *["grant gold 1"] * 93)
    hundred = "HMSC" + "S" * 100 + "C"
    assert kinds(path) == hundred + "Z"
    Journal.resume(path).close()
    assert kinds(path) == hundred + "Z"
    with Journal.resume(path) as journal:
        do(journal.game, "grant gold 1")
    assert kinds(path) == hundred + "SCZ"
    assert [fields["n"] for kind, fields in parse(path) if kind == "C"] == [0, 100, 101]


def test_the_hashes_are_blake2b_of_the_state_and_of_the_content(tmp_path):
    with open_journal(tmp_path / "a.shard") as journal:
        entities = list(journal.game.snapshot().items())
    found = dict(parse(journal.path))
    assert found["S"]["hash"] == digest(entities)
    assert found["M"]["hash"] == digest([list(mod.items()) for mod in found["M"]["mods"]])


def test_changes_hold_only_what_changed_and_nil_for_what_has_gone(tmp_path):
    path = record(tmp_path / "a.shard", "grant gold -999", "grant gold 5", "grant gold -5", *POOL)
    changes = [fields["changes"] for kind, fields in parse(path) if kind == "S"]
    assert changes[9:11] == [{"@party": {"Party": {"gold": gold}}} for gold in (5, None)]
    assert changes[-1]["@event"] is None


def test_the_dice_are_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]  # from a state of 0
    roll = "for _ = 1, 3 do ctx:roll(1 << 29) end"
    lua = f'item "die" {{ name = "Die", target = "all_allies", use = function(ctx) {roll} end }}'
    with open_journal(Path("a.shard"), "grant item bog:die", loaded=bog(lua)) as journal:
        start = journal.game.peek()
    start["@dice"]["Dice"]["streams"] = {"event": 0}
    with Game(bog(lua), Start("1", state=start)) as game:
        rolls = [entry["result"] for entry in entries(do(game, "item bog:die"), "roll")]
    assert rolls == [1 + (number >> 35) for number in published]


@pytest.mark.parametrize("which", [0, -1])
def test_a_checkpoint_that_was_tampered_with_does_not_verify(run, which):
    def tamper(records):
        stored = [fields["state"] for kind, fields in records if kind == b"C"][which]
        stored["@party"]["Party"]["gold"] = 9999

    assert verified(run)["ok"]
    said = shardfall("replay", "verify", rewrite(run, tamper), status=None)
    assert said.status and "verified" not in said.out
    assert "does not match its hash" in said.err
    assert f"the checkpoint of command {0 if which == 0 else 12} " in said.err


def test_a_checkpoint_with_its_entities_in_another_order_does_not_verify(run):
    def tamper(records):
        checkpoint = records[-2][1]
        checkpoint["state"] = dict(reversed(checkpoint["state"].items()))

    said = shardfall("replay", "verify", rewrite(run, tamper), status=2)
    assert "the checkpoint of command 12 " in said.err


def test_a_seal_with_the_wrong_count_is_out_of_place(run):
    rewrite(run, lambda records: records[-1][1].update(commands=11))
    assert "out of place" in shardfall("replay", "verify", run, status=1).out


def test_a_log_that_differs_in_one_number_does_not_verify(duel):
    def tamper(records):
        step = [fields for kind, fields in records if kind == b"S"][3]
        entries(step["log"], "hit")[0]["amount"] += 1

    found = shardfall("replay", "verify", rewrite(duel, tamper), "--json", status=1).json
    assert found["divergence"].items() >= {"command": 3, "differences": []}.items()


def test_content_that_does_not_match_its_hash_is_refused(duel):
    rewrite(duel, lambda records: records[1][1]["mods"][1].update({"scripts/main.lua": ""}))
    err = shardfall("replay", "verify", duel, status=2).err
    assert "record 2 " in err and "does not match its hash" in err


def test_the_changes_alone_give_every_state(duel):
    def strip(records):
        records[:] = [each for each in records if each[0] != b"C"]

    assert state(rewrite(duel, strip))["dummy"]["Unit"]["hp"] == 5000 - 2 * 200


@pytest.mark.parametrize(("position", "status"), [(20, 2), (-1, 1)], ids=["first", "last"])
def test_a_whole_record_with_a_wrong_byte_is_damaged_and_not_cut_short(duel, position, status):
    data = bytearray(duel.read_bytes())
    data[position] ^= 0x40
    duel.write_bytes(data)
    said = shardfall("replay", "verify", duel, status=status)
    assert "is damaged" in said.out + said.err


def test_a_run_stops_before_its_file_grows_too_large(run, monkeypatch):
    with Journal.resume(run) as journal, monkeypatch.context() as patch:
        patch.setattr("shardfall.replay.journal.MAX_FILE", run.stat().st_size)
        with pytest.raises(CannotSave, match="at most"):
            do(journal.game, "grant gold 1")
    assert verified(run)["commands"] == 12
