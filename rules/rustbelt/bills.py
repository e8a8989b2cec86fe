"""A roll's Price: charging it, sharing it among allies, and taking it as harm."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.rustbelt import debts, harm, ledger, offers
from rules.rustbelt.book.sides import Roller, Team, team_name
from rules.rustbelt.harm import Booking
from rules.rustbelt.ledger import HARMS, KINDS
from rules.rustbelt.offers import Offered
from rules.steps import Choice, Fact, Number, Pick, Procedure, Ready, Show, Tally
from rules.table import Table
from rules.words import Banner, Line, Row, Text

_SHARES_IN_A_ROW = 3


@dataclass(frozen=True)
class Bill:
    """The Price that one roller has yet to take. Until they take any, `allies` may share the whole `price`.

    Only magic has a `kind`. Its Price was taken at once as that harm, but can still be shared, and what is
    `owed` is the down-payment.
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
    def offered(self) -> list[Offered]:
        """The offer to settle this bill, unless there is nothing to take or to share."""
        if self._may_share:
            name, note = team_name((self.payer, *self.allies)), f"owe {self.price}"
        elif self.owed:
            name, note = self.payer.name, f"owes {self.owed}"
        else:
            return []
        seat = self.payer.seat
        follow_up = replace(offers.PRICE.of(seat, seat, name, note), still_due=self._is_due)
        return [Offered(follow_up, self._settle)]

    def _is_due(self, now: Table) -> bool:
        """Whether the whole bill is still owed. One that is partly taken from the menu is finished there."""
        sheet = self.table.sheet(self.payer.seat)
        return debts.left_of(now.sheet_of(sheet.holder), debts.debt_of(sheet)) == self.owed

    def _settle(self) -> Procedure[Sequence[Offered]]:
        """Share the Price or take it as harm, and return what is then on offer."""
        wants_to_share = self._may_share
        if wants_to_share and self.owed:
            wants_to_share, _ = yield self._whether_to_share()
        if wants_to_share:
            return (yield from self._share())
        bookings = yield from self._enter_kinds()
        namings = yield from harm.take(self.table, bookings)
        left = self.owed - sum(each.amount for each in bookings)
        rest = replace(self, owed=left, allies=self.allies if self.kind else ())
        return [*rest.offered, *namings]

    def _whether_to_share(self) -> Choice:
        first = f"{self.payer.name} takes {'the down-payment' if self.kind else 'it all'}"
        shows = (
            Row("Who pays?", f"Price {self.price}", bold=True),
            Text(f"{first},  or the allies share it."),
        )
        return Choice("share", None, shows, no=f"{self.payer.name} pays", yes="Share")

    def _enter_kinds(self) -> Procedure[list[Booking]]:
        """Ask what harm the Price is taken as, whole or in parts. After one part, the rest may stay owed."""
        seat = self.payer.seat
        sheet = self.table.sheet(seat)
        kinds = HARMS if self.kind else KINDS
        parts: list[Booking] = []
        while left := self.owed - sum(part.amount for part in parts):
            more = []
            if left > 1:
                more.append("Split it")
            if parts:
                more.append("Leave owed")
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
            parts.append(Booking(seat, kind, amount, as_price=True, debt=debts.debt_of(sheet)))
        return parts

    def _enter_shares(self) -> Procedure[dict[Roller, int]]:
        """Ask for each ally's share. The payer has whatever the allies do not.

        The defaults are even, and any odd points go one each to the payer and then to the allies in order.
        """
        even, odd_points = divmod(self.price, len(self.allies) + 1)
        shares = {self.payer: self.price}
        for index, ally in enumerate(self.allies):
            left = shares[self.payer]
            fair = even + 1 if index + 1 < odd_points else even
            new_row = index % _SHARES_IN_A_ROW == 0
            shares[ally] = yield Number(
                f"share {ally.seat}", ally.name, min(left, fair), range(left + 1), new_row=new_row
            )
            shares[self.payer] -= shares[ally]
        rest = Row(self.payer.name, f"pays the other {shares[self.payer]}")
        yield Ready(f"Share Price {self.price}", notes=(rest,), confirm="Share it")
        return shares

    def _share(self) -> Procedure[Sequence[Offered]]:
        shares = yield from self._enter_shares()
        kind = self.kind
        # The payer has been charged the whole Price, and so gets back what the allies take on.
        charges = shares | {self.payer: shares[self.payer] - self.price}
        tallies, harm_lines = yield from charge(self.table, charges, kind)
        rows = tuple(Row(roller.name, f"pays {share}") for roller, share in shares.items())
        data = {"shares": [{"seat": roller.seat, "price": share} for roller, share in shares.items()]}
        yield Fact("split", (Text(f"Price {self.price} is split:"), *rows, *harm_lines), data, tuple(tallies))
        shown = [
            Row(roller.name, f"took {share} {kind}" if kind else f"owes {share}")
            for roller, share in shares.items()
        ]
        yield Show((Banner("PRICE SPLIT"), *shown))
        if kind:
            return replace(self, allies=()).offered
        bills = (Bill(self.table, roller, share) for roller, share in shares.items())
        return [each for bill in bills for each in bill.offered]


def charge(
    table: Table, charges: Mapping[Roller, int], kind: str = ""
) -> Procedure[tuple[list[Tally], list[Line]]]:
    """Charge each roller a Price, which is left owed unless there is a `kind` of harm to take it as at once.

    Returns the tallies, and the slip's line for any harm that was taken.
    """
    lines: list[Line] = []
    for roller, price in charges.items():
        sheet = table.sheet(roller.seat)
        yield from debts.add_to_totals(sheet, price)
        if kind and price:
            group, name = ledger.TAKEN[kind]
            old_and_new = yield from harm.change(sheet, group, name, sheet.add(group, name, price))
            lines.append(Row(roller.name, old_and_new))
        elif price:
            yield from debts.owe(sheet, price)
    return [Tally(ledger.PRICE_PAID, roller.name, price) for roller, price in charges.items()], lines
