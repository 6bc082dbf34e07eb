"""`shardfall show`."""

import pytest
from kit.cli import shardfall
from kit.files import write
from kit.frost import FROST
from kit.mods import content, write_mod

KINDS = {
    "skills": "skill",
    "statuses": "status",
    "types": "type",
    "heroes": "class",
    "classes": "class",
    "jobs": "job",
    "traits": "trait",
    "talents": "talent",
    "monsters": "monster",
    "items": "item",
    "events": "event",
    "quests": "quest",
    "biomes": "biome",
    "icons": "icon",
    "rules": "rule",
    "harmonies": "harmony",
    "tuning": "tuning",
}


@pytest.mark.parametrize("plural", KINDS)
def test_every_kind_is_listed_as_text_and_as_json(plural):
    ids = list(content().registry.drafts[KINDS[plural]])
    assert [entry["id"] for entry in shardfall("show", plural, "--json").json] == ids
    text = shardfall("show", plural).out
    assert all(each in text for each in ids)
    for each in ids[:1]:
        assert "defined by 'base'" in shardfall("show", KINDS[plural], each).out


def test_events_have_their_kind():
    assert {"battle", "inn", "shop"} < {
        event["kind"] for event in shardfall("show", "events", "--json").json
    }


def test_skills_include_crystal_abilities_starters_and_specials():
    skills = {skill["id"]: skill for skill in shardfall("show", "skills", "--json").json}
    abilities = {
        each for job in shardfall("show", "jobs", "--json").json for each in job["abilities"]
    }
    specials = {
        each["special"]
        for each in shardfall("show", "monsters", "--json").json
        if "special" in each
    }
    assert len(abilities) == 7 * 3
    assert abilities < abilities | specials < skills.keys()
    assert any(skill["starter"] for skill in skills.values())


def test_an_id_may_be_typed_as_a_name_and_without_its_prefix(tmp_path):
    frost = write(tmp_path / "frost", FROST)
    assert shardfall("show", "SKILL", "Flame Burst", "--json").json[0]["id"] == "flame_burst"
    (icicle,) = shardfall("show", "skills", "Icicle", "--mod", frost, "--json").json
    assert (icicle["id"], icicle["power"]) == ("frost:icicle", 1.8)
    assert icicle["defined_at"] == "frost/scripts/icicle.lua:1"


def test_a_definition_is_placed_at_its_header_and_not_at_a_mention(tmp_path):
    toml = '[type.void]\nname = "Void"\nagainst = { star = 2 }\n[type.star]\nname = "Star"'
    (star,) = shardfall(
        "show", "types", "star", "--mod", write_mod(tmp_path / "sky", toml=toml), "--json"
    ).json
    assert star["defined_at"] == "sky/content/main.toml:4"


def test_it_says_who_changed_what(tmp_path):
    a = write_mod(tmp_path / "a", 'patch("skill", "slash", { mana = 1, power = 2 })')
    b = write_mod(tmp_path / "b", toml="\n[patch.skill.slash]\nmana = 3")
    words = ("show", "skills", "slash", "--mod", b, "--mod", a)
    (slash,) = shardfall(*words, "--json").json
    assert (slash["mana"], slash["defined_by"], slash["changed_by"]) == (3, "base", "b")
    assert shardfall(*words).out.splitlines()[-2:] == [
        "'a' changed mana, power at a/scripts/main.lua:1",
        "'b' changed mana at b/content/main.toml:2",
    ]


def test_what_is_not_there_is_explained(tmp_path):
    assert "did you mean 'skills'?" in shardfall("show", "skils", status=2).err
    assert "did you mean 'slash'?" in shardfall("show", "skills", "slsh", status=2).err
    tidy = write_mod(tmp_path / "tidy", 'remove("skill", "slash")')
    assert "'tidy' removed it" in shardfall("show", "skills", "Slash", "--mod", tidy, status=2).err
