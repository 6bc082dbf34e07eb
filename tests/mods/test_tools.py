"""`shardfall mod` and `shardfall event`, from an empty folder to an installed zip."""

import zipfile

import pytest
from kit.cli import shardfall
from kit.files import replaced, write, write_zip
from kit.frost import FROST
from kit.mods import write_mod


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def fresh(tmp_path):
    assert shardfall("mod", "new", "Deep Frost", "--json").json["id"] == "deep_frost"
    return tmp_path / "Deep Frost"


def edit(path, old, new):
    path.write_text(replaced(path.read_text("utf-8"), [(old, new)]), "utf-8")


def test_a_new_mod_passes_its_tests_and_its_check(fresh, monkeypatch):
    monkeypatch.chdir(fresh)
    assert shardfall("mod", "test").out.endswith("2 passed, 0 failed\n")
    assert shardfall("mod", "test", "-k", "well", "--json").json["passed"] == 1
    found = shardfall("mod", "check", "--json").json
    assert (found["ok"], found["warnings"], found["never_ran"]) == (True, [], [])
    assert found["exercised"] == {"skill": 1, "event": 1}


def test_new_overwrites_nothing_and_wants_a_usable_id(fresh):
    assert "not an empty folder" in shardfall("mod", "new", fresh, status=2).err
    assert "--id" in shardfall("mod", "new", "3d", status=2).err
    assert "'three_d'" in shardfall("mod", "new", "3d", "--id", "three_d").out


def test_stubs_are_renewed_and_settings_kept(fresh):
    stubs = fresh / "types" / "shardfall.lua"
    current = stubs.read_text("utf-8")
    write(fresh, {"types/shardfall.lua": "old", ".luarc.json": "{}"})
    assert shardfall("mod", "stubs", fresh, "--json").json == {"file": str(stubs)}
    assert stubs.read_text("utf-8") == current
    assert (fresh / ".luarc.json").read_text("utf-8") == "{}"


def test_a_failing_test_shows_its_line_both_values_and_the_log(fresh):
    edit(fresh / "scripts" / "skills.lua", "power = 1.8", "power = 2")
    edit(fresh / "scripts" / "skills.lua", "    if ctx:attack", "    print('hello') if ctx:attack")
    result = shardfall("mod", "test", fresh, status=1)
    assert "deep_frost/tests/main.lua:8: expected 320, got 300" in result.out
    assert "| ada hits dummy for 200." in result.out
    assert "deep_frost/scripts/skills.lua:9: hello" in result.err
    found = shardfall("mod", "test", fresh, "--json", status=1).json
    assert (found["ok"], found["passed"], found["failed"]) == (False, 1, 1)


def test_no_test_at_all_is_a_failure(tmp_path):
    assert "no test ran" in shardfall("mod", "test", write(tmp_path / "frost", FROST), status=1).err


def test_check_reports_every_problem_of_loading(tmp_path):
    broken = write_mod(tmp_path / "broken", 'patch("skill", "slsh", {})\nstatus "x" {}')
    found = shardfall("mod", "check", broken, "--json", status=1).json
    assert [error.split(": ")[0] for error in found["errors"]] == [
        "broken/scripts/main.lua:1",
        "broken/scripts/main.lua:2",
    ]
    assert shardfall("mod", "check", broken, status=1).out == "2 problems.\n"
    for words in (("mod", "pack"), ("mod", "install"), ("mod", "test"), ("show", "jobs", "--mod")):
        assert "did you mean 'slash'?" in shardfall(*words, broken, status=1).err
    assert not list(tmp_path.rglob("*.zip"))


def test_check_finds_mistakes_that_only_play_shows(tmp_path):
    lua = """local uses = 0
    skill "count" { name = "Count", mana = 0, target = "self",
      use = function() uses = uses + 1 end }
    status "itch" { name = "Itch", on = { tick = function(ctx) ctx:damage(ctx.owner, -1) end } }
    event "door" { kind = "choice", play = function(ctx)
      if ctx:choose { "Leave", "Knock" } == 2 and ctx:choose { "Run", "Wait" } == 2 then
        ctx:give { glod = 1 }
      end
    end }"""
    folder = write_mod(tmp_path / "a", lua)
    errors = shardfall("mod", "check", folder, "--json", status=1).json["errors"]
    places = sorted(error.split(": ")[0] for error in errors)
    assert places == [f"a/scripts/main.lua:{line}" for line in (3, 4, 7)]


