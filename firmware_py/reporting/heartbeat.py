"""Signs of life from work that takes longer than a press, on any thread.

The work calls `heartbeat` often, and whoever started it listens. On the box's own thread, the listener feeds
the watchdog and asks the table to wait. On the stick's, it shows the share that is done, pauses for a press,
or raises to stop the work. Reading a record gives heartbeats by itself.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Listener = Callable[[float | None], None]

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda share: None)


def heartbeat(share: float | None = None) -> None:
    """Tell the listener that the work goes on, and any `share` of its present stage that is done, 0 to 1."""
    listener = _listener.get()
    listener(share)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Hear the heartbeats of this thread alone."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def stage(start: float, end: float) -> AbstractContextManager[None]:
    """Scale the heartbeats inside, so that they take the whole work from the share `start` to `end`."""
    outer = _listener.get()
    return listening(lambda share: outer(None if share is None else start + (end - start) * share))
