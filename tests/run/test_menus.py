"""What each prompt of a run offers, and what it turns down."""

import pytest
from kit.lua import event
from kit.road import HERO, QUEST, finish_quest, lose, set_out
from kit.runs import do, leader, meet, progress, recruit, refused

LUA = (
    QUEST
    + event("stall", 'ctx:shop { "tea", crystals = { "green" } }')
    + event("toll", 'ctx:choose { { "Pay", gold = 5 }, { "Treat", item = "tea" }, "Go" }')
    + """
local function tell(ctx)
  ctx:say(ctx.user.id)
  for _, unit in ipairs(ctx.targets) do ctx:say(unit.id) end
end
item "soap" { name = "Soap", target = "self", use = tell }
item "feast" { name = "Feast", target = "all_allies", disguise = "Sack", use = tell }
item "salts" { name = "Salts", target = "fallen_ally", use = tell }
item "flare" { name = "Flare", battle_only = true, disguise = "Tube", use = tell }
item "salve" {
  name = "Salve", use = tell,
  usable = function(ctx) return ctx.user.hp < 100 and ctx.target.hp < 100 end,
}
"""
)


@pytest.fixture
def game():
    with set_out(LUA, talent="alchemy") as game:
        yield game


def offered(game, verb):
    """The rest of each command that starts with this word."""
    return sorted(" ".join(c[1:]) for c in game.candidates() if c[0] == verb)


def give(game, *items, how="item"):
    do(game, *(f"grant {how} test:{item}" for item in items))


def test_the_map_offers_the_road_a_rest_and_the_heros_outfit(game):
    give(game, "coat", "keepsake")
    (crystal,) = game.scene().crystals
    assert sorted(game.candidates()) == sorted(game.legal())
    assert set(game.legal()) == {
        *(("go", n) for n in "123"),
        ("rest",),
        ("equip", HERO, "test:coat"),
        ("unequip", HERO, "weapon"),
        ("detach", HERO, crystal),
        ("shelve", HERO, "test:starter"),
        ("save_loadout", HERO, "set 1"),
        *(("place", HERO, n) for n in "13456"),
    }


def test_the_crossroads_offer_the_same_camp(game):
    camp = [command for command in game.legal() if command[0] != "go"]
    do(game, *["go 2"] * 5, "grant outcome win")
    assert game.prompt == "destination"
    assert [command for command in game.legal() if command[0] != "travel"] == camp
    do(game, f"place {HERO} 6")
    assert (game.prompt, leader(game).tile) == ("destination", 6)


def test_a_skill_takes_a_free_slot_or_the_place_of_another(game):
    do(game, f"shelve {HERO} test:starter")
    assert offered(game, "ready") == [f"{HERO} test:starter"]
    do(game, "grant level 5")
    lessons = [f"test:lesson{level}" for level in (2, 3, 4, 5)]
    assert offered(game, "ready") == [f"{HERO} test:starter {old}" for old in lessons]


def test_a_crystal_takes_a_free_slot_or_the_place_of_another(game):
    give(game, "green", "green", "green", how="crystal")
    red, *greens = game.scene().crystals
    assert offered(game, "attach") == [f"{HERO} {green}" for green in greens]
    do(game, *(f"attach {HERO} {green}" for green in greens[:2]))
    held = sorted([red, *greens[:2]])
    assert offered(game, "attach") == [f"{HERO} {greens[2]} {old}" for old in held]
    assert refused(game, f"attach {HERO} {greens[2]}")
    do(game, f"attach {HERO} {greens[2]} {red}")
    assert [c.id for c in game.scene().crystals.values() if c.bearer] == greens


def test_only_a_crystal_that_is_there_changes_hands(game):
    give(game, "green", how="crystal")
    red, green = game.scene().crystals
    wrong = ("attach {} nothing", f"attach {{}} {red}", "detach {} nothing", f"detach {{}} {green}")
    assert all(refused(game, command.format(HERO)) for command in wrong)


def test_a_hero_saves_up_to_twenty_loadouts(game):
    for _ in range(20):
        game.apply(next(command for command in game.legal() if command[0] == "save_loadout"))
    assert len(offered(game, "load_loadout")) == 20
    assert refused(game, f"save_loadout {HERO} more")
    assert not game.refusal(("save_loadout", HERO, "set 1"))


@pytest.mark.parametrize(
    ("name", "allowed"),
    [("a", True), ("a" * 30, True), ("a" * 31, False), ("", False), (" ", False), ("a\n", False)],
)
def test_a_loadouts_name_is_short_and_printable(game, name, allowed):
    assert (game.refusal(("save_loadout", HERO, name)) is None) == allowed


def test_items_are_offered_for_those_whom_they_suit(game):
    friend = recruit(game, "second")
    do(game, f"grant hp 0 {friend}")
    give(game, "tea", "soap", "feast", "salts", "flare", "keepsake")
    assert offered(game, "item") == [
        "test:feast",
        f"test:salts {friend}",
        f"test:soap {HERO}",
        f"test:tea {HERO}",
    ]
    assert refused(game, f"item test:flare {HERO}")


@pytest.mark.parametrize(
    ("command", "fallen", "user", "targets"),
    [
        ("soap {friend}", None, "friend", ["friend"]),
        ("salts {friend}", "friend", "leader", ["friend"]),
        ("salts {leader}", "leader", "friend", ["leader"]),
        ("feast", "leader", "friend", ["friend"]),
    ],
)
def test_on_the_map_an_items_user_is_its_target_or_someone_standing(
    game, command, fallen, user, targets
):
    ids = {"leader": HERO, "friend": recruit(game, "second")}
    give(game, command.split()[0])
    do(game, *([f"grant hp 0 {ids[fallen]}"] if fallen else []))
    use, *lines = do(game, f"item test:{command.format(**ids)}")
    assert (use["unit"], use["item"]) == (ids[user], f"test:{command.split()[0]}")
    assert [line["text"] for line in lines] == [ids[who] for who in (user, *targets)]


