"""What mods declare, on both screens, and the title's pages for mods and settings."""

import io
import re

import pytest
from kit.battles import dummy, hero
from kit.cli import shardfall
from kit.files import write
from kit.rules import mod, open_battle, skill
from kit.screens import play

from shardfall.replay import saves
from shardfall.replay.reader import read_run
from shardfall.ui.full.playing import GamePage
from shardfall.ui.full.title import Title
from shardfall.ui.plain import PlainScreen
from shardfall.ui.sitting import Sitting

LUA = """
pool "grit" { name = "Grit", max = 9, start = 4 }
stat "luck" { name = "Luck", default = 5 }
relic "nib" { name = "Nib", badge = function() return "x7" end,
  description = function(ctx) return "Round " .. ctx.round .. " ink." end }
rule "plans" { on = { round_start = function(ctx)
  ctx:intend(ctx:unit "dummy", { target = ctx:unit "ada", amount = 13 })
end } }
""" + skill("dare", "", 'target = "self", costs = { grit = 3 }')
SETTINGS = """
setting "foes" { name = "Foes", default = 2, min = 1, max = 6 }
setting "fog" { name = "Fog", default = false }
setting "purse" { name = "Purse", default = 10, min = 0, max = 500 }
rule "count" { on = { run_start = function(ctx)
  ctx.profile.runs = (ctx.profile.runs or 0) + 1
end } }
"""


def battle():
    return open_battle(LUA, hero(skills=["dare"]), dummy(), relics=["nib"])


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_full_screen_shows_gauges_relics_intents_and_costs(size):
    async def script(player):
        for words in ("Grit", "Nib x7", "Attack 2: 13", "3 Grit"):
            assert words in player.sees, player.sees
        assert re.search(r"Grit [━┄ ]*4", player.sees) and "-3 Grit" not in player.sees
        await player.press("i")
        assert "Luck 5" in player.sees and "Round 1 ink." in player.sees

    with Sitting(game := battle(), None) as sitting:
        play(GamePage(sitting, game.opening), script, size)


def test_the_plain_screen_shows_them(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("i\n1\n"))
    with Sitting(battle(), None) as sitting:
        PlainScreen(sitting).take_turn()
    out = " ".join(capsys.readouterr().out.split())
    for words in ("Grit 4/9", "Nib (x7)", "will attack tile 2 (13)", "3 Grit", "Round 1 ink."):
        assert words in out, out


@pytest.fixture
def installed(home):
    write(home / "mods" / "odds", mod("odds", SETTINGS).files)


def test_a_mod_that_is_switched_on_stays_on_for_the_title_alone(installed):
    async def switch_on(player):
        await player.click("Mods")
        await player.press("enter")
        assert "[x] odds" in player.sees

    async def begin(player):
        await player.press("enter")
        assert "Mods: odds" in player.sees
        await player.press("enter")

    play(Title(), switch_on)
    play(Title(), begin)
    assert [each.id for each in read_run(saves.all_saves()[0]).mods_at(0)] == ["base", "odds"]
    shardfall("play", "--plain", stdin="q\n")
    assert [each.id for each in read_run(saves.all_saves()[0]).mods_at(0)] == ["base"]


def test_settings_are_chosen_before_a_new_run_which_writes_the_profile(installed, home):
    write(home, {"settings.json": '{"mods": ["odds"], "feedback": false}'})

    async def script(player):
        await player.press("enter")
        await player.click("Foes: 2")
        await player.press("down", "enter")
        await player.click("Fog: off")
        await player.click("Purse: 10")
        await player.press(*"900", "enter")
        assert "from 0 to 500" in player.sees
        await player.press("enter")
        await player.click("Purse: 10")
        await player.press(*"90", "enter")
        assert all(words in player.sees for words in ("Foes: 3", "Fog: on", "Purse: 90"))
        await player.click("Begin")
        await player.enter_until("Section 1")

    play(Title(), script)
    chosen = read_run(saves.all_saves()[0]).start.settings
    assert chosen == {"difficulty": "adventure", "ladder": 0} | {
        "odds:foes": 3,
        "odds:fog": True,
        "odds:purse": 90,
    }
    assert shardfall("profile", "--json").json["mods"]["odds"] == {"runs": 1}


def test_a_mod_that_is_gone_or_broken_is_named_and_can_be_switched_off(home):
    write(home / "mods" / "bad", mod("bad", "skil()").files)
    write(home, {"settings.json": '{"mods": ["bad", "gone"], "feedback": false}'})

    async def script(player):
        await player.press("enter", "home")
        assert "unknown global 'skil'" in player.sees
        await player.click("Mods: bad, gone")
        await player.click("[x] bad")
        await player.press("escape")
        await player.click("Begin")
        assert "'gone' is on, but is not installed" in player.sees

    play(Title(), script)
