"""How a roll came out, in words."""

from rules.rustbelt.book.sides import Attempt, Cause, Outcome, Outcomes, Side
from rules.rustbelt.table_sheet import Effect
from rules.rustbelt.wording import sums
from rules.rustbelt.wording.sums import dice_row, short_name
from rules.words import Banner, Line, Lines, Row, Text

Words = tuple[Lines, Lines]  # The last lines of the slip, and the lines of the screen.
_CAUSES = {Cause.PUSH: "Push", Cause.DEADLOCK: "Deadlock", Cause.EXTRA: "extra"}


def _verdict(outcome: Outcome) -> str:
    return "GOAL WON" if outcome.goal else "GOAL LOST"


def _last_line(outcome: Outcome) -> Banner:
    return Banner(_verdict(outcome) + (f"  PRICE {outcome.price}" if outcome.price else ""))


def _debt(side: Side, outcome: Outcome) -> str:
    verb = "owes" if len(side.team) == 1 else "owe"
    return f"{verb} {outcome.price}" if outcome.price else ""


def lone(attempt: Attempt, outcome: Outcome, note: Text | Banner | None = None, headline: str = "") -> Words:
    """The result of a side with no opponent. The `note` is for the slip, and `headline` for the screen."""
    side = attempt.side
    paper: Lines = (_last_line(outcome),)
    if note and note.text:
        paper += (note,)
    screen = (Banner(headline or _verdict(outcome)), *sums.on_screen(attempt, _debt(side, outcome)))
    if attempt.shortfall <= 0:  # A side that fell short saw its reminders when it chose to Give or Push.
        screen += sums.reminders(side.team, named=len(side.team) > 1)
    return paper, screen


def performance(side: Side) -> Words:
    """The result of a roll that had no Challenge."""
    reminders = sums.reminders(side.team)
    paper = (*sums.on_paper(side), *reminders, Banner(f"PERFORMANCE {side.performance}"))
    headline = Row(short_name(side), f"Performance {side.performance}", bold=True)
    return paper, (headline, *sums.on_screen(Attempt(side, 0)), *reminders)


def _rows(side: Side, note: str) -> Lines:
    """A side's dice and sum. Allies get a row each, and one more for their total."""
    if len(side.team) == 1:
        return (dice_row(side, note),)
    return *map(dice_row, side.members), Row(f"Together {side.performance}", note)


def _printed_outcome(side: Side, outcome: Outcome) -> Lines:
    """One side's verdict on the slip of a conflict, and the sum of its Price if that has several parts."""
    price = f"PRICE {outcome.price}" if outcome.price else ""
    if outcome.goal:
        verdict: Line = Banner(side.name, f"WON  {price}".strip())
    else:
        verdict = Row(side.name, f"lost, {price}" if price else "lost")
    if len(outcome.paid) <= 1:
        return (verdict,)
    parts = " + ".join(f"{_CAUSES[cause]} {sum(terms)}" for cause, terms in outcome.paid)
    return verdict, Text(f"{parts} = {outcome.price}")


def _won_or_lost(outcome: Outcome, debt: str) -> str:
    if outcome.goal:
        return debt or "won"
    return f"lost, {debt}" if debt else "lost"


def conflict(outcomes: Outcomes, *, rivals: bool = True) -> Words:
    """The result of several sides, with the winners first. Those who all made one check are not `rivals`."""
    winners = [side for side in outcomes if outcomes[side].goal]
    losers = [side for side in outcomes if not outcomes[side].goal]
    if not rivals:
        headline = Banner(f"{len(winners)} OF {len(outcomes)} WON")
    elif not winners:
        headline = Banner("NOBODY WINS")
    elif len(winners) == 1:
        headline = Banner(short_name(winners[0]), "WINS")
    else:
        headline = Banner("BOTH WIN" if len(outcomes) == 2 else f"{len(winners)} GOALS WON")
    headline_only_counts = not rivals or (len(winners) > 1 and len(outcomes) > 2)
    paper: Lines = () if winners else (Banner("NOBODY WINS"),)
    screen: Lines = (headline,)
    for side in winners + losers:
        outcome = outcomes[side]
        debt = _debt(side, outcome)
        paper += _printed_outcome(side, outcome)
        screen += _rows(side, _won_or_lost(outcome, debt) if headline_only_counts else debt)
    return paper, screen


def _bought(side: Side, outcome: Outcome) -> Lines:
    return (Text(f"Performance {side.performance} + Price {outcome.price}"),) if outcome.price else ()


def influence(outcomes: Outcomes, influencer: Side, target: Side, value: int) -> Words:
    name = target.team[0].name
    paper, _ = conflict(outcomes)
    paper += (*_bought(influencer, outcomes[influencer]), Banner(name, f"UNDER INFLUENCE {value}"))
    rows = (row for side, outcome in outcomes.items() for row in _rows(side, _debt(side, outcome)))
    return paper, (Banner(f"INFLUENCE {value}"), Text(f"over {name}"), *rows)


def kept(effect: Effect) -> Banner:
    return Banner(f"EFFECT {effect.number} KEPT AT {effect.value}")


def obstacle(side: Side, outcome: Outcome, effect: Effect) -> Words:
    bought = _bought(side, outcome)
    return (*bought, kept(effect)), (kept(effect), *_rows(side, _debt(side, outcome)), *bought)


def magic(attempt: Attempt, outcome: Outcome, in_control: bool | None) -> Words:
    paid_down = attempt.paid_down
    whole = sum(sum(terms) for cause, terms in outcome.paid if cause is Cause.PUSH)
    paper: list[Line] = [Text(f"Price {whole}, less {paid_down} paid down")] if paid_down and whole else []
    paper.append(_last_line(outcome))
    headline = _verdict(outcome)
    if in_control is not None:
        headline = "WON, IN CONTROL" if in_control else "WON, CONTROL LOST"
        paper.append(Banner("THE CASTER KEEPS CONTROL" if in_control else "THE RUST TAKES CONTROL"))
    if paid_down:
        paper.append(Row("Down-payment owed", str(paid_down)))
    name = attempt.side.team[0].name
    manaburn = f"{outcome.price} manaburn"
    cost = []
    if paid_down:
        cost.append(Row(f"Took {manaburn}" if outcome.price else name, f"owes {paid_down}"))
    elif outcome.price:
        cost.append(Row(name, f"took {manaburn}"))
    return tuple(paper), (Banner(headline), *cost, *sums.on_screen(attempt))
