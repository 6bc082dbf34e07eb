"""The example mods and scenarios, and the base game's Lua tests."""

import json
import subprocess

import pytest
from kit.battles import play_out
from kit.cli import CLI, shardfall, with_mods
from kit.files import EXAMPLE_MODS, EXAMPLES
from kit.mods import loaded, make_mod, write_mod
from kit.runs import do, new_run

from shardfall.bots import SmartBot
from shardfall.mods.files import read_mod
from shardfall.roguelike.scenario import scenario_from

MODS = [folder.name for folder in EXAMPLE_MODS]
SCENARIOS = EXAMPLES / "scenarios"


def dependencies(mod):
    return [EXAMPLES / other for other in read_mod(EXAMPLES / mod).manifest.depends]


def examples(*mods):
    return loaded(*(read_mod(EXAMPLES / mod) for mod in mods))


@pytest.mark.parametrize("mod", [*MODS, "base"])
def test_lua_tests_pass(mod):
    words = ["base"] if mod == "base" else [EXAMPLES / mod, *with_mods(dependencies(mod))]
    assert shardfall("mod", "test", *words).both.startswith("ok ")


@pytest.mark.parametrize("mod", MODS)
def test_mod_check_finds_nothing_and_runs_every_line(mod):
    tries = 1 if mod == "hard_mode" else 40  # it changes every monster and item
    report = shardfall(
        "mod", "check", EXAMPLES / mod, "--tries", tries, *with_mods(dependencies(mod)), "--json"
    ).json
    assert (report["errors"], report["warnings"], report["never_ran"]) == ([], [], [])


def test_all_load_together_without_conflicts():
    content = examples(*MODS)
    assert {mod.id for mod in content.mods} == {"base", *MODS}
    assert list(content.registry.conflicts()) == []


def test_no_example_shadows_an_id_of_the_base_game():
    for kind, definitions in examples(*MODS).definitions.by_kind.items():
        assert not {name.partition(":")[2] for name in definitions} & set(definitions), kind


@pytest.mark.parametrize(
    ("bot", "hero_class", "job"),
    [
        ("smart", "paladin", "monk"),
        ("smart", "bard", "invoker"),
        ("random", "technomancer", "monk"),
    ],
)
def test_a_run_with_all_of_them_plays_and_replays(bot, hero_class, job, tmp_path):
    record = tmp_path / "run.shard"
    options = ["--bot", bot, "--hero", hero_class, "--job", job, "--seed", 1, "--max-events", 15]
    run = shardfall("play", *options, "--record", record, *with_mods(EXAMPLE_MODS), "--json").json
    assert (run["outcome"], run["events"]) == ("stopped", 15)
    assert shardfall("replay", "verify", record, "--json").json["hash"] == run["hash"]


# So that the quest gets done in spite of hard_mode, and meets the event that uses a library.
FAIR_WIND = """final(function()
  for _, class in ipairs(all "class") do
    patch("class", class.id, { stats = { max_hp = 2000, atk = 100 } })
  end
  patch("event", "chronicle:chronicler", { weight = 100000 })
end)"""


def test_a_whole_quest_over_several_sittings_verifies_in_another_process(tmp_path):
    record, bot = tmp_path / "run.shard", ["--json", "--bot", "smart", "--max-events"]
    mods = with_mods([*EXAMPLE_MODS, write_mod(tmp_path / "fair_wind", FAIR_WIND)])
    shardfall("play", "--seed", 3, "--record", record, *mods, *bot, 20)
    for events in (40, 60, 80):
        run = shardfall("play", "--continue", record, *bot, events).json
    verify = [*CLI, "replay", "verify", record, "--json"]
    assert json.loads(subprocess.check_output(verify))["hash"] == run["hash"]
    assert run["quest_complete"] and "licks her pen" in shardfall("replay", "show", record).both


@pytest.mark.parametrize("seed", range(5))
def test_a_brawl_in_which_everyone_has_everything_ends(seed):
    content = examples(*MODS)
    kit = {
        "skills": [skill for skill in content.definitions.skills if ":" in skill],
        "statuses": ["briars:thorns", "briars:taunting"],
        "charm": "powder:sappers_medal",
        "crystals": ["monk:monk"],
        "stats": {"max_hp": 60, "max_mana": 40, "atk": 20},
        "level": 10,
        "bot": "random",
    }
    cast = ["powder:walking_keg", "belfry:great_bell", "briars:hedge_pig"]
    side = [{"monster": monster, **kit} for monster in cast]
    result = play_out(
        content, scenario_from({"seed": seed, "heroes": side, "monsters": side}, content)
    )
    assert result.outcome in ("win", "loss")


def test_the_new_content_is_within_a_players_reach():
    known = examples(*MODS).definitions
    taught = {skill for job in known.jobs.values() for skill in job.abilities}
    taught |= {monster.special for monster in known.monsters.values()}
    assert all(s.learn or s.id in taught for s in known.skills.values() if ":" in s.id)
    assert all(item.price for item in known.items.values() if ":" in item.id)
    homeless = {m.id for m in known.monsters.values() if ":" in m.id and not m.biomes}
    assert homeless == {"belfry:great_bell", "goose:bailiff_goose"}  # their events bring them


def test_hard_mode_reaches_mods_that_load_before_and_after_it():
    usual, hard = examples("briars", "sonic").definitions, examples(*MODS).definitions
    for monster in ("wolf", "briars:hedge_pig", "sonic:stray_echo"):
        assert hard.monsters[monster].stats["max_hp"] == (
            usual.monsters[monster].stats["max_hp"] * 3 // 2
        )
    assert hard.monsters["shardling"].stats == usual.monsters["shardling"].stats
    assert hard.items["potion"].price == usual.items["potion"].price * 5 // 4


def test_the_new_type_leaves_the_rest_of_the_chart_alone():
    usual = examples().definitions.types["earth"]
    noisy = examples("sonic").definitions.types["earth"]
    assert noisy.against == {**usual.against, "sonic:sound": usual.against["fire"]}  # both are 2


def test_the_map_brings_the_goose_to_a_borrower():
    with new_run(loaded=examples("goose")) as game:
        bot, story = SmartBot("1"), do(game, "grant level 20", "grant event goose:golden_loan")
        story += game.apply(game.legal()[0])  # sign
        while game.events < 15:
            story += game.apply(bot.choose(game))
    assert any("taken off the waistcoat" in entry["text"] for entry in story)


def test_a_loan_from_version_1_is_still_collected():
    lua = 'rule "old_loans" { on = { run_start = function(ctx) ctx.state.debt = 77 end } }'
    with new_run(loaded=loaded(make_mod("goose", lua))) as game:
        game.adopt(examples("goose"))
        log = do(game, "grant event goose:polite_reminder")
    assert any("You owe 77 gold" in entry["text"] for entry in log)


@pytest.mark.parametrize("name", ["duel", "party"])
def test_a_scenario_with_real_dice_is_fought_to_the_end(name):
    path = SCENARIOS / f"{name}.toml"
    assert shardfall("battle", path, "--json").json["outcome"] in ("win", "loss")
    assert shardfall("sim", path, "-n", 3, "--jobs", 1, "--json").json["battles"] == 3


def test_the_forced_scenario_ends_as_its_comments_say():
    result = shardfall("battle", SCENARIOS / "forced.toml", "--json").json
    assert (result["outcome"], result["rounds"]) == ("stopped", 3)
    assert result["units"]["dummy"]["hp"] == 1000 - 225 - 3 * 60
