"""Mods with API 2: games of their own, and rules for the roguelike."""

import pytest

from kit.mods import make_mod
from shardfall.errors import ModError, ScriptError
from shardfall.game import Game, Start
from shardfall.mods.content import load

GAME = "api = 2\ngame = true\n"
PARTS = """
component "heat" { fields = { value = 0, source = "", lit = false, marks = {} } }
component "wall" {}
component "karma" { world = true, fields = { points = 0 } }
"""


def script(lua="", start="", **commands):
    """A game at the prompt `turn`, with the body of each command. Each body has a line to itself:
    that of the first is line 1."""
    bodies = (
        f'command "{name}" {{ prompt = "turn", run = function(ctx) {body} end }}\n'
        for name, body in {**commands, "pass": ""}.items()
    )
    opening = f'game {{ start = function(ctx) ctx:prompt "turn" {start} end }}\n'
    return "".join(bodies) + opening + lua


def game_mod(lua=PARTS, start="", version="1.0.0", toml="", **commands):
    return make_mod("test", script(lua, start, **commands), toml, GAME, version)


def addon(name, lua, depends="test", **keys):
    needs = f'depends = ["{depends}"]' if depends else ""
    return make_mod(name, lua, manifest=f"api = 2\n{needs}", **keys)


def own_game(*args, others=(), **keys):
    return Game(load([game_mod(*args, **keys), *others]), Start("1"))


def said(log):
    return [entry["text"] for entry in log if entry["kind"] == "say"]


def says(body, lua=PARTS, start="", **keys):
    """What a command with this body says."""
    with own_game(lua, start, act=body, **keys) as game:
        return said(game.apply(["act"]))


def failure(body, lua=PARTS, start="", **keys):
    """Its error, which must have left the game as it was, and playable."""
    with own_game(lua, start, act=body, **keys) as game:
        before = game.hash
        with pytest.raises(ScriptError) as caught:
            game.apply(["act"])
        assert game.hash == before
        game.apply(["pass"])
    return caught.value


def load_problems(*mods):
    with pytest.raises(ModError) as caught:
        load(mods)
    return "\n".join(caught.value.problems)


def restored(game):
    """Closes it, and goes on from its save."""
    with game:
        return Game(game.content, game.snapshot(), earlier=game.earlier)


def having(game, component):
    """The fields of each entity's, by id, as the state has them."""
    key = component if ":" in component else f"test:{component}"
    return {entity: parts[key] for entity, parts in game.peek().items() if key in parts}
