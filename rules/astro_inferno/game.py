"""Astro Inferno as the box offers it."""

from rules.astro_inferno import actions, ledger
from rules.astro_inferno.wording import cards, checks, spending, verses
from rules.game import Action, Game, Menu
from rules.npcs import SEAT_NPC

GAME = Game(
    home=Action("action", "Action", actions.action),
    menu=Menu(
        "Astro Inferno",
        (
            Action("defense", "Defense", actions.defense),
            Action("new verse", "New verse", actions.start_verse, label="Fight, verse"),
            Action("resolve", "Resolve", actions.resolve),
            Action("spend [+]", "Spend [+]", actions.spend_later),
            Action("surprise", "Surprise", actions.surprise),
            Action("foretell", "Foretell", actions.foretell),
            Action("end fight", "End fight", actions.end_conflict),
            SEAT_NPC,
        ),
    ),
    highlights={checks.BEST: "Most [+] from one roll"},
    cards=cards.CARDS,
    sheet=spending.sheet,
    corner=verses.corner,
    groups=(ledger.END, ledger.TRIGGERED),
)
