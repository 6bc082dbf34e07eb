"""Picking entries out of a log."""


def entries(log, kind, **fields):
    """The entries of a kind that have these values."""
    return [entry for entry in log if entry["kind"] == kind and fields.items() <= entry.items()]


def said(log):
    """The texts that scripts gave to `ctx:say`."""
    return [entry["text"] for entry in entries(log, "say")]
