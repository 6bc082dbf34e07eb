"""The code and the commands in the modder's pages, taken from the pages themselves."""

import json
import re
import shlex
import tomllib

import msgspec
import pytest
from kit.battles import play_out
from kit.cli import shardfall
from kit.files import ROOT, write
from kit.mods import content, write_mod

from shardfall.roguelike.scenario import scenario_from
from systems.battle.setup import BattleSetup, UnitSetup

DOCS = ROOT / "docs"
BLOCK = re.compile(r"(?:Write\s`([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)


def page(name):
    return (DOCS / f"{name}.md").read_text("utf-8")


def blocks(name, language):
    return [text for _, kind, text in BLOCK.findall(page(name)) if kind == language]


def enter(line, typed=""):
    program, *words = shlex.split(line, comments=True)
    assert program == "shardfall"
    return shardfall(*words, stdin=typed).both


def follow(name, folder):
    """Writes a page's files and enters its commands. Returns what each has printed."""
    outputs = {}
    for path, language, text in BLOCK.findall(page(name)):
        if language in ("lua", "toml"):
            assert path, f"the page does not say where this goes:\n{text}"
            write(folder, {path: text})
        elif language == "console":
            for session in text.split("$ ")[1:]:
                line, *shown = session.splitlines()
                outputs[line] = enter(line, typed="q\n")
                for promised in shown:
                    assert promised.removesuffix("...") in outputs[line], outputs[line]
    return outputs


def test_the_tutorial_from_an_empty_folder_to_an_installed_zip(tmp_path, monkeypatch):
    folder = tmp_path / "empty"
    folder.mkdir()
    monkeypatch.chdir(folder)
    outputs = follow("modding", folder)
    assert "never ran" not in outputs["shardfall mod check"]
    assert "bees" in enter("shardfall mod list")

    (dev,) = (line for line in outputs if "--dev" in line)
    (grants,) = blocks("modding", "text")
    # A grant is refused until the hero is made, so try one at each step.
    typed = f"\n{grants}" * 8 + "q\n"
    story = enter(f"{dev} --seed 1", typed)
    assert "Granted: level 10" in story
    assert "The oak is humming" in story


def test_the_first_game_from_an_empty_folder_to_a_zip(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outputs = follow("games", tmp_path)
    assert "never ran" not in outputs["shardfall mod check chase"]
    assert "warning" not in outputs["shardfall mod check chase"]
    assert "Wrecked" in outputs["shardfall play --dev --mod chase"]
    assert (tmp_path / "chase-0.1.0.zip").exists()


RECIPES = blocks("cookbook", "lua")


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda text: text.split("\n")[0][:30])
def test_a_recipe_loads_on_its_own(recipe):
    assert content(recipe).definitions.by_kind != content().definitions.by_kind


def test_the_recipes_play_without_errors(tmp_path):
    write_mod(tmp_path, mod_id="recipes")
    for number, recipe in enumerate(RECIPES):
        if "final(" not in recipe:  # it would have every monster played
            write(tmp_path, {f"scripts/recipe_{number}.lua": recipe})
    report = json.loads(enter(f"shardfall mod check '{tmp_path}' --tries 4 --json"))
    assert report["games"] and not report["errors"]


def test_the_changes_of_rules_play_without_errors(tmp_path):
    whole = [block for block in blocks("rule-mods", "lua") if not block.startswith("ctx:")]
    write_mod(tmp_path, "".join(whole), mod_id="changes", manifest="api = 2")
    report = json.loads(enter(f"shardfall mod check '{tmp_path}' --tries 2 --json"))
    assert report["games"] and (report["errors"], report["warnings"]) == ([], [])


@pytest.mark.parametrize("name", ["modding", "cookbook", "scenarios", "rule-mods", "boundaries"])
def test_links_to_examples_and_the_reference_lead_somewhere(name):
    links = re.findall(r"]\(([^)#]*/[^)#]*)\)", page(name))
    assert [link for link in links if not (DOCS / link).exists()] == []


def test_the_scenario_page_names_every_key():
    fields = (*msgspec.structs.fields(BattleSetup), *msgspec.structs.fields(UnitSetup))
    assert [f.encode_name for f in fields if f"`{f.encode_name}`" not in page("scenarios")] == []


def test_the_scenario_pages_example_and_commands_run(monkeypatch):
    (example,) = blocks("scenarios", "toml")
    plan = scenario_from(tomllib.loads(example), content())
    assert play_out(content(), plan).lost("dummy") == 150
    monkeypatch.chdir(ROOT)
    for line in blocks("scenarios", "sh")[0].splitlines():
        assert enter(line.replace("-n 200", "-n 2 --jobs 1"), typed="q\n")
