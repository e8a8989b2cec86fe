"""The working of a roll: its dice with their marks, and how they come to its total."""

from collections.abc import Sequence
from dataclasses import replace

from rules.dice import book
from rules.dice.book import Adding, Reading, Term
from rules.dice.spelling import spell_scale, spell_target, spell_term, spell_to_wrap
from rules.hand import MOST_ADDED
from rules.words import Dice, Line, Lines, Text, texts

_LONGEST_SUM = 8  # With more dice than this, the screen gives only what they come to.


def signed(term: Term) -> str:
    return f"-{spell_term(term)}" if term.sign < 0 else spell_term(term)


def marked(reading: Reading) -> Dice:
    """Every face in the order thrown, with its marks. A die that replaces another is marked as added."""
    term, faces, chains, kept, dropped = reading
    scoring = (die for die in kept if not term.counting or term.score(die.value))
    return Dice(
        faces,
        frozenset(index for die in scoring for index in die.face_indexes),
        dropped=frozenset(index for die in dropped for index in die.face_indexes),
        added=frozenset(range(term.thrown[0], len(faces))),
        replaced=frozenset(chain[0] for chain in chains if len(chain) > 1 and not term.adding),
    )


def _sum(numbers: Sequence[int]) -> str:
    """A sum written out, such as "3 + 4 - 1 = 6". It is empty for fewer than two numbers."""
    added = "".join(f" {'-' if number < 0 else '+'} {abs(number)}" for number in numbers[1:])
    return f"{numbers[0]}{added} = {sum(numbers)}" if added else ""


def _changes(reading: Reading) -> list[Line]:
    """The marks on the dice, in words."""
    term, faces = reading.term, reading.faces
    chains = [[term.value(faces[index]) for index in chain] for chain in reading.chains if len(chain) > 1]
    lines: list[Line] = [dice_row(reading, labelled=False)] if term.fudge else []
    if term.adding is Adding.INTO:
        lines += [Text(f"Added into a die: {_sum(chain)}") for chain in chains]
    elif chains and term.adding:
        lines.append(Text(f"Added: {', '.join(map(str, faces[term.count :]))}"))
    elif chains:
        swaps = (f"{old} by {new}" for old, new in chains)
        lines.append(Text(f"Replaced: {', '.join(swaps)}"))
    if len(faces) == term.count + MOST_ADDED:
        lines.append(Text(f"No more than {MOST_ADDED} dice are added."))
    if reading.dropped:
        lines.append(Text(f"Dropped: {', '.join(str(die.value) for die in reading.dropped)}"))
    return lines


def _arithmetic(roll: book.Roll, readings: Sequence[Reading], longest: int | None = None) -> list[str]:
    """How the total was reached, in a few phrases.

    Several terms are added up term by term. A lone term is added up die by die, unless it keeps more dice
    than the `longest` sum may have.
    """
    first, *others = readings
    numbers = [reading.term.sign * reading.subtotal for reading in readings if reading.kept]
    is_too_long = longest and len(first.kept) > longest
    counted = ""
    if not others and first.term.counting:
        dice = "1 die is" if first.subtotal == 1 else f"{first.subtotal} dice are"
        counted = f"{dice} {spell_target(first.term.counting)}"
    elif not (others or first.term.fudge or is_too_long):
        numbers = [first.term.sign * die.value for die in first.kept]
    if roll.modifier:
        numbers.append(roll.modifier)
    amount = sum(numbers)
    scale = spell_scale(roll).replace("*", "x")
    rounded = ",  rounded down" if amount % roll.divisor else ""
    scaled = f"{amount} {scale[0]} {scale[1:]} = {roll.scaled(amount)}{rounded}" if scale else ""
    return list(filter(None, (counted, _sum(numbers), scaled)))


def _term_on_paper(reading: Reading) -> list[Line]:
    """The lines for one term of several: what became of its dice, and what they come to before its sign."""
    if not reading.kept:
        return _changes(reading)
    sums = _arithmetic(book.Roll(()), [reading._replace(term=replace(reading.term, sign=1))])
    return [*_changes(reading), *(Text(f"{signed(reading.term)}:  {each}") for each in sums)]


def dice_row(reading: Reading, *, labelled: bool) -> Dice:
    """A term's dice. If they are `labelled`, their kind goes before them and their subtotal after."""
    term = reading.term
    row = replace(marked(reading), fudge=term.fudge)
    if not labelled:
        return row
    total = str(term.sign * reading.subtotal) if reading.kept else ""
    return replace(row, label="Fudge" if term.fudge else f"d{term.sides}", total=total)


def called_out(readings: Sequence[Reading]) -> str:
    """Words for a natural 20 or 1, or for a pool with several top faces. They are empty for other dice."""
    if face := book.natural(readings):
        return f"Natural {face}!"
    for reading in readings:
        dice = book.top_faces(reading)
        if dice > 1:
            return f"{dice} dice show {reading.term.value(reading.term.sides)}!"
    return ""


def on_paper(roll: book.Roll, readings: Sequence[Reading]) -> Lines:
    """How the dice, which are printed already, come to the total."""
    if not readings:
        return ()
    terms = _changes(readings[0])
    if len(readings) > 1:
        terms = [Text(spell_to_wrap(roll)), *(line for each in readings for line in _term_on_paper(each))]
    return *terms, *texts(*_arithmetic(roll, readings), called_out(readings))


def on_screen(roll: book.Roll, readings: Sequence[Reading], label: str = "") -> Lines:
    """The dice and their sum, which goes beside them if it is a simple one."""
    if not readings:
        return ()
    if len(readings) > 1 or readings[0].term.counting or spell_scale(roll):
        rows = (dice_row(each, labelled=len(readings) > 1) for each in readings)
        return *rows, *texts(",  ".join(_arithmetic(roll, readings, _LONGEST_SUM)))
    added = f"{roll.modifier:+d}={book.total(roll, readings)}" if roll.modifier else ""
    return (replace(dice_row(readings[0], labelled=False), label=label, total=added),)
