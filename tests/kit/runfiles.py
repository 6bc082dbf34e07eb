"""Run files: recording them, by default with the bog mod, reading them and forging them."""

import sys
import zlib
from contextlib import suppress
from pathlib import Path

import msgpack

from kit.bog import DUEL, POOL, bog, write_bog
from kit.cli import shardfall
from kit.runs import create_hero, do
from shardfall.errors import ScriptError
from shardfall.game import Start
from shardfall.replay import frames
from shardfall.replay.journal import Journal
from shardfall.replay.reader import read_run

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd


def open_journal(path, *commands, loaded=None, seed="1"):
    """An open journal of a warrior's run, with these commands applied on the map."""
    journal = Journal.begin(path, loaded or bog(), Start(seed))
    create_hero(journal.game, hero="warrior")
    do(journal.game, *commands)
    return journal


def record(path, *commands, **options):
    open_journal(path, *commands, **options).close()
    return path


def wait_for_error(game):
    with suppress(ScriptError):
        for _ in range(10):
            do(game, "wait")
        raise AssertionError("no script failed")


def record_error(path):
    """A run that crosses the pool, and then ends in the wisp's error."""
    with open_journal(path, *POOL, "grant event bog:lights") as journal:
        wait_for_error(journal.game)
    return path


def record_duel(path, duel=DUEL):
    """In `DUEL`, commands 1, 3 and 5 are ada's, and each Spit does 2 x 100."""
    (path.parent / "duel.toml").write_text(duel)
    mod = write_bog(path.parent / "bog")
    shardfall("battle", path.parent / "duel.toml", "--mod", mod, "--record", path)
    return path


def state(path, *options):
    return shardfall("replay", "state", path, "--json", *options).json["entities"]


def gold(path):
    return state(path)["@party"]["Party"]["gold"]


def verified(path, *options):
    return shardfall("replay", "verify", path, "--json", *options).json


def debug(path, *lines, status=0):
    return shardfall("replay", "debug", path, stdin="\n".join(lines), status=status)


def commands(path):
    return [step.command for step in read_run(Path(path)).steps(1)]


def raw_records(path):
    """Each record's kind and its fields as plain data."""
    run = read_run(path)
    return list(unpacked((each.kind, run.data[each.body : each.end]) for each in run.frames))


def unpacked(found):
    """The same of each kind and payload, as docs/run-files.md says and without the engine."""
    stream, has_streams = None, False
    for letter, payload in found:
        if letter == b"S" and has_streams:
            if payload.startswith(bytes.fromhex("28 B5 2F FD")):
                stream = zstd.ZstdDecompressor()
            fields = msgpack.unpackb(stream.decompress(payload))
        else:
            fields = msgpack.unpackb(zlib.decompress(payload) if letter in b"MSC" else payload)
        has_streams = fields["format"] >= 2 if letter == b"H" else has_streams
        yield letter, fields


def framed(letter, fields, format=2):
    """A record with a right checksum, whatever it holds. A step begins a stream."""
    payload = fields if isinstance(fields, bytes) else msgpack.packb(fields)
    if letter == b"S" and format != 1:
        return frames.frame(letter, zstd.compress(payload, 1))
    return frames.frame(letter, zlib.compress(payload, 1) if letter in b"MSC" else payload)


def file_of(found):
    """The bytes of a run file with these `raw_records`."""
    format = found[0][1].get("format") if found and isinstance(found[0][1], dict) else None
    return frames.MAGIC + b"".join(framed(*each, format) for each in found)


def rewrite(path, edit):
    """`edit` changes the list of `raw_records` in place."""
    found = raw_records(path)
    edit(found)
    path.write_bytes(file_of(found))
    return path


def places_in(tree):
    """Each holder and key in nested dicts and lists, for a fuzzer to spoil."""
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from places_in(value)
