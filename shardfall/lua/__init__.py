"""The bridge between the rules and Lua."""
