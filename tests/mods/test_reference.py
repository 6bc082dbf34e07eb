"""The reference and the type stubs, held against what a real script finds in the sandbox."""

import re
from collections import defaultdict

import pytest
from kit.battles import fight, hero
from kit.files import ROOT
from kit.mods import content, loaded, make_mod
from kit.runs import do, new_run
from lupa import lua54
from msgspec.structs import asdict

from ecs.hooks import Hook
from ecs.log import LogEntry
from shardfall.blank import rules as blank
from shardfall.declared.hooks import DeclaredHook
from shardfall.errors import ScriptError, ShardfallError
from shardfall.lua import sandbox
from shardfall.lua.api import LATER_GLOBALS, LATER_KINDS
from shardfall.lua.behaviour import LuaBehaviour
from shardfall.roguelike.rules import RULES
from shardfall.roguelike.workshop.bench import Bench
from shardfall.tools import reference, stubs
from shardfall.tools.testing import run_tests
from shardfall.ui.menus import Menus

HOOKS = RULES.hooks
STUBS = stubs.stubs(RULES)


def stubbed(name):
    """The fields and methods of one of the stubs' classes."""
    found = re.search(rf"^---@class {name}(?:: (\w+))?\n((?:---@field .*\n)*)", STUBS, re.MULTILINE)
    parent, body = found.groups()
    methods = re.findall(rf"^function {name}:(\w+)", STUBS, re.MULTILINE)
    return {*re.findall(r"---@field (\w+)", body), *methods, *(stubbed(parent) if parent else ())}


def lua_list(names):
    return "{ " + ", ".join(f'"{name}"' for name in sorted(names)) + " }"


@pytest.fixture
def offered(monkeypatch):
    """After a script asks for an unknown name: every name that the sandbox would have taken."""
    names, unknown = set(), sandbox.unknown

    def spy(what, name, known):
        names.update(known)
        return unknown(what, name, known)

    monkeypatch.setattr(sandbox, "unknown", spy)
    return names


def test_the_pages_are_up_to_date():
    written = {path.name: path.read_text("utf-8") for path in ROOT.glob("docs/reference/*")}
    assert written == reference.pages(RULES), "run: python -m shardfall.tools.reference"


# Names


def globals_of(source):
    runtime = lua54.LuaRuntime()
    before = set(runtime.globals())
    runtime.execute(source)
    return before, set(runtime.globals()) - before


def test_every_type_in_the_stubs_is_declared():
    declared = set(re.findall(r"^---@(?:class|alias) (\w+)", STUBS, re.MULTILINE))
    types = re.findall(r"^---@(?:(?:field|param) \S+|return) ((?:[:,] |\S)+)", STUBS, re.MULTILINE)
    used = set(re.findall(r"\b[A-Z]\w+", " ".join(types)))
    assert "Unit" in used and used <= declared


def probe(handle, body):
    """Runs `body` in a battle, with `it` set to a real handle."""
    lua = f"""
    skill "probe" {{ name = "Probe", mana = 0, target = "self", use = function(ctx)
      local it = {handle}
      {body}
    end }}"""
    ada = hero(skills=["probe"], actions=["probe"], statuses=["burn"], crystals=["bard"])
    return fight(ada, lua=lua, api=2)


HANDLES = {
    "Ctx": "ctx",
    "Unit": "ctx.user",
    "Status": "ctx.user.statuses[1]",
    "Crystal": "ctx.user.crystals[1]",
    "Hit": "ctx:attack(ctx:enemies()[1])",
}


@pytest.mark.parametrize("name", HANDLES)
def test_a_script_can_read_all_that_the_stubs_name(name):
    names = stubbed(name)
    body = f"for _, key in ipairs {lua_list(names)} do local _ = it[key]; ctx:say(key) end"
    said = probe(HANDLES[name], body).entries("say")
    assert names and {entry["text"] for entry in said} == names


@pytest.mark.parametrize("name", HANDLES)
def test_the_stubs_name_all_that_a_script_can_read(name, offered):
    with pytest.raises(ScriptError, match="no_such_thing"):
        probe(HANDLES[name], "local _ = it.no_such_thing")
    expected = stubbed(name)
    if name == "Status":  # the stubs leave it open, for the fields of any status's definition
        statuses = content().definitions.statuses.values()
        offered -= {key for s in statuses for key in (*s.__struct_fields__, *s.extra)} - expected
    assert offered == expected


def test_the_stubs_are_lua_and_define_the_globals_of_scripts_and_tests(offered):
    standard, defined = globals_of(STUBS)
    defined.add("NONE")  # the stubs declare it with a nil
    for_tests = {"test", "battle", "run", "expect"}

    with pytest.raises(ShardfallError, match="no_such_thing"):
        loaded(make_mod("test", "no_such_thing()", manifest="api = 2"))
    assert offered - standard == defined - for_tests

    offered.clear()
    with pytest.raises(ShardfallError, match="no_such_thing"):
        content("no_such_thing()")
    defined -= {*LATER_KINDS, *LATER_GLOBALS}
    assert offered - standard == defined - for_tests

    offered.clear()
    assert "no_such_thing" in lua_test("no_such_thing()").failure
    assert offered - standard == defined


def lua_test(body):
    mod = make_mod("test")
    mod.extras["tests/main.lua"] = f'test("probe", function() {body} end)'
    (outcome,) = run_tests(loaded(mod), mod)
    return outcome


