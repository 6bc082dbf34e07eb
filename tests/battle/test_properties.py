"""What holds in any battle."""

from hypothesis import given, settings
from hypothesis import strategies as st
from kit.arena import LUA, NO_STAGES
from kit.battles import scenario
from kit.class_skills import CLASSES, MANA

from shardfall.game import Game
from shardfall.roguelike.duel import Director, start_of

STATUSES = [
    *("burn", "poison", "bleed", "curse", "confusion", "paralyze", "sleep", "freeze", "stun"),
    *("silence", "root", "disarm", "shield"),
]
MONSTERS = ["brawler", "archer", "dancer", "spitter", "moody", "captain", "tyrant"]
SKILLS = [*MANA, "test:barrier", "test:call", "test:give_curse", "test:give_root"]
ITEMS = ["test:salts", "test:ember", "test:tonic"]

STATS = st.fixed_dictionaries(
    {
        "max_hp": st.integers(1, 150),
        "max_mana": st.integers(0, 150),
        "atk": st.integers(0, 60),
        "def": st.integers(0, 40),
        "speed": st.integers(0, 30),
    }
)


def side(kind, names):
    unit = st.fixed_dictionaries(
        {
            kind: st.sampled_from(names),
            "tile": st.integers(1, 6),
            "stats": STATS,
            "statuses": st.lists(st.sampled_from(STATUSES), max_size=3),
            "stages": st.dictionaries(st.sampled_from(list(NO_STAGES)), st.integers(-6, 6)),
            "bot": st.sampled_from(["random", "monster"]),
            "level": st.integers(1, 40),
        },
        optional={"skills": st.lists(st.sampled_from(SKILLS), min_size=1, max_size=5)},
    )
    return st.lists(unit, min_size=1, max_size=6, unique_by=lambda unit: unit["tile"])


BATTLES = st.fixed_dictionaries(
    {
        "heroes": side("class", list(CLASSES)),
        "monsters": side("monster", [f"test:{name}" for name in MONSTERS]),
        "items": st.lists(st.sampled_from(ITEMS), max_size=3),
        "seed": st.integers(0, 10**6),
    }
)
# Rounds, units and actions, and one more look at the end.
MOST_COMMANDS = 100 * 12 * 3 + 1


def begin(battle, rounds=None, explain=True):
    loaded, plan = scenario(**battle, rounds=rounds, rolls={}, lua=LUA)
    game = Game(loaded, start_of(plan), explain)
    return game, Director(game, plan, plan.seed)


class Witness:
    """An observer that keeps the last command."""

    def applied(self, command, log, state):
        self.command = command


def check_units(scene):
    for unit in scene.units.values():
        assert 0 <= unit.hp <= unit.stats["max_hp"]
        assert 0 <= unit.mana <= unit.stats["max_mana"]
        assert all(-6 <= stage <= 6 for stage in unit.stages.values())
        assert len({status.id for status in unit.statuses}) == len(unit.statuses)
        assert all(status.turns is None or status.turns > 0 for status in unit.statuses)
        assert unit.hp or (unit.statuses, unit.stages) == ([], NO_STAGES)
    for units in (scene.heroes, scene.monsters):
        assert len({unit.tile for unit in units}) == len(units)


@settings(max_examples=80)
@given(BATTLES)
def test_a_battle_ends_and_stays_in_range_on_the_way(battle):
    game, director = begin(battle)
    with game:
        for _ in range(MOST_COMMANDS):
            scene = game.scene()
            check_units(scene)
            if game.over:
                break
            assert scene.units[game.actor].hp > 0
            assert any(game.refusal(command) is None for command in game.candidates())
            summons_stood = any(unit.summoned and unit.hp for unit in scene.monsters)
            director.step()
    assert scene.prompt == "over"
    assert scene.round <= 100
    standing = [any(unit.hp for unit in units) for units in (scene.heroes, scene.monsters)]
    if scene.outcome in ("draw", "fled"):
        assert standing[0] and (standing[1] or summons_stood)  # those leave as it ends
    else:
        assert scene.outcome == ("win" if standing == [True, False] else "loss")
        assert not standing[scene.outcome == "win"]


@settings(max_examples=40)
@given(BATTLES)
def test_a_twin_restored_after_every_command_plays_the_same(battle):
    game, director = begin(battle, rounds=8)
    with game:
        game.observer = witness = Witness()
        while not game.over:
            with Game(game.content, game.snapshot()) as twin:
                assert (twin.hash, twin.scene()) == (game.hash, game.scene())
                log = director.step()
                assert twin.apply(witness.command) == log
                assert twin.hash == game.hash


@settings(max_examples=30)
@given(BATTLES)
def test_looking_changes_nothing(battle):
    # `Game.hash` is remembered until the next command, so only a second game can tell.
    (game, director), (control, its_director) = begin(battle, 4), begin(battle, 4)
    with game, control:
        while not game.over:
            scene = game.scene()
            for command, refusal in game.choices():
                preview = game.preview(command)
                assert (preview.refusal, preview.error) == (refusal, None)
            assert game.scene() == scene
            assert director.step() == its_director.step()
            assert game.hash == control.hash


@settings(max_examples=30)
@given(BATTLES)
def test_explaining_changes_nothing(battle):
    hashes = []
    for explain in (True, False):
        game, director = begin(battle, 10, explain)
        with game:
            director.play(len)
            hashes.append(game.hash)
    assert hashes[0] == hashes[1]
