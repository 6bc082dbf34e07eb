"""Intents, warnings and the battle menu's figures, on both screens."""

import io
import re
from collections import Counter

import pytest
from kit.battles import dummy, hero
from kit.logs import entries
from kit.rules import event, new_run, open_battle, skill
from kit.runs import do
from kit.screens import play
from rich.cells import cell_len

from shardfall.game import Game
from shardfall.ui.face import Face
from shardfall.ui.full import playing
from shardfall.ui.full.playing import GamePage
from shardfall.ui.plain import PlainScreen
from shardfall.ui.sitting import Sitting

WARNING = "It draws a long, long breath, and the whole hall leans towards it. Defend."
STATS = "stats = { max_hp = 9, max_mana = 0, atk = 0, def = 0, speed = 1 }"
HIT_ALL = "for _, foe in ipairs(ctx.targets) do ctx:attack(foe) end"
ZAPS = [f"zap{n}" for n in range(14)]


def monster(name, hooks, fields=""):
    return f'monster "{name}" {{ name = "{name}", {STATS}, {fields} on = {{ {hooks} }} }}\n'


def planner(name, plan, skills=""):
    hook = f"plan = function(ctx) ctx:intend(ctx.owner, {{ {plan} }}) end"
    return monster(name, hook, skills and f'skills = {{ "test:{skills}" }},')


LUA = "".join(
    [
        skill("crush", HIT_ALL, 'target = "all_enemies"'),
        skill("a_very_long_name_for_a_blow", HIT_ALL, 'target = "all_enemies"'),
        skill(
            "sting", 'ctx:attack(ctx.target) ctx:inflict(ctx.target, "poison")', 'target = "enemy"'
        ),
        *(skill(zap, "ctx:attack(ctx.target)", 'target = "enemy"') for zap in ZAPS),
        planner("crusher", 'skill = "test:crush", tiles = { 2, 5 }', "crush"),
        planner("stray", 'skill = "test:crush", tiles = { 6 }', "crush"),
        planner("stinger", 'skill = "test:sting", target = ctx:unit "ada"', "sting"),
        planner(
            "wordy",
            'skill = "test:a_very_long_name_for_a_blow", tiles = { 1, 2, 4 }',
            "a_very_long_name_for_a_blow",
        ),
        monster("sly", "choose_action = function(ctx, e) e.action = 'wait' end"),
        monster("ogre", f'battle_start = function(ctx) ctx:warn(ctx.owner, "{WARNING}") end'),
        monster("vain", "", 'portrait = { "[red]o_o[/] and more", "(\\27)", "third", "fourth" },'),
        'damage_type "glass" { name = "Glass", against = { fire = 3, ice = 0 } }',
        'status "dizzy" { name = "Dizzy", glyph = "DZY", description = "The room turns." }',
    ]
)


def foe(kind, tile, atk=10, id="", **keys):
    stats = {"atk": atk, "max_hp": keys.pop("hp", 5000)}
    return dummy(id or kind, stats, monster=f"test:{kind}", tile=tile, bot="monster", **keys)


def battle(heroes, monsters):
    game = open_battle(LUA, heroes, monsters, rounds=None, intents=True)
    return game, GamePage(Sitting(game, None), game.opening)


def trio():
    monsters = [foe("crusher", 1, 14), foe("stinger", 2, 6, hp=40), foe("stray", 3)]
    return battle(hero(skills=["zap0"]), monsters)


def crowd():
    """Six a side, all ailing, with a warning and the longest menu."""
    ailing = {"statuses": ["poison", "test:dizzy"], "stages": {"def": 1}}
    heroes = [hero(stats={"speed": 12}, tile=2, skills=ZAPS, **ailing)]
    heroes += [hero(f"h{n}", tile=n, **ailing) for n in (1, 3, 4, 5, 6)]
    kinds = ["wordy", "crusher", "ogre", "stinger", "crusher", "vain"]
    return battle(heroes, [foe(k, n, 100 * n, f"m{n}", **ailing) for n, k in enumerate(kinds, 1)])


def row(player, start):
    return next(text for text in player.rows if start in text)


