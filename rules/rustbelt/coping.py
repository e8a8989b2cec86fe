"""Coping through a Vice or a Faith, in place of a Grizzled check or after failing one."""

from collections.abc import Sequence
from functools import partial

from rules.rustbelt import ledger, offers, sheets
from rules.rustbelt.offers import Offered
from rules.seating import enter_seat
from rules.sheet_form import enter_amount
from rules.sheet_lines import SheetLine
from rules.sheet_page import change
from rules.steps import Fact, Gist, Heading, Listed, Procedure, Ready, Show
from rules.table import Table
from rules.words import Banner, Row, Text

GRIZZLED = "Grizzled"
_WAYS = ("Vice", "Faith")


def cope(table: Table, seat: int, heading: Heading | None = None) -> Procedure[Sequence[Offered]]:
    """Ask by which Vice or Faith a character Copes, and print it. Returns the offer to change that score.

    What Coping costs is for the players to look up. In place of a check, the slip needs its own `heading`.
    """
    sheet = table.sheet(seat)
    own = [name for name in sheet.items(ledger.PSYCHE) if name.partition(":")[0] in _WAYS]
    names = dict(enumerate(own or _WAYS, 1))
    known = sheet.values(ledger.PSYCHE)
    options = {key: (name, str(known.get(name, ""))) for key, name in names.items()}
    key = yield Listed("cope by", "Coping", 1, options, caption=sheet.name, ask="Cope by?")
    name = names[key]
    yield Ready("Coping", review=(Row(sheet.name, "Copes by"), Text(name)), confirm="Cope")
    if heading:
        yield heading
    yield from sheet.show(ledger.PSYCHE, name)
    yield from sheet.write(ledger.PLAYED, True)
    score = sheet.get(ledger.PSYCHE, name)
    band = () if score is None else (sheets.band(name, score),)
    yield Fact("coping", (Text(f"{sheet.name} Copes  by {name}"), *band), {"seat": seat, "by": name})
    yield Gist(result="Copes")
    yield Show((Banner(sheet.name, "COPES"), Text(f"by {name}"), *band))

    def change_score() -> Procedure[Sequence[Offered]]:
        line = SheetLine(sheet.with_secrets, sheets.PSYCHE_WITH_BANDS, name)
        yield from change(table, (yield from enter_amount(line)))
        return ()

    return [Offered(offers.CHANGE_SCORE, change_score)]


def from_the_menu(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "who?")
    follow_ups = yield from cope(table, seat)
    yield from offers.offer(follow_ups)


def after_failing(table: Table, seat: int) -> Offered:
    """The offer to Cope, for a seat that has failed a Grizzled check."""
    return Offered(offers.COPE.of(seat, seat, table.name(seat), "Copes"), partial(cope, table, seat))
