"""The few words about the printer and the keys that show on every page."""

from collections.abc import Collection

from firmware_py.printing.spool import Spool
from hw.keys import Key


def alert(spool: Spool, stuck: Collection[Key], *, secret: bool) -> str:
    trouble, waiting = spool.trouble, spool.waiting
    if not stuck:
        return f"{trouble}: {waiting} waiting" if trouble else ""
    # Naming a key that a bidder is holding would give the bid away.
    named = len(stuck) == 1 and not trouble and not secret
    words = f"Key {next(iter(stuck))} is stuck" if named else "Stuck key"
    return f"{trouble}: {waiting}. {words}" if trouble else words
