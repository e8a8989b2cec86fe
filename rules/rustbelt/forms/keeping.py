"""Keeping the ledger: scores, Influence and Effects."""

from collections.abc import Mapping

from rules.rustbelt import ledger
from rules.rustbelt.forms.harm import AMOUNTS
from rules.rustbelt.wording import sheets
from rules.seating import seat_field
from rules.steps import Label, Number, Pick, Procedure, Ready, Show, T
from rules.table import Table
from rules.words import Row, Text


def pick(
    name: str, title: str, options: Mapping[T, Label], if_none: str, keys: tuple[int, ...] = ()
) -> Procedure[T | None]:
    if not options:
        yield Show((Text(if_none),))
        return None
    picked: int = yield Pick(name, title, tuple(options.values()), keys)
    return list(options)[picked]


def enter_price(table: Table) -> Procedure[tuple[int, int, int]]:
    """The seat, and its Price in all and tonight."""
    seat = yield seat_field(ask="whose?")
    sheet = table.sheet(seat)
    was, was_tonight = sheet.number(*ledger.PRICE), sheet.number(*ledger.TONIGHT)
    price = yield Number("price", "Paid in all", was, range(10_000))
    likely = min(price, max(0, was_tonight + price - was))
    tonight = yield Number("tonight", "Tonight", likely, range(price + 1))
    yield Ready("Price", notes=(sheets.price_was(sheet),), confirm="Set it")
    return seat, price, tonight


def enter_influence(table: Table) -> Procedure[tuple[int, int, int]]:
    """The target's seat, the influencer's, and the value."""
    seat = yield seat_field(ask="over whom?")
    by = yield seat_field("by", taken=[seat], ask="by whom?")
    over = (Row(f"over {table.name(seat)}"),)
    value = yield Number("value", "Value", None, AMOUNTS, shows=over)
    yield Ready("Influence", confirm="Set it")
    return seat, by, value


def enter_effect() -> Procedure[tuple[int, int]]:
    """The maker's seat, and the value."""
    seat = yield seat_field(ask="made by whom?")
    value = yield Number("value", "Value", None, AMOUNTS)
    yield Ready("Effect", confirm="Keep it")
    return seat, value
