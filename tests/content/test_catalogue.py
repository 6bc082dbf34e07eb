"""The base game has enough of everything, and its inns and shops keep their promises."""

import re
from collections import Counter
from random import Random

import pytest
from kit.mods import content
from kit.runs import do, new_run

from shardfall.game import Game
from shardfall.mods.files import base_mod
from shardfall.roguelike.workshop.trials import Trial

BASE = content().definitions
FILES = base_mod().files
KINDS = ["inn", "house", "shop", "mountain", "cave", "castle"]
KINDS += ["treasure", "trade", "choice", "misadventure", "quest"]


def events(*kinds):
    return [event.id for event in BASE.events.values() if event.kind in kinds]


def test_there_are_seven_heroes_and_seven_jobs_of_three_abilities():
    assert len({hero.hero for hero in BASE.classes.values()}) == 7
    assert len({tuple(sorted(hero.stats.items())) for hero in BASE.classes.values()}) == 7
    assert [len(job.abilities) for job in BASE.jobs.values()] == [3] * 7
    assert len({skill for job in BASE.jobs.values() for skill in job.abilities}) == 21


def test_six_biomes_differ_in_monsters_events_and_rule():
    def natives(definitions, biome):
        return frozenset(each.id for each in definitions.values() if biome in each.biomes)

    assert len(BASE.biomes) >= 6
    assert len({biome.rule for biome in BASE.biomes.values() if biome.on}) == len(BASE.biomes)
    for definitions in (BASE.monsters, BASE.events):
        groups = {natives(definitions, biome) for biome in BASE.biomes}
        assert len(groups) == len(BASE.biomes) and all(groups)


def test_forty_monsters_cover_the_eleven_types():
    wild = [m for m in BASE.monsters.values() if m.rank == "normal" and m.biomes]
    assert len(wild) >= 40
    assert len(BASE.types) == 11 and {monster.type for monster in wild} == set(BASE.types)


@pytest.mark.parametrize(("rank", "least"), [("semi_boss", 6), ("boss", 7)])
def test_champions_have_behaviour_of_their_own(rank, least):
    champions = [monster for monster in BASE.monsters.values() if monster.rank == rank]
    assert len(champions) >= least
    assert [monster.id for monster in champions if not monster.on] == []


def test_there_are_eighty_events_and_five_of_each_kind():
    counts = Counter(event.kind for event in BASE.events.values() if event.kind != "story")
    assert counts.total() >= 80
    assert [kind for kind in KINDS if counts[kind] < 5] == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_of_event_varies_with_biome_and_progress(kind):
    pool = [BASE.events[event] for event in events(kind)]
    source = FILES[pool[0].play.at.removeprefix("base/").rpartition(":")[0]]
    assert any(event.biomes for event in pool) or "ctx.biome" in source
    assert any(event.min_level > 1 or event.max_level for event in pool)


