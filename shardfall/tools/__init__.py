"""A modder's tools: checks, tests, the scaffold, the reference and the stubs."""
