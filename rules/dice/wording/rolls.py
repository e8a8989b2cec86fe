"""A roll on the screen and on the slip."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.dice import book, odds
from rules.dice.book import Adding, Attempt, Reading, Roll, Target, Term
from rules.dice.wording.spelling import spell, spell_scale, spell_target, spell_term, spell_to_wrap
from rules.odds import percent
from rules.steps import MOST_ADDED, Fact, Hand, Procedure, Ready, Show
from rules.words import Banner, Dice, Line, Row, Text

WHO = "Who rolls?"
_LONGEST_ON_A_TAB = 7
_LONGEST_IN_A_FORM = 30
_LONGEST_SUM = 8  # With more dice than this, the screen gives only what they come to.
RESULTS_IN_VIEW = 6


def ready(attempt: Attempt, *, again: bool = False, odds_from: int | None = None) -> Ready:
    """Results are known by their totals here, since their words are a secret."""
    roll, target, chance = attempt.roll, attempt.target, ""
    notes = [Text(_in_brief(roll))]
    if (target or attempt.results) and not odds.known(roll):
        notes.append(Text(f"No odds: {'it adds dice' if roll.adds_dice else 'it is too large'}.", small=True))
    elif target:
        chance = f"{percent(odds.chance(roll, target))} to hit"
    elif attempt.results:
        first = sum(odds_from is not None and each.high < odds_from for each in attempt.results[:-1])
        listed = attempt.results[first : first + RESULTS_IN_VIEW]
        each = (f"{key}: {percent(odds.between(roll, low, high))}" for low, high, key, _ in listed)
        notes.append(Text("  ".join(each)))
    return Ready("Dice", chance, notes=tuple(notes), again=_again(attempt) if again else "")


def _in_brief(roll: Roll) -> str:
    """A form may have no button free to turn its screen, so it must fit on one."""
    if len(spell(roll)) <= _LONGEST_IN_A_FORM:
        return spell_to_wrap(roll)
    return f"{sum(term.count for term in roll.terms)} mixed dice"


def _again(attempt: Attempt) -> str:
    notation = spell(attempt.roll)
    return f"{notation} again" if len(notation) <= _LONGEST_ON_A_TAB else "Roll again"


def _signed(term: Term) -> str:
    return "-" * (term.sign < 0) + spell_term(term)


def hand(attempt: Attempt, term: Term) -> Hand:
    dice = spell(attempt.roll) if len(attempt.roll.terms) == 1 else _signed(term)
    label = "  ".join(filter(None, (attempt.name, attempt.title, dice)))
    return replace(
        book.hand_of(term, attempt.seat, label), drawn=lambda faces: _marked(book.read(term, faces))
    )


def _marked(reading: Reading) -> Dice:
    """Every face in the order thrown. The die that replaces another is marked as an added one is."""
    replaced = [] if reading.term.adding else [run[0] for run in reading.runs if len(run) > 1]
    return Dice(
        reading.faces,
        frozenset(place for die in reading.scoring for place in die.places),
        dropped=frozenset(place for die in reading.dropped for place in die.places),
        added=frozenset(range(reading.term.thrown[0], len(reading.faces))),
        replaced=frozenset(replaced),
    )


def _sum(numbers: Sequence[int]) -> str:
    first, *rest = numbers
    added = "".join(f" {'-' if number < 0 else '+'} {abs(number)}" for number in rest)
    return f"{first}{added} = {sum(numbers)}" if rest else str(first)


def _listed(numbers: Iterable[object]) -> str:
    return ", ".join(map(str, numbers))


def _changes(reading: Reading) -> list[Line]:
    """The marks on the dice, in words."""
    term, faces = reading.term, reading.faces
    runs = [[term.value(faces[place]) for place in run] for run in reading.runs if len(run) > 1]
    lines: list[Line] = [replace(_marked(reading), fudge=True)] if term.fudge else []
    if runs and term.adding is Adding.INTO:
        lines += [Text(f"Added into a die: {_sum(run)}") for run in runs]
    elif runs and term.adding:
        lines.append(Text(f"Added: {_listed(faces[term.count :])}"))
    elif runs:
        lines.append(Text(f"Replaced: {_listed(f'{old} by {new}' for old, new in runs)}"))
    if len(faces) == term.count + MOST_ADDED:
        lines.append(Text(f"No more than {MOST_ADDED} dice are added."))
    if reading.dropped:
        lines.append(Text(f"Dropped: {_listed(die.value for die in reading.dropped)}"))
    return lines


def _counted(reading: Reading, counting: Target) -> Text:
    return Text(
        f"{'1 die is' if reading.subtotal == 1 else f'{reading.subtotal} dice are'} {spell_target(counting)}"
    )


def _working(attempt: Attempt, readings: Sequence[Reading], *, brief: bool) -> list[Line]:
    """How the total was reached. One term's dice are added up one by one, and several terms term by term."""
    [first, *others], modifier = readings, attempt.roll.modifier
    numbers = [reading.term.sign * reading.subtotal for reading in readings]
    lines: list[Line] = []
    if not others and first.term.counting:
        lines.append(_counted(first, first.term.counting))
    elif not others and not first.term.fudge and not (brief and len(first.kept) > _LONGEST_SUM):
        numbers = [first.term.sign * die.value for die in first.kept]
    numbers += [modifier] if modifier else []
    lines += [Text(_sum(numbers))] if len(numbers) > 1 else []
    if scale := spell_scale(attempt.roll).replace("*", "x"):
        amount, total = sum(numbers), book.total(attempt.roll, readings)
        rounded = ",  rounded down" if amount % attempt.roll.divisor else ""
        lines.append(Text(f"{amount} {scale[0]} {scale[1:]} = {total}{rounded}"))
    return lines


