"""Spending the [+] that an action has earned."""

from rules.astro_inferno import book
from rules.astro_inferno.ledger import PLUS
from rules.seating import enter_seat
from rules.steps import Button, Fact, FollowUp, Offer, Pick, Procedure, Ready, Show
from rules.table import Sheet, Table
from rules.words import Banner, Row, Text, texts

_USES = {book.EXTRA_ACTION: "An extra action", book.ASPECT: "An aspect", book.TRUTH: "A truth"}


def spend_now(sheet: Sheet, seat: int) -> Procedure[None]:
    """Offer to spend on the result of the action itself."""
    yield _offer(sheet)
    yield from _spend(sheet, seat)


def spend_later(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "Who spends?")
    sheet = table.sheet(seat)
    held = sheet.number(*PLUS)
    yield Ready("Spend [+]", review=(Row(sheet.name, f"has {held or 'no'} [+]"),), confirm="Next")
    if held:
        yield from _spend(sheet, seat)
    else:
        yield Show((Banner(sheet.name), Text("has no [+].")))


def _offer(sheet: Sheet) -> Offer:
    held = sheet.number(*PLUS)

    def is_unspent(now: Table) -> bool:
        return now.sheet_of(sheet.holder).number(*PLUS) >= held

    return Offer((FollowUp("spend", Button.PUSH, "Spend [+]", is_unspent),))


def _spend(sheet: Sheet, seat: int) -> Procedure[None]:
    """Spend one [+], and offer the next for as long as any is left."""
    for left in reversed(range(sheet.number(*PLUS))):
        use = yield Pick("use", f"Spend 1 of {left + 1} [+] on", tuple(_USES.values()), leave="later")
        yield from sheet.add(*PLUS, -1)
        bought = _USES[use].lower()
        no_roll = "It needs no roll." if use == book.EXTRA_ACTION else ""
        words = texts(f"{sheet.name} spends [+] on  {bought}.  {left} left.", no_roll)
        yield Fact("spent", words, {"seat": seat, "use": _USES[use], "left": left})
        yield Show((Banner(sheet.name), *texts(f"buys {bought}.", no_roll, f"{left or 'No'} [+] left")))
        if left:
            yield _offer(sheet)
