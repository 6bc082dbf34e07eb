import json

import pytest
from replay.trails import PATH, RUNS, trail


@pytest.mark.parametrize("name", RUNS)
def test_a_seeded_bot_run_plays_as_it_did(name):
    advice = "If the change is intended, run: python tests/replay/trails.py"
    assert trail(name) == json.loads(PATH.read_text("utf-8"))[name], advice
