"""A character's sheet, and what is booked on it."""

from rules.rustbelt import ledger
from rules.rustbelt.book import character
from rules.rustbelt.wording.harm import injury
from rules.table import Sheet, Table
from rules.words import Figures, Line, Lines, Row, Text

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


def band_in_words(name: str, score: int) -> str:
    return f"{band(name, score).name}: {band(name, score).value}"


def _paid(sheet: Sheet) -> str:
    tonight = sheet.number(*ledger.TONIGHT)
    return f"{sheet.number(*ledger.PRICE)}" + (f", tonight {tonight}" if tonight else "")


def _owed(sheet: Sheet) -> Lines:
    return (Row("Price owed", str(owed)),) if (owed := sheet.number(*ledger.OWED)) else ()


def price(sheet: Sheet) -> Lines:
    return Row(ledger.PRICE_PAID, _paid(sheet)), *_owed(sheet)


def price_was(sheet: Sheet) -> Row:
    return Row("It was", _paid(sheet))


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


def _concept(sheet: Sheet) -> Lines:
    return (Text(concept),) if (concept := sheet.get(ledger.CONCEPT.key)) else ()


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
    head = (*_concept(sheet), *attributes)
    return (*head, *tally(sheet), *story) if head or story or ledger.has_tally(sheet) else ()


def on_paper(table: Table, sheet: Sheet) -> Lines:
    return whole_sheet(table, sheet) or tally(sheet)


def on_screen(table: Table, sheet: Sheet) -> Lines:
    """What changes in play comes first, as the rest may take another press."""
    story = (*_influences_and_effects(table, sheet), *_attributes(sheet), *_psyche(sheet), *_concept(sheet))
    return *tally(sheet), *story


def effect_listed(table: Table, effect: ledger.Effect) -> tuple[str, str]:
    return f"by {table.name_of(effect.maker)}", f"value {effect.value}"


def against_effect(table: Table, effect: ledger.Effect) -> str:
    return f"against Effect {effect.number} of {table.name_of(effect.maker)}"