def plain(game, typed, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    PlainScreen(Sitting(game, None)).take_turn()
    return " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_cards_tell_the_blow_its_tiles_and_what_is_coming(size):
    _, page = trio()

    async def script(player):
        for words in ("Crush [2,5]: 14", "Sting 2: 6 +PSN", "Crush [6]: nobody", "!! takes 20"):
            assert words in player.sees, player.sees
        assert re.findall(r"tile (\d) !!", player.sees) == ["5", "6"]
        await player.press("i")
        assert "will use Sting on tile 2 (6) - ada: 6 damage" in player.sees

    play(page, script, size)


def test_a_lost_turn_an_unknown_intent_and_a_fatal_blow():
    monsters = [foe("crusher", 1, 70), foe("sly", 2), foe("stinger", 3, statuses=["stun"])]
    _, page = battle(hero(hp=50), monsters)

    async def script(player):
        assert re.search(r"Crush \[2,5\]: 70 +│ \? +│ No turn \(Stun\)", player.sees), player.sees
        assert "FATAL 70" in player.sees

    play(page, script)


def test_a_battle_without_intents_has_no_question_marks():
    game = open_battle(LUA, hero(), dummy(), rounds=None)

    async def script(player):
        assert "?" not in "".join(player.rows[:-1]) and "HJKL" not in player.sees

    play(GamePage(Sitting(game, None), game.opening), script)


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 24), (100, 32), (120, 40), (200, 60)])
def test_a_crowd_never_pushes_out_an_intent_or_a_warning(size):
    game, page = crowd()
    amounts = [unit.intent.amount for unit in game.scene().monsters if unit.intent.amount]

    async def script(player):
        assert all(cell_len(text) == size[0] for text in player.rows)
        assert len(amounts) >= 4 and all(f": {each}" in player.sees for each in amounts)
        assert "It draws a long" in player.sees and "Defend." in player.sees
        assert len(re.findall("takes|FATAL", player.sees)) >= 4
        assert "the rest" not in player.sees and "1  Attack" in player.sees
        assert player.sees.isascii()

    play(page, script, size, ascii_only=True)


def test_at_120x40_the_longest_menu_does_not_scroll_and_portraits_are_cropped_text():
    _, page = crowd()

    async def script(player):
        for entry in page.picker.menu.entries:
            assert f" {entry.label} " in player.sees, player.sees
        assert len(page.picker.menu.entries) == 19 and "↓" not in "".join(player.rows[:-1])
        assert "│[red]o_o[ " in player.sees and "(\\x1b)" in player.sees and "third" in player.sees
        assert "fourth" not in player.sees
        await player.click("Zap13 …")
        assert "Zap13: choose a target" in player.sees

    play(page, script, (120, 40))


def test_each_row_has_figures_for_each_foe_under_its_tile():
    monsters = [foe("crusher", 1), foe("stinger", 2, hp=40), foe("stray", 3)]
    _, page = battle(hero(tile=1, skills=["zap0"]), monsters)

    async def script(player):
        attack, heading = row(player, "1  Attack"), row(player, "ada's turn")
        assert re.search(r"100 +40\* +x +90%", attack), player.sees
        assert re.search(r"100 +40\* +100 +90%", row(player, "2  Zap0"))
        assert heading[attack.index("40*") + 1] == "2" and heading[attack.index(" x ") + 1] == "3"
        assert all(words in player.sees for words in ("-100 90%", "-40* 90%", "out of reach"))

    play(page, script)


def test_in_a_tight_menu_a_killing_blow_stays_apart_from_the_next_figure():
    monsters = [foe("stray", n, id=f"m{n}", hp=40 if n == 1 else 5000) for n in range(1, 7)]
    _, page = battle(hero(skills=["zap0", "a_very_long_name_for_a_blow"]), monsters)

    async def script(player):
        assert " KO 100 100 100 100 100 " in row(player, "2  Zap0"), player.sees

    play(page, script, (60, 20))


def test_a_blow_that_a_bodyguard_would_take_points_to_its_tile():
    _, page = battle(hero(), [foe("stray", 1), foe("crusher", 2, statuses=["bodyguard_duty"])])

    async def script(player):
        assert re.search(r"→2 +100", row(player, "1  Attack")) and "guarded by 2" in player.sees

    play(page, script)


def test_no_preview_is_made_twice(monkeypatch):
    made, preview = Counter(), Game.preview

    def counted(game, command):
        made[command] += 1
        return preview(game, command)

    monkeypatch.setattr(Game, "preview", counted)
    _, page = battle(hero(skills=["zap0", "crush"]), [foe("crusher", 1), foe("stray", 2)])

    async def script(player):
        await player.press("down", "right", "down", "escape", "down", "i", "escape")
        assert made["skill", "test:crush"] == 1 and set(made.values()) == {1}

    play(page, script)


