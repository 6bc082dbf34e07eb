"""Settings, wherever a game can be started."""

import pytest
from kit import screens
from kit.cli import shardfall
from kit.files import write
from kit.games import GAME, load_problems, restored, said, script
from kit.mods import content, make_mod, write_mod
from kit.rules import event, fight, mod
from kit.runs import create_hero, meet

from shardfall.errors import InputError
from shardfall.game import Game, Start
from shardfall.ui.full.title import Title

SETTINGS = """
setting "foes" { name = "Foes", default = 2, min = 1, max = 6 }
setting "pace" { name = "Pace", choices = { "calm", "Very brisk" } }
setting "fog" { name = "Fog", default = false }
local function told(ctx)
  return ctx:setting "foes" .. " " .. ctx:setting "pace" .. " " .. tostring(ctx:setting "fog")
end
"""
TELLING = SETTINGS + 'rule "r" { on = { battle_start = function(ctx) ctx:say(told(ctx)) end } }'
TELLING += event("tell", "ctx:say(told(ctx))")
SCENARIO = 'rounds = 1\n[[heroes]]\nclass = "bard"\n[[monsters]]\nmonster = "training_dummy"\n'


@pytest.fixture
def folder(tmp_path):
    return write_mod(tmp_path / "test", TELLING, manifest="api = 2")


@pytest.fixture
def counter(tmp_path):
    """A game that ends at once, with its setting as a number."""
    lua = script(SETTINGS, end='ctx:finish("done", { foes = ctx:setting "foes" })')
    return write(tmp_path / "game", make_mod("counter", lua, manifest=GAME).files)


def test_a_game_has_the_defaults_or_what_it_is_given_and_keeps_them():
    assert said(fight(TELLING).log) == ["2 calm false"]
    chosen = {"foes": 6, "test:pace": "very_brisk", "fog": True}
    with restored(Game(content(TELLING, api=2), Start("1", settings=chosen))) as game:
        create_hero(game)
        assert said(meet(game, "tell")) == ["6 Very brisk true"]
        assert game.settings == {"difficulty": "story", "ladder": 0} | {
            "test:foes": 6,
            "test:pace": "Very brisk",
            "test:fog": True,
        }


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"foes": 7}, "expected a whole number from 1 to 6, got 7"),
        ({"foes": True}, "from 1 to 6"),
        ({"foes": 2.5}, "from 1 to 6"),
        ({"pace": "slow"}, "expected one of calm, Very brisk"),
        ({"fog": 3}, "expected true or false"),
        ({"foe": 1}, "did you mean 'test:foes'"),
    ],
)
def test_a_wrong_setting_is_refused_with_its_range(given, complaint):
    with pytest.raises(InputError, match=complaint):
        Game(content(TELLING, api=2), Start("1", settings=given))


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ("default = 9, max = 6", "expected a whole number up to 6"),
        ('default = "x"', "it needs choices"),
        ('default = "c", choices = { "a", "b" }', "expected one of a, b"),
        ("default = true, min = 0", "go with a number"),
    ],
)
def test_a_setting_that_cannot_be_does_not_load(fields, complaint):
    assert complaint in load_problems(
        make_mod("g", script(f'setting "s" {{ {fields} }}'), manifest=GAME)
    )


def test_adoption_keeps_a_value_that_still_fits_and_else_takes_the_default():
    with Game(content(TELLING, api=2), Start("1", settings={"foes": 6, "fog": True})) as game:
        game.adopt(content(TELLING.replace("max = 6", "max = 4"), api=2))
        assert (game.settings["test:foes"], game.settings["test:fog"]) == (2, True)


def test_a_run_file_keeps_them(folder, tmp_path):
    file, bot = tmp_path / "run.shard", ["--bot", "random", "--max-events"]
    shardfall("play", "--mod", folder, "--set", "foes=5", "--seed", 1, "--record", file, *bot, 0)
    shardfall("play", "--continue", file, *bot, 15)
    assert "5 calm false" in shardfall("replay", "show", file).out
    shardfall("replay", "verify", file)
    assert "no --set" in shardfall("play", "--continue", file, "--set", "foes=1", status=2).err


