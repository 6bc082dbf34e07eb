"""Buying, selling and identifying. Here a shop pays 40% of the list price."""

import pytest
from kit.lua import event
from kit.mods import content
from kit.road import HERO, set_out
from kit.runs import do, meet, new_run, recruit, refused

APPRAISE = 'patch("talent", "appraise", { buy = 80, sell = 125 })'


def store(markup=0, name="store"):
    return event(name, f'ctx:shop {{ "tea", "pike", crystals = {{ "green" }}, markup = {markup} }}')


def shopping(gold=1000, lua=None, **keys):
    game = set_out(APPRAISE + (lua or store()), **keys)
    do(game, f"grant gold {gold}")
    meet(game, "store")
    return game


@pytest.mark.parametrize(
    ("talent", "markup", "pays", "gets"),
    [
        ("search", 0, 100, 40),
        ("search", 50, 150, 40),
        ("search", -30, 70, 40),
        ("appraise", 0, 80, 50),
        ("appraise", 50, 120, 50),
        ("appraise", -30, 56, 50),
    ],
)
def test_a_deal_costs_what_the_screen_says(talent, markup, pays, gets):
    game = shopping(lua=store(markup), talent=talent)
    assert game.scene().prices["buy", "test:tea"] == pays
    do(game, "buy test:tea")
    assert (game.scene().gold, game.scene().inventory) == (1000 - pays, {"test:tea": 1})
    assert game.scene().prices["sell", "test:tea"] == gets
    do(game, "sell test:tea")
    assert (game.scene().gold, game.scene().inventory) == (1000 - pays + gets, {})


@pytest.mark.parametrize("own", ["search", "appraise"])
def test_a_companions_appraise_counts_and_a_second_adds_nothing(own):
    game = set_out(APPRAISE + store(), own)
    do(game, f"grant talent appraise {recruit(game, 'second')}")
    meet(game, "store")
    assert game.scene().prices["buy", "test:tea"] == 80


def test_a_shop_has_one_of_each_piece_of_gear_and_each_crystal():
    game = shopping()
    do(game, "buy test:tea", "buy test:tea", "buy test:pike", "buy_crystal test:green")
    assert [c for c in game.legal() if c[0].startswith("buy")] == [("buy", "test:tea")]
    assert game.scene().gold == 1000 - 3 * 100 - 200
    assert [c.job for c in game.scene().crystals.values() if not c.bearer] == ["test:green"]


def test_a_shop_has_three_of_each_potion_at_each_visit():
    game = shopping()
    do(game, *["buy test:tea"] * 3)
    assert refused(game, "buy test:tea")
    do(game, "leave")
    meet(game, "store", "buy test:tea")
    assert game.scene().inventory == {"test:tea": 4}


def test_the_last_coin_can_be_spent_but_no_more():
    assert refused(shopping(gold=99), "buy test:tea")
    game = shopping(gold=100)
    do(game, "buy test:tea", "leave")
    assert (game.prompt, game.scene().gold) == ("trip", 0)


def test_what_is_not_on_offer_or_not_spare_is_refused():
    game = shopping()
    do(game, "grant item test:keepsake")
    (held,) = game.scene().crystals
    for command in ("buy test:coat", "sell test:tea", "sell test:stick", "sell test:keepsake"):
        assert refused(game, command), command
    assert refused(game, f"sell_crystal {held}")


def test_a_spare_crystal_can_be_sold():
    game = set_out(store())
    (crystal,) = game.scene().crystals
    do(game, f"detach {HERO} {crystal}")
    meet(game, "store", f"sell_crystal {crystal}")
    assert (game.scene().gold, game.scene().crystals) == (80, {})


@pytest.mark.parametrize("talent", ["search", "appraise"])
@pytest.mark.parametrize("markup", [-30, 0, 1000])
@pytest.mark.parametrize("sell_share", [40, 100])
def test_selling_back_makes_no_profit_here_or_in_the_next_shop(talent, markup, sell_share):
    tuning = f'patch("tuning", "run", {{ sell_share = {sell_share} }})'
    game = shopping(10_000, tuning + store(markup) + store(1000, "dear"), talent=talent)
    do(game, "buy test:tea", "sell test:tea")
    assert game.scene().gold <= 10_000
    purse = game.scene().gold
    do(game, "buy test:pike", "buy_crystal test:green", "leave")
    meet(game, "dear", "sell test:pike", f"sell_crystal {list(game.scene().crystals)[-1]}")
    assert game.scene().gold <= purse


def test_no_base_ware_sells_for_more_than_its_best_bargain_whoever_haggles():
    wares = [item.id for item in content().definitions.items.values() if item.price]
    sales = "".join(event(w, f'ctx:shop {{ "base:{w}", markup = -30 }}') for w in wares)
    sales += event("sky", 'ctx:shop { crystals = { "robber" }, markup = -30 }')
    game = new_run(sales, "[patch.tuning.rewards]\nevent_exp = 0")
    for ware in [*wares, "sky"]:
        meet(game, ware, "grant gold 100000")
        buy = game.candidates()[1]
        asked, paid = [], []
        for talent in ("none", "appraise"):
            do(game, f"grant talent {talent}")
            asked.append(game.scene().prices[buy])
        game.apply(buy)
        spare = list(game.scene().crystals)[-1]
        sell = ("sell_crystal", spare) if ware == "sky" else ("sell", ware)
        for talent in ("none", "appraise"):
            do(game, f"grant talent {talent}")
            paid.append(game.scene().prices[sell])
        assert max(paid) <= min(asked), ware
        do(game, " ".join(sell), "leave")


def test_a_shop_identifies_a_kind_of_item_once_and_for_all():
    game = shopping(gold=15)
    do(game, "grant mystery test:hemlock", *["grant mystery test:brew"] * 2)
    assert refused(game, "sell test:brew")
    do(game, "identify 2", "grant mystery test:brew")
    scene = game.scene()
    assert (scene.gold, scene.unidentified, scene.inventory) == (0, ["Jar"], {"test:brew": 3})
    assert refused(game, "identify 1")


def test_only_a_shop_identifies():
    game = set_out()
    do(game, "grant gold 100", "grant mystery test:brew")
    assert refused(game, "identify 1")
