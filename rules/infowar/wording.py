"""What the screen and the slip say in InfoWar."""

from collections.abc import Sequence
from fractions import Fraction

from rules import everyone
from rules.game import card
from rules.infowar import book, ledger
from rules.infowar.book import Attempt, Result
from rules.odds import percent
from rules.steps import Fact, Hand, Procedure, Ready, Show, Tally
from rules.table import Sheet, Table
from rules.words import Banner, Dice, Line, Lines, Row, Text

_RUNGS = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Enhanced")
LADDER = {**dict(enumerate(_RUNGS, book.TERRIBLE)), 6: "Transhuman"}
CARDS = (
    card(
        "The ladder",
        *(f"{level:+d} {name}" for level, name in reversed(LADDER.items())),
        "GIVE before a digit makes it minus. A Non-Existent skill cannot roll.",
    ),
    card(
        "Actions",
        "Of four d6, each 1 or 2 is a step down and each 5 or 6 a step up, from trait plus modifier.",
        "Reach the Difficulty to succeed. Four steps over or under is critical.",
        "Opposed: you must succeed to win. If both do, the higher level wins.",
    ),
)
BEST = "Highest degree"
Faces = tuple[int, ...]


def level_name(level: int) -> str:
    rung = max((rung for rung in LADDER if rung <= level), default=book.TERRIBLE)
    return LADDER[rung] + (f" {level - rung:+d}" if level != rung else "")


def _signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def _trait(attempt: Attempt) -> str:
    return f"{attempt.trait_name} {level_name(attempt.trait)}".strip()


def sheet(table: Table, sheet: Sheet) -> Lines:
    return tuple(Row(name, level_name(level)) for name, level in sheet.group(ledger.TRAITS.key).items())


def unopposed_ready(attempt: Attempt, chance: Fraction) -> Ready:
    review = (
        Row(attempt.name, _trait(attempt)),
        Row("Modifier", _signed(attempt.modifier)),
        Row("Difficulty", level_name(attempt.difficulty)),
    )
    return Ready("Action", f"{percent(chance)} to win", review=review)


def party_ready(attempts: Sequence[Attempt]) -> Ready:
    rows = (Row(each.name, _trait(each)) for each in attempts)
    return Ready(everyone.TITLE, f"need {level_name(attempts[0].difficulty)}", review=tuple(rows))


def opposed_ready(attempts: Sequence[Attempt], chances: Sequence[Fraction]) -> Ready:
    review: list[Line] = []
    for each, chance in zip(attempts, chances, strict=True):
        against = f"{level_name(each.trait + each.modifier)} against {level_name(each.difficulty)}"
        review += [Row(each.name, f"{percent(chance)} to win"), Text(against)]
    return Ready("Opposed", review=tuple(review))


def hand(attempt: Attempt) -> Hand:
    modifier = f"  Modifier {attempt.modifier:+d}" if attempt.modifier else ""
    return Hand(attempt.seat, book.DICE, f"{attempt.name}  {_trait(attempt)}{modifier}", fudge=True)


def _verdict(result: Result) -> str:
    return ("CRITICAL " if result.critical else "") + ("SUCCESS" if result.success else "FAILURE")


def _sum(result: Result) -> str:
    attempt = result.attempt
    terms = (attempt.modifier, result.steps) if attempt.modifier else (result.steps,)
    added = " ".join(f"{'-' if term < 0 else '+'} {abs(term)}" for term in terms)
    return f"{level_name(attempt.trait)} {added} =  {level_name(result.level)}"


def needed(attempt: Attempt) -> str:
    return f"Needed {level_name(attempt.difficulty)}"


def _against(result: Result) -> Text:
    return Text(f"{needed(result.attempt)},  degree {_signed(result.degree)}")


def _tallies(result: Result, *, won: bool) -> tuple[Tally, ...]:
    name = result.attempt.name
    return everyone.verdict(name, won=won), Tally(BEST, name, max(0, result.degree))


def placing(result: Result, faces: Faces) -> everyone.Placing:
    words = f"{level_name(result.level)}, {'crit ' * result.critical}{'win' if result.success else 'fail'}"
    tallies, dice = _tallies(result, won=result.success), _dice(result, faces, result.attempt.name)
    return everyone.Placing(result.attempt.seat, result.level, words, tallies, (dice,))


def _dice(result: Result, faces: Faces, label: str) -> Dice:
    return Dice(faces, label=label, total=_signed(result.steps), fudge=True)


def _on_paper(result: Result, faces: Faces, label: str = "Dice") -> Lines:
    return _dice(result, faces, label), Text(_sum(result)), _against(result)


def unopposed_outcome(result: Result, faces: Faces) -> Procedure[None]:
    headline = Banner(_verdict(result))
    critical = ("success" if result.success else "failure") if result.critical else None
    data = {"level": result.level, "degree": result.degree, "success": result.success, "critical": critical}
    yield Fact("outcome", (*_on_paper(result, faces), headline), data, _tallies(result, won=result.success))
    yield Show((headline, *_on_paper(result, faces, result.attempt.name)))


def opposed_outcome(results: Sequence[Result], dice: Sequence[Faces], won: int | None) -> Procedure[None]:
    """Only the winner is said to succeed, though a loser may have met their Difficulty."""
    lines: list[Line] = []
    rows: list[Line] = []
    tallies: list[Tally] = []
    for place, (result, faces) in enumerate(zip(results, dice, strict=True)):
        name, told = result.attempt.name, not result.success or (result.critical and place == won)
        lines += [*_on_paper(result, faces, name), *[Text(_verdict(result))] * told]
        rows.append(_dice(result, faces, name))
        rows.append(Text(_sum(result) + f", {_verdict(result).lower()}" * told, small=True))
        tallies += () if won is None else _tallies(result, won=place == won)
    if won is None:
        verdict, degree = "STAND-OFF" if results[0].success else "NOBODY WINS", None
        lines.append(Banner(verdict))
        headline = Row(verdict, bold=True)
    else:
        name, degree = results[won].attempt.name, book.relative_degree(results, won)
        lines += [Banner(name, "WINS"), Row("Relative degree", _signed(degree))]
        headline = Row(name, f"WINS by {degree}" if degree > 0 else "WINS", bold=True)
    levels = [result.level for result in results]
    data = {"levels": levels, "winner": None if won is None else won + 1, "degree": degree}
    yield Fact("outcome", tuple(lines), data, tuple(tallies))
    yield Show((headline, *rows))
