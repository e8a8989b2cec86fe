"""What the screen and the slip say in InfoWar."""

from collections.abc import Sequence
from fractions import Fraction

from rules.game import card
from rules.infowar import book
from rules.infowar.book import Attempt, Result
from rules.odds import percent
from rules.steps import Fact, Hand, Procedure, Ready, Show
from rules.words import Banner, Line, Lines, Row, Text, figures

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


def _against(attempt: Attempt) -> str:
    return f"{level_name(attempt.trait + attempt.modifier)} v {level_name(attempt.difficulty)}"


def unopposed_ready(attempt: Attempt, chance: Fraction) -> Ready:
    return Ready("Action", percent(chance), notes=(Text(_against(attempt)),))


def opposed_ready(attempts: Sequence[Attempt], chances: Sequence[Fraction]) -> Ready:
    review: list[Line] = []
    for each, chance in zip(attempts, chances, strict=True):
        review += [Row(each.name, percent(chance)), Row(_against(each), small=True)]
    return Ready("Opposed", review=tuple(review))


def hand(attempt: Attempt) -> Hand:
    modifier = f"  Modifier {attempt.modifier:+d}" if attempt.modifier else ""
    return Hand(attempt.seat, book.DICE, f"{attempt.name}  {level_name(attempt.trait)}{modifier}")


def _signed(number: int) -> str:
    return f"{number:+d}" if number else "0"


def _shifts(faces: Faces) -> str:
    return " ".join("-0+"[book.shift(face) + 1] for face in faces)


def _verdict(result: Result) -> str:
    return ("CRITICAL " if result.critical else "") + ("SUCCESS" if result.success else "FAILURE")


def _sum(result: Result, faces: Faces) -> Lines:
    against = f"Difficulty {level_name(result.attempt.difficulty)}  Degree {_signed(result.degree)}"
    return (Row(f"Dice {_shifts(faces)}", level_name(result.level)), Text(against))


def unopposed_outcome(result: Result, faces: Faces) -> Procedure[None]:
    headline = Banner(_verdict(result))
    critical = ("success" if result.success else "failure") if result.critical else None
    data = {"level": result.level, "degree": result.degree, "success": result.success, "critical": critical}
    yield Fact("outcome", (*_sum(result, faces), headline), data)
    numbers = figures(Dice=_shifts(faces), Degree=_signed(result.degree))
    yield Show((headline, Banner(level_name(result.level)), numbers))


def opposed_outcome(results: Sequence[Result], dice: Sequence[Faces], won: int | None) -> Procedure[None]:
    lines: list[Line] = []
    for result, faces in zip(results, dice, strict=True):
        lines += [Row(result.attempt.name, _verdict(result)), *_sum(result, faces)]
    verdict: Lines = (Banner("STAND-OFF" if results[0].success else "NOBODY WINS"),)
    degree = None
    if won is not None:
        degree = book.relative_degree(results, won)
        verdict = (Banner(results[won].attempt.name, "WINS"), Row("Relative degree", _signed(degree)))
    data = {
        "levels": [it.level for it in results],
        "winner": None if won is None else won + 1,
        "degree": degree,
    }
    yield Fact("outcome", (*lines, *verdict), data)
    yield Show(
        (*verdict, *(Row(it.attempt.name, level_name(it.level) + " CRIT" * it.critical) for it in results))
    )
