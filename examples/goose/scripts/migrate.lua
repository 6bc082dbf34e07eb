-- Version 1 kept the loan as a bare number, `debt`. A run that adopts this version brings it along.
rule "old_loans" {
  on = {
    migrate = function(ctx)
      local debt = ctx.state.debt
      if debt then ctx.state.loan, ctx.state.debt = { owed = debt, insulted = false }, nil end
    end,
  },
}
