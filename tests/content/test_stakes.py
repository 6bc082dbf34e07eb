"""Lives, scars and the ladder."""

import pytest
from kit.battles import dealt, dummy, fight, hero
from kit.mods import content
from kit.runs import do, leader

from shardfall.game import Game, Start
from shardfall.roguelike.glances import progress, quick_pick
from shardfall.roguelike.screens import panels
from shardfall.ui.keeper import locks

RELICS = content().definitions.relics
SCARS = {key for key, relic in RELICS.items() if relic.extra.get("scar")}
BRAWL = """
event "brawl" { kind = "story", play = function(ctx) ctx:battle "training_dummy" end }
event "finale" { kind = "story", play = function() end }
for _, quest in ipairs(all "quest") do
  patch("quest", quest.id, { steps = { { event = "finale", section = 1 } } })
end
"""


def run(permadeath=False, profile=None, **settings):
    game = Game(content(BRAWL), Start("1", permadeath, settings=settings, profile=profile or {}))
    while game.prompt == "creation":
        game.apply(game.legal()[0])
    return game


def lose(game):
    do(game, "grant event test:brawl", "grant outcome loss")


def test_on_story_the_party_always_gets_up_unmarked():
    with run() as game:
        for _ in range(4):
            lose(game)
            do(game, "break")
        assert game.settings == {"difficulty": "story", "ladder": 0} and not game.scene().relics


@pytest.mark.parametrize(("ladder", "lives"), [(0, 3), (9, 3), (10, 2)])
def test_on_adventure_each_defeat_but_the_last_leaves_a_scar(ladder, lives):
    with run(difficulty="adventure", ladder=ladder) as game:
        for lost in range(1, lives):
            lose(game)
            relics = game.scene().relics
            assert (game.prompt, relics["lifeline"]) == ("recovery", str(lives - lost))
            assert len(SCARS & relics.keys()) == lost
            do(game, "break")
        lose(game)
        assert (game.outcome, game.scene().run.defeats) == ("defeat", lives)
        assert len(SCARS & game.scene().relics.keys()) == lives - 1


def test_permadeath_goes_before_lives_and_hooks():
    with run(permadeath=True, difficulty="adventure") as game:
        lose(game)
        assert game.over and not SCARS & game.scene().relics.keys()


@pytest.mark.parametrize("ladder", [1, 4, 10])
def test_each_rung_adds_one_hardship(ladder):
    with run(ladder=ladder) as game:
        assert [RELICS[key].extra["rung"] for key in game.scene().relics] == [*range(1, ladder + 1)]


@pytest.mark.parametrize(("difficulty", "highest"), [("adventure", 3), ("story", 0)])
def test_a_win_on_adventure_opens_the_next_rung(difficulty, highest):
    with run(difficulty=difficulty, ladder=2) as game:
        do(game, "grant event test:finale")
        assert game.scene().run.quest_complete
        shut = locks(game.content, game.profile_texts, "ladder", list(range(11)))
        assert [not reason for reason in shut] == [rung <= highest for rung in range(11)]


def with_relic(relic, ada=None, foe=None, **keys):
    return fight(ada or hero(actions=["attack"]), foe or dummy(), relics=[relic], **keys)


@pytest.mark.parametrize(
    ("relic", "monster", "shield", "blow"),
    [
        ("old_champions", "erlking", 750, 100),
        ("old_champions", "goblin", 0, 100),
        ("thick_hides", "goblin", 750, 100),
        ("thick_hides", "erlking", 0, 100),
        ("sharp_teeth", "goblin", 0, 115),
        ("sharp_teeth", "erlking", 0, 100),
        ("crowned_in_wrath", "erlking", 0, 120),
        ("crowned_in_wrath", "goblin", 0, 100),
    ],
)
def test_hardships_in_battle(relic, monster, shield, blow):
    foe = dummy(stats={"atk": 100}, monster=monster, skills=[], actions=["attack"])
    result = with_relic(relic, hero(), foe)
    assert result["dummy"]["statuses"].get("shield", {}).get("level", 0) == shield
    assert dealt(result, "dummy") == [blow]


def test_hardships_and_scars_on_heroes():
    slash = hero(skills=["slash"], actions=["slash"])
    assert with_relic("thin_air", slash)["ada"]["mana"] == 200 - 14
    assert dealt(with_relic("second_thoughts", hero(actions=["attack"] * 2), rounds=2)) == [70, 100]
    assert with_relic("old_wound").lost("ada") == 100
    assert with_relic("bad_knee", hero(actions=["move 1"])).lost("ada") == 40
    drinker = hero(hp=1, items=["potion"], actions=["item potion"])
    healed = [
        result["ada"]["hp"] - 1 for result in (fight(drinker), with_relic("watered_stock", drinker))
    ]
    assert healed[1] == healed[0] * 3 // 4


def test_hardships_and_scars_on_the_map():
    def outcome(*relics):
        with run() as game:
            do(game, *(f"grant relic {relic}" for relic in relics), "grant level 20", "rest")
            unit, before = leader(game), game.scene().gold
            do(game, "grant danger 20", "grant event test:brawl", "grant outcome win")
            return unit.hp, unit.mana, game.scene().gold - before

    hp, mana, gold = outcome()
    assert gold and outcome("hard_beds", "lean_pickings") == (
        hp * 80 // 100,
        mana,
        gold * 80 // 100,
    )
    assert outcome("bad_dreams", "doctors_bill") == (hp, mana * 75 // 100, gold * 70 // 100)


def test_dear_times_raises_only_what_shops_ask():
    lua = BRAWL + 'event "stall" { kind = "story", play = function(ctx) ctx:shop { "sword" } end }'
    prices = []
    for ladder in (2, 3):
        with Game(content(lua), Start("1", settings={"ladder": ladder})) as game:
            while game.prompt == "creation":
                game.apply(game.legal()[0])
            do(game, "grant event test:stall")
            prices.append(
                [game.scene().prices[key] for key in (("buy", "sword"), ("sell", "potion"))]
            )
    assert prices[1] == [prices[0][0] * 125 // 100, prices[0][1]]


@pytest.mark.parametrize("hero_class", content().definitions.classes.values(), ids=lambda c: c.id)
def test_each_heros_quick_start_names_what_creation_offers(hero_class):
    with Game(content(), Start("1")) as game:
        do(game, f"hero {hero_class.id}")
        while command := quick_pick(game):
            game.apply(command)
        wanted = {"weapon": hero_class.weapon, **hero_class.quick_start}
        assert len(wanted) == 4 and wanted.items() <= progress(game).picks.items()


def test_the_summary_gives_the_score_in_parts():
    with run(permadeath=True) as game:
        do(game, "grant level 9")
        lose(game)
        scene = game.scene()
        rows = list(panels.summary(game.definitions, scene, scene.run))
    assert rows[-3:-1] == ["  Score: 135 (with grants)", "    +10 events, +225 level, -100 defeats"]