def test_usable_holds_on_the_map(game):
    give(game, "salve")
    assert "Salve" in game.refusal(("item", "test:salve", HERO))
    do(game, "grant hp 99", f"item test:salve {HERO}")
    assert game.scene().inventory == {}


def test_only_drinks_are_offered_for_tasting_and_only_to_the_living(game):
    do(game, f"grant hp 0 {recruit(game, 'second')}", "grant hp 10")
    give(game, "ring", "hemlock", "brew", "flare", "feast", how="mystery")
    assert offered(game, "taste") == [f"2 {HERO}", f"3 {HERO}"]
    assert refused(game, f"taste 0 {HERO}") and refused(game, f"taste 6 {HERO}")
    assert game.preview(("taste", "3", HERO)).hidden
    do(game, f"taste 3 {HERO}")
    assert (leader(game).hp > 10, game.scene().unidentified) == (
        True,
        ["Band", "Jar", "Tube", "Sack"],
    )


def test_a_recipe_is_offered_once_all_of_its_parts_are_held(game):
    give(game, "tea", "brew")
    assert offered(game, "mix") == [] and refused(game, "mix test:brew test:tea test:tea")
    give(game, "tea")
    assert offered(game, "mix") == ["test:brew test:tea test:tea"]


def test_a_shop_offers_its_wares_and_takes_what_is_spare(game):
    give(game, "coat")
    give(game, "green", how="crystal")
    give(game, "ring", "brew", how="mystery")
    meet(game, "stall", "grant gold 1000")
    assert set(game.legal()) == set(game.candidates())
    assert set(game.legal()) == {
        ("leave",),
        ("buy", "test:tea"),
        ("buy_crystal", "test:green"),
        ("sell", "test:coat"),
        ("sell_crystal", list(game.scene().crystals)[1]),
        *(("identify", n) for n in "12"),
    }
    assert all(refused(game, c) for c in ("identify 0", "identify 3", "sell_crystal nothing"))
    do(game, "identify 2")
    assert game.scene().unidentified == ["Band"]


def test_an_answer_is_open_once_its_price_can_be_paid(game):
    meet(game, "toll", "grant gold 4")
    assert (offered(game, "choose"), game.legal()) == (["1", "2", "3"], [("choose", "3")])
    do(game, "grant gold 1", "grant item test:tea", "choose 1")
    meet(game, "toll", "choose 2")
    assert (game.scene().gold, game.scene().inventory) == (0, {})


def test_a_defeat_offers_the_four_ways_and_the_end(game):
    lose(game)
    assert sorted(game.candidates()) == [
        (word,) for word in ("break", "buy_revive", "give_up", "rest", "revive")
    ]


def test_retiring_is_offered_once_the_quest_is_done(game):
    assert offered(game, "retire") == []
    finish_quest(game)
    assert ("retire",) in game.legal()
    do(game, "retire")
    assert (game.over, progress(game).outcome) == (True, "retired")


@pytest.mark.parametrize(
    "setup",
    [[], ["grant event test:stall"], ["grant event test:toll"], ["grant event test:fight"]],
)
def test_a_refusal_names_the_command_that_has_no_place(game, setup):
    do(game, *setup)
    assert "'dance a jig'" in game.refusal(("dance", "a", "jig"))


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("go 0", "1 to 3"),
        ("go 4", "1 to 3"),
        (f"place {HERO} 0", "1 to 6"),
        (f"place {HERO} 7", "1 to 6"),
        ("place nobody 1", "nobody"),
        (f"unequip {HERO} charm", "charm"),
        (f"equip {HERO} test:coat", "Coat"),
        (f"equip {HERO} nothing", "nothing"),
        (f"shelve {HERO} test:lesson2", "test:lesson2"),
        (f"ready {HERO} test:lesson2", "test:lesson2"),
        (f"ready {HERO} test:starter", "already"),
        (f"load_loadout {HERO} best", "best"),
        ("retire", "quest"),
    ],
)
def test_a_refusal_on_the_map_says_what_is_wrong(game, command, reason):
    assert reason in game.refusal(command.split())


def test_a_question_of_an_event_is_not_previewed(game):
    meet(game, "toll")
    assert game.preview(("choose", "3")).hidden


@pytest.mark.parametrize(
    ("setup", "command", "reason"),
    [
        (["grant item test:flare"], f"item test:flare {HERO}", "battle"),
        (["grant item test:tea"], f"equip {HERO} test:tea", "Tea"),
        (["grant item test:tea"], "mix test:tea test:tea", "Tea"),
        (["grant item test:feast"], f"item test:feast {HERO}", "no target"),
        (["grant mystery test:ring"], f"taste 1 {HERO}", "identified"),
        (["rest"], "rest", "135 gold"),
        (["grant event test:toll"], "choose 1", "5 gold"),
        (["grant event test:stall"], "buy test:tea", "100 gold"),
        (["grant event test:stall"], "buy test:coat", "not for sale"),
        (["grant event test:fight", "grant outcome loss"], "buy_revive", "150 gold"),
        (["grant event test:fight", "grant outcome loss"], "dance", "'dance'"),
        (["go 2"] * 5 + ["grant outcome win"], "travel moon", "'moon'"),
    ],
)
def test_a_refusal_says_what_it_would_take(game, setup, command, reason):
    do(game, *setup)
    assert reason in game.refusal(command.split())
