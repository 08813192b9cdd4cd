"""A line of text that a passing case adds to its result, such as a score that it measured."""

from contextvars import ContextVar

_pending: ContextVar[str] = ContextVar("remark", default="")


def remark(text: str) -> None:
    """Call this inside a case. Under stock Otter nobody collects it."""
    _pending.set(text)


def take_remark() -> str:
    text = _pending.get()
    _pending.set("")
    return text
