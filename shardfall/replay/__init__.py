"""Run files, which are both saves and replays, and the tools that work on them."""
