"""A character's sheet."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.board import NOTHING
from rules.rustbelt import ledger
from rules.rustbelt.book import character
from rules.rustbelt.harm import injury
from rules.rustbelt.weapons import WEAPONS
from rules.seating import LAST_SEAT, seat_field
from rules.steps import Fact, Number, Procedure, Ready, Show, Tally
from rules.table import Sheet, Table
from rules.words import Banner, Figures, Line, Lines, Row, Text, texts
from rules.wounds import UNKNOWN

_HABIT = ("new", "at ease", "a way of life", "their whole life")

# What each part of the Psyche is scored in, and our names for its bands.
_COMPONENTS = {
    "Hunger": ("Frustration", ("an itch", "growing", "a plain lack", "consuming")),
    "Vice": ("Grip", _HABIT),
    "Faith": ("Zeal", _HABIT),
    "Woe": ("Depth", ("blame shared", "all their fault")),
}


def band(name: str, score: int) -> Row:
    component = name.partition(":")[0]
    unit, bands = _COMPONENTS[component]
    return Row(f"  {unit} {score}", bands[character.band(component.lower(), score)])


def band_in_words(name: str, score: int) -> str:
    return f"{band(name, score).name.strip()}: {band(name, score).value}"


PSYCHE_WITH_BANDS = replace(ledger.PSYCHE, remark=band_in_words)


def _price(sheet: Sheet) -> tuple[Row, ...]:
    paid, tonight, owed = (sheet.number(*each) for each in (ledger.PRICE, ledger.TONIGHT, ledger.OWED))
    in_all = f"{paid}, tonight {tonight}" if tonight else str(paid)
    if owed:  # It is part of the same Price, and so that cannot be called paid.
        return Row("Price in all", in_all), Row("Of that, still owed", str(owed))
    return (Row(ledger.PRICE_PAID, in_all),)


def tally(sheet: Sheet, always: Collection[str] = ()) -> Lines:
    """It has the kinds of harm that they have any of, and `always` these, unless one is a secret."""
    known = {kind: sheet.number(*key) for kind, key in ledger.TAKEN.items() if not sheet.hides(*key)}
    taken = tuple((kind, amount) for kind, amount in known.items() if amount or kind in always)
    injuries = ledger.injuries(sheet)
    has_paid = sheet.number(*ledger.PRICE) or sheet.number(*ledger.OWED)
    lines: list[Line] = [Figures(taken)] if taken else []
    lines += _price(sheet) if has_paid or not (taken or injuries) else ()
    for label, points in injuries.items():
        lines.append(Row(injury(label, points), f"Challenge {character.injury_challenge(points)}"))
    if any(map(character.may_pass_out, injuries.values())):
        lines.append(Text("Staying conscious may take Tough checks."))
    return tuple(lines)


def _parts(table: Table, sheet: Sheet) -> tuple[Lines, Lines, Lines]:
    """The Concept, attributes and weapons, the Psyche, and the Influences and Effects."""
    concept, scores = sheet.get(ledger.CONCEPT) or "", tuple(sheet.values(ledger.ATTRIBUTES).items())
    who: list[Line] = [*texts(concept), *([Figures(scores)] if scores else [])]
    who += [Row(name, str(weapon)) for name, weapon in sheet.values(WEAPONS).items()]
    psyche: list[Line] = []
    for name, score in sheet.values(ledger.PSYCHE).items():
        psyche += [Text(name), band(name, score)]
    under = ledger.influences(sheet).values()
    named = [(f"Influence of {table.name_of(it.by)}", it.value, it.label) for it in under]
    made = (each for each in ledger.effects(table).values() if each.maker == sheet.holder)
    named += [(f"Effect {each.number}", each.value, each.label) for each in made]
    standing = (Row(f"{what}, {label}" if label else what, str(value)) for what, value, label in named)
    return tuple(who), tuple(psyche), tuple(standing)


def whole_sheet(table: Table, sheet: Sheet) -> Lines:
    return on_paper(table, sheet) if any(_parts(table, sheet)) or ledger.has_tally(sheet) else ()


def on_paper(table: Table, sheet: Sheet) -> Lines:
    who, psyche, standing = _parts(table, sheet)
    return *who, *tally(sheet, ledger.HARM.always), *psyche, *standing


def on_screen(table: Table, sheet: Sheet) -> Lines:
    """What changes in play comes first, as the rest may take another press."""
    who, psyche, standing = _parts(table, sheet)
    return *tally(sheet, ledger.HARM.always), *standing, *who, *psyche


def _on_the_board(sheet: Sheet, name: str) -> str:
    return UNKNOWN if sheet.hides(ledger.HARM, name) else str(sheet.number(ledger.HARM, name) or NOTHING)


def columns(sheets: Sequence[Sheet]) -> dict[str, list[str]]:
    """Blood, Sweat, Tears and what is owed, and any other kind of harm that somebody has."""
    found = {name: [_on_the_board(sheet, name) for sheet in sheets] for name in ledger.HARM.names}
    injuries = (",".join(map(str, ledger.injuries(sheet).values())) for sheet in sheets)
    found["Inj"] = [each or NOTHING for each in injuries]  # They are never added together.
    owes = found.pop("Owed")
    shown = [
        name for name, cells in found.items() if name in ledger.HARM.always or {*cells} - {NOTHING, UNKNOWN}
    ]
    return {name: found[name] for name in shown} | {"Owes": owes}


def last_touched(table: Table) -> int:
    """The seat that last rolled, took harm or recovered."""
    return table.read(LAST_SEAT) if (booked := table.read(ledger.LAST_BOOKED)) is None else booked


def set_price(table: Table) -> Procedure[None]:
    """A change to tonight's Price changes what is owed, which is never more than the Price in all."""
    sheet = table.sheet(seat := (yield replace(seat_field(ask="whose?"), fix=None))).with_secrets
    was, was_tonight = sheet.number(*ledger.PRICE), sheet.number(*ledger.TONIGHT)
    before = Row("It was", _price(sheet)[0].value)
    price = yield Number("price", "Paid in all", was, range(10_000))
    likely = min(price, max(0, was_tonight + price - was))
    tonight = yield Number("tonight", "Tonight", likely, range(price + 1))
    yield Ready("Price", notes=(before,), confirm="Set it")
    for total, old, new in ((ledger.PRICE, was, price), (ledger.TONIGHT, was_tonight, tonight)):
        if new != old:
            yield from sheet.set(*total, new)
    yield from sheet.add(*ledger.OWED, tonight - was_tonight)
    if sheet.number(*ledger.OWED) > price:
        yield from sheet.set(*ledger.OWED, price)
    for printed in (ledger.PRICE, ledger.TONIGHT, ledger.OWED):
        yield from sheet.show(*printed)
    lines: Lines = (Banner(sheet.name), *_price(sheet))
    tally = Tally(ledger.PRICE_PAID, sheet.name, tonight - was_tonight)
    yield Fact("adjustment", (*lines, before), {"seat": seat, "price": price}, (tally,))
    yield Show(lines)
