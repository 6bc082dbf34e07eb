"""Components that come and go, and the queries that find them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit.lamps import COMPONENTS, Lamp, Lit, Soot

from ecs import snapshot
from ecs.trials import Savepoint
from ecs.world import World
from shardfall.replay.states import apply_changes, changes_between

KINDS = (Lamp, Lit, Soot)


@pytest.fixture
def world():
    world = World(COMPONENTS)
    yield world
    world.close()


def make(kind, entity, number=0):
    return (
        Lamp(entity, "plain", number) if kind is Lamp else Soot(number) if kind is Soot else Lit()
    )


def test_a_joined_query_has_all_of_its_types_and_none_of_the_excluded(world):
    world.create("a", make(Lamp, "a"), Lit())
    world.create("b", make(Lamp, "b"))
    world.create("c", make(Lamp, "c"), Lit(), Soot(2))
    world.create("d", Lit())
    assert list(world.query(Lamp, Lit)) == ["a", "c"]
    assert list(world.query(Lit, without=[Soot])) == ["a", "d"]
    assert list(world.query(Lamp, without=[Lit, Soot])) == ["b"]
    assert world.query(Soot, Lit) == {"c": (Soot(2), Lit())}


def test_an_entity_keeps_its_place_whenever_it_gets_a_component(world):
    for entity in "abc":
        world.create(entity)
    for entity in "cab":
        world.add(entity, Lit())
    assert list(world.all(Lit)) == ["a", "b", "c"]


def test_adding_replaces_and_removing_gives_back(world):
    world.create("a", Soot(1))
    world.add("a", Soot(2))
    assert world.remove("a", Soot) == Soot(2)
    assert (world.remove("a", Soot), world.get("a", Soot), world.get("b", Soot)) == (None,) * 3
    assert "a" in world and world.all(Soot) == {}


def test_a_missing_or_doubled_entity_is_an_error_that_changes_nothing(world):
    world.create("a", Lit())
    with pytest.raises(KeyError):
        world.add("b", Lit())
    with pytest.raises(ValueError, match="called a already"):
        world.create("a", Soot())
    assert (list(world.all(Lit)), world.all(Soot)) == (["a"], {})


def test_a_query_can_be_walked_while_its_entities_come_and_go(world):
    for entity in "abc":
        world.create(entity, Lit())
    walked = []
    for entity in world.all(Lit):
        world.destroy(entity)
        world.create(entity * 2, Lit())
        walked.append(entity)
    assert (walked, list(world.all(Lit))) == (["a", "b", "c"], ["aa", "bb", "cc"])


def test_the_order_of_adding_is_not_in_the_hash():
    digests = set()
    for first, second in ((Lit(), Soot(1)), (Soot(1), Lit())):
        world = World(COMPONENTS)
        world.create("a", first)
        world.add("a", second)
        taken = snapshot.take(world)
        world.close()
        backwards = {"a": dict(reversed(snapshot.to_state(taken)["a"].items()))}
        digests |= {
            snapshot.digest(taken),
            snapshot.digest(snapshot.from_state(backwards, COMPONENTS)),
        }
    assert len(digests) == 1


STEPS = st.lists(
    st.tuples(
        st.sampled_from(["create", "destroy", "add", "add", "remove", "look"]),
        st.sampled_from("abcd"),
        st.sampled_from(KINDS),
        st.integers(0, 2),
    ),
    max_size=25,
)


def change(world, model, steps):
    """Does the same to a world and to plain dicts, whose order is that of age."""
    for verb, entity, kind, number in steps:
        if verb == "create" and entity not in model:
            model[entity] = {kind: make(kind, entity, number)}
            world.create(entity, make(kind, entity, number))
        elif verb == "destroy" and entity in model:
            del model[entity]
            world.destroy(entity)
        elif verb == "add" and entity in model:
            model[entity][kind] = make(kind, entity, number)
            world.add(entity, make(kind, entity, number))
        elif verb == "remove" and entity in model:
            assert world.remove(entity, kind) == model[entity].pop(kind, None)
        elif verb == "look":
            check(world, model)


def check(world, model):
    for kind in KINDS:
        expected = [(entity, parts[kind]) for entity, parts in model.items() if kind in parts]
        assert list(world.all(kind).items()) == expected
    clean = [e for e, parts in model.items() if {Lamp, Lit} <= parts.keys() and Soot not in parts]
    assert list(world.query(Lamp, Lit, without=[Soot])) == clean


@given(STEPS, STEPS)
def test_a_world_is_what_was_done_to_it_after_a_roll_back_and_a_restore_too(before, after):
    world, twin, model = World(COMPONENTS), World(COMPONENTS), {}
    world.enter()
    change(world, model, before)
    saved, savepoint = snapshot.take(world), Savepoint(world)
    for _ in range(2):
        change(world, {entity: dict(parts) for entity, parts in model.items()}, after)
        savepoint.roll_back()
        check(world, model)
        assert list(snapshot.take(world).items()) == list(saved.items())
    twin.enter()
    snapshot.restore(twin, saved)
    check(twin, model)
    world.close()
    twin.close()


@pytest.mark.parametrize("format", [1, 2])
@given(STEPS, STEPS)
def test_a_steps_changes_lead_from_any_state_to_any_other(format, first, second):
    world, model = World(COMPONENTS), {}
    change(world, model, first)
    before = snapshot.take(world)
    change(world, model, second)
    after = snapshot.take(world)
    world.close()

    changes, state = dict(changes_between(before, after, format)), snapshot.to_state(before)
    apply_changes(state, changes)
    assert list(snapshot.from_state(state, COMPONENTS).items()) == list(after.items())
    if format == 1:  # its readers know no component that has gone
        assert all(None not in parts.values() for parts in changes.values() if parts)


def test_a_tag_that_comes_and_a_component_that_goes_are_small_changes(world):
    world.create("a", Soot(3))
    world.create("b", Soot(4))
    before = snapshot.take(world)
    world.add("a", Lit())
    world.remove("a", Soot)
    assert dict(changes_between(before, snapshot.take(world), 2)) == {
        "a": {"Lit": {}, "Soot": None}
    }
