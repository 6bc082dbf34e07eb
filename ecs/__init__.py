"""The engine's core, which knows no game. A game describes itself in one `ecs.rules.Rules`."""
