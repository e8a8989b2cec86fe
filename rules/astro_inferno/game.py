"""Astro Inferno as the box offers it."""

from rules.astro_inferno import checks, ledger, spending, verses
from rules.game import Action, Game, Menu, card
from rules.npcs import SEAT_NPC

_CARDS = (
    card(
        "Checks",
        "Roll a d20 at or under the goal. Each full 5 under earns a [+].",
        "1 is perfect: it counts as 0 and doubles the [+].",
        "No goal saves a 17, 18 or 19. A 20 botches.",
        "Outside a fight, a failure brings a negative aspect, and a botch a negative truth.",
        "Defense: unharmed with a [+], a negative aspect without.",
        "A failed defense takes damage, and a botched one takes it through armour.",
    ),
    card(
        "The verse",
        "1 The GM declares its end trouble.",
        "2 One check each, in whatever order suits. [+] buys aspects, truths, and actions that need no roll.",
        "A failed action triggers a trouble.",
        "3 The adversaries move, and those in danger defend.",
        "4 The end trouble is prevented, redirected or comes true.",
    ),
)
_MENU = (
    Action(verses.DEFENSE, "Defense", checks.defense),
    Action(verses.NEW_VERSE, "New verse", verses.start, label="Fight, verse"),
    Action(verses.RESOLVE, "Resolve", verses.resolve),
    Action("spend [+]", "Spend [+]", spending.spend_later),
    Action("surprise", "Surprise", checks.surprise),
    Action("foretell", "Foretell", verses.foretell),
    Action("end fight", "End fight", verses.end_fight),
    SEAT_NPC,
)

GAME = Game(
    home=Action(verses.ACTION, "Action", checks.action),
    menu=Menu("Astro Inferno", _MENU),
    highlights={checks.BEST: "Most [+] from one roll"},
    cards=_CARDS,
    sheet=checks.on_sheet,
    corner=lambda table: f"verse {table.read(ledger.VERSE)}" if table.has(ledger.TO_ACT) else "",
    groups=(ledger.END, ledger.TRIGGERED, ledger.EARNED, ledger.TROUBLES),
    next_up=verses.next_up,
    edits=(ledger.UseAction,),
)
