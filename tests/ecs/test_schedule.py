"""Phases, and the order of the roguelike's systems in them."""

from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import esper
import pytest
from kit.battles import dummy, fight, hero
from kit.cli import shardfall
from kit.mods import content
from kit.runs import do, new_run

from ecs import schedule
from ecs.commands import Prompt
from ecs.components import Cursor
from ecs.engine import Engine
from ecs.schedule import OVER, Phase, Schedule, Stalled
from shardfall.game import Game, Start
from systems.schedule import ROUND, SCHEDULE


class Bare(Engine):
    def __init__(self, phase):
        self.cursor, self.ran = Cursor(phase), []


def noting(name, then=None):
    def system(engine):
        engine.ran.append(name)
        if then:
            engine.go(then)

    return system


def run(*phases):
    engine = Bare(phases[0].name)
    Schedule(*phases).run(engine)
    return SimpleNamespace(ran="".join(engine.ran), at=engine.cursor.phase)


ASKS = Prompt("", "", [])


def test_systems_run_in_order_and_phases_lead_on_to_a_prompt():
    done = run(
        Phase("one", [noting("a"), noting("b")], then="two"),
        Phase("three", [noting("d")], asks=ASKS, then=OVER),
        Phase("two", [noting("c")], then="three"),
    )
    assert (done.ran, done.at) == ("abc", "three")


def test_a_system_that_goes_elsewhere_ends_its_phase_and_no_prompt_stops_it():
    done = run(
        Phase("one", [noting("a", then="two"), noting("b")], then=OVER),
        Phase("two", [noting("c")], asks=ASKS, then=OVER),
    )
    assert (done.ran, done.at) == ("ac", OVER)


@pytest.mark.parametrize(
    ("phase", "complaint"),
    [
        (Phase("one", [noting("a", then="tow")]), "there is no phase 'tow'"),
        (Phase("one", [noting("a")]), "none of its systems has said what follows"),
        (Phase("one", then="one"), "50 phases have led to no prompt; the last is 'one'"),
    ],
)
def test_a_schedule_that_leads_to_no_prompt_is_named(phase, complaint, monkeypatch):
    monkeypatch.setattr(schedule, "MAX_PHASES", 50)
    with pytest.raises(Stalled, match=complaint):
        run(phase)


def test_a_misdeclared_schedule_is_refused_at_once():
    with pytest.raises(ValueError, match="'one' leads to 'tow'"):
        Schedule(Phase("one", then="tow"))
    with pytest.raises(ValueError, match="same name"):
        Schedule(Phase("one"), Phase("one"))


def test_every_system_is_a_processor_that_says_what_it_does():
    systems = [system for phase in SCHEDULE.phases.values() for system in phase.systems]
    assert all(isinstance(system, esper.Processor) and system.doc for system in systems)


# Each hook here makes the order of two systems show. While `low` is set, the maximum HP is 1 lower.
WITNESS = """
local function says(what)
  return function(ctx) ctx:say(what .. ctx.round .. ctx.section .. tostring(ctx.quest_complete)) end
end
local function lower(ctx) ctx.state.low = (ctx.state.low or 0) + 1 end
local function watch(ctx) ctx:say("hp " .. ctx.leader.hp .. " " .. #ctx.leader.statuses) end

rule "witness" { on = {
  run_start = function(ctx) says "start"(ctx) ctx:queue("bout") end,
  event_end = says "end",
  battle_start = says "battle",
  battle_end = watch,
  round_start = function(ctx) watch(ctx) says "round"(ctx) ctx:stage(ctx.leader, "speed", 1) end,
  turn_start = watch,
  turn_end = lower,
  tick = watch,
  round_end = lower,
  stat = function(ctx, e)
    if e.stat == "max_hp" then e.value = e.value - (ctx.state.low or 0) end
  end,
} }
status "favour" {
  name = "Favour", on = { ended = function(ctx) ctx:say(ctx.owner.stages.speed) end },
}
skill "fuse" {
  name = "Fuse", mana = 0, target = "self",
  use = function(ctx) ctx:schedule(0, "go") end, handlers = { go = says "fuse" },
}
event "bout" { kind = "story", play = function(ctx) ctx:battle { "training_dummy" } end }
local function doom(ctx)
  ctx:queue("wake", { at_once = true })
  ctx:damage(ctx.leader, 9999)
end
item "doom" { name = "Doom", target = "self", use = doom }
event "doom" { kind = "story", play = doom }
event "wake" { kind = "story", play = watch }
patch("quest", all("quest")[1].id, {
  class = "warrior", steps = { { event = "bout", section = 1 } },
})
for _, other in ipairs(all "quest") do
  if other.id ~= all("quest")[1].id then remove("quest", other.id) end
end
"""