def test_check_and_play_warn_of_two_mods_that_change_one_field(tmp_path):
    a, b = (write_mod(tmp_path / name, toml="patch.skill.slash.mana = 1") for name in "ab")
    warnings = shardfall("mod", "check", a, "--mod", b, "--tries", 0, "--json").json["warnings"]
    assert ["'b' overrides what 'a' set mana" in warning for warning in warnings] == [True]
    assert warnings[0] in shardfall("show", "skills", "--mod", a, "--mod", b).err


def test_pack_install_list_and_remove(fresh, tmp_path):
    packed = tmp_path / shardfall("mod", "pack", fresh, "--json").json["file"]
    assert packed.name == "deep_frost-0.1.0.zip"
    with zipfile.ZipFile(packed) as archive:
        assert {"deep_frost/README.md", "deep_frost/tests/main.lua"} < set(archive.namelist())
    shardfall("mod", "pack", fresh, "-o", fresh)
    assert (fresh / packed.name).read_bytes() == packed.read_bytes()

    assert shardfall("mod", "list", "--json").json == []
    shardfall("mod", "install", packed)
    assert shardfall("mod", "test", "Deep-Frost", "--json").json["ok"]
    edit(fresh / "mod.toml", "0.1.0", "0.2.0")
    assert shardfall("mod", "install", fresh, "--json").json["version"] == "0.2.0"
    assert [(m["id"], m["version"]) for m in shardfall("mod", "list", "--json").json] == [
        ("deep_frost", "0.2.0")
    ]

    assert "did you mean 'deep_frost'?" in shardfall("mod", "remove", "deep_frst", status=2).err
    assert shardfall("mod", "remove", "deep_frost", "--json").json["id"] == "deep_frost"
    assert "nor an installed mod" in shardfall("show", "jobs", "--mod", "deep_frost", status=1).err


def test_installed_dependencies_come_along(tmp_path):
    addon = write_mod(
        tmp_path / "addon", 'remove("monster", "frost:yeti")', manifest='depends = "frost"'
    )
    assert "depends on 'frost'" in shardfall("show", "skills", "--mod", addon, status=1).err
    shardfall("mod", "install", write_zip(tmp_path / "download.zip", FROST))
    assert (
        shardfall("show", "skills", "icicle", "--mod", addon, "--json").json[0]["id"]
        == "frost:icicle"
    )


def test_a_folder_among_the_installed_mods_is_never_deleted(home, tmp_path):
    write(home / "mods" / "work", FROST)
    download = write_zip(tmp_path / "download.zip", FROST)
    assert "move that away first" in shardfall("mod", "install", download, status=2).err
    shardfall("mod", "remove", "frost")
    assert (home / "removed" / "work" / "scripts" / "icicle.lua").is_file()


def test_broken_and_doubled_installs_are_named_and_harm_no_other(home):
    write(home / "mods", {"torn.zip": "PK"})
    write(home / "mods" / "frost", FROST)
    assert ["error" in row for row in shardfall("mod", "list", "--json").json] == [False, True]
    shardfall("show", "jobs", "--mod", "frost")
    assert "torn.zip" in shardfall("show", "jobs", "--mod", "torn", status=1).err
    write_zip(home / "mods" / "frost (1).zip", FROST)
    assert "two copies" in shardfall("show", "jobs", "--mod", "frost", status=1).err


WELL = """event "well" { kind = "choice", biomes = { "tundra" }, play = function(ctx)
  ctx:say(("In the %s at level %d."):format(ctx.biome, ctx.level))
  if ctx:choose { "Dig", "Drink" } == 2 then ctx:drink() end
  ctx:give { gold = 7 }
end }"""


def test_event_plays_one_event_where_it_is_told_to(tmp_path):
    well = write_mod(tmp_path / "well", WELL)
    assert "In the tundra at level 1." in shardfall("event", "well", "--mod", well).out
    options = ("--biome", "DESERT", "--level", 9, "--gold", 10, "--record", "well.shard")
    shown = shardfall("event", "Well", "--mod", well, *options, stdin="1\n").out
    assert "In the desert at level 9." in shown
    assert shown.endswith("17 gold\n")
    assert shardfall("replay", "verify", "well.shard", "--json").json["ok"]
    assert "did you mean 'well:well'?" in shardfall("event", "wel", "--mod", well, status=2).err


def test_an_event_left_at_a_script_error_is_a_failure(tmp_path):
    well = write_mod(tmp_path / "well", WELL)
    result = shardfall("event", "well", "--mod", well, stdin="2\n", status=1)
    assert "well/scripts/main.lua:3: unknown verb" in result.err
    assert shardfall("event", "well", "--mod", well, stdin="2\n1\n").out.endswith("207 gold\n")
