"""The Price that is owed, and the rolls that it is owed for.

Beside the amount that is owed, a sheet has a debt for each recent roll. A payment names the debt that it
pays, so it goes with that roll's void, and is never more than the roll now costs.
"""

from dataclasses import dataclass

from rules.edits import Add, Address, Edit, Sheets
from rules.groups import Scores, Things
from rules.rustbelt import ledger
from rules.sheet import Edits
from rules.steps import Procedure
from rules.table import Sheet

DEBTS = Things("debts", int)
_NO_ROLL = ""  # This debt has whatever was set by hand, or is owed for rolls that are past repair.
_MOST_DEBTS = 100  # No roll further back can be put right.


def _change(at: Address, amount: int, label: str | None = None) -> Add:
    """Add to an amount that is gone at 0. If it is not there, it is made only given a `label`."""
    return Add(at, amount, 0, ledger.MOST, blank=0, label=label, shown=True)


def debt_of(sheet: Sheet) -> str:
    """The identity of what is owed for the play in hand."""
    return f"#{sheet.play}"


def left_of(sheet: Sheet, debt: str) -> int:
    return _debts(sheet).get(debt, 0)


def _debts(sheet: Sheet) -> dict[str, int]:
    """What is owed, oldest first. If less is owed than the rolls cost, the oldest have been let off."""
    left = sheet.with_secrets.number(*ledger.OWED)
    debts = {}
    for debt, amount in reversed(sheet.with_secrets.values(DEBTS).items()):
        debts[debt] = min(amount, left)
        left -= debts[debt]
    return {_NO_ROLL: left, **dict(reversed(debts.items()))}


def add_to_totals(sheet: Sheet, price: int) -> Procedure[None]:
    """Count a Price in the character's total and in tonight's, whether or not it has been taken yet."""
    for total in (ledger.PRICE, ledger.TONIGHT):
        yield from sheet.add(*total, price)
        yield from sheet.show(*total)


def owe(sheet: Sheet, price: int) -> Procedure[None]:
    """Leave a Price to be taken."""
    yield from sheet.add(*ledger.OWED, price)
    yield from sheet.show(*ledger.OWED)
    yield _change(Address(sheet.holder, DEBTS.key, debt_of(sheet)), price, "")
    for debt in list(sheet.items(DEBTS))[:-_MOST_DEBTS]:
        yield from sheet.remove(DEBTS, debt)


@dataclass(frozen=True)
class Pay(Edit):
    """Take some of a debt as the harm at this address. If that harm is not there, it is made with `label`."""

    debt: str
    amount: int
    label: str
    highest: int

    def act(self, sheets: Sheets) -> bool:
        group, name = ledger.OWED
        holder = self.at.who
        paid = min(self.amount, left_of(Sheet(sheets, "", holder), self.debt))
        _change(Address(holder, group.key, name), -paid).act(sheets)
        _change(Address(holder, DEBTS.key, self.debt), -paid).act(sheets)
        Add(self.at, paid, 0, self.highest, blank=0, label=self.label, shown=True).act(sheets)
        return paid > 0


def pay(sheet: Sheet, group: Scores, name: str, amount: int, debt: str | None = None) -> Edits:
    """Take this much of what is owed as one kind of harm: of one `debt`, or else of the oldest first."""
    at = sheet.address(group, name)
    label = "" if name == at.item else name
    edits: Edits = []
    for identity, left in _debts(sheet).items():
        part = min(amount, left)
        if part and debt in (None, identity):
            edits.append(Pay(at, identity, part, label, highest=group.range_of(name)[-1]))
            amount -= part
    return edits
