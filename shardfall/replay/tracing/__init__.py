"""Playing single commands of a run file again, with all that they do watched."""
