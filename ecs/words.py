"""Small pieces of English."""

import re


def counted(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"


def plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith("s") else f"{noun}s"


def snake_case(name: str) -> str:
    """`BeforeDamage` as `before_damage`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower()


def times(count: int) -> str:
    """What follows a thing's name if there are several."""
    return f" x{count}" if count > 1 else ""
