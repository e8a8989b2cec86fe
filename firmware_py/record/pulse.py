"""A sign of life from long work. Its owner may feed a watchdog, or raise to stop the work."""

from collections.abc import Callable

Pulse = Callable[[], None]


def no_pulse() -> None:
    """This is for work that nobody is watching."""
