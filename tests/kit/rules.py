"""Battles and runs under a mod with API 2."""

from kit import battles, runs
from kit.mods import make_mod


def fight(lua, *args, **keys):
    return battles.fight(*args, lua=lua, api=2, **keys)


def open_battle(lua, *args, **keys):
    return battles.open_battle(*args, lua=lua, api=2, **keys)


def new_run(lua, **keys):
    return runs.new_run(lua, api=2, **keys)


def skill(name, body, fields='target = "self"'):
    """A skill that costs no mana."""
    head = f'skill "{name}" {{ name = "{name.title()}", mana = 0, {fields},'
    return f"{head} use = function(ctx, answer) {body} end }}\n"


def event(name, body):
    return f'event "{name}" {{ kind = "story", play = function(ctx) {body} end }}\n'


def mod(name, lua="", depends=(), **keys):
    needs = ", ".join(f'"{each}"' for each in depends)
    return make_mod(name, lua, manifest=f"api = 2\ndepends = [{needs}]", **keys)


def using(*actions, **keys):
    """Ada, who has these skills and uses them in turn."""
    skills = list(dict.fromkeys(action.split()[0] for action in actions))
    return battles.hero(skills=skills, actions=list(actions), **keys)


def rule(hook, body):
    return f'rule "{hook}" {{ on = {{ {hook} = function(ctx, e) {body} end }} }}\n'
