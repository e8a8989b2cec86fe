"""Damage to a counter, and what the table may know of it.

An NPC's hit points stay a secret. The table sees only what they took, and whether they are down.
"""

from rules.counters import COUNTERS, HP, Wound
from rules.reading import name_key
from rules.sheet import Edits, Sheet
from rules.steps import Procedure

DOWN, UNKNOWN = "down", "?"


def counter_called(sheet: Sheet, name: str) -> str | None:
    """This sheet's own spelling of a counter's name, if it has that counter."""
    return next((each for each in sheet.items(COUNTERS) if name_key(each) == name_key(name)), None)


def is_down(sheet: Sheet) -> bool:
    """Whether their hit points are at 0. If they have no such counter, whether damage has emptied another."""
    counts = {name_key(name): count for name, count in sheet.with_secrets.values(COUNTERS).items()}
    if HP in counts:
        return counts[HP].now == 0
    return any(count.took and not count.now for count in counts.values())


def wound(sheet: Sheet, name: str, amount: int) -> Edits:
    """The edits that take this much off a counter. An amount below 0 heals."""
    if sheet.is_secret(COUNTERS, name):
        return [Wound(sheet.address(COUNTERS, name), amount)]
    return sheet.add(COUNTERS, name, -amount)


def is_in_the_open(sheet: Sheet, name: str, amount: int) -> bool:
    """Whether taking this off a counter by hand is damage or healing that the players may see.

    Any other change is the GM's own business.
    """
    count = sheet.with_secrets.get(COUNTERS, name)
    is_damage = amount > 0 and name_key(name) == HP
    return bool(count and (count.took or is_damage))


def in_words(sheet: Sheet, name: str, amount: int) -> str:
    """What the paper says of a wound that a secret counter has just had."""
    words = f"took {amount}" if amount >= 0 else f"healed {-amount}"
    if is_down(sheet):
        return f"{words}, {DOWN}"
    took = sheet.with_secrets.values(COUNTERS)[name].took or 0
    return f"{words}, {took} in all" if 0 < amount < took else words


def deal(sheet: Sheet, name: str, amount: int) -> Procedure[str]:
    """Wound a counter, and return what the paper says of that."""
    was = sheet.with_secrets.values(COUNTERS)[name]
    yield from wound(sheet, name, amount)
    if sheet.is_secret(COUNTERS, name):
        return in_words(sheet, name, amount)
    return COUNTERS.old_and_new(name, was, sheet.get(COUNTERS, name)) or f"{name} stays {was}"


def as_seen(sheet: Sheet, name: str) -> str:
    """A counter in a word or two. A secret one that has taken no damage is a question mark."""
    count = sheet.with_secrets.values(COUNTERS)[name]
    if not sheet.is_secret(COUNTERS, name):
        return str(count)
    was_emptied = count.now == 0 and (count.took or name_key(name) == HP)
    if was_emptied and is_down(sheet):
        return DOWN
    return f"took {count.took}" if count.took else UNKNOWN
