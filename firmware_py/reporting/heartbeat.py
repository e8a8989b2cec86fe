"""Work that takes longer than a press, on any thread. It calls `heartbeat` often, and knows no more.

Whoever started it is listening. The box's own thread feeds the watchdog and says to wait, and the stick's
shows the share that is done, pauses for a press or raises to stop. Reading a record beats by itself.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[float | None], None]

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda share: None)


def heartbeat(share: float | None = None) -> None:
    """`share` is how much of the work, or of its present stage, is done, from 0 to 1."""
    _listener.get()(share)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Hear the heartbeats of this thread alone."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def stage(start: float, end: float) -> AbstractContextManager[None]:
    """What is done inside takes the whole work from one share to another."""
    whole = _listener.get()
    return listening(lambda share: whole(None if share is None else start + (end - start) * share))
