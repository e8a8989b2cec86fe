"""How a roll came out. Each function gives the slip's last lines, and the screen."""

from rules.rustbelt.book.sides import Cause, Outcome, Outcomes, Side
from rules.rustbelt.ledger import Effect
from rules.rustbelt.wording.play import dice
from rules.words import Banner, Line, Lines, Row, Text, figures

Words = tuple[Lines, Lines]
_CAUSES = {Cause.PUSH: "Push", Cause.DEADLOCK: "Deadlock", Cause.EXTRA: "extra"}


def lone(side: Side, outcome: Outcome, *notes: Line, **against: int) -> Words:
    """For a side with no opponent. The `notes` go on the slip."""
    verdict = "GOAL WON" if outcome.goal else "GOAL LOST"
    paper = Banner(verdict + (f"  PRICE {outcome.price}" if outcome.price else ""))
    numbers = figures(**{"Performance": side.performance, **against, "Price": outcome.price})
    return (paper, *notes), (Banner(verdict), dice(side), numbers)


def conflict(outcomes: Outcomes) -> Words:
    winners = [side for side in outcomes if outcomes[side].goal]
    order = sorted(outcomes, key=lambda side: not outcomes[side].goal)
    paper: list[Line] = []
    for side in order:
        price = f"PRICE {outcomes[side].price}" if outcomes[side].price else "FREE"
        if side in winners:
            paper.append(Banner(side.name, f"WON  {price}"))
        else:
            paper.append(Row(side.name, "lost" + (f", {price}" if outcomes[side].price else "")))
        if len(parts := outcomes[side].paid) > 1:
            reckoning = " + ".join(f"{_CAUSES[cause]} {amount}" for cause, amount in parts)
            paper.append(Text(f"{reckoning} = {outcomes[side].price}"))
    if len(winners) == 1:
        winner, loser = winners[0], order[1]
        numbers = figures(Performance=winner.performance, Price=outcomes[winner].price)
        if bids := outcomes[winner].bids:
            numbers = figures(Bid=bids[0], Next=bids[1], Price=outcomes[winner].price)
        paid = sum(outcomes[side].price for side in order[1:])
        others = Row(
            loser.name if len(order) == 2 else "The others", f"lost, paid {paid}" if paid else "lost"
        )
        return tuple(paper), (Banner(winner.name, "WINS"), numbers, others)
    title = Banner("NOBODY WINS" if not winners else f"{len(winners)} GOALS WON")
    # The dearest first, so that they are the ones shown if not all fit.
    rows = [
        Row(side.name, f"{'won' if side in winners else 'lost'}, paid {outcomes[side].price}")
        for side in sorted(order, key=lambda side: -outcomes[side].price)
    ]
    if len(rows) > 4:
        rows[3:] = [Row("The slip has the rest", small=True)]
    return (*([] if winners else [title]), *paper), (title, *rows)


def influence(outcomes: Outcomes, influencer: Side, target: str, value: int) -> Words:
    price = outcomes[influencer].price
    reckoning = Text(f"Performance {influencer.performance} + Price {price}:")
    screen = (Banner(influencer.name, "WINS"), figures(Influence=value, Price=price), Row(f"over {target}"))
    return (*conflict(outcomes)[0], reckoning, Banner(target, f"UNDER INFLUENCE {value}")), screen


def kept(effect: Effect) -> Banner:
    return Banner(f"EFFECT {effect.number} KEPT AT {effect.value}")


def effect(effect: Effect, fate: str) -> Lines:
    return Banner(f"EFFECT {effect.number}"), Row(effect.maker, str(effect.value)), Text(fate)


def obstacle(side: Side, price: int, effect: Effect) -> Words:
    numbers = figures(Performance=side.performance, Effect=effect.value, Price=price)
    return (Text(f"Price {price}"), kept(effect)), (Banner(f"EFFECT {effect.number}"), dice(side), numbers)


def magic(caster: Side, outcome: Outcome, rust: int, paid_down: int, control: bool | None) -> Words:
    """`control` is None unless the Rust might have taken it."""
    whole = sum(amount for cause, amount in outcome.paid if cause is Cause.PUSH)
    paper, (headline, *_) = lone(caster, outcome)
    if paid_down and whole:
        paper = (Text(f"{whole} owed, less {paid_down} paid down"), *paper)
    if control is not None:
        headline = Banner("OWN EFFECT" if control else "RUST'S EFFECT")
        paper += (headline,)
    if outcome.price:
        paper += (Text("The Price is booked as manaburn."),)
    numbers = figures(Performance=caster.performance, **({"Rust": rust} if rust else {}), Price=outcome.price)
    return paper, (headline, dice(caster), numbers)
