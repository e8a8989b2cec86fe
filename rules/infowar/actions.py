"""Each InfoWar action, from its first key to its last line."""

from collections.abc import Sequence
from dataclasses import replace

from rules import everyone
from rules.infowar import book, ladder, odds
from rules.infowar.book import Attempt, Result
from rules.infowar.ladder import enter_attempt, level_name
from rules.odds import percent
from rules.seating import LAST_SEAT, enter_seat, seat_field
from rules.steps import Fact, Gist, Hand, Procedure, Ready, Show, Tally, Throw
from rules.table import Table
from rules.words import Banner, Dice, Line, Lines, Row, Text

BEST = "Highest degree"


def unopposed(table: Table) -> Procedure[None]:
    if party := (yield from everyone.party(table)):
        return (yield from _everyone_acts(table, party))
    seat = yield from enter_seat(table, "Who rolls?", legend="# menu: opposed, dice, sheets")
    attempt = yield from enter_attempt(table, seat, "actor")
    review = (
        Row(attempt.name, _trait(attempt)),
        Row("Modifier", _signed(attempt.modifier)),
        Row("Difficulty", level_name(attempt.difficulty)),
    )
    yield Ready("Action", f"{percent(odds.unopposed(attempt))} to win", review=review)
    [(result, dice)] = yield from _roll(table, [attempt])
    headline = Banner(_verdict(result))
    tallies = _tallies(result, won=result.success)
    data = {
        "level": result.level,
        "degree": result.degree,
        "success": result.success,
        "critical": _outcome(result) if result.critical else None,
    }
    yield Fact("outcome", (replace(dice, label="Dice"), *_working(result), headline), data, tallies)
    yield Show((headline, dice, *_working(result)))


def _everyone_acts(table: Table, party: Sequence[int]) -> Procedure[None]:
    attempts = yield from ladder.enter_party_attempts(table, party)
    needed = level_name(attempts[0].difficulty)
    review = tuple(Row(each.name, _trait(each)) for each in attempts)
    yield Ready(everyone.TITLE, f"need {needed}", review=review, always=True)
    rolled = yield from _roll(table, attempts)
    placings = []
    for result, dice in rolled:
        verdict = "win" if result.success else "fail"
        if result.critical:
            verdict = f"crit {verdict}"
        words = f"{level_name(result.level)}, {verdict}"
        tallies = _tallies(result, won=result.success)
        placings.append(everyone.Placing(result.attempt.seat, result.level, words, tallies, (dice,)))
    yield from everyone.ranked(table, placings, f"Needed {needed}")


def opposed(table: Table) -> Procedure[None]:
    seat = yield seat_field("first seat", ask="Who acts?")
    first = yield from enter_attempt(table, seat, "first")
    seat = yield seat_field("second seat", taken=[first.seat], ask="Against whom?")
    attempts = [first, (yield from enter_attempt(table, seat, "second"))]
    review: list[Line] = []
    for attempt, chance in zip(attempts, odds.opposed(attempts), strict=True):
        against = f"{level_name(attempt.trait + attempt.modifier)} against {level_name(attempt.difficulty)}"
        review += [Row(attempt.name, f"{percent(chance)} to win"), Text(against)]
    yield Ready("Opposed", review=tuple(review))
    yield Gist(" v ".join(each.name for each in attempts))
    rolled = yield from _roll(table, attempts)
    yield from _settle(rolled)


def _settle(rolled: Sequence[tuple[Result, Dice]]) -> Procedure[None]:
    """Print and show who wins an opposed action, and each side's failure or critical.

    A plain success goes unsaid, since beside a loser's name it would read as a win.
    """
    results = [result for result, _ in rolled]
    lines: list[Line] = []
    remarks: list[Line] = []
    for result, dice in rolled:
        lines += [dice, *_working(result)]
        if result.critical or not result.success:
            lines.append(Text(_verdict(result)))
            remarks.append(Row(result.attempt.name, _verdict(result).lower()))
    data: dict[str, object] = {"levels": [result.level for result in results], "winner": None, "degree": None}
    tallies: list[Tally] = []
    winner = book.winner(results)
    if winner is None:
        verdict = "STAND-OFF" if results[0].success else "NOBODY WINS"
        lines.append(Banner(verdict))
        headline = Row(verdict, bold=True)
    else:
        name = results[winner].attempt.name
        degree = book.relative_degree(results, winner)
        lines += [Banner(name, "WINS"), Row("Relative degree", _signed(degree))]
        headline = Row(name, f"WINS by {degree}" if degree > 0 else "WINS", bold=True)
        data |= {"winner": winner + 1, "degree": degree}
        for index, result in enumerate(results):
            tallies += _tallies(result, won=index == winner)
    yield Fact("outcome", tuple(lines), data, tuple(tallies))
    sides = (replace(dice, total=level_name(result.level)) for result, dice in rolled)
    yield Show((headline, *sides, *remarks))


def _roll(table: Table, attempts: Sequence[Attempt]) -> Procedure[list[tuple[Result, Dice]]]:
    """Remember each roller's trait, and throw. Returns each one's result and row of dice."""
    hands = []
    for attempt in attempts:
        sheet = table.sheet(attempt.seat)
        yield from sheet.write(ladder.TRAIT, attempt.trait)
        yield from sheet.write(ladder.TRAIT_NAME, attempt.trait_name)
        yield from sheet.show(ladder.TRAITS, attempt.trait_name)
        modifier = f"  Modifier {attempt.modifier:+d}" if attempt.modifier else ""
        hands.append(Hand(attempt.seat, book.DICE, f"{sheet.name}  {_trait(attempt)}{modifier}", fudge=True))
    yield from table.write(LAST_SEAT, attempts[0].seat)
    thrown = yield Throw(book.DIE, tuple(hands))
    rolled = []
    for attempt, faces in zip(attempts, thrown, strict=True):
        result = Result(attempt, sum(map(book.shift, faces)))
        rolled.append((result, Dice(faces, label=attempt.name, total=_signed(result.steps), fudge=True)))
    return rolled


def _signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def _trait(attempt: Attempt) -> str:
    return f"{attempt.trait_name} {level_name(attempt.trait)}".strip()


def _outcome(result: Result) -> str:
    return "success" if result.success else "failure"


def _verdict(result: Result) -> str:
    outcome = _outcome(result).upper()
    return f"CRITICAL {outcome}" if result.critical else outcome


def _sum(result: Result) -> str:
    attempt = result.attempt
    terms = (attempt.modifier, result.steps) if attempt.modifier else (result.steps,)
    added = " ".join(f"- {-term}" if term < 0 else f"+ {term}" for term in terms)
    return f"{level_name(attempt.trait)} {added} =  {level_name(result.level)}"


def _working(result: Result) -> Lines:
    against = f"Needed {level_name(result.attempt.difficulty)},  degree {_signed(result.degree)}"
    return Text(_sum(result)), Text(against)


def _tallies(result: Result, *, won: bool) -> tuple[Tally, ...]:
    name = result.attempt.name
    return everyone.verdict(name, won=won), Tally(BEST, name, max(0, result.degree))
