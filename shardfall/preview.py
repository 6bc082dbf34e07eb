"""What a command would do."""

from collections.abc import Sequence
from typing import NamedTuple

from shardfall.errors import ScriptError
from systems.engine import Entry


class Preview(NamedTuple):
    effects: Sequence[Entry] = ()  # log entries, each with its `odds` in percent
    refusal: str | None = None
    hidden: bool = False  # the player may not know what it would do
    error: ScriptError | None = None


def effects_of(log: list[Entry]) -> list[Entry]:
    """Gives each effect of a trial the odds of the rolls that it waited on.

    A roll to hit bears on all that follows, up to the next one. An effect's roll bears on the next
    entry alone, and any other roll on all that follows.
    """
    effects = []
    overall = hit = effect = 100
    for entry in log:
        if entry["kind"] != "roll":
            entry["odds"] = overall * hit * effect // 10_000
            effects.append(entry)
            effect = 100
        elif "chance" in entry and entry["purpose"] != "crit":
            odds = entry["chance"] if entry["result"] else 100 - entry["chance"]
            if entry["purpose"] == "hit":
                hit = odds
            elif entry["purpose"] == "effect":
                effect = odds
            else:
                overall = overall * odds // 100
    return effects
