"""Mistakes that would pass in silence, and what a modder is told of them."""

import re
import tracemalloc

import pytest
from kit.cli import shardfall
from kit.files import write, write_zip
from kit.frost import FROST
from kit.mods import loaded, make_mod, problems, write_mod
from kit.runs import new_run

from shardfall.errors import ModError, ScriptError, unknown
from shardfall.mods.installed import find_mod, with_dependencies
from shardfall.support.text import BadText, parse_toml
from shardfall.tools.portability import unportable
from shardfall.tools.slips import slips

STATS = "stats = { max_hp = 90, atk = 1, def = 1, speed = 1 }"
SKILL = 'name = "S", mana = 0, target = "self"'


def assert_warned_as_marked(lua, *others):
    """A line that ends in `--! TEXT` gets one warning, with that text. No other gets any."""
    marks = (line.partition("--! ")[2] for line in lua.split("\n"))
    expected = {f"a/scripts/main.lua:{n}": mark for n, mark in enumerate(marks, 1) if mark}
    found = slips(loaded(make_mod("a", lua), *others))
    assert sorted(warning.split(": ")[0] for warning in found) == sorted(expected), found
    for warning in found:
        assert expected[warning.split(": ")[0]] in warning


def test_patches_that_do_more_or_less_than_they_seem_to():
    assert_warned_as_marked("""local function f() end
    patch("status", "poison", { on = { tick = f } }) --! first patch on = { tick = NONE }
    patch("status", "burn", { on = { tick = NONE } })
    patch("status", "burn", { on = { tick = f } })
    patch("status", "burn", { on = { tick = f, died = f } })
    patch("status", "bleed", { on = NONE })
    patch("status", "bleed", { on = { tick = f } })
    patch("status", "curse", { on = { tik = NONE } }) --! did you mean 'tick'?
    patch("type", "fire", { against = { watr = NONE } }) --! did you mean 'water'?
    patch("tuning", "battle", { crit_chanse = NONE }) --! did you mean 'crit_chance'?
    for _, t in ipairs(all "type") do patch("type", t.id, { against = { ice = NONE } }) end
    patch("type", "fire", { against = { ice = NONE } })""")


def test_hooks_and_fields_without_effect():
    assert_warned_as_marked(f"""local function f() end
    item "a" {{ name = "A",
      on = {{ tick = f }} }} --! give it a slot
    item "b" {{ name = "B", slot = "charm", on = {{ tick = f }}, stats = {{ atk = 1 }} }}
    item "c" {{ name = "C", stats = {{ atk = 1 }} }} --! stats: it has no effect without a slot
    item "d" {{ name = "D", slot = "armour", starter = true }} --! except in a weapon
    item "e" {{ name = "E", battle_only = true }} --! without a 'use'
    item "f" {{ name = "Two\\nlines" }} --! one line
    status "g" {{ name = "G", priority = 1 }} --! without hooks
    monster "h" {{ name = "H", {STATS}, on = {{ died = f, level_up = f }} }} --! never hears
    monster "i" {{ name = "I", {STATS}, tactics = {{ special = 1 }} }} --! no special
    skill "j" {{ {SKILL}, use = f, reach = "melee" }} --! melee binds only
    skill "k" {{ {SKILL}, use = f, learn = {{ class = "bard", level = 41 }} }} --! level 40
    event "l" {{ kind = "inn", play = f, min_level = 5, max_level = 4 }} --! below min_level""")


def test_comparisons_with_an_id_that_the_game_never_hands_out():
    assert_warned_as_marked(f"""skill "zap" {{ {SKILL}, use = function() end }}
    status "burn" {{ name = "Own burn" }} status "wet" {{ name = "Wet" }}
    item "rod" {{ name = "Rod", slot = "weapon" }}
    local WARES = {{ {{ item = "rod" }} }}
    rule "r" {{ on = {{ acted = function(ctx, e)
      if e.skill == "zap" then end --! the game hands out "a:zap"
      if 'zap' ~= e.skill then end --! ctx:id("skill", "zap")
      if e.by == "wet" then end --! "a:wet"
      if e.unit.statuses[1].id == "wet" then end --! "a:wet"
      if e.unit:wears("weapon") == "rod" then end --! "a:rod"
      if e.skill == "base:slash" then end --! hands out "slash"
      local used = e.skill
      if used == "zap" then end --! "a:zap"
      for _, id in ipairs(e.unit.skills) do print(id == "zap") end --! "a:zap"
      if e.skill == "a:zap" or e.skill == ctx:id("skill", "zap") or e.status == "burn" then end
      -- e.skill == "zap"
      --[==[ ]]
      e.skill == "zap" ]==] print('e.skill == "zap"', [[e.skill == "zap"]])
      if ctx.state.skill == "zap" or e.action == "zap" or e.item == "zap" then end
      if "a:" .. "zap" == e.skill or ctx.self.status == "wet" then end
      for _, ware in ipairs(WARES) do print(ware.item == "rod") end
    end }} }}""")


