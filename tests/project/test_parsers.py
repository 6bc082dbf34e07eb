"""A slice of parsers.py."""

from random import Random

import pytest
from project.parsers import FUZZERS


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
