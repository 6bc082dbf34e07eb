"""Functions of floats that give the same bits on every machine.

C libraries differ in the last digit, so these round a far more precise result. Python's own
functions only settle the special cases, where all agree: zeros, infinities and NaN.
"""

import math
from functools import cache
from typing import Any

_PRECISION = 110  # bits
_MAX_EXPONENT = 5000  # beyond this many bits a power is certainly infinite or zero


@cache
def _precise() -> Any:
    from mpmath import MPContext

    context = MPContext()
    context.prec = _PRECISION
    return context


def calculate(name: str, x: float, y: float | None) -> float:
    match name:
        case "pow":
            assert y is not None
            return _power(x, y)
        case "log":
            return _logarithm(x, y)
        case "atan2" if y is not None:
            if _is_ordinary(x) and _is_ordinary(y):
                return float(_precise().atan2(x, y))
            return math.atan2(x, y)
        case "exp" if abs(x) > _MAX_EXPONENT:
            return math.inf if x > 0 else 0.0
        case "acos" | "asin" if abs(x) > 1:
            return math.nan
    if not math.isfinite(x):
        return math.nan
    return float(getattr(_precise(), name)(x)) or math.copysign(0.0, x if x == 0 else 1.0)


def _is_ordinary(x: float) -> bool:
    return x != 0 and math.isfinite(x)


def _logarithm(x: float, base: float | None) -> float:
    if base is None:
        if x > 0 and math.isfinite(x):
            return float(_precise().ln(x))
        if x == 0:
            return -math.inf
        return x if x > 0 else math.nan
    above, below = _logarithm(x, None), _logarithm(base, None)
    if _is_ordinary(above) and _is_ordinary(below):
        return float(_precise().log(x, base))
    return above / below if below else above * math.inf


def _power(x: float, y: float) -> float:
    if x < 0 and math.isfinite(x) and math.isfinite(y) and not y.is_integer():
        return math.nan
    sign = math.copysign(1.0, x) if y % 2 == 1 else 1.0
    if x == 0 and y < 0:
        return sign * math.inf
    if not (_is_ordinary(x) and _is_ordinary(y)) or abs(x) == 1:
        return math.pow(x, y)
    bits = y * math.log2(abs(x))
    if abs(bits) > _MAX_EXPONENT:
        return sign * (math.inf if bits > 0 else 0.0)
    return sign * float(_precise().power(abs(x), y))
