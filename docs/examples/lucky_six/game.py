"""A whole game: throw a d6 to reach a target. After a miss, you may burn Luck to reach it anyway."""

from fractions import Fraction

from rules.game import Action, Game, Menu, card
from rules.groups import Scores
from rules.odds import percent
from rules.seating import enter_seat
from rules.steps import Choice, Fix, Hand, Number, Procedure, Ready, Throw, announce
from rules.table import Table
from rules.words import Banner, Dice, Text, figures

LUCK = Scores("luck", ("Luck",), range(4), blank={"Luck": 3}, harm=True)


def attempt(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table, "Who tries?")
    target = yield Number("target", "Target", 4, range(1, 7), fix=Fix.NUMBER, ask="Roll this or over")
    yield Ready("Attempt", chance=percent(Fraction(7 - target, 6)))

    [(face,)] = yield Throw(6, (Hand(seat, 1, table.name(seat)),))
    luck = table.sheet(seat).number(LUCK, "Luck")
    hit = face >= target
    if not hit and luck:
        shows = (Banner(table.name(seat)), Dice((face,)), Text(f"Short of {target}, with {luck} Luck"))
        hit = (yield Choice("burn", seat, shows, no="Miss", yes="Burn Luck")).yes
        if hit:
            luck -= 1
            yield from table.sheet(seat).add(LUCK, "Luck", -1)
    lines = (Dice((face,), total=f"against {target}"), Banner("HIT" if hit else "MISS"), figures(Luck=luck))
    yield from announce("outcome", lines, hit=hit)


GAME = Game(
    home=Action("attempt", "Attempt", attempt),
    menu=Menu("Lucky Six", ()),
    cards=(card("Attempts", "Reach the target on a d6, or burn one Luck."),),
    groups=(LUCK,),
)