@pytest.mark.parametrize("key", ["H", "shift+left", "click"])
def test_one_key_takes_the_free_step_but_never_a_step_that_costs_the_action(key):
    game, page = trio()

    async def script(player):
        assert "Incoming 20 -> 10" in row(player, "Defend")
        assert "free, Incoming 20 -> 6" in row(player, "Move …")
        assert "tile 1 [H] 20→6" in player.sees
        await (player.click("tile 1") if key == "click" else player.press(key))
        assert (game.scene().units["ada"].tile, game.scene().round) == (1, 1)
        assert "takes 6" in player.sees and "free" not in row(player, "Move …")
        before = game.hash
        await player.press("L", "shift+down")
        await player.click("tile 4")
        assert game.hash == before

    play(page, script)


def test_while_blows_are_shown_what_was_foreseen_is_not(monkeypatch):
    monkeypatch.setattr(playing, "_BEAT", 1000)
    _, page = trio()

    async def script(player):
        await player.press("enter", "enter")
        assert "-100" in player.sees and "takes" not in player.sees
        await player.press("enter")
        assert "takes 20" in player.sees

    play(page, script, feedback=True)


def test_the_plain_screen_has_intents_warnings_and_figures(monkeypatch, capsys):
    monsters = [foe("crusher", 1, 14), foe("ogre", 2, 0, hp=40), foe("stray", 3)]
    game, _ = battle(hero(tile=2, hp=10), monsters)
    out = plain(game, "m1\n", monkeypatch, capsys)
    for words in (
        "will use Crush on tiles 2, 5 (14), whoever stands there - ada: 10 damage",
        "on tile 6, where nobody stands",
        "damage is coming, which would be fatal",
        f"Beware! ogre: {WARNING}",
        "Attack... - crusher 100 (90%); ogre 40 (90%, fatal); stray 100 (90%)",
        "Move... - a free step; tile 1: Incoming 10 ->",
    ):
        assert words in out, out
    assert game.scene().units["ada"].tile == 1


def test_the_help_has_the_types_and_statuses_of_mods_too(monkeypatch, capsys):
    game, page = trio()

    async def script(player):
        await player.press("?")
        seen = player.sees
        for _ in range(30):
            await player.press("pagedown")
            seen += player.sees
        assert "Charge [2,5]: 14" in seen
        assert re.search(r"Glass +x3 on Fire; x0 on Ice", seen)
        assert re.search(r"DZY +Dizzy: The room turns.", seen)
        await player.press("home", "tab")
        assert "Intents" in player.rows[1]

    play(page, script)
    out = plain(game, "?\n? types\nhelp stat\nwait\n", monkeypatch, capsys)
    for words in ("? statuses", "Glass x3 on Fire; x0 on Ice", "DZY Dizzy: The room turns."):
        assert words in out, out


def a_brawl(level):
    game = new_run(event("brawl", 'ctx:battle { "goblin", "goblin" }'))
    do(game, f"grant level {level}", "grant danger 4", "rest", "grant event test:brawl")
    return game


def test_one_key_finishes_a_fight_that_is_as_good_as_won(monkeypatch):
    with a_brawl(level=30) as game:
        monkeypatch.setattr("sys.stdin", io.StringIO("f\n"))
        screen = PlainScreen(Sitting(game, None))
        screen.take_turn()
        (end,) = entries(screen.told, "battle_end")
        hero_actions = entries(screen.told, "action", unit=game.scene().heroes[0].id)
        assert end["outcome"] == "win" and len(hero_actions) >= 2
        assert {action["action"] for action in hero_actions} <= {"attack", "move", "defend"}
    with a_brawl(level=30) as game:

        async def script(player):
            assert "f finish it" in player.rows[-1]
            await player.press("f")

        play(GamePage(Sitting(game, None), []), script)
        assert game.prompt == "trip"


def test_a_fight_in_doubt_cannot_be_finished_so():
    with a_brawl(level=1) as game:
        menu = game.rules.part(Face).menu(game, game.scene())
        assert game.prompt == "action" and not any(entry.routine for entry in menu.entries)
