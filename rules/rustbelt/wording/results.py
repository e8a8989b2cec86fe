"""How a roll came out. Each function gives the slip's last lines, and the screen."""

from rules.rustbelt.book.sides import Attempt, Cause, Outcome, Outcomes, Side
from rules.rustbelt.ledger import Effect
from rules.rustbelt.wording import sums
from rules.rustbelt.wording.sums import added, dice_row, short_name
from rules.words import Banner, Line, Lines, Row, Text

Words = tuple[Lines, Lines]
_CAUSES = {Cause.PUSH: "Push", Cause.DEADLOCK: "Deadlock", Cause.EXTRA: "extra"}
_LETTERS_IN_A_ROW = 18  # Spaces are not counted.


def _verdict(outcome: Outcome) -> str:
    return "GOAL WON" if outcome.goal else "GOAL LOST"


def _last_line(outcome: Outcome) -> Banner:
    return Banner(_verdict(outcome) + (f"  PRICE {outcome.price}" if outcome.price else ""))


def _debt(side: Side, amount: int | str) -> str:
    return f"{'owes' if len(side.team) == 1 else 'owe'} {amount}"


def _owes(side: Side, outcome: Outcome) -> Row:
    """With its reckoning, if that fits on one line."""
    name, lost = short_name(side), "" if outcome.goal else "lost, "
    debt = lost + _debt(side, added([term for payment in outcome.paid for term in payment.terms]))
    fits = len((name + debt).replace(" ", "")) <= _LETTERS_IN_A_ROW
    return Row(name, debt if fits else lost + _debt(side, outcome.price))


def lone(attempt: Attempt, outcome: Outcome, note: Text | Banner | None = None, headline: str = "") -> Words:
    """For a side with no opponent. Anyone who Pushed or Gave has just been reminded of their burdens."""
    side = attempt.side
    last: Lines = (Row(short_name(side), _debt(side, outcome.price), bold=True),) if outcome.price else ()
    if attempt.shortfall <= 0:
        last = sums.reminders(side.team, named=len(side.team) > 1)
    screen = (Banner(headline or _verdict(outcome)), *sums.on_screen(attempt, brief=bool(outcome.price)))
    return (_last_line(outcome), *([note] if note and note.text else [])), (*screen, *last)


def performance(side: Side) -> Words:
    reminders = sums.reminders(side.team)
    paper = (*sums.on_paper(side), *reminders, Banner(f"PERFORMANCE {side.performance}"))
    headline = Row(short_name(side), f"Performance {side.performance}", bold=True)
    return paper, (headline, *sums.on_screen(Attempt(side, 0)), *reminders)


def conflict(outcomes: Outcomes, *, rivals: bool = True) -> Words:
    winners = [side for side in outcomes if outcomes[side].goal]
    order = sorted(outcomes, key=lambda side: not outcomes[side].goal)
    paper: list[Line] = [] if winners else [Banner("NOBODY WINS")]
    prices = []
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
        if outcome.price:
            prices.append(_owes(side, outcome))
        elif not rivals or (len(winners) > 1 and len(order) > 2):
            prices.append(Row(short_name(side), "won" if outcome.goal else "lost"))
    if not rivals:
        headline = Banner(f"{len(winners)} OF {len(order)} WON")
    elif len(winners) == 1:
        headline = Banner(short_name(winners[0]), "WINS")
    else:
        several = "BOTH WIN" if len(order) == 2 else f"{len(winners)} GOALS WON"
        headline = Banner(several if winners else "NOBODY WINS")
    return tuple(paper), (headline, *prices, *map(dice_row, order))


def _bought(side: Side, outcome: Outcome) -> Lines:
    return (Text(f"Performance {side.performance} + Price {outcome.price}"),) if outcome.price else ()


def influence(outcomes: Outcomes, influencer: Side, target: Side, value: int) -> Words:
    outcome, name = outcomes[influencer], target.team[0].name
    paper = (*conflict(outcomes)[0], *_bought(influencer, outcome), Banner(name, f"UNDER INFLUENCE {value}"))
    prices = [_owes(side, each) for side, each in outcomes.items() if each.price]
    under = Row(f"over {name}", f"{influencer.performance} + Price {outcome.price}" if outcome.price else "")
    return paper, (Banner(f"INFLUENCE {value}"), under, dice_row(influencer), *prices)


def kept(effect: Effect) -> Banner:
    return Banner(f"EFFECT {effect.number} KEPT AT {effect.value}")


def obstacle(side: Side, outcome: Outcome, effect: Effect) -> Words:
    bought, owes = _bought(side, outcome), [_owes(side, outcome)] if outcome.price else []
    return (*bought, kept(effect)), (kept(effect), dice_row(side), *bought, *owes)


def magic(attempt: Attempt, outcome: Outcome, in_control: bool | None) -> Words:
    caster, down = attempt.side, attempt.paid_down
    whole = sum(sum(terms) for cause, terms in outcome.paid if cause is Cause.PUSH)
    paper: list[Line] = [Text(f"Price {whole}, less {down} paid down")] if down and whole else []
    paper.append(_last_line(outcome))
    headline = _verdict(outcome)
    if in_control is not None:
        headline = "WON, IN CONTROL" if in_control else "WON, CONTROL LOST"
        paper.append(Banner("THE CASTER KEEPS CONTROL" if in_control else "THE RUST TAKES CONTROL"))
    if down:
        paper.append(Row("Down-payment owed", str(down)))
    name, burnt = caster.team[0].name, f"{outcome.price} manaburn"
    last = [Row(name, f"took {burnt}")] if outcome.price else []
    if down:
        last = [Row(f"Took {burnt}" if outcome.price else name, f"owes {down}")]
    return tuple(paper), (Banner(headline), *sums.on_screen(attempt, brief=bool(last)), *last)
