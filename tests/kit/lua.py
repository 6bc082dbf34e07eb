"""Lua definitions around the body of one function."""


def skill(body, target="enemy", name="s"):
    fields = f'name = "S", mana = 0, target = "{target}", use = function(ctx) {body} end'
    return f'skill "{name}" {{ {fields} }}\n'


def event(name, body, kind="story"):
    return (
        f'event "{name}" {{ name = "{name}", kind = "{kind}", play = function(ctx) {body} end }}\n'
    )
