"""What things cost. `kind` is "item", or "job" for a crystal."""

from typing import Literal

from systems import hooks
from systems.engine import Engine


def buying_price(engine: Engine, kind: str, ware: str, markup: int = 0) -> int:
    """Never less than any shop would pay for it, so that selling back makes no profit."""
    asked = _quote(engine, kind, ware, "buy", 100 + markup)
    return max(asked, selling_price(engine, kind, ware))


def selling_price(engine: Engine, kind: str, ware: str) -> int:
    return _quote(engine, kind, ware, "sell", engine.tuning.run.sell_share)


def _quote(engine: Engine, kind: str, ware: str, deal: Literal["buy", "sell"], percent: int) -> int:
    content = engine.content
    listed = content.items[ware].price if kind == "item" else content.jobs[ware].price
    base = listed * percent // 100
    item, job = (ware, None) if kind == "item" else (None, ware)
    return hooks.Price(item, job, deal, base, value=base).fire(engine).value
