"""The six talents, and the mixing, tasting and identifying that go with them."""

import pytest
from kit.logs import said
from kit.lua import event
from kit.road import HERO, set_out
from kit.runs import do, leader, meet, recruit, refused

CHECKED = ["lockpicking", "search", "trap_disarming"]
TRIALS = "".join(event(t, f'ctx:say(tostring(ctx:check "{t}"))') for t in CHECKED)
FIND = event("find", 'ctx:give { item = "brew", count = 2 }')


def passing_faces(game, talent):
    faces = []
    for face in range(1, 7):
        do(game, f"grant rolls talent {face}")
        faces += [face] if said(meet(game, talent)) == ["true"] else []
    return faces


@pytest.mark.parametrize("talent", CHECKED)
def test_the_talent_always_passes_whoever_has_it(talent):
    assert passing_faces(set_out(TRIALS, talent), talent) == [1, 2, 3, 4, 5, 6]
    game = set_out(TRIALS)
    do(game, f"grant talent {talent} {recruit(game, 'second')}")
    assert passing_faces(game, talent) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("talent", "faces"), [("lockpicking", [6]), ("search", []), ("trap_disarming", [])]
)
def test_without_the_talent_only_a_lock_gives_way_and_only_to_a_six(talent, faces):
    assert passing_faces(set_out(TRIALS, "appraise"), talent) == faces


def test_a_fallen_hero_lends_no_talent():
    game = set_out(TRIALS)
    friend = recruit(game, "second")
    do(game, f"grant talent search {friend}", f"grant hp 0 {friend}")
    assert passing_faces(game, "search") == []


@pytest.mark.parametrize(("talent", "answers"), [("search", 2), ("alchemy", 1)])
def test_an_answer_may_take_a_talent(talent, answers):
    game = set_out(event("wall", 'ctx:choose { "Go", { "Look", talent = "search" } }'), talent)
    meet(game, "wall")
    assert len(game.legal()) == answers


def test_an_alchemist_mixes_for_the_party_in_any_order():
    game = set_out()
    do(game, *["grant item test:tea"] * 3, "grant item test:brew")
    assert refused(game, "mix test:tea test:brew test:tea")
    do(game, f"grant talent alchemy {recruit(game, 'second')}")
    assert ("mix", "test:brew", "test:tea", "test:tea") in game.legal()
    do(game, "mix test:tea test:brew test:tea")
    assert game.scene().inventory == {"test:punch": 1, "test:tea": 1}


@pytest.mark.parametrize("parts", ["test:tea test:tea test:brew", "test:tea test:brew", "", "x y"])
def test_a_mix_takes_a_recipe_and_all_of_its_parts(parts):
    game = set_out(talent="alchemy")
    do(game, "grant item test:tea", "grant item test:brew")
    assert refused(game, f"mix {parts}")


def test_alchemy_strengthens_only_what_the_alchemist_drinks():
    game = set_out('patch("talent", "alchemy", { potency = 150 })', "alchemy")
    friend = recruit(game, "second")
    for hero in (HERO, friend):
        do(game, f"grant hp 10 {hero}", "grant item test:tea", f"item test:tea {hero}")
    assert [hero.hp for hero in game.scene().heroes] == [10 + 30, 10 + 20]


def test_a_new_item_shows_only_its_disguise_and_cannot_be_used_by_name():
    game = set_out(FIND)
    log = meet(game, "find")
    assert (game.scene().unidentified, game.scene().inventory) == (["Jar", "Jar"], {})
    assert "brew" not in repr([log, game.scene(), game.choices()]).lower()
    assert refused(game, f"item test:brew {HERO}")


def test_item_identification_knows_a_find_at_once():
    game = set_out(FIND, "item_identification")
    meet(game, "find")
    assert (game.scene().unidentified, game.scene().inventory) == ([], {"test:brew": 2})


def test_a_companion_with_item_identification_goes_through_the_bag():
    hiring = event("hiring", 'ctx:recruit("second", { talent = "item_identification" })')
    game = set_out(FIND + hiring)
    meet(game, "find")
    meet(game, "hiring")
    assert (game.scene().unidentified, game.scene().inventory) == ([], {"test:brew": 2})


def test_tasting_has_the_effect_and_tells_nothing():
    game = set_out(FIND)
    meet(game, "find", "grant hp 10")
    assert not game.preview(("taste", "1", HERO)).effects
    do(game, f"taste 1 {HERO}")
    assert (leader(game).hp, game.scene().unidentified, game.scene().inventory) == (50, ["Jar"], {})


def test_only_a_drink_can_be_tasted():
    game = set_out()
    do(game, "grant mystery test:ring")
    assert refused(game, f"taste 1 {HERO}") and refused(game, f"taste 2 {HERO}")
    assert refused(game, f"equip {HERO} test:ring")


def test_a_fatal_taste_is_a_defeat_and_costs_no_place_on_the_map():
    game = set_out()
    do(game, "grant mystery test:hemlock", f"taste 1 {HERO}")
    assert game.prompt == "recovery"
    do(game, "rest")
    assert (game.prompt, game.events, game.scene().run.defeats) == ("trip", 0, 1)


def test_a_fatal_taste_at_the_crossroads_leaves_the_same_roads():
    game = set_out()
    do(game, *["go 1"] * 5)
    roads = [command for command in game.legal() if command[0] == "travel"]
    do(game, "grant mystery test:hemlock", f"taste 1 {HERO}", "rest")
    assert [command for command in game.legal() if command[0] == "travel"] == roads
