"""Taking a roll's total off a counter, from its result."""

from rules.game import Action
from rules.groups import COUNTERS, Count
from rules.seating import seat_field
from rules.sheet_form import Place
from rules.sheet_page import change
from rules.steps import Button, Given, Listed, Procedure, Ready, Sequel, Switch
from rules.table import SEATS, Table
from rules.words import Row


def _counters(table: Table, seat: int) -> dict[int, Place]:
    """By number: the character's own, and then the table's."""
    sheets = (table.sheet(seat), table.own)
    places = (Place(sheet, COUNTERS, name) for sheet in sheets for name in sheet.group(COUNTERS.key))
    return dict(enumerate(places, 1))


def offer_counters(table: Table, total: int) -> Procedure[None]:
    if total > 0 and any(_counters(table, seat) for seat in SEATS):
        yield Sequel(Button.GIVE, "Off a counter", TAKE_OFF.id, given=total)


def _take_off(table: Table) -> Procedure[None]:
    total = (yield Given()) or 0
    if len(lacking := [seat for seat in SEATS if not _counters(table, seat)]) == len(SEATS):
        return
    seat = yield seat_field(taken=lacking, ask=f"Take {total} off whose counter?")
    adds = yield Switch("add", Button.PUSH, (f"Add {total}", "Take off"))
    counters = _counters(table, seat)
    after = {n: Count.load(each.value).plus(total if adds else -total) for n, each in counters.items()}
    options = {n: (each.label[0], f"{each.label[1]} -> {after[n]}") for n, each in counters.items()}
    number = yield Listed("counter", "Counter", 1, options, caption=table.name(seat), ask="which counter?")
    yield Ready(table.name(seat), review=(Row(*options[number]),), confirm="Add" if adds else "Take off")
    yield from change(table, [(counters[number], after[number].dump())])


TAKE_OFF = Action("counter", "Counter", _take_off)
