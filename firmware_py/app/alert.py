"""The few words about the printer, the keys and the cut that show on every page."""

from collections.abc import Collection

from firmware_py.printing.spool import Spool
from hw.keys import Key


def alert(spool: Spool, stuck: Collection[Key], *, secret: bool, cut_lost: bool) -> str:
    trouble, waiting = spool.trouble, spool.waiting
    if not stuck and not trouble:
        return "The cut is gone. Cut: # 0 1" if cut_lost else ""
    if not stuck:
        return f"{trouble}: {waiting}. Cut is gone" if cut_lost else f"{trouble}: {waiting} waiting"
    # Naming a key that a bidder is holding would give the bid away.
    named = len(stuck) == 1 and not trouble and not secret
    words = f"Key {next(iter(stuck))} is stuck" if named else "Stuck key"
    return f"{trouble}: {waiting}. {words}" if trouble else words
