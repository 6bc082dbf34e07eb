"""Phases that nothing runs, and prompts that nothing asks. This reads the scripts' text."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from shardfall.errors import nearest

_ALIKE = 0.75  # a name that nothing uses is taken for a slip if it is this near to one in use
_NAME = r"""[\s(]*["'](\w+)["']"""
# Where a name is not that of a phase or a prompt in use.
_ELSEWHERE = re.compile(
    r"""\b(?:phase|prompt|before|after)\s*=\s*(?:\{[^{}]*\}|["']\w*["'])"""
    rf"|\b(?:component|system|command|panel|hook|bot){_NAME}"
)


class Idle(NamedTuple):
    name: str
    slip: str  # what is likely to be wrong with it, if anything


def idle(
    names: Collection[str],
    verb: str,
    games_own: Iterable[str],
    scripts: Callable[[], Mapping[str, str]],
) -> Iterator[Idle]:
    """Those that no script could hand to this verb, which is `run` or `prompt`."""
    if not names:
        return
    other_verb = "prompt" if verb == "run" else "run"
    spelled, calls = set[str](), dict[str, str]()
    for file, code in scripts().items():
        rest = re.sub(rf":{other_verb}{_NAME}", "", _ELSEWHERE.sub("", code))
        spelled.update(re.findall(r"""["'](\w+)["']""", rest))
        for number, line in enumerate(code.split("\n"), 1):
            calls |= dict.fromkeys(re.findall(f":{verb}{_NAME}", line), f"{file}:{number}")
    for name in names:
        if name not in spelled:
            meant = nearest(name, [*games_own, *calls], _ALIKE)
            if meant in calls and meant not in (*names, *games_own):  # either may be the slip
                yield Idle(name, f'{calls[meant]} has ctx:{verb} "{meant}"')
            else:
                yield Idle(name, f"did you mean '{meant}'?" if meant else "")
