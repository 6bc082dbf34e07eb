"""Events that wait: saving inside one, shared state, lost battles and dice."""

import pytest
from kit.logs import entries, said
from kit.lua import event
from kit.road import set_out
from kit.runs import do, leader, meet, progress, recruit, refused

from shardfall.game import Game

SAGA = event(
    "saga",
    """ctx:give { gold = 500 }
    ctx.state.visits = (ctx.state.visits or 0) + 1
    local omen = ctx:roll(1000000)
    ctx:say("omen " .. omen)
    local first = ctx:choose { text = "First?", "Left", { "Right", gold = 30 } }
    ctx:battle { "straw" }
    ctx:shop { "tea", "pike" }
    local second = ctx:choose { text = "Second?", "Up", { "Down", item = "tea" } }
    ctx:say("omen " .. omen)
    ctx:say(("%d %d %d"):format(first, second, ctx.state.visits))""",
)


def test_an_event_goes_on_from_a_snapshot_at_every_prompt():
    steady, game = set_out(SAGA), set_out(SAGA)
    commands = ["grant rolls hit 1", "grant event test:saga", "choose 2", "wait", "attack"]
    commands += ["buy test:pike", "buy test:tea", "leave", "choose 2"]
    prompts, log = [], []
    for command in commands:
        if command == "attack":
            command += f" {game.scene().monsters[0].id}"
        entries = do(game, command)
        assert entries == do(steady, command)
        game = Game(game.content, game.snapshot())
        assert (game.opening, game.hash) == ([], steady.hash)
        assert (game.scene(), game.choices()) == (steady.scene(), steady.choices())
        prompts.append(game.prompt)
        log += entries
    assert prompts == ["trip", "choice", "action", "action", *["shop"] * 3, "choice", "trip"]
    omen, recalled, answers = said(log)
    assert (recalled, answers) == (omen, "2 2 1")
    assert game.scene().gold == 500 - 30 + 12 - 100 - 100
    assert game.scene().inventory == {"test:pike": 1}


@pytest.mark.parametrize("command", ["choose 0", "choose 3", "choose 2", "choose", "go 1", "leave"])
def test_an_answer_that_is_not_open_is_refused(command):
    game = set_out(event("toll", 'ctx:choose { "Wade", { "Ferry", gold = 1 } }'))
    meet(game, "toll")
    assert refused(game, command)


TALLY = """
rule "tally" { on = { round_start = function(ctx)
  ctx.state.rounds = ctx.state.rounds + 1
  ctx.state.book.rounds = ctx.state.book.rounds + 1
  ctx.state.book.doomed = nil
end } }
""" + event(
    "count",
    """ctx.state.rounds, ctx.state.book = 0, { rounds = 0, doomed = true }
    local book = ctx.state.book
    ctx:battle { "straw" }
    ctx:say(("%d %d %s"):format(ctx.state.rounds, book.rounds, book.doomed))
    book.rounds = book.rounds + 10
    ctx:choose { "On" }
    ctx:say(("%d %d"):format(book.rounds, ctx.state.book.rounds))""",
)


@pytest.mark.parametrize("restoring", [False, True])
def test_an_event_sees_what_a_hook_stored_during_its_battle(restoring):
    game, log = set_out(TALLY), []
    for command in ("grant event test:count", "wait", "wait", "grant outcome win", "choose 1"):
        log += do(game, command)
        game = Game(game.content, game.snapshot()) if restoring else game
    assert said(log) == ["3 3 nil", "13 13"]


@pytest.mark.parametrize(
    ("outcome", "prompt"), [("loss", "recovery"), ("fled", "trip"), ("draw", "trip")]
)
def test_a_battle_that_is_not_won_ends_the_event_and_keeps_its_earlier_effects(outcome, prompt):
    game = set_out(event("raid", 'ctx:give { gold = 5 }; ctx:battle { "straw" }; ctx:say("on")'))
    log = meet(game, "raid", f"grant outcome {outcome}")
    assert (said(log), game.scene().gold, game.prompt, game.events) == ([], 5, prompt, 1)


def bout(then=""):
    return event("bout", f'ctx:say(ctx:battle {{ "straw", on_loss = "continue" }}); {then}')


