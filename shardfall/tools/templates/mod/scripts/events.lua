event "frozen_well" {
  name = "The Frozen Well",
  kind = "choice",
  biomes = { "tundra" },
  play = function(ctx)
    ctx:say("Something glints under the ice.")
    if ctx:choose { { "Break the ice", risky = true }, "Walk on" } == 1 then
      -- ctx.state is saved with the run. A file-level variable would not be.
      ctx.state.wells = (ctx.state.wells or 0) + 1
      ctx:battle { "ice_wraith" }
      ctx:give { gold = 10 * ctx:roll(6) }
    end
  end,
}
