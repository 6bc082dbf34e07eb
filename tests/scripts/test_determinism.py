"""No mod can part a replay: each gets one verdict, in any process, with or without saves between."""

import time
from pathlib import Path

import generator
import pytest
from kit.battles import dummy, fight, hero, open_battle, scenario
from kit.cli import shardfall
from kit.logs import said
from kit.mods import content, write_mod
from kit.runfiles import record, rewrite, verified
from kit.runs import do, meet, new_run

from shardfall.errors import ScriptError
from shardfall.lua import limits, session
from shardfall.mods.content import load
from shardfall.replay.journal import Journal
from shardfall.roguelike.duel import start_of
from shardfall.tools import sameness

TRICK = ("skill", "test:trick", "dummy")


def trick(top, body):
    """The body is on line 2."""
    use = f"use = function(ctx)\n{body}\nend"
    return f'{top} skill "trick" {{ name = "Trick", mana = 0, target = "enemy", {use} }}'


def verdicts(lua, times=2):
    """What the trick says, or its error, each time that it is used."""
    found = []
    with open_battle(hero(skills=["trick"]), lua=lua, rounds=9) as game:
        for _ in range(times):
            try:
                found.append(" ".join(said(game.apply(TRICK))))
                game.apply(("wait",))
            except ScriptError as error:
                found.append(f"{error.at.removeprefix('test/scripts/main.lua:')}: {error.message}")
    return found


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_generated_mods_play_the_same_in_every_way(first):
    differences, tally = generator.compare(range(first, first + 20))
    assert differences == []
    assert tally["worked"] > 5 * tally["failed"] > 0


@pytest.mark.parametrize("idiom", generator.idioms(), ids=lambda idiom: idiom.name)
def test_each_idiom_plays_the_same_from_a_save(idiom):
    loaded, plan = (
        load([generator.small_base(), generator.generated_mod(1, [idiom])]),
        generator.plan_for(1),
    )
    plan.commands = plan.commands[:3]
    assert sameness.restored(loaded, plan) == sameness.straight(loaded, plan)


KEPT_TABLE = "2: 'kept' is a file-level table"
VERDICTS = {
    "a table that fills itself": (
        "local kept = setmetatable({}, { __index = function(t, k) t[k] = { n = 0 } return t[k] end })",
        "kept.a.n = kept.a.n + 1",
        "1: 'kept' is a file-level table",
    ),
    "a write that a pcall hides": ("local kept = {}", "pcall(rawset, kept, 1, 1)", KEPT_TABLE),
    "a buffer that is emptied": ("local kept = {}", "kept[1] = 7 ctx:say(#kept) kept[1] = nil", "1"),
    "a weak table by object": (
        "local kept = setmetatable({}, { __mode = 'k' })",
        "local was = next(kept) kept[{}] = 1 ctx:say(tostring(was))",
        "nil",
    ),
    "a weak table by unit": ("local kept = setmetatable({}, { __mode = 'k' })", "kept[ctx.user] = 1", KEPT_TABLE),
    "a weak table by a file's function": (
        "local kept = setmetatable({}, { __mode = 'k' }) local function f() end",
        "kept[f] = 1",
        KEPT_TABLE,
    ),
    "a weak table by text": ("local kept = setmetatable({}, { __mode = 'k' })", "kept.a = 1", KEPT_TABLE),
    "a constructor that sets __index": (
        "local kept = { n = 4 } function kept:new() self.__index = self return setmetatable({}, self) end",
        "ctx:say(kept:new().n)",
        "4",
    ),
    "a new metatable": ("local kept = {}", "setmetatable(kept, {})", "2: this is a file-level table"),
    "a float that turns whole": ("local bonus = 10 / 2", "bonus = math.floor(bonus)", "2: the file-level variable 'bonus'"),
    "a zero that changes sign": ("local zero = 0.0", "zero = -zero", "2: the file-level variable 'zero'"),
    "a kept table with gaps": (
        "local kept = { [2] = 1, [3] = 1, [5] = 1, [6] = 1, [7] = 1, name = 1 }", "ctx:say(#kept)", "0",
    ),
    "gaps among names that go": (
        "", "local t = {} t.b=1 t[3]=1 t[2]=1 t.c=1 t.b=nil t[4]=1 ctx:say(#t)", "0",
    ),
    "next, and then a deep recursion": (
        "local function down(n) return n > 0 and 1 + down(n - 1) or 0 end",
        "local t = {} for i = 1, 30 do t['k' .. i] = i end for _ in next, t do end ctx:say(down(192))",
        "192",
    ),
    "two faults in one table": (
        "", "pcall(ctx.give, ctx, { b = '\\1', a = { [{}] = 1 } })", "2: a table's keys must be",
    ),
    "a kept gmatch": ("local words = ('a b'):gmatch('%a')", "words()", "2: this iterator was made at file level"),
    "a kept coroutine": ("local go = coroutine.wrap(print)", "go()", "2: this coroutine was made at file level"),
    "a kept iterator of pairs": ("local walk = pairs({})", "ctx:say((walk { a = 1 }))", "a"),
    "a kept definer": ("local half = skill 'x' half { name = 'X', mana = 0, target = 'self', use = print }", "half {}", "2: 'define' works only while a mod loads"),
    "a memory that only garbage fills": ("", "local s = ('x'):rep(1 << 20) for i = 1, 300 do local _ = s .. i end ctx:say 'ok'", "ok"),
}  # fmt: skip
# ruff: noqa: E501  (each script is one line)