@pytest.mark.parametrize("outcome", ["win", "loss", "fled", "draw"])
def test_on_loss_continue_returns_the_outcome(outcome):
    game = set_out(bout("ctx:rest()"), permadeath=True)
    assert said(meet(game, "bout", f"grant outcome {outcome}")) == [outcome]
    assert (game.prompt, progress(game).defeats, leader(game).hp) == ("trip", 0, 100)


def test_an_event_that_leaves_the_party_down_ends_in_a_defeat():
    game = set_out(bout('ctx:choose { "Groan" }'))
    meet(game, "bout", "grant outcome loss")
    assert game.prompt == "choice"
    do(game, "choose 1")
    assert (game.prompt, progress(game).defeats) == ("recovery", 1)


def test_a_fallen_party_loses_its_next_battle_at_once():
    game = set_out(bout('ctx:battle { "straw" }; ctx:say("on")'))
    assert said(meet(game, "bout", "grant outcome loss")) == ["loss"]
    assert (game.prompt, progress(game).defeats) == ("recovery", 1)


def test_on_loss_continue_holds_for_its_own_battle_only():
    game = set_out(bout('ctx:battle { "straw" }; ctx:say("on")'))
    assert said(meet(game, "bout", "grant outcome fled", "grant outcome fled")) == ["fled"]


ROCKFALL = event("rockfall", "ctx:damage(ctx.leader, 9999); ctx:give { gold = 5 }")


@pytest.mark.parametrize(("permadeath", "prompt"), [(False, "recovery"), (True, "over")])
def test_an_event_ends_where_it_fells_the_party(permadeath, prompt):
    game = set_out(ROCKFALL, permadeath=permadeath)
    meet(game, "rockfall")
    assert (game.prompt, game.scene().gold, progress(game).defeats) == (prompt, 0, 1)


def test_an_event_goes_on_while_a_companion_stands():
    game = set_out(ROCKFALL)
    recruit(game, "second")
    meet(game, "rockfall")
    assert (game.prompt, game.scene().gold, leader(game).hp) == ("trip", 5, 0)


DICE = """
for _, kind in ipairs { "battle", "cave", "castle", "house", "inn", "mountain", "shop" } do
  for n = 1, 3 do
    event(kind .. n) { kind = kind, play = function(ctx)
      ctx:say(ctx:roll(1000000))
      ctx:battle { "straw" }
    end }
  end
end
patch("monster", "straw", { loot = { tea = 50 } })
""" + event(
    "fidget",
    """if ctx:choose { "Keep still", "Fidget" } == 2 then ctx:roll(6) end
    ctx:say(ctx:roll(1000000))
    ctx:battle { "straw" }""",
)


def test_an_extra_roll_shifts_neither_its_events_battle_nor_anything_later():
    def rolls_after(answer):
        game, log = set_out(DICE), []
        own = said(meet(game, "fidget", f"choose {answer}"))
        while game.events < 12:
            log += game.apply(game.legal()[0])
        return own, [(e["purpose"], e["result"]) for e in entries(log, "roll")]

    (still, later), (fidgeted, later_too) = rolls_after(1), rolls_after(2)
    assert still != fidgeted
    assert later == later_too
    assert {"hit", "loot", "event", "icon", "destination"} <= {purpose for purpose, _ in later}


def test_each_event_has_dice_of_its_own():
    game = set_out(event("throw", "ctx:say(ctx:roll(1000000))"))
    assert len({said(meet(game, "throw"))[0] for _ in range(5)}) == 5


def test_a_chance_in_an_event_and_one_in_its_battle_leave_each_other_alone():
    lua = event("toss", 'ctx:choose { "Go" }; toss(ctx); ctx:battle { "straw" }; toss(ctx)')
    lua = f"""
      local function toss(ctx) for _ = 1, ctx.gold do ctx:say(tostring(ctx:chance(50))) end end
      skill "flip" {{ name = "Flip", mana = 0, target = "self", use = toss }}
      {lua}"""

    def tosses(before, within):
        """What comes up in the battle, and after it."""
        game = set_out(lua)
        meet(game, "toss", "grant skill test:flip", f"grant gold {before}", "choose 1")
        inside = said(do(game, f"grant gold {20 - before}", *["skill test:flip"] * within))
        return inside, said(do(game, "grant outcome win"))

    assert tosses(0, 1)[0] == tosses(3, 1)[0]
    assert tosses(0, 0)[1] == tosses(0, 1)[1]
