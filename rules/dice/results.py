"""A roll's dice and what they come to, on the screen and on the slip."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.dice import book
from rules.dice.book import Adding, Attempt, Reading, Term
from rules.dice.spelling import spell, spell_attempt, spell_scale, spell_target, spell_term, spell_to_wrap
from rules.steps import MOST_ADDED, Fact, Gist, Hand, Procedure, Show, Tally
from rules.table import Table
from rules.words import Banner, Dice, Line, Row, Text, texts

HIGHEST = "Highest total"
_LONGEST_SUM = 8  # With more dice than this, the screen gives only what they come to.


def _signed(term: Term) -> str:
    return "-" * (term.sign < 0) + spell_term(term)


def hand(attempt: Attempt, term: Term) -> Hand:
    dice = spell(attempt.roll) if len(attempt.roll.terms) == 1 else _signed(term)
    label = "  ".join(filter(None, (attempt.name, attempt.title, dice, attempt.edge)))
    bare = book.hand_of(term, attempt.seat, label)
    return replace(bare, drawn=lambda faces: _marked(book.read(term, faces)))


def _marked(reading: Reading) -> Dice:
    """Every face in the order thrown. The die that replaces another is marked as an added one is."""
    term, faces, runs, kept, dropped = reading
    return Dice(
        faces,
        frozenset(at for die in kept if not term.counting or term.score(die.value) for at in die.places),
        dropped=frozenset(at for die in dropped for at in die.places),
        added=frozenset(range(term.thrown[0], len(faces))),
        replaced=frozenset(run[0] for run in runs if len(run) > 1 and not term.adding),
    )


def _sum(numbers: Sequence[int]) -> str:
    """It is empty if there is nothing to add."""
    added = "".join(f" {'-' if number < 0 else '+'} {abs(number)}" for number in numbers[1:])
    return added and f"{numbers[0]}{added} = {sum(numbers)}"


def _changes(reading: Reading) -> list[Line]:
    """The marks on the dice, in words."""
    term, faces = reading.term, reading.faces
    runs = [[term.value(faces[place]) for place in run] for run in reading.runs if len(run) > 1]
    lines: list[Line] = [_row(reading, labelled=False)] if term.fudge else []
    if term.adding is Adding.INTO:
        lines += [Text(f"Added into a die: {_sum(run)}") for run in runs]
    elif runs:
        changed = map(str, faces[term.count :]) if term.adding else (f"{old} by {new}" for old, new in runs)
        lines.append(Text(f"{'Added' if term.adding else 'Replaced'}: {', '.join(changed)}"))
    if len(faces) == term.count + MOST_ADDED:
        lines.append(Text(f"No more than {MOST_ADDED} dice are added."))
    if reading.dropped:
        lines.append(Text(f"Dropped: {', '.join(str(die.value) for die in reading.dropped)}"))
    return lines


def _working(roll: book.Roll, readings: Sequence[Reading], longest: int | None = None) -> list[str]:
    """How the total was reached. One term's dice are added up one by one, and several terms term by term."""
    [first, *others], counted = readings, ""
    numbers = [reading.term.sign * reading.subtotal for reading in readings]
    if not others and (counting := first.term.counting):
        dice = "1 die is" if first.subtotal == 1 else f"{first.subtotal} dice are"
        counted = f"{dice} {spell_target(counting)}"
    elif not others and not first.term.fudge and not (longest and len(first.kept) > longest):
        numbers = [first.term.sign * die.value for die in first.kept]
    numbers += [roll.modifier] if roll.modifier else []
    scale, amount = spell_scale(roll).replace("*", "x"), sum(numbers)
    rounded = ",  rounded down" if amount % roll.divisor else ""
    scaled = scale and f"{amount} {scale[0]} {scale[1:]} = {roll.scaled(amount)}{rounded}"
    return list(filter(None, (counted, _sum(numbers), scaled)))


def _term_on_paper(reading: Reading) -> list[Line]:
    working = _working(book.Roll(()), [reading._replace(term=replace(reading.term, sign=1))])
    return [*_changes(reading), *(Text(f"{_signed(reading.term)}:  {each}") for each in working)]