@pytest.mark.parametrize("name", VERDICTS)
def test_it_has_one_verdict(name):
    top, body, expected = VERDICTS[name]
    first, second = verdicts(trick(top, body))
    assert first == second
    assert first.startswith(expected) if ": " in expected else first == expected


def test_an_id_may_be_a_units_in_one_game_and_a_crystals_in_the_next():
    look = 'event "look" { kind = "story", play = function(ctx) ctx:say(%s) end }'
    loaded = content(look % "ctx.party[#ctx.party].class .. ctx.leader.crystals[1].job")
    crystal = new_run(loaded=loaded, hero="bard", job="robber")
    do(crystal, "grant crystal warrior")
    key = list(crystal.scene().crystals)[-1]
    do(
        crystal,
        f"detach bard {next(iter(crystal.scene().crystals))}",
        f"attach bard {key}",
    )
    unit = new_run(loaded=loaded, hero="bard", job="robber")
    do(unit, "grant companion warrior")
    assert unit.scene().heroes[-1].id == key
    assert said(meet(unit, "look")) == ["warriorrobber"]
    assert said(meet(crystal, "look")) == ["bardwarrior"]


def test_a_flag_may_be_set_by_two_hooks_one_inside_the_other():
    top = """local busy = false rule "a" { on = { damaged = function(ctx) busy = true ctx:heal(ctx.leader, 0) busy = false end } }"""
    lua = trick(top, "busy = true ctx:damage(ctx.target, 1) busy = false ctx:say 'done'")
    assert verdicts(lua) == ["done", "done"]


def test_a_hook_may_not_pass_an_event_a_value_in_a_variable():
    """The event will run again from its tape, and then the hook will not."""
    lua = """local news = 0
    rule "r" { on = { damaged = function() news = 1 end } }
    event "e" { kind = "story", play = function(ctx) ctx:damage(ctx.leader, 1) news = 0 end }"""
    with new_run(lua) as game, pytest.raises(ScriptError, match="'news' was changed"):
        do(game, "grant event test:e")


def test_walking_all_of_many_skills_costs_the_same_with_cold_caches():
    many = 'for i = 1, 4500 do skill("s" .. i) { name = "S", mana = 1, target = "self", use = print } end'
    body = "local n = 0 for _, s in ipairs(all 'skill') do n = n + (s.name == 'S' and s.mana or 0) end ctx:say(n)"
    with open_battle(hero(skills=["trick"]), lua=trick(many, body), rounds=9) as game:
        assert said(game.apply(TRICK)) == ["4500"]
        cold = game.content.scripts.sandbox.spent()
        do(game, "wait")
        game.apply(TRICK)
        assert game.content.scripts.sandbox.spent() == cold


@pytest.mark.parametrize(
    "step", ["local n = #t", "t[i % 9] = i", "local s = 'a' .. i", "local v = o.field"]
)
def test_the_sandboxs_own_steps_leave_a_script_most_of_its_budget(step):
    """Each of these loops is three to five instructions in stock Lua."""
    set_up = "local t, o = { 1, 2 }, setmetatable({}, { __index = { field = 1 } })"
    with open_battle(
        hero(skills=["trick"]), lua=trick("", f"{set_up} for i = 1, 10000 do {step} end")
    ) as game:
        game.apply(TRICK)
        assert 20_000 <= game.content.scripts.sandbox.spent()[0] < 100_000


def test_a_stalled_process_is_no_error(monkeypatch):
    """Where C's clock() is the wall clock, it jumps while the CPU time stands still."""
    monkeypatch.setattr(limits, "MAX_SECONDS", 0)
    monkeypatch.setattr(limits, "SECONDS_PER_INSTRUCTION", 0)
    monkeypatch.setattr(time, "thread_time", lambda: 5.0)
    assert verdicts(trick("-- stalled\n", "for _ = 1, 15000000 do end ctx:say 'ok'"), 1) == ["ok"]


def record_trick(path, lua):
    loaded, plan = scenario(hero(skills=["trick"]), lua=lua)
    with Journal.begin(path, loaded, start_of(plan)) as journal:
        try:
            journal.game.apply(TRICK)
        except ScriptError as error:
            return error
    return None


