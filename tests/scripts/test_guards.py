"""A script's mistake ends in an error with its file and line, and costs the player nothing."""

import pytest
from kit.battles import dummy, fight, hero, open_battle
from kit.runs import new_run

from shardfall.errors import ScriptError
from shardfall.lua import limits

INSTRUCTIONS = "more than 20000000 instructions"
LOOP = "is there an endless loop"

RUNAWAYS = {
    "while true do end": INSTRUCTIONS,
    "while true do pcall(function() while true do end end) end": INSTRUCTIONS,
    "local function f() while true do end end while true do xpcall(f, f) end": INSTRUCTIONS,
    "xpcall(error, function() while true do end end)": INSTRUCTIONS,
    "while true do pcall(ctx.heal, ctx, ctx.user, 1) end": LOOP,
    "while ctx.user.hp > 0 do end": "verbs and reads",
    "while true do ctx:schedule(1, 'later') end": "200 handlers",
    "while true do ctx:dismiss(ctx:summon('training_dummy')) end": "200 summons",
    "local function f() return 1 + f() end f()": "endless recursion",
    "local function f() pcall(f) pcall(f) end f()": "endless recursion",
    "ctx:use(ctx.skill.id, ctx.target)": "set each other off 24 deep",
    "local s = 'x' while true do pcall(function() s = s .. s end) end": "48 MB",
    "local t = {} while true do t[#t + 1] = {} end": "48 MB",
    "local s = ('x'):rep(1 << 40)": "string.rep may make",
    "local s = (''):rep(1 << 40)": "string.rep may make",
    "table.move({}, 1, 1 << 40, 2)": INSTRUCTIONS,
    "local s = ('a'):rep(40):find(('a*'):rep(40) .. 'b')": INSTRUCTIONS,
    "local s = ('a'):rep(400000) while true do s:upper() end": LOOP,
    "local s = ('a'):rep(400000) while true do s:find('ab', 1, true) end": INSTRUCTIONS,
    "while true do table.unpack({}, 1, 900000) end": INSTRUCTIONS,
    "while true do coroutine.resume(coroutine.create(function() while true do end end)) end": LOOP,
    "while true do coroutine.wrap(type)(1) end": LOOP,
    "local function f() coroutine.wrap(f)() end f()": "endless recursion",
    "while true do pcall(load('while true do end')) end": INSTRUCTIONS,
    "local s = ('x=1 '):rep(99999) while true do load(s) end": INSTRUCTIONS,
}

UNAVAILABLE = {
    "io.open('save')": "'io.open' is not available: scripts cannot reach outside",
    "io.stdout:write('hello')": "'io.stdout' is not available",
    "local now = os.time()": "'os.time' is not available: a game must not depend on the clock",
    "local clock = os.clock; clock()": "'os.clock' is not available",
    "debug.sethook()": "'debug.sethook' is not available",
    "package.loadlib('x', 'y')": "'package.loadlib' is not available",
    "dofile 'x'": "'dofile' is not available",
    "python.eval '1'": "'python' is not available",
    "unpack {}": "Lua 5.4 has table.unpack",
    "_G.collectgarbage('count')": "differ from run to run",
    "(''):dump()": "'string.dump' is not available",
    "assert(load('x', 'x', 'b'))": "can load only text",
    "assert(load('\\27Lua'))": "binary chunk",
    "setmetatable({}, { __gc = print })": "garbage collector",
    "local s = ('%p'):format({})": "differ from run to run",
    "require 'lib.util'": "unknown file",
    "patch('skill', 'slash', { mana = 0 })": "only while a mod loads",
    "ctx:choose { 'Yes', 'No' }": "only in an event's 'play'",
}

READ_ONLY = {
    "ctx.user.hp = 5": "'hp' is read-only",
    "rawset(ctx.user, 'hp', 5)": "'hp' is read-only",
    "setmetatable(ctx.user, {})": "protected metatable",
    "ctx.target = ctx.user": "ctx.target cannot be set",
    "rawset(ctx, 'target', 1)": "ctx.target cannot be set",
    "ctx.skill.mana = 5": "definitions are read-only",
    "content('monster', 'training_dummy').stats.atk = 9": "definitions are read-only",
    "string.upper = nil": "'string' is a file-level table",
    "rawset(math, 'floor', print)": "'math' is a file-level table",
    "shared.strike = nil": "file-level table",
}

UNSAVED = {
    "uses = uses + 1": "variable 'uses' was changed",
    "counter()": "variable 'count' was changed",
    "seen.ada = true": "'seen' is a file-level table",
    "table.insert(seen.list, 1)": "'seen' is a file-level table",
    "rawset(seen, 'ada', true)": "'seen' is a file-level table",
    "Total = Total + 1": "the global 'Total' cannot be set",
    "Totals.ada = 1": "'Totals' is a file-level table",
    "fresh = 1": "the global 'fresh' cannot be set",
}

