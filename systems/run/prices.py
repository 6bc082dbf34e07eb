"""What things cost. `kind` is "item", "relic", or "job" for a crystal."""

from typing import Any, Literal

from systems import hooks
from systems.engine import Engine


def buying_price(engine: Engine, kind: str, ware: str, markup: int = 0) -> int:
    """Never less than any shop would pay for it, so that selling back makes no profit."""
    asked = _quote(engine, kind, ware, "buy", 100 + markup)
    return max(asked, selling_price(engine, kind, ware))


def selling_price(engine: Engine, kind: str, ware: str) -> int:
    return _quote(engine, kind, ware, "sell", engine.tuning.run.sell_share)


def _quote(engine: Engine, kind: str, ware: str, deal: Literal["buy", "sell"], percent: int) -> int:
    definition: Any = engine.content.by_kind[kind][ware]
    base = definition.price * percent // 100
    item, job, relic = (ware if kind == each else None for each in ("item", "job", "relic"))
    return hooks.Price(item, job, deal, base, value=base, relic=relic).fire(engine).value
