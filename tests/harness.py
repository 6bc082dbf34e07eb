"""Shared by the tests: content from strings, and battles and runs set up in a few lines."""

import tomllib
from dataclasses import dataclass

from shardfall.duel import Director, report, start_of
from shardfall.game import Game, Start
from shardfall.mods.content import load
from shardfall.mods.files import base_mod
from shardfall.mods.manifest import from_files
from shardfall.scenario import scenario_from

SURE = {"hit": True, "crit": False, "effect": True, "disrupt": False}


def make_mod(lua="", toml="", mod_id="test", manifest="", **files):
    files = {"mod.toml": f'id = "{mod_id}"\nversion = "1.0.0"\n{manifest}\n', **files}
    if lua:
        files["scripts/main.lua"] = lua
    if toml:
        files["content/main.toml"] = toml
    return from_files(files, mod_id)


def content(lua="", toml=""):
    """The base game, with the mod `test` if there is any code for it."""
    return load([base_mod(), *([make_mod(lua, toml)] if lua or toml else [])])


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

    def __getitem__(self, unit):
        return self.units[unit]

    def entries(self, kind, **fields):
        """The log entries of a kind that have these values."""
        return [e for e in self.log if e["kind"] == kind and fields.items() <= e.items()]

    def lost(self, unit):
        return self[unit]["max_hp"] - self[unit]["hp"]


def scenario(heroes=None, monsters=None, rounds=1, rolls=SURE, lua="", toml="", **keys):
    """`heroes` and `monsters` are a unit or a list. `rounds=None` fights to the end."""
    data = {"heroes": heroes or hero(), "monsters": monsters or dummy(), "rolls": rolls, **keys}
    if rounds:
        data["rounds"] = rounds
    loaded = content(lua, toml)
    return loaded, scenario_from(data, loaded)


def open_battle(*args, **keys):
    """A `Game` at its first prompt. Every unit of a scenario takes commands."""
    loaded, plan = scenario(*args, **keys)
    return Game(loaded, start_of(plan))


def play(loaded, plan):
    with Game(loaded, start_of(plan)) as game:
        log = list(game.opening)
        Director(game, plan, plan.seed).play(log.extend)
        facts = report(game, log)
    del facts["seed"]
    return Result(**facts)


def fight(*args, **keys):
    """Plays a scenario. Its arguments are those of `scenario`."""
    return play(*scenario(*args, **keys))


def fight_toml(text, lua=""):
    loaded = content(lua)
    return play(loaded, scenario_from(tomllib.loads(text), loaded))


def new_run(lua="", toml="", seed="1", permadeath=False, **picks):
    """A `Game` on the map. `picks` answers steps of creation, such as `talent="search"`."""
    game = Game(content(lua, toml), Start(seed, permadeath))
    while game.prompt == "creation":
        step, first = game.legal()[0]
        game.apply((step, picks.get(step, first)))
    return game


def do(game, *commands):
    """Applies commands written as text, such as "grant gold 100". Returns their logs as one."""
    return [entry for command in commands for entry in game.apply(command.split())]
