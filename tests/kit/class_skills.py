"""The 56 class skills as designed. Nothing here is read from the game's content."""

LEVELS = (5, 8, 13, 18, 23, 28, 33, 38)

# Each class's skills in the order of LEVELS, with their mana costs.
_COURSES = {
    "warrior": "slash 12, sharpen 14, fortify 14, battle_hardened 12, "
    "cleave 20, enrage 22, reckless_strike 28, bloodthirst 32",
    "paladin": "holy_strike 16, heal 20, shield_of_faith 20, divine_cleanse 24, "
    "smite 28, blessing 24, judgment 32, divine_shield 36",
    "technomancer": "spark 18, weaken_defenses 16, flame_burst 24, reboot 14, "
    "frost_bolt 28, overcharge 22, chain_lightning 32, meteor 38",
    "scholar": "arcane_missile 18, analyze 16, mana_shield 18, clarity 14, "
    "mind_spike 26, exploit_weakness 22, meteor_strike 34, singularity 38",
    "rogue": "backstab 14, agility 12, poison_blade 18, nimble_recovery 12, "
    "shadow_strike 22, focus 18, fan_of_knives 26, assassinate 30",
    "cleric": "holy_light 18, bless 16, smite_evil 22, full_heal 26, "
    "prayer 24, divine_protection 24, holy_nova 32, resurrection 40",
    "bard": "power_chord 14, inspiring_ballad 16, song_of_rest 18, inspiring_song 14, "
    "vicious_mockery 22, war_chant 24, lullaby 26, symphony 32",
}
_ROWS = {name: [row.split() for row in text.split(",")] for name, text in _COURSES.items()}
CLASSES = {name: [skill for skill, _ in rows] for name, rows in _ROWS.items()}
MANA = {skill: int(mana) for rows in _ROWS.values() for skill, mana in rows}

# Type, and damage at ATK 100 against DEF 0.
STRIKES = {
    "slash": ("physical", 150),
    "cleave": ("physical", 220),
    "reckless_strike": ("physical", 250),
    "bloodthirst": ("physical", 300),
    "holy_strike": ("light", 150),
    "smite": ("light", 200),
    "judgment": ("light", 280),
    "spark": ("lightning", 140),
    "flame_burst": ("fire", 180),
    "frost_bolt": ("ice", 200),
    "chain_lightning": ("lightning", 250),
    "meteor": ("fire", 300),
    "arcane_missile": ("arcane", 160),
    "mind_spike": ("arcane", 200),
    "meteor_strike": ("arcane", 280),
    "singularity": ("arcane", 350),
    "backstab": ("physical", 200),
    "poison_blade": ("physical", 130),
    "shadow_strike": ("physical", 250),
    "fan_of_knives": ("physical", 220),
    "assassinate": ("physical", 400),
    "smite_evil": ("light", 160),
    "holy_nova": ("light", 250),
    "power_chord": ("physical", 140),
    "vicious_mockery": ("arcane", 160),
    "symphony": ("arcane", 300),
}
CRIT_BONUS = {"backstab": 30, "assassinate": 50}
IGNORE_STAGES = ("singularity", "shadow_strike")
MELEE = [
    skill
    for skill, (kind, _) in STRIKES.items()
    if kind == "physical" and skill not in ("fan_of_knives", "power_chord")
]

# Status, and chance in percent.
EFFECTS = {
    "reckless_strike": ("stun", 40),
    "smite": ("burn", 30),
    "flame_burst": ("burn", 40),
    "frost_bolt": ("freeze", 35),
    "meteor": ("burn", 50),
    "mind_spike": ("confusion", 35),
    "poison_blade": ("poison", 40),
    "fan_of_knives": ("bleed", 40),
    "lullaby": ("sleep", 60),
}

BUFFS = {
    "sharpen": {"atk": 1},
    "fortify": {"def": 1},
    "enrage": {"atk": 2, "def": -1},
    "shield_of_faith": {"def": 2},
    "blessing": {"atk": 1, "def": 1},
    "divine_shield": {"def": 2},
    "overcharge": {"atk": 2},
    "mana_shield": {"def": 1},
    "agility": {"speed": 1},
    "focus": {"atk": 2},
    "bless": {"def": 1},
    "divine_protection": {"def": 2},
    "inspiring_ballad": {"atk": 1},
    "war_chant": {"atk": 2},
}
DEBUFFS = {"weaken_defenses": {"def": -1}, "analyze": {"def": -1}, "exploit_weakness": {"def": -2}}

# Percent of the recipient's max HP.
HEALS = {
    "heal": 40,
    "holy_light": 35,
    "full_heal": 50,
    "prayer": 45,
    "resurrection": 100,
    "song_of_rest": 30,
}

GREAT_CURES = ("divine_cleanse", "full_heal", "resurrection")
# The statuses that each removes, and the lowered stages that it resets.
SELF_CURES = {
    "battle_hardened": ((), ("atk", "def")),
    "reboot": (("burn", "poison", "confusion"), ()),
    "clarity": (("burn", "poison", "confusion"), ()),
    "nimble_recovery": (("poison", "bleed", "confusion"), ()),
    "inspiring_song": (("confusion",), ("atk",)),
}

AT_ENEMY = [*STRIKES, *DEBUFFS, "lullaby"]
AT_ALLY = [*HEALS, "divine_cleanse"]
AT_SELF = [*BUFFS, *SELF_CURES]
