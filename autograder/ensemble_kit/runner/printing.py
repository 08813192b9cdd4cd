"""Keeping the start of what a student's code prints, however much that is."""

import io
import sys
from typing import Any

_KEPT_BYTES = 2000


class _Sink(io.RawIOBase):
    def __init__(self) -> None:
        self.kept = b""
        self.total = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self.kept += bytes(data[: _KEPT_BYTES - len(self.kept)])
        self.total += len(data)
        return len(data)

    def close(self) -> None:
        """Stay open when a student's own wrapper around sys.stdout is discarded."""


class Capture:
    """A real text stream, so that `sys.stdout.reconfigure` and `.buffer` work as usual."""

    def __init__(self) -> None:
        self._sink = _Sink()
        self._open()

    def _open(self) -> None:
        self._stream = io.TextIOWrapper(io.BufferedWriter(self._sink), "utf-8", "replace", "\n")
        sys.stdout = sys.stderr = self._stream

    def take(self) -> str:
        try:
            sys.stdout.flush()
            self._stream.flush()
        except (ValueError, AttributeError):  # The student detached, closed or replaced it.
            self._open()
        if not self._sink.total:
            return ""
        text = self._sink.kept.decode(errors="replace")
        if self._sink.total > _KEPT_BYTES:
            text += f"\n... ({self._sink.total:,} bytes were printed in all)"
        self._sink.kept, self._sink.total = b"", 0
        return text
