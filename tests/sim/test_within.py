"""`sim --within`: it stops as soon as it may, and its intervals are still 95% ones."""

from collections import Counter
from itertools import pairwise
from math import comb
from random import Random

import pytest
from kit.cli import shardfall
from kit.mods import write_mod

from shardfall.sim import stopping
from shardfall.sim.statistics import paired, wilson


def exact_coverage(rate, margin):
    """By following the odds of every number of successes from look to look."""
    going, covered = {0: 1.0}, 0.0
    for before, games in pairwise(
        [0, *stopping.looks(margin, stopping.most_needed(margin, False))]
    ):
        new, after = games - before, Counter()
        odds = [comb(new, k) * rate**k * (1 - rate) ** (new - k) for k in range(new + 1)]
        for wins, chance in going.items():
            for more, each in enumerate(odds):
                after[wins + more] += chance * each
        going = {}
        for wins, chance in after.items():
            low, high = interval = wilson(wins, games)
            if stopping.rate_is_known(interval, games, margin):
                assert high - low <= 2 * margin
                covered += chance * (low <= rate <= high)
            else:
                going[wins] = chance
    assert not going
    return covered


@pytest.mark.parametrize("margin", [0.1, 0.05])
def test_stopping_early_costs_no_coverage(margin):
    """With a fixed number of games, Wilson's coverage swings about 95% just as much."""
    coverages = [exact_coverage(percent / 100, margin) for percent in range(2, 51, 2)]
    assert sum(coverages) / len(coverages) >= 0.945 and min(coverages) >= 0.92


@pytest.mark.parametrize(("gained", "lost"), [(0.03, 0), (0.1, 0.02), (0.3, 0.25), (0.5, 0.5)])
def test_nor_does_it_for_a_difference(gained, lost):
    dice, covered = Random(1), 0
    for _ in range(600):
        pairs = Counter()
        for games in stopping.looks(0.08, stopping.most_needed(0.08, True)):
            odds = [gained, lost, 1 - gained - lost]
            pairs.update(dice.choices([1, -1, 0], odds, k=games - pairs.total()))
            if stopping.difference_is_known(pairs, 0.08):
                break
        low, high = paired(pairs)["interval"]
        assert high - low <= 0.16
        covered += low <= gained - lost <= high
    assert covered / 600 >= 0.95 - 3 * 0.009  # three standard errors


@pytest.fixture
def fight(tmp_path):
    """The hero acts first, and wins if and only if his one blow lands: 90% of the time."""
    path = tmp_path / "fight.toml"
    path.write_text(
        'rounds = 1\n[[heroes]]\nclass = "warrior"\ntile = 2\nactions = ["attack"]\n'
        '[[monsters]]\nmonster = "training_dummy"\ntile = 2\nhp = 1\nbot = "wait"\n'
    )
    return path


def test_it_stops_at_the_same_game_for_any_number_of_jobs(fight):
    one, two = (shardfall("sim", fight, "--within", 4, "--jobs", n, "--json").json for n in (1, 2))
    assert one | {"cpu_seconds": 0} == two | {"cpu_seconds": 0}
    low, high = one["win_interval"]
    assert high - low <= 0.08 and one["within"] == {"points": 4, "reached": True}
    assert 216 < one["battles"] < 601  # what rates of 90% and of 50% need


def test_every_cell_of_a_sweep_gets_as_many_games_as_the_neediest(fight):
    cells = shardfall("sim", fight, "--within", 8, "--sweep", "level=1,9", "--json").json["cells"]
    assert cells[0]["battles"] == cells[1]["battles"]
    assert all(each["win_interval"][1] - each["win_interval"][0] <= 0.16 for each in cells)


def test_with_compare_it_goes_by_the_difference(fight, tmp_path):
    mod = write_mod(tmp_path / "clumsy", toml="[patch.tuning.battle]\nhit_chance = 50")
    low, high = shardfall("sim", fight, "--within", 9, "--compare", mod, "--json").json["compare"][
        "interval"
    ]
    assert high - low <= 0.18 and high < 0


def test_n_is_the_most_that_it_plays(fight):
    said = shardfall("sim", fight, "--within", 1, "-n", 30, "--json")
    assert (said.json["battles"], said.json["within"]["reached"]) == (30, False)
    assert "30 games did not bring it within 1 points" in said.err


@pytest.mark.parametrize("points", ["0", "-1", "51", "nan", "2%"])
def test_a_margin_out_of_range_is_refused(fight, points):
    assert "--within" in shardfall("sim", fight, "--within", points, status=2).err
