-- Each ability has a row in `lands` for every biome, and `elsewhere` for a biome without one.
-- A mod adds its own with patch("skill", "earthcall", { lands = { ["mod:biome"] = { ... } } }).
local skills = require "lib.skills"

local function land_for(ctx, skill)
  return ctx.biome and skill.lands[ctx.biome] or skill.elsewhere
end

-- Tells what the land does, and returns its row.
local function invoke_land(ctx)
  local land = land_for(ctx, ctx.skill)
  ctx:say(land.text)
  return land
end

local function strike(ctx)
  local land = invoke_land(ctx)
  for _, target in ipairs(ctx.targets) do
    if ctx:attack(target, { type = land.type }).hit then
      ctx:inflict(target, land.status, { chance = ctx.skill.chance, turns = land.turns })
    end
  end
end

skill "earthcall" {
  name = "Earthcall",
  description = "The land strikes one foe with a type of its own, and {chance}% with a status.",
  mana = 5, target = "enemy",
  power = 1.3, chance = 40,
  lands = {
    meadow = { type = "nature", status = "dazzled", turns = 2, text = "Chaff flies up." },
    forest = { type = "nature", status = "root", turns = 2, text = "A root finds an ankle." },
    desert = { type = "earth", status = "bleed", text = "The sand remembers being glass." },
    tundra = { type = "ice", status = "freeze", turns = 1, text = "The snow closes like a fist." },
    swamp = { type = "water", status = "poison", text = "The mire spits." },
    volcano = { type = "fire", status = "burn", text = "A crack in the rock breathes out." },
  },
  elsewhere = { type = "earth", status = "brittle", turns = 2, text = "A stone gets up and goes." },
  use = strike,
}

skill "lay_of_the_land" {
  name = "Lay of the Land",
  description = "The land shields every ally, and adds a boon of its own for {turns} turns.",
  mana = 13, target = "all_allies",
  shield = 12, turns = 4, -- the shield is in percent of maximum HP
  lands = {
    meadow = { status = "regrowth", text = "Clover springs up, smelling of June." },
    forest = { status = "thick_skinned", text = "Bark creeps over your skin." },
    desert = { status = "blurred", text = "The heat haze takes your side." },
    tundra = { status = "warded", text = "Rime hardens into plates." },
    swamp = { status = "mithridatic", text = "The mud is foul, and keeps out fouler." },
    volcano = { status = "mighty", text = "The mountain lends you its temper." },
  },
  elsewhere = { status = "warded", text = "The ground shrugs up a wall." },
  use = function(ctx)
    local land = invoke_land(ctx)
    for _, ally in ipairs(ctx.targets) do
      ctx:shield(ally, skills.share(ally, ctx.skill.shield))
      ctx:inflict(ally, land.status, { turns = ctx.skill.turns })
    end
  end,
}

skill "upheaval" {
  name = "Upheaval",
  description = "The land strikes every foe with a type of its own, and {chance}% with a status.",
  mana = 26, target = "all_enemies",
  power = 1.7, chance = 40,
  lands = {
    meadow = { type = "lightning", status = "paralyze", text = "A summer storm breaks early." },
    forest = { type = "nature", status = "bleed", text = "Every thorn for a mile arrives." },
    desert = { type = "earth", status = "dazzled", turns = 3, text = "A dune stands up." },
    tundra = { type = "ice", status = "freeze", turns = 1, text = "The hill drops its snow." },
    swamp = { type = "poison", status = "poison", text = "The bog turns over in its sleep." },
    volcano = { type = "fire", status = "burn", text = "The mountain clears its throat." },
  },
  elsewhere = { type = "earth", status = "stun", text = "The ground changes its mind." },
  use = strike,
}

-- The menus show what this land makes of each ability.
patch("job", "geomancer", {
  on = {
    skill_note = function(ctx, e)
      local skill = content("skill", e.skill)
      if not skill.lands then return end
      local land = land_for(ctx, skill)
      e.type, e.value = land.type, content("status", land.status).name
    end,
  },
})