def _term_on_paper(reading: Reading) -> list[Line]:
    term, lines = reading.term, _changes(reading)
    if term.counting:
        lines.append(_counted(reading, term.counting))
    elif len(reading.kept) > 1 and not term.fudge:
        lines.append(Text(_sum([die.value for die in reading.kept])))
    return [Row(_signed(term), str(term.sign * reading.subtotal)), *lines]


def _called_out(readings: Sequence[Reading]) -> list[Line]:
    face = book.natural(readings)
    tops = ((book.top_faces(each), each.term) for each in readings)
    pools = [Row(f"{n} dice show {term.value(term.sides)}!", bold=True) for n, term in tops if n > 1]
    return [*([Row(f"Natural {face}!", bold=True)] if face else []), *pools]


def _verdict(attempt: Attempt, total: int) -> tuple[list[Line], dict[str, object]]:
    """What the total means, for people and for the record."""
    target = attempt.target
    data: dict[str, object] = {"total": total, "target": target and target.number}
    if target:
        met = target.met_by(total)
        missed = "" if met else f":  {'over' if target.under else 'short'} by {abs(total - target.number)}"
        lines: list[Line] = [Banner(f"TOTAL {total}", "SUCCESS" if met else "FAILURE")]
        return [*lines, Text(f"Needed {spell_target(target)}{missed}")], data | {
            "under": True
        } if target.under else data
    if drawn := next((each.words for each in attempt.results if each.low <= total <= each.high), None):
        return [Banner(f"TOTAL {total}"), Text(drawn)], data | {"result": drawn}
    return [Banner(f"TOTAL {total}")], data


def outcome(attempt: Attempt, readings: Sequence[Reading], total: int) -> Procedure[None]:
    notation, mixed = spell(attempt.roll), len(readings) > 1
    (verdict, data), called = _verdict(attempt, total), _called_out(readings)
    terms = [line for each in readings for line in _term_on_paper(each)] if mixed else _changes(readings[0])
    paper = [Text(spell_to_wrap(attempt.roll))] if mixed else []
    yield Fact(
        "outcome",
        (*paper, *terms, *_working(attempt, readings, brief=False), *called, *verdict),
        {"seat": attempt.seat, "roll": notation, **data},
        secret="a table's result" if attempt.results else "",
    )

    # The total comes first, so that it is in view however many screens the dice fill.
    rows = [replace(_marked(each), fudge=each.term.fudge) for each in readings]
    if mixed:
        rows = [
            replace(row, label=_die_name(each.term), total=str(each.term.sign * each.subtotal))
            for row, each in zip(rows, readings, strict=True)
        ]
    who = Row(attempt.name, notation) if not attempt.title else Row(f"{attempt.name}, {attempt.title}")
    yield Show((who, *verdict, *called, *rows, *_working(attempt, readings, brief=True)))


def _die_name(term: Term) -> str:
    return "Fudge" if term.fudge else f"d{term.sides}"
