"""A character's sheet, and what is booked on it."""

from rules.rustbelt import ledger
from rules.rustbelt.book import character
from rules.table import Sheet, Table
from rules.words import Banner, Figures, Line, Lines, Row, Text

_HABIT = ("new", "at ease", "a way of life", "their whole life")

# What each part of the Psyche is scored in, and our names for its bands.
COMPONENTS = {
    "Hunger": ("Frustration", ("an itch", "growing", "a plain lack", "consuming")),
    "Vice": ("Grip", _HABIT),
    "Faith": ("Zeal", _HABIT),
    "Woe": ("Depth", ("blame shared", "all their fault")),
}


def component(name: str) -> str:
    return name.partition(":")[0]


def band(name: str, score: int) -> Row:
    unit, bands = COMPONENTS[component(name)]
    return Row(f"{unit} {score}", bands[character.band(component(name).lower(), score)])


def tally(sheet: Sheet) -> list[Line]:
    taken = tuple((kind, sheet.read(key)) for kind, key in ledger.TAKEN.items() if sheet.read(key))
    injuries = sheet.read(ledger.INJURIES)
    price = f"{sheet.read(ledger.PRICE)}, tonight {sheet.read(ledger.TONIGHT)}"
    lines: list[Line] = [Row(ledger.PRICE_PAID, price), *([Figures(taken)] if taken else [])]
    lines += [Row(f"Injury {each}", f"Challenge {character.injury_challenge(each)}") for each in injuries]
    if any(map(character.may_pass_out, injuries)):
        lines.append(Text("Staying conscious may take Tough checks."))
    return lines


def whole_sheet(table: Table, sheet: Sheet) -> Lines:
    lines = [Banner(sheet.name), Figures(tuple(sheet.scores("attributes").items())), *tally(sheet)]
    for name, score in ledger.psyche(sheet).items():
        lines += [Text(name), Row("  " + band(name, score).name, band(name, score).value)]
    lines += [Row(f"Influence of {by}", str(value)) for by, value in sheet.read(ledger.INFLUENCES).items()]
    lines += [Row(f"Effect {each.number}", str(each.value)) for each in ledger.effects_of(table, sheet)]
    return tuple(lines)


def booked(sheet: Sheet, kind: str, amount: int) -> Lines:
    if kind != ledger.INJURY:
        in_all = Row("In all", str(sheet.read(ledger.TAKEN[kind])))
        return Banner(sheet.name), Row(f"{kind} +{amount}"), in_all
    challenge = Row("Its Challenge", str(character.injury_challenge(amount)))
    warning = [Row("Tough checks to stay conscious", small=True)] if character.may_pass_out(amount) else []
    return Banner(sheet.name), Row(f"Injury {amount}"), challenge, *warning
