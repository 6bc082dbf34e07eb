"""A quick soak with both bots, and the smart bot's good sense."""

import pytest
from kit.battles import dummy, hero, open_battle
from kit.class_skills import CLASSES
from kit.lua import event
from kit.mods import content
from kit.road import HERO, only_icon, set_out
from kit.runs import do, leader, meet, statuses

from shardfall.bots import BOTS, SmartBot
from shardfall.game import Game, Start


def commands(game, bot, events):
    """The bot's commands, which the caller applies."""
    for _ in range(400 * events):
        if game.over or game.events >= events:
            return
        yield bot.choose(game)
    raise AssertionError(f"the run is stuck at a {game.prompt} prompt")


def begin(seed, hero_class, level=1):
    game = Game(content(), Start(seed), explain=False)
    game.apply(("hero", hero_class))
    bot = BOTS["random"](seed)
    while game.prompt == "creation":
        game.apply(bot.choose(game))
    do(game, f"grant level {level}", f"grant danger {level}")
    return game


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("hero_class", CLASSES)
def test_every_prompt_has_a_legal_command(bot, hero_class):
    level = 1 + 6 * list(CLASSES).index(hero_class)
    with begin(f"soak {hero_class}", hero_class, level) as game:
        goal = game.events + 10
        for command in commands(game, BOTS[bot]("1"), goal):
            assert command in game.candidates()
            game.apply(command)
        assert game.events == goal


@pytest.mark.parametrize(("bot", "events"), [("smart", 70), ("random", 20)])
def test_a_twin_restored_after_every_command_keeps_the_same_hash(bot, events):
    prompts = set()
    with Game(content(), Start("twin"), explain=False) as game:
        saved = game.snapshot()
        for command in commands(game, BOTS[bot]("1"), events):
            prompts.add(game.prompt)
            with Game(game.content, saved, explain=False) as twin:
                assert twin.apply(command) == game.apply(command)
                assert twin.hash == game.hash
                saved = twin.snapshot()
    assert {"creation", "trip", "destination", "choice", "action"} <= prompts


@pytest.mark.parametrize("bot", BOTS)
def test_choosing_changes_nothing(bot):
    with begin("look", "scholar", 20) as game:
        before = game.peek()
        for command in commands(game, BOTS[bot]("1"), game.events + 6):
            assert game.peek() == before
            game.apply(command)
            before = game.peek()


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_does_not_see_the_dice_to_come(bot):
    def choice(lucky):
        ada = hero(skills=["slash", "flame_burst", "lullaby"])
        rolls = dict.fromkeys(["hit", "crit", "effect"], lucky)
        with open_battle(ada, dummy(stats={"atk": 100}), rounds=None, rolls=rolls) as game:
            return BOTS[bot]("1").choose(game)

    assert choice(True) == choice(False)


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_recovers_whenever_it_may(bot):
    game = set_out()
    do(game, "rest")
    meet(game, "fight", "grant outcome loss")
    assert BOTS[bot]("1").choose(game) == ("break",)


def test_the_random_bot_picks_every_legal_command():
    with open_battle(hero(skills=["slash", "meteor"], mana=20)) as game:
        bot = BOTS["random"]("1")
        assert {bot.choose(game) for _ in range(200)} == set(game.legal())


def smart_choice(ada, foe=None, **keys):
    foe = foe or dummy(stats={"atk": 100, "max_hp": 1500})
    with open_battle(ada, foe, rounds=None, **keys) as game:
        return SmartBot("1").choose(game)


def strike(name, power, type="physical"):
    """Its numbers are in its code, where only trying it shows them."""
    return f"""skill "{name}" {{ name = "{name}", mana = 5, target = "enemy", use = function(ctx)
      ctx:attack(ctx.target, {{ power = {power}, type = "{type}" }})
    end }}"""


@pytest.mark.parametrize(("strong", "weak"), [("aaa", "zzz"), ("zzz", "aaa")])
def test_the_smart_bot_judges_a_mods_skill_by_what_it_does(strong, weak):
    ada = hero(skills=["test:aaa", "slash", "test:zzz"])
    choice = smart_choice(ada, lua=strike(strong, 3) + strike(weak, 0.5))
    assert choice == ("skill", f"test:{strong}", "dummy")


@pytest.mark.parametrize(("foe", "best"), [("nature", "fire"), ("fire", "water")])
def test_the_smart_bot_uses_type_advantage(foe, best):
    ada = hero(skills=["test:fire", "test:water", "test:arcane"])
    lua = (
        strike("fire", 1.5, "fire") + strike("water", 1.5, "water") + strike("arcane", 2, "arcane")
    )
    choice = smart_choice(ada, dummy(type=foe, stats={"atk": 100, "max_hp": 1500}), lua=lua)
    assert choice == ("skill", f"test:{best}", "dummy")


@pytest.mark.parametrize(("hp", "skill"), [(150, "heal"), (1000, "slash")])
def test_the_smart_bot_heals_when_it_must(hp, skill):
    assert smart_choice(hero(hp=hp, skills=["slash", "heal"]))[:2] == ("skill", skill)


@pytest.mark.parametrize(("ailments", "skill"), [(["burn", "poison"], "reboot"), ([], "slash")])
def test_the_smart_bot_cures_what_ails_it(ailments, skill):
    ada = hero(statuses=ailments, skills=["slash", "reboot"])
    assert smart_choice(ada)[:2] == ("skill", skill)


def do_chores(game):
    """Lets the smart bot play until it moves on."""
    bot = SmartBot("1")
    while (command := bot.choose(game))[0] not in ("go", "leave"):
        game.apply(command)


def test_the_smart_bot_rests_and_outfits_itself_on_the_map():
    game = set_out(only_icon("battle"))
    do(game, "grant hp 10", "grant item test:pike", "grant crystal test:green")
    do_chores(game)
    assert leader(game).equipment["weapon"] == "test:pike"
    assert [crystal.bearer for crystal in game.scene().crystals.values()] == [HERO, HERO]
    assert leader(game).hp >= 100


def test_the_smart_bot_takes_a_cure_on_the_map_when_it_cannot_rest():
    game = set_out(only_icon("battle"))
    do(game, "rest", "grant status poison", "grant item antidote")
    do_chores(game)
    assert statuses(leader(game)) == set()


def test_the_smart_bot_saves_its_rest_when_an_inn_is_next():
    game = set_out(only_icon("inn"))
    do(game, "grant hp 10")
    assert SmartBot("1").choose(game)[0] == "go"


def test_the_smart_bot_buys_better_gear():
    game = set_out(event("store", 'ctx:shop { "stick", "coat" }'))
    meet(game, "store", "grant gold 1000")
    do_chores(game)
    assert game.scene().inventory == {"test:coat": 1}
