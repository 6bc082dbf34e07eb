"""Mods' commands and prompts, and how a game of its own starts and ends."""

import pytest
from kit.games import GAME, PARTS, addon, failure, game_mod, load_problems, own_game, restored, said
from kit.mods import content, make_mod

from shardfall.errors import ModError, ScriptError
from shardfall.game import Game, Refused, Start
from shardfall.mods.content import load
from shardfall.sim.bots import RandomBot, ScriptedBot

DROP = """command "drop" { prompt = "turn",
  options = function() return { "1", 2, { "3", "hard" } } end,
  refuse = function(_, column) if column == "2" then return "It is full." end end,
  run = function(ctx, column, how) ctx:say(type(column) .. column .. tostring(how)) end }"""


def test_only_offered_words_are_legal_and_they_arrive_as_text():
    with own_game(DROP) as game:
        assert game.legal() == [("test:pass",), ("test:drop", "1"), ("test:drop", "3", "hard")]
        assert game.refusal(["drop", "2"]) == "It is full."
        assert "unknown option '4'" in game.refusal(["drop", "4"])
        assert "no further word" in game.refusal(["pass", "1"])
        assert "did you mean 'test:drop'?" in game.refusal(["dorp", "1"])
        assert said(game.apply(["drop", "3", "hard"])) == ["string3hard"]


def test_a_short_name_must_leave_no_doubt():
    other = addon("other", 'command "pass" { prompt = "turn", run = function() end }')
    with own_game(others=[other]) as game:
        assert "unknown command 'pass'" in game.refusal(["pass"])
        assert game.refusal(["other:pass"]) is None


def test_a_prompt_comes_again_until_another_is_asked_and_outlasts_a_save():
    back = 'command "back" { prompt = "shop", run = function(ctx) ctx:prompt "turn" end }'
    game = own_game(back, enter='ctx:prompt("shop", "Wares")')
    game.apply(["pass"])
    assert game.prompt == "turn"
    game.apply(["enter"])
    with restored(game) as game:
        assert (game.prompt, game.legal()) == ("shop", [("test:back",)])
        game.apply(["back"])
        assert (game.prompt, game.events) == ("turn", 3)


def test_a_prompt_without_a_legal_command_is_named_and_nothing_is_lost():
    shut = (
        'command "out" { prompt = "cell", refuse = function() return "Locked." end, run = print }'
    )
    error = failure('ctx:prompt "cell"', shut)
    assert "the prompt 'cell' would have no legal command" in error.message
    assert "Locked." in error.message
    assert "did you mean 'turn'?" in failure('ctx:prompt "trun"').message


@pytest.mark.parametrize(
    ("field", "complaint"),
    [
        ("options = function() return 3 end", "what 'options' returns: expected a list"),
        ("options = function() return { 0.5 } end", "expected a word or a whole number"),
        ("options = function(ctx) return { ctx.world } end", "give its id"),
        ("options = function(ctx) ctx:roll(2) end", "a query may neither roll"),
        ('refuse = function() return false, "no" end', "return one value"),
        ("refuse = function(ctx) ctx.state.a = 1 end", "is a query"),
    ],
)
def test_a_command_whose_query_fails_is_offered_and_reports_it(field, complaint):
    with own_game(f'command "odd" {{ prompt = "turn", run = print, {field} }}') as game:
        assert ("test:odd",) in game.legal()
        with pytest.raises(ScriptError, match=complaint):
            game.apply(["odd"])
        game.apply(["pass"])


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ('prompt = "trun"', "nothing asks the prompt 'trun'; did you mean 'turn'?"),
        ('prompt = "over"', "asks nothing"),
        ('prompt = "turn", key = "q"', "will not do as a key"),
        ('prompt = "turn", key = "a", options = print', "give each key its own"),
        ("", "'prompt' is missing"),
    ],
)
def test_a_bad_command_does_not_load(fields, complaint):
    assert complaint in load_problems(game_mod(f'command "c" {{ run = print, {fields} }}'))


def test_finishing_gives_the_outcome_and_its_numbers():
    with own_game(win='ctx:finish("red", { moves = 21 }) ctx:prompt "turn"') as game:
        assert game.outcome == ""
        log = game.apply(["win"])
        assert (game.over, game.prompt, game.outcome, game.legal()) == (True, "over", "red", [])
        assert game.scene().numbers == {"moves": 21}
    assert log[0]["text"] == "The game is over: red (moves 21)."
    assert "a whole number" in failure('ctx:finish("a", { share = 0.5 })').message


def test_a_game_must_be_defined_once_and_must_ask_something():
    assert "needs game { start" in load_problems(make_mod("test", "", manifest=GAME))
    assert "is defined at" in load_problems(game_mod(), addon("more", "game { start = print }"))
    with pytest.raises(ScriptError, match="must say what to ask first"):
        Game(load([make_mod("test", "game { start = function() end }", manifest=GAME)]), Start("1"))


def test_a_game_goes_with_its_own_mods_alone():
    rival = make_mod("rival", "game { start = print }", manifest=GAME)
    assert "both games" in load_problems(game_mod(), rival)
    assert "'frost' is no mod of it" in load_problems(game_mod(), make_mod("frost"))
    assert "unknown global 'skill'" in load_problems(game_mod('skill "a" {}'))
    with own_game() as game, pytest.raises(Refused, match="a game of 'test'"):
        game.adopt(content())


@pytest.mark.parametrize("name", ["component", "system", "command", "panel", "kind", "bot"])
def test_under_api_1_the_new_names_mean_nothing(name):
    with pytest.raises(ModError, match="api = 2"):
        content(f'{name} "a" {{}}')
    with pytest.raises(ModError, match="api = 2"):
        content(toml=f"[{name}.a]")
    own = f'assert(rawget(_G, "{name}") == nil) {name} = 3 rule "r" {{ priority = {name} }}'
    assert content(own).definitions.rules["test:r"].priority == 3


def test_a_bots_dice_are_its_own():
    lua = DROP + 'bot "any" { choose = function(ctx, legal) return ctx:pick(legal) end }'
    with own_game(lua) as game:
        before, bot = game.hash, ScriptedBot("test:any", "1")
        assert {bot.choose(game) for _ in range(40)} == set(game.legal())
        assert RandomBot("1").choose(game) in game.legal()
        assert game.hash == before


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ('return "drop 2"', "unknown legal command 'test:drop 2'"),
        ("", "expected one of the legal commands, got nil"),
        ("ctx.world.karma.points = 1", "a query cannot change"),
    ],
)
def test_a_bots_mistake_is_named(body, complaint):
    lua = f'{PARTS}{DROP} bot "b" {{ choose = function(ctx) {body} end }}'
    with own_game(lua) as game, pytest.raises(ScriptError, match=complaint):
        ScriptedBot("test:b", "1").choose(game)