BAD_STATE = {
    "ctx.state.ratio = 0.5": "ctx.state.ratio: only booleans",
    "ctx.state.deep = { { f = print } }": "ctx.state.deep[1].f: only booleans",
    "ctx.state.me = ctx.state": "contains itself",
    "ctx.state[true] = 1": "keys must be text or whole numbers",
    "ctx.state.big = ('x'):rep(300000)": "262144 bytes at most",
    "ctx.user.state.foe = ctx.target": "ada.state.foe: only booleans",
    "ctx:inflict(ctx.user, 'burn').state.odds = 0 / 0": ".state.odds: only booleans",
    "ctx:schedule(1, 'later', { who = ctx.user })": "call ctx:unit(id)",
}

BAD_VALUES = {
    "ctx:damage(ctx.target, 0 / 0)": "ctx:damage: amount: expected a number",
    "ctx:damage(ctx.target, math.huge)": "ctx:damage: amount: expected a number",
    "ctx:damage(ctx.target, -1)": "ctx:damage: amount: expected at least 0",
    "ctx:damage(ctx.target, '5')": 'got the text "5"',
    "ctx:heal(ctx.user, -0.5)": "ctx:heal: amount: expected at least 0",
    "ctx:heal(ctx.user)": "got nil",
    "ctx:heal('ada', 5)": "expected a unit",
    "ctx:say(('\\u{e9}'):sub(1, 1))": "not valid UTF-8",
    "ctx.state.name = '\\xff'": "not valid UTF-8",
    "error('bad \\xff')": "bad ?",
    "error({})": "raised a table",
    "local s = ('%d'):format(1.5)": "bad argument #2 to 'format'",
}

SLIPS = {
    "ctx:damge(ctx.target, 1)": "did you mean 'damage'?",
    "local x = ctx.user.maxhp": "did you mean 'max_hp'?",
    "local x = ctx.skill.pwer": "did you mean 'power'?",
    "ctx:inflict(ctx.target, 'brun')": "did you mean 'burn'?",
    "ctx:attack(ctx.target, { powr = 2 })": "did you mean 'power'?",
    "local x = ctx:attack(ctx.target).hti": "did you mean 'hit'?",
    "ctx:schedule(1, 'latter')": "did you mean 'later'?",
    "for _ in ipars {} do end": "did you mean 'ipairs'?",
    "local x = math.flor(1)": "did you mean 'floor'?",
    "ctx.damage(ctx.target, 1)": "use a colon",
    "for _ in ipairs(ctx.target) do end": "ipairs needs a list, and this is one unit",
}

MISTAKES = RUNAWAYS | UNAVAILABLE | READ_ONLY | UNSAVED | BAD_STATE | BAD_VALUES | SLIPS

# One mod holds them all, a line each, since loading a mod costs more than most of them do.
HEAD = """local shared = require "base:lib.skills"
local uses, seen = 0, { list = {} }
Total, Totals = 0, {}
local counter = (function() local count = 0 return function() count = count + 1 end end)()
local function blunder(id, use)
  skill(id) { name = id, mana = 5, target = "enemy", use = use, handlers = { later = print } }
end
"""
BLUNDERS = HEAD + "".join(
    f'blunder("s{number}", function(ctx) ctx:damage(ctx.target, ctx:roll(6)); {body} end)\n'
    for number, body in enumerate(MISTAKES)
)


def failure(game, *command):
    """The error of a command, which must leave the game as it was."""
    before = game.peek()
    with pytest.raises(ScriptError) as caught:
        game.apply(command)
    assert game.peek() == before
    return caught.value


@pytest.mark.parametrize("body", MISTAKES)
def test_a_mistake_is_named_and_rolled_back(body, monkeypatch):
    number = list(MISTAKES).index(body)
    skill = f"test:s{number}"
    with open_battle(hero(skills=[skill, "slash"]), lua=BLUNDERS) as game:
        if MISTAKES[body] == "48 MB":  # on a slow machine, the limit on time would come first
            monkeypatch.setattr(limits, "MAX_SECONDS", 60)
            game.content.scripts.forget(everything=True)
        error = failure(game, "skill", skill, "dummy")
        assert MISTAKES[body] in error.message
        line = 4 if body == "counter()" else len(HEAD.splitlines()) + number + 1  # of the write
        assert error.at == f"test/scripts/main.lua:{line}"
        assert body not in UNSAVED or "ctx.state" in error.message
        game.apply(("skill", "slash", "dummy"))
        assert game.scene().units["dummy"].hp == 5000 - 150
        game.content.scripts.forget(everything=MISTAKES[body] == "48 MB")


