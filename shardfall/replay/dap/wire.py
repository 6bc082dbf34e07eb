"""The protocol's framing: headers, an empty line, and so many bytes of JSON."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

MAX_MESSAGE = 4 << 20
_MAX_HEADER = 64 << 10
_END_OF_HEADER = re.compile(rb"\r?\n\r?\n")
_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,18})[ \t]*\r?$", re.IGNORECASE | re.MULTILINE)


class Request(NamedTuple):
    seq: int = 0
    command: str = ""
    arguments: Any = None
    problem: str = ""  # why it is no request


def framed(message: dict[str, Any]) -> bytes:
    body = json.dumps(message, default=str).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def requests_from(read: Callable[[], bytes]) -> Iterator[Request]:
    """`read` gives some bytes, or none at the end. Nonsense lasts until the next header."""
    held, has_complained = b"", False
    while chunk := read():
        held += chunk
        while end := _END_OF_HEADER.search(held):
            header, rest = held[: end.start()], held[end.end() :]
            lengths = _LENGTH.findall(header)
            length = int(lengths[-1]) if lengths else 0
            if length > MAX_MESSAGE:
                yield Request(problem=f"a message may have {MAX_MESSAGE >> 20} MB at most")
                length = 0  # it may be a lie, and its body would be passed over as nonsense
            elif len(rest) < length:
                break
            elif lengths:
                yield _parsed(rest[:length])
            elif header.strip():
                yield Request(problem="a message needs the header Content-Length, with a number")
            held, has_complained = rest[length:], bool(lengths) and not length
        else:
            if len(held) > _MAX_HEADER:
                if not has_complained:
                    yield Request(problem=f"a header may have {_MAX_HEADER >> 10} KB at most")
                held, has_complained = held[-100:], True


def _parsed(body: bytes) -> Request:
    try:
        message = json.loads(body.decode("utf-8-sig"))
        json.dumps(message, ensure_ascii=False).encode()  # half a surrogate pair is no text
    except (ValueError, RecursionError) as error:
        return Request(problem=f"this message is not JSON in UTF-8: {str(error)[:200]}")
    if not isinstance(message, dict):
        return Request(problem="a message must be a JSON object")
    seq, command = message.get("seq"), message.get("command")
    request = Request(
        seq if type(seq) is int else 0,
        command if type(command) is str else "",
        message.get("arguments"),
    )
    if message.get("type") != "request" or type(seq) is not int or not request.command:
        return request._replace(
            problem='a request needs "type": "request", a "seq" and a "command"'
        )
    return request
