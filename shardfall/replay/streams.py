"""Steps, compressed one after another in a Zstandard stream that is flushed after each.

A step is much like those before it, so this takes a quarter of the room that each would alone. A
stream is short, so that a reader can get to any step quickly.
"""

import sys
from collections.abc import Callable
from typing import Any

from shardfall.replay.records import MAX_RECORD, TOO_LARGE, Malformed

MOST_STEPS = 1000
FULL = 4 << 20  # unpacked bytes, from which on a stream takes no more steps
# No block starts like this, so it tells a stream's first step from the others.
_MAGIC = b"\x28\xb5\x2f\xfd"
_LEVEL, _WINDOW_LOG, _TABLE_LOG = 12, 22, 20


def _zstd() -> Any:
    """Imported late, since most commands touch no run file."""
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd


class StreamWriter:
    def __init__(self) -> None:
        self._compressor: Any = None
        self._steps = self._size = 0

    def pack(self, step: bytes) -> bytes:
        if self._compressor is None or self._steps == MOST_STEPS or self._size >= FULL:
            option = _zstd().CompressionParameter
            options = {
                option.compression_level: _LEVEL,
                option.window_log: _WINDOW_LOG,
                option.hash_log: _TABLE_LOG,
                option.chain_log: _TABLE_LOG,
            }
            self._compressor = _zstd().ZstdCompressor(options=options)
            self._steps = self._size = 0
        self._steps, self._size = self._steps + 1, self._size + len(step)
        packed: bytes = self._compressor.compress(step, self._compressor.FLUSH_BLOCK)
        return packed

    def restart(self) -> None:
        """Call when what was packed may not have reached the file."""
        self._compressor = None


class StreamReader:
    """It keeps the steps that it has unpacked of one stream."""

    def __init__(self, payload_of: Callable[[int], bytes]) -> None:
        self._payload_of = payload_of
        self._decompressor: Any = None
        self._first = self._size = 0
        self._steps: list[bytes] = []

    def unpack(self, n: int) -> bytes:
        """Raises Malformed."""
        if not self._first <= n < self._first + len(self._steps):
            try:
                self._read_up_to(n)
            except Malformed:
                self._steps = []
                raise
        return self._steps[n - self._first]

    def _read_up_to(self, n: int) -> None:
        unread = self._first + len(self._steps) if self._steps else None
        for at in range(n, max(-1, n - MOST_STEPS), -1):
            if self._payload_of(at).startswith(_MAGIC):
                options = {_zstd().DecompressionParameter.window_log_max: _WINDOW_LOG}
                self._decompressor = _zstd().ZstdDecompressor(options=options)
                self._first, self._steps, self._size = at, [], 0
                break
            if at == unread:
                break
        else:
            raise Malformed("it goes on with a stream that never began")
        for each in range(at, n + 1):
            self._read(self._payload_of(each))

    def _read(self, payload: bytes) -> None:
        if len(self._steps) == MOST_STEPS or self._size >= FULL:
            raise Malformed("it goes on with a stream that is full")
        try:
            step = self._decompressor.decompress(payload, MAX_RECORD + 1)
        except (_zstd().ZstdError, EOFError) as error:
            raise Malformed(str(error)) from None
        if len(step) > MAX_RECORD:
            raise Malformed(TOO_LARGE)
        self._steps.append(step)
        self._size += len(step)
