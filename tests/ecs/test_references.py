"""The walk over the fields that name content or an entity."""

from ecs.references import IfGone, prune, references_in
from systems.components import Frame, Hero, Map, Option, Party, Status, Unit


def named(component):
    return [(each.field, each.kind, each.key) for each in references_in(component)]


def without(*gone):
    return lambda reference: reference.key not in gone


def test_it_finds_ids_in_lists_keys_values_tuples_and_nested_structs():
    unit = Unit("ada", "Ada", "heroes", {}, 1, 1, skills=["slash"], equipment={"weapon": "axe"})
    assert named(unit) == [("skills", "skill", "slash"), ("equipment", "item", "axe")]
    assert named(Party(inventory={"potion": 2})) == [("inventory", "item", "potion")]
    assert named(Map(fixed=[["", "inn"]], queued=[("duel", 3, True)])) == [
        ("fixed", "event", "inn"),
        ("queued", "event", "duel"),
    ]
    frame = Frame("inn", options=[Option("Pay", item="gem")], stock=[("job", "bard")])
    assert named(frame) == [
        ("event", "event", "inn"),
        ("item", "item", "gem"),
        ("stock", "job", "bard"),
    ]


def test_a_reference_says_what_it_is_to_and_what_its_loss_means():
    kind, bearer, source = references_in(Status("burn#1", "burn", "ada", source="bob"))
    assert (kind.is_origin, kind.is_entity, kind.if_gone) == (True, False, IfGone.DESTROY)
    assert (bearer.kind, bearer.is_entity, bearer.if_gone) == ("Unit", True, IfGone.REFUSE)
    assert source.if_gone is IfGone.KEEP


def test_pruning_drops_or_blanks_what_is_gone_and_keeps_the_rest():
    hero = Hero("bard", known=["a", "b"], loadouts={"x": ["b", "a"]}, talent="a", trait="b")
    assert prune(hero, without("a"))
    assert hero == Hero("bard", known=["b"], loadouts={"x": ["b"]}, trait="b")
    trail = Map(fixed=[["a", "b"]], queued=[("a", 1, False), ("b", 2, True)])
    assert prune(trail, without("a"))
    assert trail == Map(fixed=[["", "b"]], queued=[("b", 2, True)])


def test_a_component_cannot_do_without_a_field_that_is_one_id():
    assert not prune(Status("burn#1", "burn", "ada"), without("burn"))
