"""Text as people save and type it, and text that is safe to print."""

import codecs
import re
import tomllib
import unicodedata
from typing import Any

MAX_TOML_NESTING = 50

_LOOKALIKES = {
    "\u2018\u2019\u201c\u201d\u201e": "a curly quote; use a straight \" or '",
    "\u00a0\u202f\u2007": "a no-break space; use an ordinary one",
    "\u200b\u200e\u200f\ufeff": "an invisible character; type the line again",
    "\u2013\u2014\u2212": "a long dash; use a plain -",
    "\x1b": "a terminal's colour code; delete it",
}
_LINE_END = re.compile("\r{1,2}\n|\r")  # a CRLF file converted twice has two CRs
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Comments and strings. None needs its end, so that a broken one is not read again and again.
_TOML_TEXT = (
    r"#[^\n]*"
    r'|"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'{3}(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?"
)


class BadText(Exception):
    """Its message starts with the file and line."""


def decode(data: bytes, name: str) -> str:
    """UTF-8, or UTF-16 with a byte-order mark. Each form of one text gives the same result."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadText(f"{name}:{line}: this is not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadText(f"{name}:{line}: this is not UTF-8 text; save the file as UTF-8")
    text = _LINE_END.sub("\n", text) if "\r" in text else text
    return text.rstrip("\n\x1a") + "\n"


def lookalike_hint(text: str, line: int) -> str:
    """Names what a word processor or a paste left on a line that did not parse, if anything."""
    source = "".join(text.split("\n")[line - 1 : line])
    if source.lstrip().startswith("```"):
        return " (this line has a Markdown fence; delete it)"
    for characters, cause in _LOOKALIKES.items():
        if any(character in source for character in characters):
            return f" (this line has {cause})"
    return ""


def parse_toml(text: str, name: str) -> dict[str, Any]:
    nesting = f"tables and lists may nest {MAX_TOML_NESTING} deep at most"
    if line := _line_of_overlong_key(text):
        raise BadText(f"{name}:{line}: {nesting}")
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = int(found[1]) if (found := re.match(r"line (\d+)", place)) else text.count("\n")
        raise BadText(
            f"{name}:{line}: not valid TOML: {cause}{lookalike_hint(text, line)}"
        ) from None
    except ValueError:
        raise BadText(f"{name}: a number is too long; put it in quotes") from None
    except RecursionError:
        document = None
    if document is None or too_deep(document, MAX_TOML_NESTING):
        raise BadText(f"{name}: {nesting}")
    return document


def _line_of_overlong_key(text: str) -> int | None:
    """tomllib takes memory by the square of a dotted key's parts, so it must not get to see one."""
    if all(line.count(".") <= MAX_TOML_NESTING for line in text.split("\n")):
        return None
    bare = re.sub(_TOML_TEXT, lambda found: "_" + re.sub(r"[^\n]+", "", found[0]), text)
    found = re.search(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_TOML_NESTING + 1}}}", bare)
    return bare.count("\n", 0, found.start()) + 1 if found else None


def too_deep(value: Any, limit: int) -> bool:
    level = [value]
    for _ in range(limit + 1):
        nested = (v for v in level if isinstance(v, dict | list))
        level = [c for v in nested for c in (v.values() if isinstance(v, dict) else v)]
        if not level:
            return False
    return True


def line_of(text: str, keys: list[str], start: int = 1) -> int:
    """Where a nested key is most likely set: each key is sought from the line of the one before."""
    lines = text.split("\n")
    for key in keys:
        pattern = re.compile(rf"(?<![\w:]){re.escape(key)}[\"']?\s*[=\].]")
        start = next(
            (n for n in range(start, len(lines) + 1) if pattern.search(lines[n - 1])), start
        )
    return start


def header_lines(text: str) -> dict[tuple[str, ...], int]:
    """The line of the first TOML header that opens each table, such as `("type", "fire")`."""
    lines: dict[tuple[str, ...], int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if header := re.match(r"\s*\[+([^][]+)]", line):
            keys = tuple(key.strip(" \t\"'") for key in header[1].split(".", 3))
            for length in range(1, len(keys) + 1):
                lines.setdefault(keys[:length], number)
    return lines


def as_id(typed: str) -> str:
    """`Flame Burst` and `FIRE` as ids."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFC", typed).strip().lower())


def printable(text: str) -> str:
    """Control characters written out, so that no name or script can drive the terminal."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def one_line(text: str) -> str:
    """For a name or a label, which must not pass for the next line of a menu."""
    return " ".join(text.splitlines())
