"""A refused action costs no turn, no mana and no dice, and says why."""

import pytest
from kit.arena import ada, bob, foe, open_battle
from kit.runs import do

from shardfall.game import Refused

SKILLS = ["slash", "spark", "sharpen", "analyze", "heal"]

# What is special about ada, her command, and a part of the reason.
CASES = [
    ({"mana": 17}, "skill spark dummy", "mana"),
    ({}, "skill meteor dummy", "Meteor"),
    ({}, "attack behind", "covered"),
    ({"tile": 3}, "attack boss", "reach"),
    ({"tile": 5}, "skill slash dummy", "front row"),
    ({}, "attack bob", "enemy"),
    ({}, "attack nobody", "enemy"),
    ({}, "skill heal dummy", "ally"),
    ({"statuses": ["silence"]}, "skill spark dummy", "silenced"),
    ({"statuses": ["disarm"]}, "attack dummy", "disarmed"),
    ({"statuses": ["root"]}, "move 3", "rooted"),
    ({"stages": {"atk": 6}}, "skill sharpen", "Won't go higher!"),
    ({}, "skill analyze dummy", "Won't go lower!"),
    ({"statuses": ["confusion"], "mana": 0}, "skill spark dummy", "mana"),
    ({"statuses": ["confusion"], "stages": {"atk": 6}}, "skill sharpen", "Won't go higher!"),
    ({}, "move 1", "taken"),
    ({}, "move 6", "not next to"),
    ({}, "move 7", "1 to 6"),
    ({}, "item test:tonic ada", "Tonic"),
    ({}, "flee", "escape"),
    ({}, "dance", "dance"),
]


def with_real_dice(keys):
    heroes = [ada(skills=SKILLS, **keys), bob()]
    monsters = [
        foe(stages={"def": -6}),
        foe(id="behind", tile=5),
        foe(id="boss", monster="test:tyrant", tile=1),
    ]
    return open_battle(heroes, monsters, rolls={})


@pytest.mark.parametrize(("keys", "command", "reason"), CASES, ids=[case[1] for case in CASES])
def test_a_refusal_costs_nothing(keys, command, reason):
    with with_real_dice(keys) as game, with_real_dice(keys) as control:
        with pytest.raises(Refused, match=reason) as refused:
            do(game, command)
        assert game.refusal(command.split()) == str(refused.value)
        assert game.preview(command.split()).refusal == str(refused.value)
        assert game.actor == "ada"
        # Only now is a hash taken: one taken earlier would be remembered, and hide a change.
        sequel = ("defend", "attack dummy", "attack bob")
        assert do(game, *sequel) == do(control, *sequel)
        assert game.hash == control.hash


def test_the_monsters_side_has_no_items_and_cannot_flee():
    with open_battle(ada(), foe(stats={"speed": 12}), items=["test:tonic"]) as game:
        assert {command[0] for command in game.candidates()} == {"attack", "defend", "move", "wait"}
        for command in ("flee", "item test:tonic dummy"):
            assert "heroes" in game.refusal(command.split())
