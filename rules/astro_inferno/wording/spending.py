"""Holding and spending [+]."""

from rules.astro_inferno import book, ledger
from rules.steps import Button, Fact, Offer, Pick, Procedure, Ready, Show
from rules.table import Sheet, Table
from rules.words import Banner, Lines, Row, Text

SPEND = Offer("spend", ((Button.PUSH, "Spend [+]"),))
_USES = {book.EXTRA_ACTION: "An extra action", book.ASPECT: "An aspect", book.TRUTH: "A truth"}


def sheet(table: Table, sheet: Sheet) -> Lines:
    plus = (Row("[+] to spend", str(held)),) if (held := sheet.read(ledger.PLUS)) else ()
    goals = ((kind, sheet.read(key)) for kind, key in ledger.GOALS.items() if sheet.has(key))
    return (*plus, *(Row(f"Last {kind} goal", str(goal)) for kind, goal in goals))


def spend_ready(sheet: Sheet) -> Ready:
    review = (Row(sheet.name, f"has {sheet.read(ledger.PLUS) or 'no'} [+]"),)
    return Ready("Spend [+]", review=review, confirm="Next")


def nothing_to_spend(name: str) -> Show:
    return Show((Banner(name), Text("has no [+].")))


def which_use(held: int) -> Pick:
    return Pick("use", f"Spend 1 of {held} [+] on", tuple(_USES.values()), leave="later")


def spent(name: str, seat: int, use: int, left: int) -> Procedure[None]:
    words = Text(f"{name} spends [+] on  {_USES[use].lower()}.  {left} left.")
    yield Fact("spent", (words,), {"seat": seat, "use": _USES[use], "left": left})
    yield Show((Banner(name), Text(f"buys {_USES[use].lower()}"), Text(f"{left or 'No'} [+] left")))
