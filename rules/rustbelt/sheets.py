"""A character's sheet on the screen, the paper and the board, and the form that corrects its Price."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.board import NOTHING
from rules.rustbelt import ledger
from rules.rustbelt.book import character
from rules.rustbelt.harm import injury_in_words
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
    """The row under a part of the Psyche, with its score and the band that the score is in."""
    component = name.partition(":")[0]
    unit, bands = _COMPONENTS[component]
    return Row(f"  {unit} {score}", bands[character.band(component.lower(), score)])


def band_in_words(name: str, score: int) -> str:
    row = band(name, score)
    return f"{row.name.strip()}: {row.value}"


PSYCHE_WITH_BANDS = replace(ledger.PSYCHE, remark=band_in_words)


def _price(sheet: Sheet) -> tuple[Row, ...]:
    paid, tonight, owed = (sheet.number(*each) for each in (ledger.PRICE, ledger.TONIGHT, ledger.OWED))
    in_all = f"{paid}, tonight {tonight}" if tonight else str(paid)
    if owed:  # The total includes what is owed, so it cannot be called paid.
        return Row("Price in all", in_all), Row("Of that, still owed", str(owed))
    return (Row(ledger.PRICE_PAID, in_all),)


def harm_and_price(sheet: Sheet, always: Collection[str] = ()) -> Lines:
    """A character's harm, Price and Injuries. The kinds in `always` are given even at 0, but no secret is."""
    known = {kind: sheet.number(*key) for kind, key in ledger.TAKEN.items() if not sheet.hides(*key)}
    taken = tuple((kind, amount) for kind, amount in known.items() if amount or kind in always)
    injuries = ledger.injuries(sheet)
    has_paid = sheet.number(*ledger.PRICE) or sheet.number(*ledger.OWED)
    lines: list[Line] = [Figures(taken)] if taken else []
    if has_paid or not (taken or injuries):
        lines += _price(sheet)
    for label, points in injuries.items():
        lines.append(Row(injury_in_words(label, points), f"Challenge {character.injury_challenge(points)}"))
    if any(map(character.may_pass_out, injuries.values())):
        lines.append(Text("Staying conscious may take Tough checks."))
    return tuple(lines)


def _parts(table: Table, sheet: Sheet) -> tuple[Lines, Lines, Lines]:
    """Three runs of lines: the Concept, attributes and weapons; the Psyche; the Influences and Effects."""
    who = [*texts(sheet.get(ledger.CONCEPT) or "")]
    if scores := sheet.values(ledger.ATTRIBUTES):
        who.append(Figures(tuple(scores.items())))
    who += [Row(name, str(weapon)) for name, weapon in sheet.values(WEAPONS).items()]
    psyche: list[Line] = []
    for name, score in sheet.values(ledger.PSYCHE).items():
        psyche += [Text(name), band(name, score)]
    under = ledger.influences(sheet).values()
    named = [(f"Influence of {table.name_of(each.by)}", each.value, each.label) for each in under]
    made = (each for each in ledger.effects(table).values() if each.maker == sheet.holder)
    named += [(f"Effect {each.number}", each.value, each.label) for each in made]
    lasting = (Row(f"{what}, {label}" if label else what, str(value)) for what, value, label in named)
    return tuple(who), tuple(psyche), tuple(lasting)


def whole_sheet(table: Table, sheet: Sheet) -> Lines:
    """The sheet as it prints, or nothing if it is blank."""
    return on_paper(table, sheet) if any(_parts(table, sheet)) or ledger.has_harm_or_price(sheet) else ()


def on_paper(table: Table, sheet: Sheet) -> Lines:
    who, psyche, lasting = _parts(table, sheet)
    return *who, *harm_and_price(sheet, ledger.HARM.always), *psyche, *lasting


def on_screen(table: Table, sheet: Sheet) -> Lines:
    """The sheet with what changes in play first, since the rest may be on a later screen."""
    who, psyche, lasting = _parts(table, sheet)
    return *harm_and_price(sheet, ledger.HARM.always), *lasting, *who, *psyche


def _on_the_board(sheet: Sheet, name: str) -> str:
    return UNKNOWN if sheet.hides(ledger.HARM, name) else str(sheet.number(ledger.HARM, name) or NOTHING)


def columns(sheets: Sequence[Sheet]) -> dict[str, list[str]]:
    """The board's columns: Blood, Sweat and Tears, any other harm that somebody has, and what is owed."""
    every_column = {name: [_on_the_board(sheet, name) for sheet in sheets] for name in ledger.HARM.names}
    injuries = (",".join(map(str, ledger.injuries(sheet).values())) for sheet in sheets)
    every_column["Inj"] = [each or NOTHING for each in injuries]  # Injuries are never added together.
    owes = every_column.pop("Owed")
    shown = {}
    for name, cells in every_column.items():
        somebody_has_it = set(cells) - {NOTHING, UNKNOWN}
        if somebody_has_it or name in ledger.HARM.always:
            shown[name] = cells
    return shown | {"Owes": owes}


def last_touched(table: Table) -> int:
    """The seat that last rolled, took harm or recovered."""
    booked = table.read(ledger.LAST_BOOKED)
    return table.read(LAST_SEAT) if booked is None else booked


def set_price(table: Table) -> Procedure[None]:
    """Set a character's Price in all, and tonight's, by hand.

    What is owed changes by as much as tonight's Price does, but is never more than the Price in all.
    """
    seat = yield replace(seat_field(ask="whose?"), fix=None)
    sheet = table.sheet(seat).with_secrets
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