def test_a_removal_that_another_mods_script_still_names():
    library = """item "a" { name = "A" } item "b" { name = "B" } item "c" { name = "C" }
    event "gift" { kind = "inn", play = function(ctx) ctx:give { item = "a" } end }
    event "gone" { kind = "inn", play = function(ctx) ctx:give { item = "b" } end }
    item "mix" { name = "Mix", recipe = { "b" }, use = function(ctx) -- not "b"
      if content("item", "c") and ctx.item.id ~= "b" then ctx:give { item = "c" } end
    end }"""
    lua = """remove("item", "potion") --! name it at base/scripts/
    remove("skill", "slash") remove("trait", "warrior") remove("event", "bellwether")
    final(function()
      remove("item", "z:a") --! name it at z/scripts/main.lua:2;
      remove("item", "z:b") remove("item", "z:c") remove("event", "z:gone")
    end)"""
    assert_warned_as_marked(lua, make_mod("z", library))


def removing_all(*kinds):
    return "".join(f'for _, d in ipairs(all "{k}") do remove("{k}", d.id) end\n' for k in kinds)


@pytest.mark.parametrize("kind", ["class", "event", "biome"])
def test_removing_all_that_the_game_needs_names_the_line(kind):
    found = problems(make_mod("a", f"\n{removing_all(kind)}"))
    assert all("a/scripts/main.lua:2" in problem for problem in found)


@pytest.mark.parametrize("kind", ["job", "talent", "monster"])
def test_removing_all_that_scripts_name_still_loads_with_warnings_at_the_line(kind):
    found = slips(loaded(make_mod("a", f"\n{removing_all(kind)}")))
    assert found and all(warning.startswith("a/scripts/main.lua:2: ") for warning in found)


def test_a_script_that_fails_for_a_removal_names_the_remover():
    user = make_mod(
        "z", 'event "well" { kind = "story", play = function(c) c:give { item = "bomb" } end }'
    )
    game = new_run(loaded=loaded(make_mod("a", '\nremove("item", "bomb")'), user))
    with (
        game,
        pytest.raises(ScriptError, match=r"'a' removed item 'bomb' at a/scripts/main\.lua:2"),
    ):
        game.apply(("grant", "event", "z:well"))


@pytest.mark.parametrize("remover", ["aa", "zz"])
def test_a_removal_beats_a_patch_in_either_order(remover):
    patcher = make_mod("cc", 'patch("skill", "slash", { mana = 1 })')
    both = loaded(make_mod(remover, toml='\n[remove]\nskill = "slash"'), patcher)
    assert "slash" not in both.definitions.skills
    assert list(both.registry.conflicts()) == [
        "cc/scripts/main.lua:1: this patch of skill 'slash' does nothing: "
        f"the mod '{remover}' removes it at {remover}/content/main.toml:3"
    ]


def test_names_that_other_systems_cannot_hold():
    bad = ["Lib/b.lua", "Util.lua", "a?.lua", "com1.x.lua", "Con/a.lua", "old./a.lua"]
    good = ["lib/a.lua", "util.lua", "lib/util.lua", "console.lua", "com10.lua"]
    found = unportable(make_mod("aux", **{f"scripts/{name}": "" for name in bad + good}))
    assert [problem.split(": ")[0].removeprefix("aux/") for problem in found] == [
        "mod.toml:1",
        *(f"scripts/{n}" for n in ("Con", "a?.lua", "com1.x.lua", "lib", "old.", "util.lua")),
    ]


def test_such_a_mod_still_loads_but_is_neither_made_nor_packed(tmp_path):
    files = {"mod.toml": FROST["mod.toml"], "scripts/util.lua": "", "scripts/Util.lua": ""}
    frost = write_zip(tmp_path / "frost.zip", files)
    (warning,) = shardfall("mod", "check", frost, "--tries", 0, "--json").json["warnings"]
    assert warning in shardfall("mod", "pack", frost, "-o", tmp_path, status=1).err
    assert "--id" in shardfall("mod", "new", tmp_path / "a", "--id", "con", status=2).err


def test_invisible_characters_are_written_out_in_errors():
    assert r"'fro\u200bst'" in shardfall("show", "jobs", "--mod", "fro\u200bst", status=1).err
    assert r"sla\u3164sh" in shardfall("show", "skill", "sla\u3164sh", status=2).err
    (problem,) = problems(make_mod("a", 'patch("skill", "slash\u200b", {})'))
    assert r"unknown skill 'slash\u200b'; did you mean 'slash'?" in problem


