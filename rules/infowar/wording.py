"""What the screen and the slip say in InfoWar."""

from collections.abc import Sequence
from fractions import Fraction

from rules.game import card
from rules.infowar import book
from rules.infowar.book import Attempt, Result
from rules.odds import percent
from rules.steps import Fact, Hand, Procedure, Ready, Show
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
Faces = tuple[int, ...]


def level_name(level: int) -> str:
    rung = max((rung for rung in LADDER if rung <= level), default=book.TERRIBLE)
    return LADDER[rung] + (f" {level - rung:+d}" if level != rung else "")


def _signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def unopposed_ready(attempt: Attempt, chance: Fraction) -> Ready:
    review = (
        Row(attempt.name, level_name(attempt.trait)),
        Row("Modifier", _signed(attempt.modifier)),
        Row("Difficulty", level_name(attempt.difficulty)),
    )
    return Ready("Action", f"{percent(chance)} to win", review=review)


def opposed_ready(attempts: Sequence[Attempt], chances: Sequence[Fraction]) -> Ready:
    review: list[Line] = []
    for each, chance in zip(attempts, chances, strict=True):
        against = f"{level_name(each.trait + each.modifier)} against {level_name(each.difficulty)}"
        review += [Row(each.name, f"{percent(chance)} to win"), Text(against)]
    return Ready("Opposed", review=tuple(review))


def hand(attempt: Attempt) -> Hand:
    modifier = f"  Modifier {attempt.modifier:+d}" if attempt.modifier else ""
    return Hand(attempt.seat, book.DICE, f"{attempt.name}  {level_name(attempt.trait)}{modifier}", fudge=True)


def _verdict(result: Result) -> str:
    return ("CRITICAL " if result.critical else "") + ("SUCCESS" if result.success else "FAILURE")


def _sum(result: Result) -> str:
    attempt = result.attempt
    terms = (attempt.modifier, result.steps) if attempt.modifier else (result.steps,)
    added = " ".join(f"{'-' if term < 0 else '+'} {abs(term)}" for term in terms)
    return f"{level_name(attempt.trait)} {added} =  {level_name(result.level)}"


def _against(result: Result) -> str:
    return f"against {level_name(result.attempt.difficulty)},  degree {_signed(result.degree)}"


def _on_paper(result: Result, faces: Faces) -> Lines:
    against = f"Difficulty {level_name(result.attempt.difficulty)}  Degree {_signed(result.degree)}"
    return (
        Dice(faces, label="Dice", total=_signed(result.steps), fudge=True),
        Text(_sum(result)),
        Text(against),
    )


def unopposed_outcome(result: Result, faces: Faces) -> Procedure[None]:
    headline = Banner(_verdict(result))
    critical = ("success" if result.success else "failure") if result.critical else None
    data = {"level": result.level, "degree": result.degree, "success": result.success, "critical": critical}
    yield Fact("outcome", (*_on_paper(result, faces), headline), data)
    dice = Dice(faces, label=result.attempt.name, fudge=True)
    yield Show((headline, dice, Text(_sum(result)), Text(_against(result))))


def opposed_outcome(results: Sequence[Result], dice: Sequence[Faces], won: int | None) -> Procedure[None]:
    lines: list[Line] = []
    rows: list[Line] = []
    for result, faces in zip(results, dice, strict=True):
        name = result.attempt.name
        lines += [Row(name, _verdict(result)), *_on_paper(result, faces)]
        rows.append(Dice(faces, label=name, total=_signed(result.steps), fudge=True))
        rows.append(Text(f"{_sum(result)}, {_verdict(result).lower()}", small=True))
    if won is None:
        verdict, degree = "STAND-OFF" if results[0].success else "NOBODY WINS", None
        lines.append(Banner(verdict))
        headline = Row(verdict, bold=True)
    else:
        name, degree = results[won].attempt.name, book.relative_degree(results, won)
        lines += [Banner(name, "WINS"), Row("Relative degree", _signed(degree))]
        headline = Row(name, f"WINS by {degree}" if degree > 0 else "WINS", bold=True)
    levels = [result.level for result in results]
    yield Fact(
        "outcome",
        tuple(lines),
        {"levels": levels, "winner": None if won is None else won + 1, "degree": degree},
    )
    yield Show((headline, *rows))
