"""Battles set up in a few lines, and what came of them."""

from dataclasses import dataclass

from kit.logs import entries
from kit.mods import content
from shardfall.game import Game
from shardfall.roguelike.duel import Director, report, start_of
from shardfall.roguelike.scenario import scenario_from

SURE = {"hit": True, "crit": False, "effect": True, "disrupt": False}


def hero(id="ada", stats=None, **keys):
    """A warrior with round numbers, who acts just before `dummy` and otherwise waits."""
    stats = {"max_hp": 1000, "max_mana": 200, "atk": 100, "def": 0, "speed": 11, **(stats or {})}
    return {"id": id, "class": "warrior", "tile": 2, "stats": stats, "bot": "wait", **keys}


def dummy(id="dummy", stats=None, **keys):
    """A physical-type monster with round numbers, which waits."""
    stats = {"max_hp": 5000, "max_mana": 200, "atk": 10, "def": 0, "speed": 10, **(stats or {})}
    unit = {"id": id, "monster": "training_dummy", "tile": 2, "stats": stats, "bot": "wait"}
    return {**unit, **keys}


@dataclass
class Result:
    outcome: str
    rounds: int
    hash: str
    units: dict
    gold: int
    items: dict
    log: list
    relics: dict | None = None
    settings: dict | None = None

    def __getitem__(self, unit):
        return self.units[unit]

    def entries(self, kind, **fields):
        return entries(self.log, kind, **fields)

    def lost(self, unit):
        return self[unit]["max_hp"] - self[unit]["hp"]


def scenario(heroes=None, monsters=None, rounds=1, rolls=SURE, lua="", toml="", api=1, **keys):
    """`heroes` and `monsters` are a unit or a list. `rounds=None` fights to the end."""
    data = {"heroes": heroes or hero(), "monsters": monsters or dummy(), "rolls": rolls, **keys}
    if rounds:
        data["rounds"] = rounds
    loaded = content(lua, toml, api)
    return loaded, scenario_from(data, loaded)


def open_battle(*args, **keys):
    """A `Game` at its first prompt. Every unit of a scenario takes commands."""
    loaded, plan = scenario(*args, **keys)
    return Game(loaded, start_of(plan))


def play_out(loaded, plan):
    """The `Result` of a scenario that is already read."""
    with Game(loaded, start_of(plan)) as game:
        log = list(game.opening)
        Director(game, plan, plan.seed).play(log.extend)
        facts = report(game, log)
    del facts["seed"]
    return Result(**facts)


def fight(*args, **keys):
    """Plays a scenario. Its arguments are those of `scenario`."""
    return play_out(*scenario(*args, **keys))


def refusals(result):
    return [entry["reason"] for entry in result.entries("refused")]


def chances(result, purpose):
    return [entry["chance"] for entry in result.entries("roll", purpose=purpose)]


def amounts(result, **fields):
    return [entry["amount"] for entry in result.entries("damage", **fields)]


def dealt(result, source="ada"):
    """Of a `Result`, or of a log."""
    log = result.log if isinstance(result, Result) else result
    return [hit["amount"] for hit in entries(log, "hit", source=source)]


def turns(result, unit):
    """What the unit did, in order: a kind of action, or "lost" for a lost turn."""
    kinds = ("action", "turn_lost")
    return [e.get("action", "lost") for e in result.log if e["kind"] in kinds and e["unit"] == unit]