def games():
    """What comes of a few short games that go through every phase."""
    fuse = hero(skills=["fuse"], actions=["fuse"], statuses=["favour"])
    yield fight(fuse, rounds=2, lua=WITNESS)
    yield fight(fuse, dummy(hp=1, statuses=["poison"]), lua=WITNESS)
    yield fight(hero(stats={"speed": 50}, statuses=["stun"]), lua=WITNESS)
    ram = dummy(stats={"speed": 12}, monster="bellwether", bot="monster")
    yield fight(hero(), ram, intents=True, lua=WITNESS)
    with Game(content(WITNESS), Start("1")) as game:
        yield do(game, "hero warrior")
        while game.prompt == "creation":
            yield game.apply(game.legal()[0]), game.hash
        bout = "grant event test:bout"
        yield do(game, bout, "grant outcome loss"), game.hash
        yield do(game, "break", bout, "grant outcome win"), game.hash
    for prompt, doom in (("trip", "grant event"), ("trip", "item"), ("destination", "item")):
        with new_run(WITNESS, hero="warrior") as game:
            while game.prompt != prompt:
                do(game, "go 1" if game.prompt == "trip" else "grant abandon")
            do(game, "grant item test:doom")
            drink = next(each for each in game.legal() if each[:2] == ("item", "test:doom"))
            yield do(game, " ".join(drink) if doom == "item" else f"{doom} test:doom")
            yield do(game, "break")


@cache
def as_declared():
    return list(games())


# Swapping these changes nothing, since neither touches what the other does.
INDEPENDENT = {("forget_event", "pass_time")}
PAIRS = [
    pytest.param(phase, n, id=f"{phase.name}: {first.name}, {second.name}")
    for phase in SCHEDULE.phases.values()
    for n, (first, second) in enumerate(pairwise(phase.systems))
]


@pytest.mark.parametrize(("phase", "n"), PAIRS)
def test_swapping_two_systems_changes_the_game(phase, n, monkeypatch):
    declared = as_declared()
    in_play = content(WITNESS).rules.schedule.phases[phase.name]
    steps = list(in_play.steps)
    steps[n], steps[n + 1] = steps[n + 1], steps[n]
    monkeypatch.setattr(in_play, "steps", steps)
    try:
        swapped = list(games())
    except Exception as error:  # the second cannot even run before the first
        swapped = error
    pair = phase.systems[n].name, phase.systems[n + 1].name
    assert (swapped == declared) == (pair in INDEPENDENT)


def test_a_rounds_order():
    """As docs/rules.md has it."""
    assert {phase.name: [system.name for system in phase.systems] for phase in ROUND} == {
        "round_start": ["count_round", "round_start_hooks", "order_turns"],
        "turn": ["plan_ahead", "call_next", "start_turn", "choose_action"],
        "rescue": ["forfeit_actions", "end_turn"],
        "action": ["end_turn", "clamp_to_hooks"],
        "tick": ["run_timers", "tick_hooks"],
        "round_end": ["round_end_hooks", "clamp_to_hooks"],
        "verdict": ["end_if_decided", "end_at_round_limit"],
    }


def test_show_schedule_lists_every_phase_with_its_systems():
    phases = shardfall("show", "schedule", "--json").json
    assert {"battle_start", "round_start", "tick", "round_end", "battle_end", "event_end"} <= {
        phase["phase"] for phase in phases
    }
    text = shardfall("show", "schedule").out
    names = [system["id"] for phase in phases for system in phase["systems"]]
    assert [
        line.split()[0] for line in text.splitlines() if line[2:3].isalpha() and line[0] == " "
    ] == names
    assert max(map(len, text.splitlines())) <= 80


def test_show_schedule_takes_one_phase():
    (tick,) = shardfall("show", "schedule", "Tick", "--json").json
    assert ([each["id"] for each in tick["systems"]], tick["then"]) == (
        ["run_timers", "tick_hooks"],
        "round_end",
    )
    assert "did you mean 'tick'" in shardfall("show", "schedule", "ticks", status=2).err
