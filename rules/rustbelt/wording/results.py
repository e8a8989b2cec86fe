"""How a roll came out. Each function gives the slip's last lines, and the screen."""

from rules.rustbelt.book.sides import Attempt, Cause, Outcome, Outcomes, Side
from rules.rustbelt.table_sheet import Effect
from rules.rustbelt.wording import sums
from rules.rustbelt.wording.sums import dice_row, short_name
from rules.words import Banner, Line, Lines, Row, Text

Words = tuple[Lines, Lines]
_CAUSES = {Cause.PUSH: "Push", Cause.DEADLOCK: "Deadlock", Cause.EXTRA: "extra"}


def _verdict(outcome: Outcome) -> str:
    return "GOAL WON" if outcome.goal else "GOAL LOST"


def _last_line(outcome: Outcome) -> Banner:
    return Banner(_verdict(outcome) + (f"  PRICE {outcome.price}" if outcome.price else ""))


def _debt(side: Side, outcome: Outcome) -> str:
    return f"{'owes' if len(side.team) == 1 else 'owe'} {outcome.price}" if outcome.price else ""


def lone(attempt: Attempt, outcome: Outcome, note: Text | Banner | None = None, headline: str = "") -> Words:
    """For a side with no opponent. Anyone who Pushed or Gave has just been reminded of their burdens."""
    side = attempt.side
    last = sums.reminders(side.team, named=len(side.team) > 1) if attempt.shortfall <= 0 else ()
    screen = (Banner(headline or _verdict(outcome)), *sums.on_screen(attempt, _debt(side, outcome)))
    return (_last_line(outcome), *([note] if note and note.text else [])), (*screen, *last)


def performance(side: Side) -> Words:
    reminders = sums.reminders(side.team)
    paper = (*sums.on_paper(side), *reminders, Banner(f"PERFORMANCE {side.performance}"))
    headline = Row(short_name(side), f"Performance {side.performance}", bold=True)
    return paper, (headline, *sums.on_screen(Attempt(side, 0)), *reminders)


def _rows(side: Side, note: str) -> Lines:
    """Allies get a line each, and one for what they come to."""
    if len(side.team) == 1:
        return (dice_row(side, note),)
    return *map(dice_row, side.members), Row(f"Together {side.performance}", note)


def conflict(outcomes: Outcomes, *, rivals: bool = True) -> Words:
    winners = [side for side in outcomes if outcomes[side].goal]
    order = sorted(outcomes, key=lambda side: not outcomes[side].goal)
    paper: list[Line] = [] if winners else [Banner("NOBODY WINS")]
    rows: list[Line] = []
    for side in order:
        outcome = outcomes[side]
        price = f"PRICE {outcome.price}" if outcome.price else ""
        if outcome.goal:
            paper.append(Banner(side.name, f"WON  {price}".strip()))
        else:
            paper.append(Row(side.name, f"lost, {price}" if outcome.price else "lost"))
        if len(outcome.paid) > 1:
            reckoning = " + ".join(f"{_CAUSES[cause]} {sum(terms)}" for cause, terms in outcome.paid)
            paper.append(Text(f"{reckoning} = {outcome.price}"))
        is_unclear = not rivals or (len(winners) > 1 and len(order) > 2)
        note = _debt(side, outcome)
        if is_unclear:
            note = (note or "won") if outcome.goal else ", ".join(filter(None, ("lost", note)))
        rows += _rows(side, note)
    if not rivals:
        headline = Banner(f"{len(winners)} OF {len(order)} WON")
    elif len(winners) == 1:
        headline = Banner(short_name(winners[0]), "WINS")
    else:
        several = "BOTH WIN" if len(order) == 2 else f"{len(winners)} GOALS WON"
        headline = Banner(several if winners else "NOBODY WINS")
    return tuple(paper), (headline, *rows)


def _bought(side: Side, outcome: Outcome) -> Lines:
    return (Text(f"Performance {side.performance} + Price {outcome.price}"),) if outcome.price else ()


def influence(outcomes: Outcomes, influencer: Side, target: Side, value: int) -> Words:
    outcome, name = outcomes[influencer], target.team[0].name
    paper = (*conflict(outcomes)[0], *_bought(influencer, outcome), Banner(name, f"UNDER INFLUENCE {value}"))
    rows = (row for side, each in outcomes.items() for row in _rows(side, _debt(side, each)))
    return paper, (Banner(f"INFLUENCE {value}"), Text(f"over {name}"), *rows)


def kept(effect: Effect) -> Banner:
    return Banner(f"EFFECT {effect.number} KEPT AT {effect.value}")


def obstacle(side: Side, outcome: Outcome, effect: Effect) -> Words:
    bought = _bought(side, outcome)
    return (*bought, kept(effect)), (kept(effect), *_rows(side, _debt(side, outcome)), *bought)


def magic(attempt: Attempt, outcome: Outcome, in_control: bool | None) -> Words:
    down = attempt.paid_down
    whole = sum(sum(terms) for cause, terms in outcome.paid if cause is Cause.PUSH)
    paper: list[Line] = [Text(f"Price {whole}, less {down} paid down")] if down and whole else []
    paper.append(_last_line(outcome))
    headline = _verdict(outcome)
    if in_control is not None:
        headline = "WON, IN CONTROL" if in_control else "WON, CONTROL LOST"
        paper.append(Banner("THE CASTER KEEPS CONTROL" if in_control else "THE RUST TAKES CONTROL"))
    if down:
        paper.append(Row("Down-payment owed", str(down)))
    name, burnt = attempt.side.team[0].name, f"{outcome.price} manaburn"
    cost = [Row(name, f"took {burnt}")] if outcome.price else []
    if down:
        cost = [Row(f"Took {burnt}" if outcome.price else name, f"owes {down}")]
    return tuple(paper), (Banner(headline), *cost, *sums.on_screen(attempt))
