"""What the engine relies on in esper, msgspec and its own dice."""

import esper
import msgspec
import pytest

from ecs import dice, snapshot
from ecs.components import Cursor, Dice
from ecs.ratio import exact
from ecs.trials import Savepoint
from ecs.world import World
from systems.components import COMPONENTS, Status, Unit


@pytest.fixture
def world():
    world = World(COMPONENTS)
    yield world
    world.close()


def status(name):
    return Status(name, "burn", "ada")


def test_dice_are_splitmix64():
    # splitmix64's first three outputs for the seed 1234567.
    state = Dice("any", streams={"s": 1234567})
    outputs = [dice.draw(state, "s", 1 << 64) for _ in range(3)]
    assert outputs == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_a_roll_in_one_stream_shifts_no_other():
    plain, busy = Dice("7"), Dice("7")
    dice.draw(busy, "loot", 6)
    assert dice.draw(plain, "map", 1 << 60) == dice.draw(busy, "map", 1 << 60)


@pytest.mark.parametrize("component", COMPONENTS.types)
def test_every_default_is_left_out_of_hashes_after_a_restore(component):
    """msgspec knows a default by identity, so one such as "normal" or 1000 would be hashed."""
    for field in msgspec.structs.fields(component):
        if not field.required and not callable(field.default_factory):
            assert msgspec.msgpack.decode(msgspec.msgpack.encode(field.default)) is field.default


def test_the_encoding_that_hashes_rest_on(world):
    world.create("@cursor", Cursor("trip", queue=["a"], serial=300))
    expected = (
        b"\x91\x84\xa9component\xa6Cursor\xa5phase\xa4trip\xa5queue\x91\xa1a\xa6serial\xcd\x01,"
    )
    assert snapshot.take(world) == {"@cursor": expected}


def test_the_order_of_a_dicts_keys_is_not_state():
    digests = set()
    for stats in ({"atk": 1, "def": 2}, {"def": 2, "atk": 1}):
        world = World(COMPONENTS)
        world.create("ada", Unit("ada", "Ada", "heroes", stats, hp=1, mana=0))
        digests.add(snapshot.digest(snapshot.take(world)))
        world.close()
    assert len(digests) == 1


def test_queries_go_from_oldest_to_youngest_also_after_a_restore(world):
    names = [f"s{number * 7 % 40}" for number in range(40)]
    for name in names:
        world.create(name, status(name))
    for name in names[:30:2]:
        world.destroy(name)
    left = names[1:30:2] + names[30:]
    assert list(world.all(Status)) == left

    saved, twin = snapshot.take(world), World(COMPONENTS)
    snapshot.restore(twin, saved)
    assert list(twin.all(Status)) == left
    twin.close()


def test_a_savepoint_puts_back_fields_entities_and_their_order(world):
    for name in "abc":
        world.create(name, status(name))
    before, savepoint = snapshot.take(world), Savepoint(world)
    for _ in range(2):
        world.all(Status)["b"].memory["mod"] = "[1]"
        world.destroy("a")
        world.create("d", status("d"))
        savepoint.roll_back()
        assert list(snapshot.take(world).items()) == list(before.items())
        assert list(world.all(Status)) == ["a", "b", "c"]


def test_a_closed_world_is_gone_from_esper():
    worlds = len(esper.list_worlds())
    World(COMPONENTS).close()
    assert len(esper.list_worlds()) == worlds


@pytest.mark.parametrize(
    ("number", "ratio"), [(1.15 * 100, (115, 1)), (1.8, (9, 5)), (1 / 3, (1, 3))]
)
def test_decimals_become_the_fractions_that_they_stand_for(number, ratio):
    assert exact(number) == ratio