def test_verify_does_not_expect_a_backstop_again(tmp_path, monkeypatch):
    lua = trick(
        "", "local t, s = {}, ('x'):rep(1 << 20) for i = 1, 20 do t[i] = s .. i end ctx:say(#t)"
    )
    with monkeypatch.context() as cramped:
        cramped.setattr(limits, "MAX_MEMORY", 16 << 20)
        assert record_trick(tmp_path / "a.shard", lua).limit == "memory"
    content(lua).scripts.forget(everything=True)
    assert verdicts(lua, 1) == ["20"]
    assert verified(tmp_path / "a.shard")["ok"]


def test_a_replay_has_room_for_what_just_fitted_elsewhere(tmp_path, monkeypatch):
    lua = trick("", "for _ = 1, 1500000 do end")
    assert record_trick(tmp_path / "a.shard", lua) is None
    monkeypatch.setattr(limits, "MAX_INSTRUCTIONS", 1_000_000)
    content(lua).scripts.forget(everything=True)
    assert verified(tmp_path / "a.shard")["ok"]
    assert "more than 1000000 instructions" in verdicts(lua, 1)[0]
    content(lua).scripts.forget(everything=True)


@pytest.mark.parametrize(("engine", "status"), [("0.1.0", 0), (None, 1)])
def test_what_only_an_earlier_engine_refused_need_not_fail_again(tmp_path, engine, status):
    path = record(tmp_path / "a.shard")

    def add_failure(records):
        records[0][1]["engine"] = engine or records[0][1]["engine"]
        after = records[-1][1]["commands"]
        failure = {"after": after, "command": ["go", "1"], "message": "", "at": "", "traceback": []}
        records.insert(-1, (b"F", failure))

    shardfall("replay", "verify", rewrite(path, add_failure), status=status)


def test_a_divergence_names_the_length_of_a_table_with_gaps(tmp_path):
    path = tmp_path / "a.shard"
    record_trick(path, trick("", "ctx:damage(ctx.target, #{ 1, nil, 3 })"))

    def as_if_the_length_had_been_1(records):
        *_, step = (fields for kind, fields in records if kind == b"S")
        step["log"][1]["amount"] = 1

    report = shardfall("replay", "verify", rewrite(path, as_if_the_length_had_been_1), status=1)
    assert "test/scripts/main.lua:2 takes the length of a table with gaps" in report.out


@pytest.mark.parametrize("how", ["restored", "straight"])
def test_mod_check_reports_a_game_that_parts(tmp_path, monkeypatch, how):
    """No mod is known to do that, so one way of playing is made to drop the last command's effect."""
    play = getattr(sameness, how)
    monkeypatch.setattr(sameness, how, lambda *a: [*play(*a)[:-1], sameness.Mark("other")])
    folder = write_mod(tmp_path / "odd", trick("", "ctx:attack(ctx.target)"))
    report = shardfall("mod", "check", folder, "--tries", 1, status=1).both
    assert (
        "skill 'odd:trick' plays out differently after a save and restore, from command" in report
    )


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("local text = ('x'):rep(2000) for _ = 1, 24000 do ctx:say(text) end", "of long text"),
        ("for _ = 1, 24000 do ctx:attack(ctx.target, { power = 0 }) end", "entries to the log"),
        ("local big = { ('x'):rep(250000) } for _ = 1, 200 do ctx:schedule(1, 'later', big) end", "all saved tables together"),
    ],
)  # fmt: skip
def test_what_no_run_file_could_hold_is_an_error_at_its_line(body, complaint, monkeypatch):
    if "log" in complaint:  # on a busy machine, that many hits meet the backstop on time first
        monkeypatch.setattr(session, "MAX_LOG", 2000)
    lua = trick("", body).replace("use =", "handlers = { later = print }, use =")
    with pytest.raises(ScriptError, match=complaint) as caught:
        fight(hero(skills=["trick"], actions=["trick"]), dummy(stats={"max_hp": 10**6}), lua=lua)
    assert caught.value.at == "test/scripts/main.lua:2"


RELEASED = sorted(Path(__file__).with_name("released").glob("*.shard"))


@pytest.mark.parametrize("number", range(10 + 20))  # of formats 1 and 2
def test_generated_mods_that_a_release_recorded_still_verify(number):
    """They hold the sandbox to what scripts saw then, in saved tables and events' tapes above all."""
    assert verified(RELEASED[number])["ok"]


def test_a_hook_walks_the_keys_that_its_event_has_made_in_their_order():
    lua = """local seen = setmetatable({}, { __mode = "k" })
      rule "r" { on = { damaged = function(ctx)
        seen[{}] = "third"
        for _, word in pairs(seen) do ctx:say(word) end
      end } }
      event "e" { kind = "story", play = function(ctx)
        seen[{}] = "first"
        seen[function() end] = "second"
        ctx:damage(ctx.user, 1)
      end }"""
    with new_run(lua=lua) as game:
        assert said(do(game, "grant event test:e")) == ["first", "second", "third"]
