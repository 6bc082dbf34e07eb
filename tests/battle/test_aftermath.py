"""What a battle leaves behind."""

import pytest
from kit.arena import NO_STAGES, ada, bob, fight, foe, open_battle, open_run
from kit.runs import do, leader

ENDINGS = {"win": "test:prick", "fled": "flee"}


@pytest.mark.parametrize("outcome", ENDINGS)
def test_hp_mana_and_sticky_statuses_persist_and_the_rest_ends(outcome):
    sticky = ["burn", "poison", "poison", "bleed", "curse", "paralyze"]
    timed = ["confusion", "sleep", "freeze"]
    fleeting = ["stun", "silence", "root", "disarm", "shield", "test:favour"]
    stages = {"atk": 3, "def": -2, "speed": -1}
    patient = bob(hp=400, mana=30, statuses=sticky + timed + fleeting, stages=stages)
    result = fight([ada(ENDINGS[outcome]), patient], foe(hp=1), duration=3, flee=True)

    assert (result.outcome, result["bob"]["hp"], result["bob"]["mana"]) == (outcome, 400, 30)
    assert result["bob"]["stages"] == NO_STAGES
    assert result["bob"]["statuses"] == {
        **{status: {"level": sticky.count(status), "turns": None} for status in sticky},
        **{status: {"level": 1, "turns": 3} for status in timed},
    }


def test_a_draw_leaves_what_a_win_does():
    user = ada("enrage", "test:barrier", hp=400, statuses=["paralyze"])
    result = fight(user, rounds=None)
    assert (result.outcome, result["ada"]["hp"], result["ada"]["mana"]) == ("draw", 400, 178)
    assert (result["ada"]["stages"], list(result["ada"]["statuses"])) == (NO_STAGES, ["paralyze"])


@pytest.mark.parametrize(
    ("outcome", "last"),
    [("win", "test:prick"), ("fled", "flee"), ("loss", "test:blast"), ("draw", "wait")],
)
def test_summons_leave_on_every_outcome(outcome, last):
    result = fight(ada("test:call", last), foe(hp=7), None, flee=True, hit=False)
    assert len(result.entries("summon")) == 1
    assert (result.outcome, list(result.units)) == (outcome, ["ada", "dummy"])


def test_battle_long_effects_end_on_a_loss_too():
    victor = foe("attack", stages={"atk": 2}, statuses=["shield", "root"])
    result = fight(ada(hp=1), victor)
    assert result.outcome == "loss"
    assert (result["dummy"]["stages"], result["dummy"]["statuses"]) == (NO_STAGES, {})


def test_a_fallen_ally_stays_down_after_a_win():
    result = fight([ada("attack"), bob(hp=0)], foe(hp=1))
    assert (result.outcome, result["bob"]["hp"]) == ("win", 0)


def test_the_next_battle_starts_where_the_last_ended():
    setup = ("grant level 40", "grant skill focus", "grant hp 20", "grant status poison")
    with open_run(*setup, "grant event test:bout") as game:
        do(game, "skill focus")
        before = leader(game)
        assert before.stages["atk"] == 2
        do(game, "grant outcome win", "grant event test:bout")
        after = leader(game)
        assert game.prompt == "action"
    assert (after.hp, after.mana) == (before.hp, before.stats["max_mana"] - 18)
    assert ([status.id for status in after.statuses], after.stages) == (["poison"], NO_STAGES)


@pytest.mark.parametrize("outcome", ["win", "fled", "draw", "loss"])
def test_only_a_win_is_rewarded(outcome):
    with open_run("grant event test:bout") as game:
        gold = game.scene().gold
        kinds = {entry["kind"] for entry in do(game, f"grant outcome {outcome}")}
        assert (game.scene().gold > gold) == ("exp" in kinds) == (outcome == "win")
        assert game.prompt == ("recovery" if outcome == "loss" else "trip")


def test_a_level_up_heals_nobody():
    with open_run("grant hp 20") as game:
        mana = leader(game).mana
        for _ in range(20):
            do(game, "grant event test:bout", "grant outcome win")
            if game.prompt == "choice":  # a pick, whose last answer is gold
                do(game, f"choose {len(game.scene().options)}")
        unit = leader(game)
    assert unit.level > 1
    assert (unit.hp, unit.mana) == (20, mana)


def test_the_guard_ends_with_the_battle():
    with open_battle([ada(), bob()], foe(hp=1)) as game:
        do(game, "defend", "attack dummy")
        assert (game.over, game.scene().units["ada"].guarding) == (True, False)


def test_paralysis_rolls_in_the_first_round_of_each_battle():
    with open_run("grant status paralyze", "grant rolls disrupt 0") as game:
        log = do(game, *["grant event test:bout", "grant outcome win"] * 2)
    assert [entry.get("purpose") for entry in log].count("disrupt") == 2


def test_a_turn_that_was_lost_leaves_no_trace_on_the_hero():
    with open_run() as game:
        hero = leader(game).id
        before = game.peek()[hero]
        log = do(game, "grant rolls hit 0", "grant event test:bout", "grant status stun", "defend")
        assert "turn_lost" in [entry["kind"] for entry in log]
        do(game, "grant outcome fled")
        assert game.peek()[hero] == before
