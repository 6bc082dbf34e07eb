"""Manifests, and the order that follows from them."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kit.mods import loaded, make_mod, problems

from shardfall.errors import ModError
from shardfall.mods.files import base_mod
from shardfall.mods.manifest import Manifest, from_files, matches
from shardfall.mods.order import load_order


def order(*mods):
    return [each.id for each in load_order([base_mod(), *mods])]


def test_dependencies_come_first_and_ties_go_by_id():
    mods = [
        make_mod("a", manifest='depends = { z = ">=1" }'),
        make_mod("b", manifest='optional_depends = ["a", "absent"]'),
        make_mod("m"),
        make_mod("z"),
    ]
    for given_as in permutations(mods):
        assert order(*given_as) == ["base", "m", "z", "a", "b"]


@pytest.mark.parametrize(
    ("version", "wanted", "fits"),
    [
        ("1.10", ">=1.2", True),
        ("1.1", ">=1.2", False),
        ("2.0", ">=1.2, <2", False),
        ("1.5", "1.2", True),
        ("1.2.9", "~=1.2.0", True),
        ("1.3.0", "==1.2.*", False),
        ("2.0.0-beta.1", ">=1", True),
        ("0.1", "*", True),
    ],
)
def test_version_ranges(version, wanted, fits):
    assert matches(version, wanted) is fits


def test_every_unmet_need_is_reported():
    needy = """depends = { gone = ">=1", b = ">=2" }
    optional_depends = { c = "<1" }
    conflicts = { d = "*", c = ">=5", absent = "*" }"""
    assert problems(make_mod("a", manifest=needy), make_mod("b"), make_mod("c"), make_mod("d")) == [
        "'a' needs 'c' <1, but c is 1.0.0",
        "'a' depends on 'gone' >=1; install it, put it beside this mod, or add it with --mod",
        "'a' needs 'b' >=2, but b is 1.0.0",
        "'a' conflicts with 'd'; leave one of them out",
    ]


def test_a_circle_is_named():
    with pytest.raises(ModError, match="circle: a, b"):
        order(make_mod("a", manifest='depends = "b"'), make_mod("b", manifest='depends = "a"'))


def test_two_copies_must_be_the_same():
    assert order(make_mod("a"), make_mod("a")) == ["base", "a"]
    with pytest.raises(ModError, match="two copies of the mod 'a'"):
        order(make_mod("a"), make_mod("a", "-- edited"))


def test_mods_that_do_not_meet_give_one_hash_in_any_order():
    assert loaded(make_mod("a"), make_mod("b")).hash == loaded(make_mod("b"), make_mod("a")).hash


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('id = "a"', ":1: 'version' is missing"),
        ('id = "My Mod"\nversion = "1"', ":1: id: use small letters"),
        ('id = "a"\nversion = "one"', ":2: version: 'one' is not a version"),
        ('id = "a"\nversion = "1"\napi = 3', ":3: api: this Shardfall has API 1 to 2"),
        ('id = "a"\nversion = "1"\ngame = true', ":3: game: a game of its own needs api = 2"),
        ('id = "a"\nversion = "1"\ndepend = {}', ":3: depend: unknown key 'depend'; did you mean"),
        ('id = "a"\nversion = "1"\n[depends]\nb = "^1"', ":4: depends.b: '^1' is not a version"),
        ('id = "a"\nversion = 1.0.0', ":2: not valid TOML"),
    ],
)
def test_a_bad_manifest_is_named_with_its_line(text, message):
    with pytest.raises(ModError) as caught:
        from_files({"mod.toml": text}, "a")
    assert str(caught.value).startswith(f"a/mod.toml{message}")


SCALARS = st.sampled_from(["1", "1.10", "nan", "true", "1979-05-27", "9" * 30]) | st.text(
    "ab_019.*<>=!~, -\u00b2", max_size=6
).map('"{}"'.format)
VALUES = SCALARS | st.builds(
    str.format, st.sampled_from(["[{}]", "[[{}]]", "{{ b = {} }}", "[{{ b = {} }}]"]), SCALARS
)


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from([*Manifest.__struct_fields__, "x"]), VALUES, max_size=2))
def test_any_manifest_loads_or_gives_a_clean_error(changes):
    keys = {"id": '"a"', "version": '"1"'} | changes
    text = "".join(f"{key} = {value}\n" for key, value in keys.items())
    try:
        subject = from_files({"mod.toml": text}, "a")
    except ModError as error:
        assert all(problem.startswith("a/mod.toml:") for problem in error.problems)
        return
    try:
        assert subject.id in order(subject, make_mod("b"))
    except ModError as error:
        assert subject.id in str(error)


@pytest.mark.parametrize("wanted", ["==0.1.0", "==0.1.*", "~=0.1.0", ">=0.1, <0.2", ">=0.2"])
def test_a_mod_for_an_earlier_release_loads_on_todays_base_game(wanted):
    assert order(make_mod("old", manifest=f'depends = {{ base = "{wanted}" }}')) == ["base", "old"]


def test_a_mod_for_a_later_release_does_not():
    (problem,) = problems(make_mod("new", manifest='depends = { base = ">=99" }'))
    assert "needs 'base' >=99" in problem
