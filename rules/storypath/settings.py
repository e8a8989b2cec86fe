"""What the dice do at this table: the target number, and the 10s."""

from rules.groups import Scores
from rules.ledger import LedgerKey
from rules.seating import enter_seats, seat_names
from rules.steps import Listed, Pick, Procedure, Ready, announce
from rules.storypath.book import DIVINE_TARGET, TARGET, Pool
from rules.table import SEATS, Sheet, Table
from rules.words import Banner, Lines, Row, Text

OWN = Scores("storypath", ("Target",), range(DIVINE_TARGET, TARGET + 1))
OWN_TARGET = (OWN, "Target")
_TABLES_TARGET = LedgerKey("target", TARGET)  # Whoever has no target of their own uses the table's.
_ULTRA = LedgerKey("ultra", False)


def pool_of(table: Table, seat: int, size: int) -> Pool:
    target = table.sheet(seat).with_secrets.number(*OWN_TARGET) or table.read(_TABLES_TARGET)
    return Pool(seat, table.name(seat), size, target, again=not table.read(_ULTRA))


def on_sheet(sheet: Sheet) -> Lines:
    own = sheet.get(*OWN_TARGET)
    return (Row("Target", str(own)),) if own else ()


def set_target(table: Table) -> Procedure[None]:
    """Set the target number for the seats that are typed, or for everyone if none is."""
    options = {DIVINE_TARGET: "Demigods and Gods", TARGET: "Everyone else"}
    words = {number: ("Target", str(number)) for number in options}
    target = yield Listed("target", "Target", table.read(_TABLES_TARGET), options, ask="which?", words=words)
    seats = yield from enter_seats("Seat", SEATS, first_row=4, ask=f"{target} for whom?")
    yield Ready("Target", confirm="Set it" if seats else "For all")
    for seat in seats:
        yield from table.sheet(seat).set(*OWN_TARGET, target, shown=True)
    if not seats:
        yield from table.write(_TABLES_TARGET, target)
        yield from table.remove_from_all(OWN)
    lines = (Banner(f"TARGET {target}"), Text(f"for {seat_names(table, seats) or 'everyone'}"))
    yield from announce("target", lines, target=target, seats=seats)


def set_tens(table: Table) -> Procedure[None]:
    picked = yield Pick("tens", "What does a 10 do?", ("Adds a die", "Counts double (Ultra)"))
    ultra = picked == 1
    yield from table.write(_ULTRA, ultra)
    rule = Text("Each 10 is two successes." if ultra else "Each 10 adds a die.")
    yield from announce("tens", (Banner("10s DOUBLE" if ultra else "10s AGAIN"), rule), ultra=ultra)
