"""From `--sweep` to the combinations of a batch."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from ecs.definitions import Definitions
from shardfall.declared import settings
from shardfall.declared.settings import Value
from shardfall.errors import InputError, unknown
from shardfall.support.names import find_typed
from shardfall.support.schema import Invalid
from shardfall.support.text import as_id

MAX_CELLS = 2000
_COLUMNS = ("row", "content", "id", "side", "runs", "rate", "mean", "low", "high")  # of the CSV

# A game's own, by each name that it may be typed as: its label, and what makes values of words.
Axes = Mapping[str, tuple[str, Callable[[list[str]], list[str]]]]


class Combination(NamedTuple):
    labels: dict[str, str]
    own: dict[str, str]  # those of the game's own axes
    settings: dict[str, Value]


def combinations(sweeps: Sequence[str], own: Axes, content: Definitions) -> list[Combination]:
    """Each sweep is `AXIS`, for all its values, or `AXIS=A,B,C`. Any setting is an axis too."""
    axes: dict[str, list[Value]] = {}
    keys: dict[str, str] = {}  # of the settings, by their labels
    for sweep in sweeps:
        name, _, listed = sweep.partition("=")
        words = [word.strip() for word in listed.split(",") if word.strip()]
        label = name
        values: Sequence[Value]
        try:
            if as_id(name) in own:
                label, values_of = own[as_id(name)]
                values = values_of(words)
            else:
                key = _setting_named(name.strip(), own, content)
                label = _label_of(key, own, content)
                keys[label], values = key, _values_of(key, words, content)
        except Invalid as invalid:
            raise InputError(f"--sweep {label}: {invalid}") from None
        axes[label] = list(dict.fromkeys([*axes.get(label, ()), *values]))
    if prod(map(len, axes.values())) > MAX_CELLS:
        raise InputError(f"--sweep: a sweep may have {MAX_CELLS} combinations at most")
    cells = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    return [
        Combination(
            labels={label: settings.shown(value) for label, value in cell.items()},
            own={label: str(value) for label, value in cell.items() if label not in keys},
            settings={key: cell[label] for label, key in keys.items()},
        )
        for cell in cells
    ]


def _setting_named(name: str, own: Axes, content: Definitions) -> str:
    known = settings.declared(content)
    if not any(as_id(name) in (as_id(key), key.partition(":")[2]) for key in known):
        labels = dict.fromkeys(label for label, _ in own.values())
        hint = "" if own or known else "; this game has no settings"
        raise InputError(f"--sweep: {unknown('axis', name, [*labels, *known])}{hint}")
    return settings.named(content, name)


def _label_of(key: str, own: Axes, content: Definitions) -> str:
    short = key.rpartition(":")[2]
    is_plain = find_typed(settings.declared(content), short) == key
    return short if is_plain and short not in (*own, *_COLUMNS) else key


def _values_of(key: str, words: list[str], content: Definitions) -> list[Value]:
    setting = settings.declared(content)[key]
    if words:
        return [settings.value_of(setting, word) for word in words]
    if values := settings.few_values(setting, MAX_CELLS):
        return values
    raise Invalid(f"it may be {settings.range_of(setting)}, so list some, as in =1,2,3")