def test_a_changed_variable_does_not_survive_its_error():
    lua = """local uses = 0
    skill "count" { name = "Count", mana = 0, target = "self", use = function(ctx)
      uses = uses + 1
      assert(uses == 1, "the last failure left its mark")
    end }"""
    with open_battle(hero(skills=["count"]), lua=lua) as game:
        for _ in range(2):
            assert "'uses' was changed" in failure(game, "skill", "test:count").message


def test_an_event_cannot_carry_a_variable_across_a_question():
    lua = """local visits = 0
    event "well" { kind = "story", play = function(ctx)
      visits = visits + 1
      ctx:choose { "Stay", "Go" }
    end }"""
    with new_run(lua) as game:
        assert "'visits' was changed" in failure(game, "grant", "event", "test:well").message


def test_the_traceback_names_each_function():
    lua = """local function half(n)
      return n // 2
    end
    skill "halve" { name = "Halve", mana = 0, target = "self", use = function(ctx)
      ctx:say(half(nil))
    end }"""
    with open_battle(hero(skills=["halve"]), lua=lua) as game:
        assert failure(game, "skill", "test:halve").traceback == [
            "test/scripts/main.lua:2: in half",
            "test/scripts/main.lua:5: in use of test:halve",
        ]


HOOKS = """status "mirror" { name = "Mirror", on = {
  damaged = function(ctx, e) ctx:damage(e.source, 1) end } }
monster "amoeba" { name = "Amoeba", stats = { max_hp = 9, atk = 1, def = 0, speed = 1 }, on = {
  entered = function(ctx) ctx:move(ctx.owner, 6) ctx:dismiss(ctx.owner) ctx:summon("amoeba") end } }
skill "split" { name = "Split", mana = 0, target = "self",
  use = function(ctx) ctx:summon("amoeba") end }
"""


def test_two_mirrors_end_at_the_depth_limit_with_the_chain():
    units = hero(statuses=["mirror"]), dummy(statuses=["mirror"])
    with open_battle(*units, lua=HOOKS) as game:
        error = failure(game, "attack", "dummy")
        assert "24 deep" in error.message
        assert error.traceback == ["test/scripts/main.lua:2: in damaged of test:mirror (24 times)"]
        game.apply(("defend",))
        assert game.actor == "dummy"


def test_a_monster_that_summons_itself_for_ever_is_stopped():
    with open_battle(hero(skills=["split"]), lua=HOOKS) as game:
        error = failure(game, "skill", "test:split")
        assert "24 deep" in error.message
        assert "test/scripts/main.lua:4: in entered of test:amoeba (23 times)" in error.traceback


QUERIES = [
    "ctx:roll(6)",
    "math.random(6)",
    "ctx:heal(ctx.owner, 1)",
    "ctx.state.looks = 1",
    "ctx.owner.state.looks = 1",
]
NOSY = "".join(
    f'status "q{n}" {{ name = "Nosy", on = {{ cost = function(ctx) {body} end }} }}\n'
    for n, body in enumerate(QUERIES)
)


@pytest.mark.parametrize("number", range(len(QUERIES)), ids=QUERIES)
def test_a_query_may_neither_roll_nor_write(number):
    with open_battle(hero(skills=["slash"], statuses=[f"q{number}"], hp=5), lua=NOSY) as game:
        before = game.peek()
        for _ in range(5 if number == 0 else 1):
            assert ("defend",) in game.legal()
        assert game.peek() == before
        error = failure(game, "skill", "slash", "dummy")
        assert "query" in error.message
        assert error.at == f"test/scripts/main.lua:{number + 1}"


def test_file_level_constants_and_classes_work_in_play():
    lua = """local POWERS = { 10, 20, low = 1 }
    local Blow = {}
    Blow.__index = Blow
    function Blow:total() return self.base + table.unpack(POWERS, 2) + rawget(POWERS, "low") end
    skill "sum" { name = "Sum", mana = 0, target = "enemy", use = function(ctx)
      local base = #POWERS + rawlen(POWERS)
      for _, power in pairs(POWERS) do base = base + power end
      assert(not pcall(error, "a script may catch its own errors"))
      ctx:damage(ctx.target, setmetatable({ base = base }, Blow):total() + 0.9)
    end }"""
    result = fight(hero(skills=["sum"], actions=["sum"]), lua=lua)
    assert result.lost("dummy") == 2 + 2 + 31 + 20 + 1