@pytest.mark.parametrize("kind", ["battle", "semi_boss", "boss", *KINDS])
def test_no_icon_leads_to_an_empty_pool(kind):
    """A section's last chunk, where the champions wait, comes after four events."""
    tuning = BASE.tuning.run
    num, den = tuning.levels_per_event
    for biome in BASE.biomes.values():
        section = max(biome.min_section, 1 if biome.id == tuning.start_biome else 2)
        travelled = 5 * (section - 1) + 4 * kind.endswith("boss")
        for level in range(1 + travelled * num // den, 60):
            assert any(
                biome.id in (event.biomes or [biome.id])
                and event.min_level <= level <= (event.max_level or level)
                for event in map(BASE.events.get, events(kind))
            ), (biome.id, level)


def test_each_hero_has_a_quest_of_four_steps_or_more_and_about_twelve_sections():
    assert sorted(quest.hero_class for quest in BASE.quests.values()) == sorted(BASE.classes)
    for quest in BASE.quests.values():
        sections = [step.section for step in quest.steps]
        assert len(sections) >= 4 and sections == sorted(set(sections))
        assert 11 <= sections[-1] <= 13


def test_sixty_items_include_weapons_armour_recipes_and_the_revive():
    items = BASE.items.values()
    assert len(items) >= 60
    assert {item.slot for item in items} >= {"weapon", "armour"}
    assert any(item.recipe for item in items) and any(item.disguise for item in items)
    assert BASE.items["revive"].price


def test_every_ailment_has_a_cure_for_sale():
    ailments = {"burn", "poison", "bleed", "curse", "confusion", "paralyze", "sleep", "freeze"}
    ailments |= {"stun", "silence", "root", "disarm"}
    assert ailments <= {status for i in BASE.items.values() if i.price for status in i.cures}


def in_use():
    """The fields of each ability, item and monster skill, merged with those of what it gives."""
    specials = [s for m in BASE.monsters.values() for s in [m.special, *m.skills] if s]
    abilities = [skill for job in BASE.jobs.values() for skill in job.abilities]
    for source in [*map(BASE.skills.get, specials + abilities), *BASE.items.values()]:
        given = [s for s in [source.extra.get("inflicts"), *source.extra.get("grants", [])] if s]
        yield {"gives": given, "cures": getattr(source, "cures", []), **source.extra}
        yield from (BASE.statuses[status].extra for status in given)


@pytest.mark.parametrize(
    "status", ["silence", "root", "disarm", "stun", "sleep", "poison", "bleed"]
)
def test_something_inflicts(status):
    assert any(status in fields.get("gives", []) for fields in in_use())


@pytest.mark.parametrize(
    "effect",
    [
        *["attack_roll", "physical_roll", "spell_roll", "physical_damage", "magical_damage"],
        *["evasion", "damage_taken", "poison_taken", "bleed_taken"],
    ],
)
def test_something_has_the_effect_and_something_its_opposite(effect):
    assert {fields[effect] > 0 for fields in in_use() if effect in fields} == {True, False}


@pytest.mark.parametrize("stat", ["max_hp", "max_mana"])
def test_something_raises_the_maximum_and_something_lowers_it(stat):
    assert {f["percent"] > 0 for f in in_use() if f.get("changes") == stat} == {True, False}


@pytest.mark.parametrize("effect", ["per_poison", "per_bleed", "shield", "heal", "restore"])
def test_something_has_the_effect(effect):
    assert any(fields.get(effect, 0) > 0 for fields in in_use())


@pytest.mark.parametrize("wound", ["poison", "bleed"])
@pytest.mark.parametrize("gain", ["heal_per_level", "restore_per_level"])
def test_something_converts_a_wound(wound, gain):
    assert any(wound in fields.get("converts", []) and gain in fields for fields in in_use())


@pytest.mark.parametrize("talent", BASE.talents)
def test_several_events_reward_each_talent(talent):
    scripts = "".join(text for path, text in FILES.items() if path.startswith("scripts/events/"))
    assert len(re.findall(rf'(talent = |check\W|talented\W)"{talent}"', scripts)) >= 3


@pytest.mark.parametrize("inn", events("inn"))
def test_an_inn_heals_in_full_whatever_happens_and_without_a_coin(inn):
    for seed in range(24):
        random, game = Random(seed), new_run(seed=str(seed))
        do(
            game,
            "grant level 40",
            "grant companion cleric",
            f"grant gold {[-9999, 9999][seed % 2]}",
        )
        do(game, "grant hp 1", "grant status curse", f"grant hp 0 {game.scene().heroes[1].id}")
        do(game, f"grant talent {random.choice(list(BASE.talents))}", f"grant event {inn}")
        while game.prompt != "trip":
            if game.prompt == "action":
                do(game, f"grant outcome {random.choice(['win', 'loss', 'fled'])}")
            else:
                game.apply(random.choice(game.legal()))
        scene = game.scene()
        assert scene.run.defeats == 0
        for hero in scene.heroes:
            assert (hero.hp, hero.mana) == (hero.stats["max_hp"], hero.stats["max_mana"])
            assert not any(BASE.statuses[status.id].harmful for status in hero.statuses)
        game.close()


def shelves(event, tries):
    """How many wares the event lays out, each time that it does."""
    for number in range(tries):
        trial = Trial(BASE, BASE.events[event], number)
        with Game(content(), trial.start, explain=False) as game:
            for command in trial.commands(game):
                before = game.prompt
                game.apply(command)
                if game.prompt == "shop" != before:
                    yield sum(c[0] in ("buy", "buy_crystal") for c in game.candidates())


@pytest.mark.parametrize("shop", events("shop"))
def test_a_shop_offers_one_to_five_wares(shop):
    sizes = set(shelves(shop, 12))
    assert sizes and sizes <= {1, 2, 3, 4, 5}
