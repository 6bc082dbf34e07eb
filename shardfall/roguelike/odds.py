"""How likely each effect of a preview is."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from ecs.dice import Steer
from shardfall.errors import ScriptError
from shardfall.game import Entry
from shardfall.playing.telling import Retry, odds_of

_MOST_MISSES_TRIED = 12
# What stands after an effect, which other effects have a share in.
_TOTALS = ("hp", "mana", "stage", "gold", "value")


def effects_of(log: list[Entry], retry: Retry | None) -> list[Entry]:
    """Gives each effect of a trial the odds of the rolls that it waited on.

    An effect waits on the latest roll to hit, unless `retry` shows that it comes without that hit.
    An effect's roll bears on the next entry alone, and any other roll on all that follows.
    """
    waits_on = _hits_needed(log, retry) if retry else {}
    effects = []
    hits = [100]  # the odds of each hit so far, from 1
    overall = effect = 100
    for position, entry in enumerate(log):
        if entry["kind"] != "roll":
            entry["odds"] = overall * hits[waits_on.get(position, -1)] * effect // 10_000
            effects.append(entry)
            effect = 100
        elif "chance" in entry and entry["purpose"] != "crit":
            odds = odds_of(entry)
            if entry["purpose"] == "hit":
                hits.append(odds)
            elif entry["purpose"] == "effect":
                effect = odds
            else:
                overall = overall * odds // 100
    return effects


def _hits_needed(log: list[Entry], retry: Retry) -> dict[int, int]:
    """By position in the log: the fewest hits after which an entry comes though the rest miss."""
    needed: dict[int, int] = {}
    own = list(_identities(log))
    hits = [n for n, entry in enumerate(log) if entry.get("purpose") == "hit" and "chance" in entry]
    for landed, first_miss in enumerate(hits[:_MOST_MISSES_TRIED]):
        try:
            regardless = set(_identities(retry(_missing_after(landed))))
        except ScriptError:  # it may strike until it hits
            break
        for position in range(first_miss, len(log)):
            if own[position] in regardless:
                needed.setdefault(position, landed)
    return needed


def _missing_after(landed: int) -> Steer:
    blows = count()

    def steer(purpose: str, low: int, high: int) -> int | None:
        return low if purpose == "hit" and next(blows) >= landed else None

    return steer


def _identities(log: list[Entry]) -> Iterator[tuple[str, int]]:
    """What tells an entry from the others in any trial: what it does, and for which time."""
    seen: Counter[str] = Counter()
    for entry in log:
        deed = repr([(key, value) for key, value in entry.items() if key not in _TOTALS])
        seen[deed] += 1
        yield deed, seen[deed]
