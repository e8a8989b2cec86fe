"""Harm that is booked, and the tabs that offer to book it."""

from collections.abc import Mapping, Sequence

from rules.rustbelt import ledger
from rules.rustbelt.book import character
from rules.rustbelt.book.sides import Roller
from rules.sheet import Edit
from rules.steps import Button, Label
from rules.table import Sheet
from rules.words import Lines, Row, Text

_PRICES_THAT_FIT = 100


def injury(label: str, points: int) -> str:
    unlabelled = label.rstrip("0123456789 ") == ledger.INJURY
    return f"Injury {points}" if unlabelled else f"Injury {points}, {label}"


def listed(sheet: Sheet, kinds: Sequence[str]) -> list[Label]:
    """Each kind, with what the character has of it."""
    amounts = {kind: sheet.public.number(*key) for kind, key in ledger.TAKEN.items()}
    return [(kind.capitalize(), str(amounts.get(kind) or "")) for kind in kinds]


def would_be(amount: int, owed: int, as_price: bool) -> str:
    if not (as_price and owed):
        return f"Damage, leaving {owed} owed" if owed else "Damage"
    left = owed - amount
    return f"{owed} Price and {-left} damage" if left < 0 else f"Price, leaving {left or 'none'} owed"


def price_or_damage(name: str, kind: str, amount: int, owed: int) -> Lines:
    return (
        Row("Price or damage?", bold=True),
        Row(name, f"takes {amount} {kind}"),
        Row("As damage", f"still owes {owed}", small=True),
        Row("As Price", f"then owes {max(0, owed - amount)}", small=True),
    )


def changed(edit: Edit) -> str:
    name = ledger.INJURY if edit.group == ledger.INJURIES.key else edit.name
    return f"{name} {edit.old or 0} -> {edit.new or 0}"


def booked(name: str, edit: Edit, amount: int, paid_off: int) -> tuple[Row, Lines]:
    """The line and its notes. It may stand under a roll of several, so it says whose it is."""
    what = {0: ", damage", amount: ", Price"}.get(paid_off, "")
    notes = [] if what else [f"{paid_off} as Price, {amount - paid_off} as damage"]
    if edit.group == ledger.INJURIES.key:
        notes.append(f"Challenge {character.injury_challenge(amount)} to overcome it")
        notes += ["Tough checks to stay conscious"] * character.may_pass_out(amount)
    return Row(name, changed(edit) + what), tuple(Text(each, small=True) for each in notes)


def still_owes(sheet: Sheet) -> Lines:
    return (Row(sheet.name, f"still owes {owed}"),) if (owed := sheet.number(*ledger.OWED)) else ()


def tabs_to_take(
    payers: Mapping[Button, Roller], owing: Mapping[Roller, int], *, named: bool
) -> dict[Button, str]:
    """A payer is `named` if there were others in the roll."""
    amounts = {payer: f" {n}" if sum(owing.values()) < _PRICES_THAT_FIT else "" for payer, n in owing.items()}
    if len(owing) == 1:
        return {Button.GIVE: "Price" + "".join(amounts.values()) if named else "Take Price"}
    tabs = {button: f"{payer.name}:{amounts[payer]}".rstrip(":") for button, payer in payers.items()}
    return tabs or ({Button.GIVE: "Prices"} if owing else {})


def tabs_to_split(*, evenly: bool, owed: bool) -> dict[Button, str]:
    """GIVE takes what is `owed` as it stands."""
    tabs = {Button.ROLL: "Even split", Button.PUSH: "Uneven"} if evenly else {Button.PUSH: "Split"}
    return tabs | ({Button.GIVE: "No split"} if owed else {})