def test_a_test_can_read_all_of_a_game_that_the_stubs_name():
    names = stubbed("TestGame")
    game = 'battle { heroes = { class = "bard" }, monsters = { monster = "wolf" } }'
    reads = f"local game = {game} for _, key in ipairs {lua_list(names)} do local _ = game[key] end"
    assert lua_test(reads).failure is None
    assert names == {name for name in dir(Bench) if name[0] != "_"}


# Hooks

OF_A_STATUS, OF_A_RELIC = {"applied", "ended"}, {"gained"}


def owner_with(hooks, kind="status"):
    return f"""
    local on = {{}}
    for _, hook in ipairs {lua_list(hooks)} do on[hook] = function() end end
    {kind} "probe" {{ name = "Probe", on = on }}"""


def test_a_definition_takes_exactly_the_hooks_that_the_stubs_name():
    names = stubbed("Hooks")
    for kind, hooks in (("status", names - OF_A_RELIC), ("relic", names - OF_A_STATUS)):
        known = content(owner_with(hooks, kind), api=2).definitions.by_kind[kind]
        assert set(known["test:probe"].on) == hooks
    assert set(HOOKS) <= names
    for hook in {"no_such_hook", *(f"any_{hook}" for hook in HOOKS)} - names:
        with pytest.raises(ShardfallError, match=hook):
            content(owner_with([hook]))


def kinds_of(base):
    """The public subclasses in the product, however deep."""
    found = {kind for own in base.__subclasses__() for kind in (own, *kinds_of(own))}
    return {
        kind for kind in found if kind.__module__.startswith(("ecs.", "systems.", "shardfall."))
    }


def test_the_engine_fires_no_hook_that_the_table_lacks():
    hooks = {hook for hook in kinds_of(Hook) if not hook.__subclasses__()}
    hooks = {hook for hook in hooks if not issubclass(hook, DeclaredHook)}
    assert hooks == set(HOOKS.values())


def test_the_engine_notes_no_entry_that_the_reference_lacks():
    assert kinds_of(LogEntry) == {*RULES.entries, *blank.RULES.entries}


LISTENER = f"""
local function listening(hooks)
  local on = {{}}
  for _, hook in ipairs(hooks) do
    on[hook] = function(_, e) for _ in pairs(e) do end end -- reads every field
  end
  return on
end
rule "listener" {{ on = listening {lua_list(set(HOOKS) - OF_A_STATUS - OF_A_RELIC)} }}
status "probe" {{ name = "Probe", on = listening {lua_list(OF_A_STATUS)} }}
relic "probe" {{ name = "Probe", on = listening {lua_list(OF_A_RELIC)} }}
pool "nerve" {{ name = "Nerve" }}
skill "dare" {{ name = "Dare", mana = 0, target = "self", costs = {{ nerve = 1 }}, use = print }}

item "everything" {{
  name = "Everything", target = "self", price = 10,
  use = function(ctx)
    local foe = ctx:enemies()[1]
    ctx:potency(ctx.user)
    ctx:pool(ctx.user, "nerve", 1)
    ctx:learn(ctx.user, "dare")
    ctx:loadout(ctx.user, "dare")
    ctx:inflict(ctx.user, "probe")
    ctx:cure(ctx.user, "probe")
    ctx:stage(ctx.user, "atk", 1)
    ctx:attack(foe, {{ sure = true, power = 0.1 }})
    ctx:damage(foe, foe.hp)
    ctx:revive(foe, 1)
    ctx:heal(foe, 1)
  end,
}}
event "tour" {{
  kind = "story",
  play = function(ctx)
    ctx:price("everything")
    ctx:rest()
    ctx:give {{ item = {{ "everything", "toadstone" }}, relic = "probe" }}
    ctx:battle {{ "training_dummy", "training_dummy" }}
  end,
}}
"""


def tour():
    """A short run in which every hook has cause to fire."""
    with new_run(LISTENER, api=2, permadeath=True) as game:
        do(game, "grant level 5", "grant event test:tour")
        game.apply(next(c for c in game.legal() if c[:2] == ("item", "test:everything")))
        Menus(game, game.scene()).root()  # for `pool_cost` and `skill_note`
        do(game, "wait", "wait", "grant outcome win")
        game.apply(game.legal()[0])  # an icon of the map, for `event_weight`
        if game.prompt != "trip":
            do(game, "grant abandon")
        do(game, "grant event test:tour", "grant outcome loss")
    with new_run() as game:
        game.adopt(content(LISTENER, api=2))
        while game.prompt != "destination":  # for `destinations`
            do(game, "go 1" if game.prompt == "trip" else "grant abandon")


def test_every_hook_fires_with_exactly_its_documented_fields(monkeypatch):
    heard, hook_of_scripts = defaultdict(set), LuaBehaviour.hook

    def spy(self, call, event):
        if call.definition.id.startswith("test:"):
            heard[event.name].add(frozenset(asdict(event)))
        hook_of_scripts(self, call, event)

    monkeypatch.setattr(LuaBehaviour, "hook", spy)
    tour()
    assert heard == {name: {frozenset(hook.__struct_fields__)} for name, hook in HOOKS.items()}
    for name, hook in HOOKS.items():
        assert stubbed(f"{name.title().replace('_', '')}Event") == set(hook.__struct_fields__)
