"""The rules of a run, from hero creation to the last defeat."""
