"""What mods keep between runs, and who may write it."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from kit.cli import shardfall, spawn
from kit.files import ENCODINGS, write
from kit.games import GAME, said, script
from kit.mods import make_mod

from shardfall.errors import InputError, ScriptError
from shardfall.game import Game, Start
from shardfall.mods.content import load
from shardfall.playing import profiles
from shardfall.support import disk

TALLY = make_mod(
    "tally",
    script(
        win='ctx.profile.wins = (ctx.profile.wins or 0) + 1 ctx:say("wins " .. ctx.profile.wins)',
        meet="ctx.profile.met = true",
        hoard='ctx.profile.junk = ("x"):rep(300000)',
    ),
    manifest=GAME,
)


@pytest.fixture
def play(tmp_path):
    folder = write(tmp_path / "tally", TALLY.files)

    def play(typed, *options):
        new = () if "--continue" in options else ("--mod", folder)
        return shardfall("play", "--plain", *new, *options, stdin=typed.replace(";", "\n") + "\n")

    play.folder = folder
    return play


def stored():
    return shardfall("profile", "show", "--json").json["mods"]


def test_python_hands_it_from_game_to_game_and_touches_no_file(home):
    with Game(load([TALLY]), Start("1", profile={"tally": {"wins": 4}})) as game:
        assert said(game.apply(["win"])) == ["wins 5"]
        assert game.profile == {"tally": {"wins": 5}} and not home.exists()


def test_equal_profiles_hash_alike():
    tables = ({"a": 1, "b": {2: 5, 1: 4}}, {"b": [4, 5], "a": 1})
    assert len({Game(load([TALLY]), Start("1", profile={"tally": t})).hash for t in tables}) == 1


@pytest.mark.parametrize("table", [3, {"x": 0.5}, {"x": None}, {1.5: 1}, {"x": "y" * 300_000}])
def test_a_profile_that_no_script_could_have_saved_is_refused(table):
    with pytest.raises(InputError, match="profile"):
        Game(load([TALLY]), Start("1", profile={"tally": table}))


def test_a_script_meets_the_size_limit():
    with Game(load([TALLY]), Start("1")) as game, pytest.raises(ScriptError, match="262144 bytes"):
        game.apply(["hoard"])


def test_it_outlasts_runs_and_sittings(play):
    play("win;win")
    assert "wins 3" in play("win").out
    assert "wins 4" in play("win", "--continue").out
    assert stored() == {"tally": {"wins": 4}}
    assert "wins = 4" in shardfall("profile").out


def test_a_replay_needs_nothing_of_the_machine_and_changes_nothing(play, tmp_path):
    play("win")
    play("win", "--record", file := tmp_path / "run.shard")
    shardfall("profile", "reset")
    shardfall("replay", "verify", file)
    assert "wins 2" in shardfall("replay", "show", file).out and stored() == {}


def test_a_run_file_holds_no_other_mods_profile(play, home, tmp_path):
    write(home, {"profile.json": '{"format": 1, "mods": {"other": {"secret": 1}}}'})
    play("win", "--record", file := tmp_path / "run.shard")
    assert "secret" not in shardfall("replay", "export", file).out
    assert stored() == {"other": {"secret": 1}, "tally": {"wins": 1}}


def test_no_bot_fork_copy_or_assisted_run_writes_it(play, tmp_path):
    own, fork, copy = (tmp_path / f"{name}.shard" for name in ("own", "fork", "copy"))
    play("win", "--record", own)
    shardfall("replay", "fork", own, "--at", 1, "-o", fork)
    shutil.copy(own, copy)
    for other in (fork, copy):
        sitting = play("win", "--continue", other)
        assert "wins 2" in sitting.out and "does not change your profile" in sitting.err
    assert "had a grant" in play("grant rolls x 1;win", "--dev").err
    shardfall("sim", "--runs", "--mod", play.folder, "-n", 1, "--max-commands", 0, "--jobs", 1)
    shardfall("play", "--continue", own, "--bot", "random", "--max-commands", 1)
    play("win", "--continue", own)
    assert stored() == {"tally": {"wins": 1}}


def test_a_fork_over_an_own_run_is_not_one(play, tmp_path):
    play("win", "--record", first := tmp_path / "first.shard")
    play("meet", "--record", second := tmp_path / "second.shard")
    shardfall("replay", "fork", first, "--at", 1, "-o", second, "--force")
    play("win", "--continue", second)
    assert stored() == {"tally": {"wins": 1, "met": True}}


def test_two_open_games_keep_each_others_changes(play):
    with spawn("play", "--plain", "--mod", play.folder) as first:
        first.stdout.readline()  # it has read the profile
        play("win;win;win")
        first.communicate("meet\nwin\n")
    assert stored() == {"tally": {"wins": 3, "met": True}}


def test_a_game_that_is_killed_has_stored_its_commands(play):
    with spawn("play", "--plain", "--mod", play.folder) as game:
        game.stdin.write("win\n")
        game.stdin.flush()
        next(line for line in game.stdout if "wins 1" in line)
        game.kill()
    assert stored() == {"tally": {"wins": 1}}


def test_writers_at_the_same_moment_lose_nothing():
    def add(number):
        profiles.update({}, {"m": json.dumps({f"k{number}": number})}, pytest.fail)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, range(24)))
    assert stored() == {"m": {f"k{number}": number for number in range(24)}}


@pytest.mark.parametrize(
    ("old", "mine", "theirs", "both"),
    [
        (3, 4, 9, 9),
        (30, 20, 25, 20),
        (None, 1, 5, 5),
        (1, True, 1, True),
        ("a", "b", "c", "b"),
        (["a"], ["a", "x", "z"], ["a", "y", "z"], ["a", "y", "z", "x"]),
        (["a", "b"], ["b"], ["a", "b", "c"], ["b"]),
        ({"a": 1, "b": 1}, {"b": 1}, {"a": 1, "b": 2, "c": 3}, {"b": 2, "c": 3}),
        ({"a": 1}, {"a": 1, "b": 2}, {}, {"b": 2}),  # a reset in between stays
    ],
)
def test_what_two_games_make_of_one_value(old, mine, theirs, both):
    assert repr(sorted_if_a_dict(profiles.merged(old, mine, theirs))) == repr(both)


def sorted_if_a_dict(value):
    return dict(sorted(value.items())) if type(value) is dict else value


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b'{"format": 1, "mods": {"tally": {"wi',
        b"\xff\x00\x81",
        b"[]",
        b'{"format": 1, "mods": {"tally": 3}}',
        b'{"format": 1, "mods": {"tally": {"wins": 0.5}}}',
        b'{"format": 1, "mods": {"tally": {"#x": 1}}}',
        b'{"format": 1, "mods": {"tally": {"a": "\\ud800"}}}',
        b'{"format": 1, "mods": {"tally": ' + b"[" * 400 + b"]" * 400 + b"}}",
        b"[" * 100_000,
    ],
    ids=range(10),
)
def test_a_damaged_one_is_set_aside_and_named(data, play, home):
    write(home, {"profile.json": data, "profile-damaged-1.json": "older"})
    sitting = play("win")
    assert str(home / "profile-damaged-2.json") in sitting.err and "wins 1" in sitting.out
    assert (home / "profile-damaged-2.json").read_bytes() == data
    assert stored() == {"tally": {"wins": 1}}


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_one_that_an_editor_has_saved_works(encode, play, home):
    write(home, {"profile.json": encode('{"format": 1,\n"mods": {"tally": {"wins": 7}}}\n')})
    assert "wins 8" in play("win").out


def test_one_of_a_later_format_is_left_as_it_is(play, home):
    write(home, {"profile.json": (text := '{"format": 2}')})
    assert "upgrade Shardfall" in play("win").err
    assert (home / "profile.json").read_text("utf-8") == text


def test_a_failed_write_is_told_and_tried_again(play, monkeypatch):
    write_whole, failures = disk.write_whole, [OSError(28, "No space left on device", "x")]

    def once_full(path, data):
        if path == profiles.path() and failures:
            raise failures.pop()
        write_whole(path, data)

    monkeypatch.setattr(disk, "write_whole", once_full)
    assert "could not be saved: x: No space" in play("meet;win").err
    assert stored() == {"tally": {"wins": 1, "met": True}}


def test_reset_takes_one_mod_or_all_and_keeps_a_copy(home):
    write(home, {"profile.json": (text := '{"format": 1, "mods": {"a": {"n": 1}, "b": [2]}}')})
    assert "unknown mod 'c'" in shardfall("profile", "reset", "c", status=2).err
    result = shardfall("profile", "reset", "a", "--json").json
    assert result["reset"] == ["a"] and stored() == {"b": [2]}
    assert (home / result["copy"]).read_text("utf-8") == text
    shardfall("profile", "reset")
    assert "empty" in shardfall("profile", "show").out