def test_set_goes_before_a_scenario_and_works_for_an_event(folder, tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(f"{SCENARIO}[settings]\nfoes = 3\nfog = true\n")
    result = shardfall("battle", path, "--mod", folder, "--set", "foes=4", "--json").json
    assert said(result["log"]) == ["4 calm true"]
    assert "2 calm true" in shardfall("event", "tell", "--mod", folder, "--set", "fog=on").out
    path.write_text(f"{SCENARIO}[settings]\nfoes = 30\n")
    complaint = shardfall("battle", path, "--mod", folder, status=2).err
    assert "fight.toml:7: settings.foes: expected a whole number from 1 to 6" in complaint


@pytest.mark.parametrize("option", ["foes=0", "foes", "foes="])
def test_a_wrong_option_leaves_no_file(option, folder, home):
    assert "from 1 to 6" in shardfall("play", "--mod", folder, "--set", option, status=2).err
    assert not (home / "saves").exists()


def test_two_mods_settings_of_one_name_need_their_prefixes(folder, tmp_path):
    other = write(tmp_path / "other", mod("other", 'setting "foes" { default = 1 }').files)
    options = ["play", "--mod", folder, "--mod", other, "--bot", "random", "--max-events", 0]
    assert "other:foes or test:foes" in shardfall(*options, "--set", "foes=3", status=2).err
    shardfall(*options, "--set", "test:foes=3")


def test_sim_sets_and_sweeps_them(counter, tmp_path):
    sim = ["sim", "--runs", "--mod", counter, "-n", 2, "--jobs", 1]
    assert shardfall(*sim, "--set", "foes=5", "--json").json["numbers"]["foes"]["mean"] == 5
    for sweep, values in (("foes=1,3", [1, 3]), ("foes", [1, 2, 3, 4, 5, 6])):
        cells = shardfall(*sim, "--sweep", sweep, "--json").json["cells"]
        assert [cell["numbers"]["foes"]["mean"] for cell in cells] == values
        assert [cell["labels"] for cell in cells] == [{"foes": str(n)} for n in values]
    assert "from 1 to 6" in shardfall(*sim, "--sweep", "foes=1,9", status=2).err
    shardfall(*sim, "--sweep", "foes=4", "--sweep", "pace", "--save", 1, "--save-in", tmp_path)
    assert "foes 4" in shardfall("replay", "show", tmp_path / "game-4-Very.brisk-1.shard").out


def test_sim_sweeps_a_setting_of_the_compared_mod_beside_the_games_own_axes(folder, tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(SCENARIO)
    options = ["-n", 1, "--jobs", 1, "--compare", folder, "--sweep", "fog", "--sweep", "level=3"]
    cells = shardfall("sim", path, *options, "--json").json["cells"]
    assert [cell["labels"] for cell in cells] == [
        {"fog": "false", "level": "3"},
        {"fog": "true", "level": "3"},
    ]


def test_mod_check_tries_other_values(tmp_path):
    lua = SETTINGS + event("e", 'if ctx:setting "fog" then error "lost" end')
    lua = lua.replace('"story"', '"house"').replace("local function", "function")
    folder = write_mod(tmp_path / "test", lua, manifest="api = 2")
    assert "--set test:fog=true" in shardfall("mod", "check", folder, status=1).both


LOCKED = """setting "rung" { name = "Rung", default = 0, min = 0, max = 3,
  refuse = function(ctx, rung) return rung > (ctx.profile.wins or -1) and "Win first." end }"""


def test_a_locked_value_binds_only_a_persons_new_run(tmp_path, home):
    play = ["play", "--mod", write_mod(tmp_path / "test", LOCKED, manifest="api = 2"), "--set"]
    assert "'test:rung' cannot be 2: Win first." in shardfall(*play, "rung=2", status=2).err
    shardfall(*play, "rung=0")
    shardfall(*play, "rung=2", "--bot", "random", "--max-events", 0)
    write(home, {"profile.json": '{"format": 1, "mods": {"test": {"wins": 2}}}'})
    shardfall(*play, "rung=2")


def test_the_title_shuts_a_locked_value(home):
    write(home / "mods" / "test", mod("test", LOCKED).files)
    profile = '{"format": 1, "mods": {"test": {"wins": 1}}}'
    write(home, {"profile.json": profile, "settings.json": '{"mods": ["test"]}'})

    async def script(player):
        await player.press("enter")
        await player.click("Rung: 0")
        await player.press("3")
        assert "No: Win first." in player.sees
        await player.press("2")
        assert "Rung: 1" in player.sees

    screens.play(Title(), script)
