"""A roll's Price: charging it, sharing it among allies, and taking it as harm."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.rustbelt import debts, harm, ledger, offers
from rules.rustbelt.book.sides import Roller, Team, team_name
from rules.rustbelt.harm import Booking
from rules.rustbelt.ledger import HARMS, KINDS
from rules.rustbelt.offers import Extra
from rules.steps import Choice, Fact, Number, Pick, Procedure, Ready, Show, Tally
from rules.table import Table
from rules.words import Banner, Line, Row, Text

_SHARES_IN_A_ROW = 3


@dataclass(frozen=True)
class Bill:
    """What one roller has yet to take. Until they take any, `allies` may share the `price`.

    A Price of a known `kind` was taken at once. It can still be shared, and what is owed is a down-payment.
    """

    table: Table
    payer: Roller
    owed: int
    allies: Team = ()
    price: int = 0
    kind: str = ""

    @property
    def _may_share(self) -> bool:
        return bool(self.allies and self.price)

    @property
    def offered(self) -> list[Extra]:
        if not (self.owed or self._may_share):
            return []
        seat, name, note = self.payer.seat, self.payer.name, f"owes {self.owed}"
        if self._may_share:
            name, note = team_name((self.payer, *self.allies)), f"owe {self.price}"
        return [Extra(replace(offers.PRICE.of(seat, seat, name, note), still_due=self._is_due), self._settle)]

    def _is_due(self, now: Table) -> bool:
        """A Price that has been taken from the menu since, even in part, is finished there."""
        sheet = self.table.sheet(self.payer.seat)
        return debts.left_of(now.sheet_of(sheet.holder), debts.debt_of(sheet)) == self.owed

    def _settle(self) -> Procedure[Sequence[Extra]]:
        if self._may_share and (not self.owed or (yield self._whether_to_share()).yes):
            return (yield from self._share())
        bookings = yield from self._enter_kinds()
        namings = yield from harm.book(self.table, bookings)
        left = self.owed - sum(each.amount for each in bookings)
        return [*replace(self, owed=left, allies=self.allies if self.kind else ()).offered, *namings]

    def _whether_to_share(self) -> Choice:
        first = f"{self.payer.name} takes {'the down-payment' if self.kind else 'it all'}"
        shows = (
            Row("Who pays?", f"Price {self.price}", bold=True),
            Text(f"{first},  or the allies share it."),
        )
        return Choice("share", None, shows, no=f"{self.payer.name} pays", yes="Share")

    def _enter_kinds(self) -> Procedure[list[Booking]]:
        """All of it as one kind, or a part at a time. Once a part is named, the rest may be left owed."""
        seat, kinds = self.payer.seat, HARMS if self.kind else KINDS
        sheet, parts = self.table.sheet(seat), list[Booking]()
        while left := self.owed - sum(part.amount for part in parts):
            more = [each for each, due in (("Split it", left > 1), ("Leave owed", parts)) if due]
            title = f"Take the other {left} as?" if parts else f"{sheet.name} takes {left} as?"
            options = (*map(str.capitalize, kinds), *more)
            picked = yield Pick("kind", title, options, leave="back" if parts else "later")
            if picked < len(kinds):
                kind, amount = kinds[picked], left
            elif options[picked] == "Split it":
                kind = yield from harm.enter_kind(kinds, "first part as?")
                amount = yield Number("amount", f"How much of the {left}?", None, range(1, left))
                yield Ready("Price", confirm="Next")
            else:
                break
            parts.append(Booking(seat, kind, amount, True, debts.debt_of(sheet)))
        return parts

    def _enter_shares(self) -> Procedure[dict[Roller, int]]:
        """They start even, with odd points from the first member on, who pays whatever the allies do not."""
        even, over = divmod(self.price, len(self.allies) + 1)
        shares = {self.payer: self.price}
        for place, ally in enumerate(self.allies):
            left = shares[self.payer]
            field = Number(
                f"share {ally.seat}", ally.name, min(left, even + (place + 1 < over)), range(left + 1)
            )
            shares[ally] = yield replace(field, new_row=place % _SHARES_IN_A_ROW == 0)
            shares[self.payer] -= shares[ally]
        rest = Row(self.payer.name, f"pays the other {shares[self.payer]}")
        yield Ready(f"Share Price {self.price}", notes=(rest,), confirm="Share it")
        return shares

    def _share(self) -> Procedure[Sequence[Extra]]:
        shares, kind = (yield from self._enter_shares()), self.kind
        tallies, burnt = yield from charge(
            self.table, shares | {self.payer: shares[self.payer] - self.price}, kind
        )
        rows = tuple(Row(roller.name, f"pays {share}") for roller, share in shares.items())
        data = {"shares": [{"seat": roller.seat, "price": share} for roller, share in shares.items()]}
        yield Fact("split", (Text(f"Price {self.price} is split:"), *rows, *burnt), data, tuple(tallies))
        now = (Row(roller.name, f"took {n} {kind}" if kind else f"owes {n}") for roller, n in shares.items())
        yield Show((Banner("PRICE SPLIT"), *now))
        if kind:
            return replace(self, allies=()).offered
        bills = (Bill(self.table, roller, share) for roller, share in shares.items())
        return [each for bill in bills for each in bill.offered]


def charge(
    table: Table, charges: Mapping[Roller, int], kind: str = ""
) -> Procedure[tuple[list[Tally], list[Line]]]:
    """A Price of a known `kind` is taken at once, and has a line on the slip as any booking does."""
    lines: list[Line] = []
    for roller, price in charges.items():
        sheet = table.sheet(roller.seat)
        yield from debts.charge(sheet, price)
        if kind and price:
            line = ledger.TAKEN[kind]
            lines.append(Row(roller.name, (yield from harm.changed(sheet, line, sheet.add(*line, price)))))
        elif price:
            yield from debts.owe(sheet, price)
    return [Tally(ledger.PRICE_PAID, roller.name, price) for roller, price in charges.items()], lines
