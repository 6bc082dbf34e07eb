"""`shardfall show`."""

import pytest
from harness import content
from mods.workshop import FROST, cli, cli_json, write, write_mod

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
    "tuning": "tuning",
}


@pytest.mark.parametrize("plural", KINDS)
def test_every_kind_is_listed_as_text_and_as_json(plural):
    ids = list(content().registry.drafts[KINDS[plural]])
    assert [entry["id"] for entry in cli_json("show", plural)] == ids
    text = cli("show", plural).stdout
    assert all(each in text for each in ids)
    for each in ids[:1]:
        assert "defined by 'base'" in cli("show", KINDS[plural], each).stdout


def test_events_have_their_kind():
    assert {"battle", "inn", "shop"} < {event["kind"] for event in cli_json("show", "events")}


def test_skills_include_crystal_abilities_starters_and_specials():
    skills = {skill["id"]: skill for skill in cli_json("show", "skills")}
    abilities = {each for job in cli_json("show", "jobs") for each in job["abilities"]}
    specials = {each["special"] for each in cli_json("show", "monsters") if "special" in each}
    assert len(abilities) == 7 * 3
    assert abilities < abilities | specials < skills.keys()
    assert any(skill["starter"] for skill in skills.values())


def test_an_id_may_be_typed_as_a_name_and_without_its_prefix(tmp_path):
    frost = write(tmp_path / "frost", FROST)
    assert cli_json("show", "SKILL", "Flame Burst")[0]["id"] == "flame_burst"
    (icicle,) = cli_json("show", "skills", "Icicle", "--mod", frost)
    assert (icicle["id"], icicle["power"]) == ("frost:icicle", 1.8)
    assert icicle["defined_at"] == "frost/scripts/icicle.lua:1"


def test_a_definition_is_placed_at_its_header_and_not_at_a_mention(tmp_path):
    toml = '[type.void]\nname = "Void"\nagainst = { star = 2 }\n[type.star]\nname = "Star"'
    (star,) = cli_json("show", "types", "star", "--mod", write_mod(tmp_path / "sky", toml=toml))
    assert star["defined_at"] == "sky/content/main.toml:4"


def test_it_says_who_changed_what(tmp_path):
    a = write_mod(tmp_path / "a", 'patch("skill", "slash", { mana = 1, power = 2 })')
    b = write_mod(tmp_path / "b", toml="\n[patch.skill.slash]\nmana = 3")
    words = ("show", "skills", "slash", "--mod", b, "--mod", a)
    (slash,) = cli_json(*words)
    assert (slash["mana"], slash["defined_by"], slash["changed_by"]) == (3, "base", "b")
    assert cli(*words).stdout.splitlines()[-2:] == [
        "'a' changed mana, power at a/scripts/main.lua:1",
        "'b' changed mana at b/content/main.toml:2",
    ]


def test_what_is_not_there_is_explained(tmp_path):
    assert "did you mean 'skills'?" in cli("show", "skils", status=2).stderr
    assert "did you mean 'slash'?" in cli("show", "skills", "slsh", status=2).stderr
    tidy = write_mod(tmp_path / "tidy", 'remove("skill", "slash")')
    assert "'tidy' removed it" in cli("show", "skills", "Slash", "--mod", tidy, status=2).stderr
