"""A roll's dice and what they come to, on the screen and on the slip."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.dice import book
from rules.dice.book import Adding, Attempt, Reading, Term
from rules.dice.spelling import spell, spell_attempt, spell_scale, spell_target, spell_term, spell_to_wrap
from rules.hand import MOST_ADDED
from rules.steps import Fact, Gist, Hand, Procedure, Show, Tally, Throw
from rules.table import Table
from rules.words import Banner, Dice, Line, Lines, Row, Text, texts

HIGHEST = "Highest total"
_LONGEST_SUM = 8  # With more dice than this, the screen gives only what they come to.


def _signed(term: Term) -> str:
    return f"-{spell_term(term)}" if term.sign < 0 else spell_term(term)


def throw(attempts: Sequence[Attempt]) -> Procedure[list[list[Reading]]]:
    """A throw has one kind of die, so each term has a key of its own, which those who roll it share."""
    readings: list[list[Reading]] = [[] for _ in attempts]
    while due := {
        place: attempt.roll.terms[len(readings[place])]
        for place, attempt in enumerate(attempts)
        if len(readings[place]) < len(attempt.roll.terms)
    }:
        sides = next(iter(due.values())).thrown[1]
        alike = {place: term for place, term in due.items() if term.thrown[1] == sides}
        dice = yield Throw(sides, tuple(hand(attempts[place], term) for place, term in alike.items()))
        for (place, term), faces in zip(alike.items(), dice, strict=True):
            readings[place].append(book.read(term, faces))
    return [book.settled(attempt.roll, own) for attempt, own in zip(attempts, readings, strict=True)]


def hand(attempt: Attempt, term: Term) -> Hand:
    dice = spell(attempt.roll) if len(attempt.roll.terms) == 1 else _signed(term)
    label = "  ".join(filter(None, (attempt.name, attempt.title, dice, attempt.edge)))
    bare = book.hand_of(term, attempt.seat, label)

    def drawn(faces: tuple[int, ...]) -> Dice:
        """Whether a rival counts is not known until the others have been thrown."""
        dice = _marked(book.read(term, faces))
        return replace(dice, marked=frozenset()) if term.rival else dice

    return replace(bare, drawn=drawn)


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
    numbers = [reading.term.sign * reading.subtotal for reading in readings if reading.kept]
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
    if not reading.kept:
        return _changes(reading)
    working = _working(book.Roll(()), [reading._replace(term=replace(reading.term, sign=1))])
    return [*_changes(reading), *(Text(f"{_signed(reading.term)}:  {each}") for each in working)]


def _row(reading: Reading, *, labelled: bool) -> Dice:
    term, row = reading.term, replace(_marked(reading), fudge=reading.term.fudge)
    label, total = "Fudge" if term.fudge else f"d{term.sides}", str(term.sign * reading.subtotal)
    return replace(row, label=label, total=total if reading.kept else "") if labelled else row


def _called_out(readings: Sequence[Reading]) -> str:
    tops = ((book.top_faces(each), each.term.value(each.term.sides)) for each in readings)
    face, pools = book.natural(readings), (f"{dice} dice show {top}!" for dice, top in tops if dice > 1)
    return f"Natural {face}!" if face else next(pools, "")


def _verdict(attempt: Attempt, readings: Sequence[Reading]) -> str:
    return {True: "SUCCESS", False: "FAILURE", None: ""}[book.succeeds(attempt, readings)]


def tallies(attempt: Attempt, readings: Sequence[Reading]) -> tuple[Tally, ...]:
    counted = (
        Tally("Rolls", attempt.name, 1),
        Tally(HIGHEST, attempt.name, book.total(attempt.roll, readings)),
    )
    won = book.succeeds(attempt, readings)
    return counted if won is None else (*counted, everyone.verdict(attempt.name, won=won))


def on_paper(roll: book.Roll, readings: Sequence[Reading]) -> Lines:
    """How the dice, which are printed already, come to the total."""
    if not readings:
        return ()
    terms = _changes(readings[0])
    if len(readings) > 1:
        terms = [Text(spell_to_wrap(roll)), *(line for each in readings for line in _term_on_paper(each))]
    return *terms, *texts(*_working(roll, readings), _called_out(readings))


def on_screen(roll: book.Roll, readings: Sequence[Reading], label: str = "") -> Lines:
    """The dice and their sum, which goes beside them if it is a simple one."""
    if not readings:
        return ()
    if len(readings) > 1 or readings[0].term.counting or spell_scale(roll):
        rows = (_row(each, labelled=len(readings) > 1) for each in readings)
        return *rows, *texts(",  ".join(_working(roll, readings, _LONGEST_SUM)))
    added = f"{roll.modifier:+d}={book.total(roll, readings)}" if roll.modifier else ""
    return (replace(_row(readings[0], labelled=False), label=label, total=added),)


def outcome(attempt: Attempt, readings: Sequence[Reading]) -> Procedure[int]:
    roll, target = attempt.roll, attempt.target
    total, verdict = book.total(roll, readings), _verdict(attempt, readings)
    drawn = [each.words for each in attempt.results if each.low <= total <= each.high]
    needed = f"Needed {spell_target(target)}" if target else ""
    missed = f",  missed by {abs(total - target.number)}" if target and verdict == "FAILURE" else ""
    headline = Banner(f"TOTAL {total}", verdict)

    data = {"seat": attempt.seat, "roll": spell(roll), "total": total, "target": target and target.number}
    if target and target.under:
        data["under"] = True
    elif drawn:
        data["result"] = drawn[0]
    paper = (*on_paper(roll, readings), headline, *texts(needed + missed, *drawn))
    yield Fact("outcome", paper, data, tallies(attempt, readings), secret="a table's result" if drawn else "")

    name, title, called = attempt.name, attempt.title, _called_out(readings)
    yield Gist(f"{name}, {title or spell(attempt.as_asked or roll)}", str(total))
    who = Row(name, called or spell_attempt(attempt))
    if title:
        who = Row(f"{name}, {title}", called or attempt.edge)
    # The total comes first, so that it is in view however many screens the dice fill.
    yield Show((who, headline, *texts(*drawn), *on_screen(roll, readings), *texts(needed)))
    return total


def ranked(table: Table, attempts: Sequence[Attempt], dice: Sequence[Sequence[Reading]]) -> Procedure[None]:
    """With a target, the best roll is the one that beats its own by most."""
    placings, targets = [], {attempt.target for attempt in attempts}
    for attempt, readings in zip(attempts, dice, strict=True):
        total, (number, under) = book.total(attempt.roll, readings), attempt.target or (0, False)
        if len(readings) > 1:
            yield Fact("roll", (Text(f"{attempt.name}  {spell_to_wrap(attempt.roll)}"),))
        score = f"{total} for {number}" if len(targets) > 1 else str(total)
        words = ", ".join(filter(None, (score, _verdict(attempt, readings) or _called_out(readings))))
        rows = tuple(replace(_row(each, labelled=False), label=attempt.name) for each in readings)
        margin = number - total if under else total - number
        placings.append(everyone.Placing(attempt.seat, margin, words, tallies(attempt, readings), rows))
    needed = f"Needed {spell_target(target)}" if len(targets) == 1 and (target := targets.pop()) else ""
    yield from everyone.ranked(table, placings, needed)
