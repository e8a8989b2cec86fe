"""InfoWar as the box offers it."""

from rules.game import Action, Game, Menu, card
from rules.infowar import actions
from rules.infowar.ladder import LADDER, TRAITS, level_name
from rules.npcs import SEAT_NPC
from rules.words import Row

_CARDS = (
    card(
        "The ladder",
        *(f"{level:+d} {name}" for level, name in reversed(LADDER.items())),
        "GIVE before a digit makes it minus. A Non-Existent skill cannot roll.",
    ),
    card(
        "Actions",
        "Of four d6, each 1 or 2 is a step down and each 5 or 6 a step up, from trait plus modifier.",
        "Reach the Difficulty to succeed. Four steps over or under is critical.",
        "Opposed: you must succeed to win. If both do, the higher level wins. Either side may be critical.",
    ),
)

GAME = Game(
    home=Action("action", "Action", actions.unopposed),
    menu=Menu("InfoWar", (Action("opposed", "Opposed", actions.opposed), SEAT_NPC)),
    cards=_CARDS,
    sheet=lambda table, sheet: tuple(Row(name, level_name(n)) for name, n in sheet.values(TRAITS).items()),
    groups=(TRAITS,),
    highlights={actions.BEST: actions.BEST},
)