def _row(reading: Reading, *, labelled: bool) -> Dice:
    term, row = reading.term, replace(_marked(reading), fudge=reading.term.fudge)
    label, total = "Fudge" if term.fudge else f"d{term.sides}", str(term.sign * reading.subtotal)
    return replace(row, label=label, total=total) if labelled else row


def _called_out(readings: Sequence[Reading]) -> str:
    tops = ((book.top_faces(each), each.term.value(each.term.sides)) for each in readings)
    face, pools = book.natural(readings), (f"{dice} dice show {top}!" for dice, top in tops if dice > 1)
    return f"Natural {face}!" if face else next(pools, "")


def _verdict(attempt: Attempt, total: int) -> tuple[str, tuple[Tally, ...]]:
    tallies = Tally("Rolls", attempt.name, 1), Tally(HIGHEST, attempt.name, total)
    if attempt.target is None:
        return "", tallies
    won = attempt.target.met_by(total)
    return "SUCCESS" if won else "FAILURE", (*tallies, everyone.verdict(attempt.name, won=won))


def outcome(attempt: Attempt, readings: Sequence[Reading]) -> Procedure[int]:
    roll, target, mixed = attempt.roll, attempt.target, len(readings) > 1
    total, called = book.total(roll, readings), _called_out(readings)
    verdict, tallies = _verdict(attempt, total)
    drawn = [each.words for each in attempt.results if each.low <= total <= each.high]
    missed = f",  missed by {abs(total - target.number)}" if target and verdict == "FAILURE" else ""
    needed = [f"Needed {spell_target(target)}{missed}"] if target else []
    headline = Banner(f"TOTAL {total}", verdict)

    terms = [line for each in readings for line in _term_on_paper(each)] if mixed else _changes(readings[0])
    working = texts(*_working(roll, readings), called)
    paper = (*[Text(spell_to_wrap(roll))] * mixed, *terms, *working, headline, *texts(*needed, *drawn))
    data = {"seat": attempt.seat, "roll": spell(roll), "total": total, "target": target and target.number}
    data |= {"under": True} if target and target.under else {"result": drawn[0]} if drawn else {}
    yield Fact("outcome", paper, data, tallies, secret="a table's result" if drawn else "")

    # The total comes first, so that it is in view however many screens the dice fill.
    rows = [_row(each, labelled=mixed) for each in readings]
    name, title = attempt.name, attempt.title
    yield Gist(f"{name}, {title or spell(attempt.as_asked or roll)}", str(total))
    who = (
        Row(f"{name}, {title}", called or attempt.edge)
        if title
        else Row(name, called or spell_attempt(attempt))
    )
    sums = _working(roll, readings, _LONGEST_SUM)
    if not (mixed or readings[0].term.counting or spell_scale(roll)):  # The sum can then go beside the dice.
        rows, sums = [replace(rows[0], total=f"{roll.modifier:+d}={total}" if roll.modifier else "")], []
    wanted = f"Needed {spell_target(target)}" if target else ""
    yield Show((who, headline, *texts(*drawn), *rows, *texts(",  ".join(sums), wanted)))
    return total


def ranked(table: Table, attempts: Sequence[Attempt], dice: Sequence[Sequence[Reading]]) -> Procedure[None]:
    """With a target, the best roll is the one that beats its own by most."""
    placings, targets = [], {attempt.target for attempt in attempts}
    for attempt, readings in zip(attempts, dice, strict=True):
        total, (number, under) = book.total(attempt.roll, readings), attempt.target or (0, False)
        verdict, tallies = _verdict(attempt, total)
        if len(readings) > 1:
            yield Fact("roll", (Text(f"{attempt.name}  {spell_to_wrap(attempt.roll)}"),))
        words = (f"{total}" + f" for {number}" * (len(targets) > 1), verdict or _called_out(readings))
        rows = tuple(replace(_row(each, labelled=False), label=attempt.name) for each in readings)
        margin = number - total if under else total - number
        placings.append(everyone.Placing(attempt.seat, margin, ", ".join(filter(None, words)), tallies, rows))
    needed = f"Needed {spell_target(target)}" if len(targets) == 1 and (target := targets.pop()) else ""
    yield from everyone.ranked(table, placings, needed)
