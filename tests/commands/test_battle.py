"""`shardfall battle`, and the scenario files that it reads."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit.battles import play_out
from kit.cli import shardfall
from kit.files import ENCODINGS, replaced, write
from kit.logs import entries, said
from kit.mods import content, write_mod

from shardfall.roguelike.scenario import MAX_BYTES, scenario_from
from shardfall.support.schema import Invalid
from systems.battle.setup import BattleSetup, UnitSetup

EXAMPLE = """seed = 7
rounds = 1

[rolls]
hit = true
crit = false
effect = true
disrupt = false
duration = 2
tile = 5

[[heroes]]
id = "ada"
class = "warrior"
level = 40
tile = 2
stats = { max_hp = 1000, max_mana = 200, atk = 100, def = 0, speed = 11 }
hp = 400
skills = ["slash"]
statuses = ["burn"]
stages = { atk = 1 }
actions = ["slash dummy"]
bot = "wait"

[[monsters]]
id = "dummy"
monster = "training_dummy"
type = "fire"
tile = 2
stats = { max_hp = 5000, atk = 10, def = 0, speed = 10 }
bot = "wait"
"""


@pytest.fixture
def example(tmp_path):
    """Saves the example, with each old text replaced by a new one."""

    def save(changes=None, text=EXAMPLE, encode=str.encode):
        text = replaced(text, (changes or {}).items(), 1)
        return write(tmp_path, {"duel.toml": encode(text)}) / "duel.toml"

    return save


def test_the_example(example):
    result = shardfall("battle", example(), "--json").json
    assert (result["outcome"], result["rounds"]) == ("stopped", 1)
    expected = {
        "hp": 400 - 60,
        "max_hp": 1000,
        "mana": 200 - 12,
        "tile": 2,
        "stages": {"atk": 1, "def": 0, "speed": 0},
        "statuses": {"burn": {"level": 1, "turns": None}},
    }
    assert {key: result["units"]["ada"][key] for key in expected} == expected
    assert result["units"]["dummy"]["hp"] == 5000 - 225
    assert all(entry["kind"] and entry["text"] for entry in result["log"])
    assert "ada hits dummy for 225." in shardfall("battle", example()).out


@pytest.mark.parametrize("form", ENCODINGS)
def test_a_scenario_is_read_however_it_was_saved(example, form):
    assert (
        shardfall("battle", example(encode=ENCODINGS[form]), "--json").json
        == shardfall("battle", example(), "--json").json
    )


def test_ids_may_be_typed_as_names(example):
    typed = {
        '"warrior"': '"Warrior"',
        '"training_dummy"': '"Training Dummy"',
        '"fire"': '"FIRE"',
        '["slash"]': '["Flame Burst"]',
        "slash dummy": "Flame Burst Dummy",
    }
    tidy = {'["slash"]': '["flame_burst"]', "slash dummy": "flame_burst dummy"}
    assert (
        shardfall("battle", example(typed), "--json").json
        == shardfall("battle", example(tidy), "--json").json
    )


def test_only_a_class_and_a_monster_are_needed(example):
    text = """[[heroes]]
    class = "warrior"
    level = 40
    [[monsters]]
    monster = "training_dummy"
    [[monsters]]
    monster = "training_dummy"
    tile = 1"""
    result = shardfall("battle", example(text=text), "--json").json
    assert result["outcome"] == "win"
    tiles = {name: unit["tile"] for name, unit in result["units"].items()}
    assert (tiles["training_dummy"], tiles["training_dummy_2"]) == (2, 1)
    assert result["units"]["training_dummy"]["hp"] == 0
    assert "warrior" in tiles


def test_a_lost_battle_is_no_error(example):
    result = shardfall("battle", example({"rounds = 1": "", "hp = 400": "hp = 100"}), "--json").json
    assert (result["outcome"], result["rounds"], result["units"]["ada"]["hp"]) == ("loss", 2, 0)


def test_a_refused_action_is_logged_and_the_next_one_taken(example):
    actions = '["slash", "move 6", "attack"]\nmana = 11'
    result = shardfall("battle", example({'["slash dummy"]': actions}), "--json").json
    refused = [entry["command"][0] for entry in entries(result["log"], "refused")]
    assert refused == ["skill", "move"]
    assert (result["units"]["dummy"]["hp"], result["units"]["ada"]["mana"]) == (5000 - 150, 11)


def test_forced_rolls_are_taken_in_turn_and_the_last_repeats(example):
    changes = {
        "rounds = 1": "rounds = 3",
        "hit = true": "hit = [false, true]",
        '["slash dummy"]': '["attack", "attack", "attack"]',
    }
    assert (
        shardfall("battle", example(changes), "--json").json["units"]["dummy"]["hp"]
        == 5000 - 2 * 150
    )


def test_the_seed_option_replaces_the_files(example):
    seeds = [(), ("--seed", 7), ("--seed", "9" * 50), ("--seed", "\u6c37 word")]
    own, same, *others = (
        shardfall("battle", example(), *seed, "--json").json["hash"] for seed in seeds
    )
    assert own == same
    assert len({own, *others}) == 3


def test_a_recording_verifies_and_is_not_overwritten_unasked(example, tmp_path):
    words = ("battle", example(), "--record", tmp_path / "duel.shard")
    result = shardfall(*words, "--json").json
    verdict = shardfall("replay", "verify", tmp_path / "duel.shard", "--json").json
    assert (verdict["ok"], verdict["hash"]) == (True, result["hash"])
    assert "--force" in shardfall(*words, status=2).err
    assert (
        shardfall(*words, "--force", "--json").json
        == result
        == shardfall("battle", example(), "--json").json
    )


def test_play_hands_over_the_heroes(example):
    attacked = shardfall("battle", example(), "--play", "--json", stdin="nonsense\n1\n").json
    assert attacked["units"]["dummy"]["hp"] == 5000 - 150
    left = shardfall("battle", example(), "--play", "--json", stdin="").json
    assert (left["outcome"], left["units"]["dummy"]["hp"]) == ("stopped", 5000)


def test_a_script_speaks_in_the_log_prints_to_stderr_and_fails_with_status_1(example, tmp_path):
    lua = """patch("skill", "slash", { use = function(ctx)
      print("debugging")
      ctx:say("  [b]As it is.")
      assert(ctx.round == 1, "once is enough")
    end })"""
    noisy = write_mod(tmp_path / "noisy", lua)
    log = shardfall("battle", example(), "--mod", noisy, "--json").json["log"]
    assert said(log) == ["  [b]As it is."]
    twice = example({"rounds = 1": "rounds = 2", '"slash dummy"': '"slash", "slash"'})
    result = shardfall("battle", twice, "--mod", noisy, "--json", status=1)
    assert result.out == ""
    assert "noisy/scripts/main.lua:2: debugging" in result.err
    assert "error: noisy/scripts/main.lua:4: once is enough" in result.err


@pytest.mark.parametrize(
    ("old", "new", "place", "advice"),
    [
        ("seed", "sead", "1: sead", "did you mean 'seed'?"),
        ("seed = 7", "seed = 7.5", "1: seed", "text or a whole number"),
        ("rounds = 1", "rounds = 1 1", "2: not valid TOML", "Expected newline"),
        ("hit = true", "hti = true", "5: rolls.hti", "did you mean 'hit'?"),
        ("hit = true", "hit = 1", "5: rolls.hit", "true or false"),
        ("tile = 5", "tile = 7", "10: rolls.tile", "1 to 6"),
        ('"warrior"', '"warior"', "14: heroes[1].class", "did you mean 'warrior'?"),
        ('"warrior"', "\u201cwarrior\u201d", "14: not valid TOML", "curly quote"),
        ('class = "warrior"', "", "12: heroes[1]", "either 'class' or 'monster'"),
        ("level", "levle", "15: heroes[1].levle", "did you mean 'level'?"),
        ("max_hp", "maxhp", "17: heroes[1].stats.maxhp", "did you mean 'max_hp'?"),
        ("hp = 400", "hp = -1", "18: heroes[1].hp", "at least 0"),
        ("atk = 1 ", "atk = 7 ", "21: heroes[1].stages.atk", "-6 to 6"),
        ("slash dummy", "slsh dummy", "22: heroes[1].actions[1]", "did you mean 'slash'?"),
        ("slash dummy", "slash dumy", "22: heroes[1].actions[1]", "did you mean 'dummy'?"),
        ('"wait"', '"wiat"', "23: heroes[1].bot", "did you mean 'wait'?"),
        ('id = "dummy"', 'id = "ada"', "26: monsters[1].id", "two units"),
        ('"fire"', '"fier"', "28: monsters[1].type", "did you mean 'fire'?"),
    ],
)
def test_a_bad_scenario_is_named_by_file_line_and_key(example, old, new, place, advice):
    path = example({old: new})
    result = shardfall("battle", path, "--json", status=2)
    assert result.out == ""
    assert result.err.startswith(f"error: {path}:{place}")
    assert advice in result.err


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "'heroes' is missing"),
        (b"\n# caf\xe9", ":2: this is not UTF-8"),
        (b"#" * (MAX_BYTES + 1), "256 KB at most"),
        (b"a = " + b"[" * 5000 + b"]" * 5000, "nest 50 deep"),
    ],
    ids=["empty", "latin-1", "huge", "deep"],
)
def test_a_file_that_is_no_scenario_is_refused(tmp_path, data, message):
    path = write(tmp_path, {"duel.toml": data}) / "duel.toml"
    assert message in shardfall("battle", path, status=2).err


def test_a_missing_file_is_named(tmp_path):
    assert "gone.toml" in shardfall("battle", tmp_path / "gone.toml", status=2).err


WORDS = ["", " ", "ada", "dummy", "warrior", "slash", "sleep", "fire", "potion", "bard", "smart"]
WORDS += ["random", "move 5", "item", "item potion", "attack ada", "attack a#1", "\x01a", "\x02"]
SCALARS = st.sampled_from([*WORDS, True, -1, 0, 1, 6, 7, 10**9, 10**30, 0.5, float("nan")])
INNER_KEYS = st.sampled_from(["atk", "def", "speed", "max_hp", "hit", "duration", "tactic", "base"])
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(INNER_KEYS, inner, max_size=2),
    max_leaves=3,
)
PLACES = [("", key) for key in ("seed", *BattleSetup.__struct_encode_fields__) if key != "rounds"]
PLACES += [(s, key) for s in ("heroes", "monsters") for key in UnitSetup.__struct_encode_fields__]


@settings(max_examples=500)
@given(st.sampled_from(PLACES), VALUES)
def test_any_scenario_plays_or_gives_a_clean_error(place, value):
    data, (side, key) = tomllib.loads(EXAMPLE), place
    (data[side][0] if side else data)[key] = value
    try:
        plan = scenario_from(data, content())
    except Invalid as invalid:
        assert all(problem.path and problem.message for problem in invalid.problems)
    else:
        assert play_out(content(), plan).outcome in ("stopped", "win", "loss")