def test_a_line_break_forges_no_menu_line(tmp_path):
    lua = r"""local FORGED = "\n 9) Free gold"
    item "x" { name = "X" .. FORGED, description = FORGED }
    monster "m" { name = "M" .. FORGED, STATS }
    event "e" { kind = "story", play = function(ctx)
      ctx:give { item = "x" }
      ctx:choose { text = "Well?" .. FORGED, "A" .. FORGED, { "B", refuse = "No" .. FORGED } }
      ctx:battle { "m" }
    end }""".replace("STATS", STATS)
    shown = shardfall("event", "e", "--mod", write_mod(tmp_path / "a", lua), stdin="2\n1\ni\n").out
    assert "1) A  9) Free gold" in shown and "Battle: M  9) Free gold" in shown
    assert not re.search(r"(?m)^ *9\) Free", shown)


BOSS = f"""monster "ogress" {{ name = "Ogress", {STATS}, special = "roar",
  on = {{ entered = function(ctx) ctx.owner.state.rage = 1 end }} }}
skill "roar" {{ {SKILL}, use = function(ctx)
  ctx:inflict(ctx.user, "fury")
  ctx.user:status("fury").state.heat = ctx.user.state.rage + 1
end }}
status "fury" {{ name = "Fury",
  on = {{ tick = function(ctx) ctx:say(ctx.status.state.heat) end }} }}"""
LAIR = """rounds = 2
heroes = { class = "warrior", bot = "wait" }
monsters = { monster = "ogress", actions = ["roar"] }"""


def test_a_definition_with_a_set_up_is_tried_there_alone(tmp_path):
    boss = write_mod(tmp_path / "boss", BOSS)
    errors = shardfall("mod", "check", boss, "--tries", 1, "--json", status=1).json["errors"]
    assert "tests/setups/KIND/ID.toml" in errors[0]
    write(boss / "tests" / "setups", {"skill/roar.toml": LAIR, "status/fury.lair.toml": LAIR})
    found = shardfall("mod", "check", boss, "--tries", 4, "--json").json
    assert (found["errors"], found["never_ran"]) == ([], [])

    write(boss / "tests" / "setups", {"skill/raor.toml": LAIR, "skill/roar.toml": f"{LAIR}\nx = 1"})
    misnamed, wrong = shardfall("mod", "check", boss, "--json", status=1).json["errors"]
    assert "raor.toml: unknown skill 'raor'; did you mean 'boss:roar'?" in misnamed
    assert wrong.startswith("boss/tests/setups/skill/roar.toml:4: ")


def test_a_dependency_is_found_beside_the_mod_unless_it_is_installed(tmp_path, home):
    def frost(version):
        return {"mod.toml": f'id = "frost"\nversion = "{version}"'}

    def found():
        return with_dependencies([find_mod(addon)])[1].manifest.version

    addon = write_mod(tmp_path / "addon", manifest='depends = { frost = ">=2" }')
    write(tmp_path, {"frosting.zip": "PK", "broken/mod.toml": "?"})
    write_zip(tmp_path / "frost-1.zip", frost("1"))
    write_zip(tmp_path / "frost-2.zip", frost("2"))
    assert found() == "2"
    write_zip(tmp_path / "frost-3.zip", frost("3"))
    with pytest.raises(ModError, match="pick one with --mod"):
        found()
    write(tmp_path / "work", frost("4"))
    assert found() == "4"
    write(home / "mods" / "frost", frost("5"))
    assert found() == "5"


def test_the_nearest_of_thousands_of_names():
    names = [f"big:{word}_{n}" for word in ("bolt", "blast", "ward") for n in range(1000)]
    assert unknown("skill", "blsat_123", names).endswith("did you mean 'big:blast_123'?")
    assert unknown("skill", "wrd_7", names).endswith("did you mean 'big:ward_7'?")
    assert "the nearest is" in unknown("skill", "?", names)


KEY = ".".join(["a", ' "b.#" ', "'c'"] * 4000)


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_an_endless_toml_key_is_refused_before_it_fills_the_memory(line):
    tracemalloc.start()
    try:
        with pytest.raises(BadText, match=r"^file:3: .* 50 deep"):
            parse_toml(f'text = """\n"""\n{line.format(KEY)}\n', "file")
        assert tracemalloc.get_traced_memory()[1] < 5 << 20
    finally:
        tracemalloc.stop()


def test_dots_in_toml_texts_comments_and_numbers_are_no_key():
    dots = "a." * 99
    text = f"""# {dots}\na = "\\"{dots}"\nb = '''\n'{dots}'''\nc = [{"1.5, " * 99}]\n"""
    assert parse_toml(text, "file") == {"a": f'"{dots}', "b": f"'{dots}", "c": [1.5] * 99}
