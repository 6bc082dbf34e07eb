"""A small mod with text beyond ASCII, as its files, and a battle that uses it."""

FROST = {
    "mod.toml": 'id = "frost"\nversion = "1.0.0"\nname = "Gel\u00e9e"\n',
    "content/yeti.toml": (
        '[monster.yeti]\nname = "Y\u00e9ti"\n'
        "stats = { max_hp = 500, atk = 5, def = 0, speed = 9 }\n"
    ),
    "scripts/icicle.lua": """skill "icicle" {
  name = "Icicle", mana = 10, target = "enemy", power = 1.8,
  use = function(ctx)
    ctx:say [[Cold,
and sharp.]]
    ctx:attack(ctx.target)
  end,
}
""",
}

FROST_DUEL = """rounds = 1
rolls = { hit = true, crit = false }

[[heroes]]
id = "ada"
class = "warrior"
stats = { atk = 100, max_mana = 50, speed = 10 }
skills = ["frost:icicle"]
actions = ["icicle yeti"]

[[monsters]]
id = "yeti"
monster = "frost:yeti"
bot = "wait"
"""
