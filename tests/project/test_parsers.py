"""A slice of parsers.py."""

from random import Random

import pytest
from kit.stock import both
from project.parsers import FUZZERS

from shardfall.lua import saved
from shardfall.support.schema import Invalid


@pytest.mark.parametrize(
    ("name", "seeds", "outcomes"),
    [
        ("run_files", 60, {"refused", "verified"}),
        ("saved_tables", 200, {"refused", "saved again"}),
        ("patterns", 300, {"an error in both", "the same"}),
        ("debug_protocol", 4, {"answered"}),
    ],
)
def test_spoilt_input_gets_the_right_result_or_a_clear_error(name, seeds, outcomes):
    assert {FUZZERS[name](Random(seed)) for seed in range(seeds)} >= outcomes


@pytest.mark.parametrize("table", [{"\x01a": 1}, {"\0": 1}, {"a": ["\0b"]}, {2**63: 1}])
def test_a_table_from_outside_has_nothing_that_a_script_could_not_save(table):
    with pytest.raises(Invalid):
        saved.canonical(table, "profile")


def test_a_table_of_replacements_needs_only_the_first_capture_closed():
    assert both("return ('ab'):gsub('(a)(', { a = 'x' })") == ("true <120 98> 1",) * 2
    assert both("return ('ab'):gsub('((a)', { a = 'x' })") == ("error",) * 2
