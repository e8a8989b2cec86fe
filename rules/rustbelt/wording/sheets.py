"""A character's sheet, and what is booked on it."""

from rules.rustbelt import ledger
from rules.rustbelt.book import character
from rules.steps import Label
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


def _paid(sheet: Sheet) -> str:
    return f"{sheet.number(*ledger.PRICE)}, tonight {sheet.number(*ledger.TONIGHT)}"


def _owed(sheet: Sheet) -> Lines:
    return (Row("Price owed", str(owed)),) if (owed := sheet.number(*ledger.OWED)) else ()


def price(sheet: Sheet) -> Lines:
    return Row(ledger.PRICE_PAID, _paid(sheet)), *_owed(sheet)


def price_was(sheet: Sheet) -> Row:
    return Row("It was", _paid(sheet))


def injury(label: str, points: int) -> str:
    unlabelled = label.rstrip("0123456789 ") == ledger.INJURY
    return f"Injury {points}" if unlabelled else f"Injury {points}, {label}"


def tally(sheet: Sheet) -> Lines:
    taken = tuple((kind, sheet.number(*key)) for kind, key in ledger.TAKEN.items() if sheet.number(*key))
    injuries = ledger.injuries(sheet)
    lines: list[Line] = [*price(sheet), *([Figures(taken)] if taken else [])]
    lines += [
        Row(injury(label, points), f"Challenge {character.injury_challenge(points)}")
        for label, points in injuries.items()
    ]
    if any(map(character.may_pass_out, injuries.values())):
        lines.append(Text("Staying conscious may take Tough checks."))
    return tuple(lines)


def _attributes(sheet: Sheet) -> Lines:
    return (Figures(tuple(scores.items())),) if (scores := sheet.group(ledger.ATTRIBUTES.key)) else ()


def _psyche(sheet: Sheet) -> Lines:
    lines: list[Line] = []
    for name, score in sheet.group(ledger.PSYCHE.key).items():
        lines += [Text(name), Row("  " + band(name, score).name, band(name, score).value)]
    return tuple(lines)


def _influences_and_effects(table: Table, sheet: Sheet) -> Lines:
    influences = sheet.read(ledger.INFLUENCES).items()
    return (
        *(Row(f"Influence of {table.name_of(by)}", str(value)) for by, value in influences),
        *(Row(f"Effect {each.number}", str(each.value)) for each in ledger.effects_of(table, sheet)),
    )


def whole_sheet(table: Table, sheet: Sheet) -> Lines:
    attributes, story = _attributes(sheet), (*_psyche(sheet), *_influences_and_effects(table, sheet))
    head = (*([Text(concept)] if (concept := sheet.get(ledger.CONCEPT.key)) else []), *attributes)
    return (*head, *tally(sheet), *story) if head or story or ledger.has_tally(sheet) else ()


def on_paper(table: Table, sheet: Sheet) -> Lines:
    return Banner(sheet.name), *(whole_sheet(table, sheet.public) or tally(sheet.public))


def on_screen(table: Table, sheet: Sheet) -> Lines:
    """What changes in play comes first, as the rest may take another press."""
    return *tally(sheet), *_influences_and_effects(table, sheet), *_attributes(sheet), *_psyche(sheet)


def kinds(sheet: Sheet) -> dict[int, Label]:
    """Each kind under its digit, with what the character has of it."""
    amounts = {kind: sheet.number(*key) for kind, key in ledger.TAKEN.items()}
    return {
        digit: (kind.capitalize(), str(amounts.get(kind) or "")) for digit, kind in enumerate(ledger.KINDS, 1)
    }


def booked(sheet: Sheet, kind: str, amount: int, paid_off: int) -> Lines:
    what = {0: "as damage", amount: "as Price"}.get(paid_off, "")
    lines: list[Line] = [Banner(sheet.name)]
    lines.append(Row(f"Injury {amount}" if kind == ledger.INJURY else f"{kind} +{amount}", what))
    if not what:
        lines.append(Text(f"{paid_off} as Price, {amount - paid_off} as damage"))
    if kind != ledger.INJURY:
        return *lines, Row("In all", str(sheet.number(*ledger.TAKEN[kind]))), *_owed(sheet)
    lines.append(Row("Its Challenge", str(character.injury_challenge(amount))))
    if character.may_pass_out(amount):
        lines.append(Text("Tough checks to stay conscious", small=True))
    return *lines, *_owed(sheet)
