"""Astro Inferno as the box offers it."""

from rules.astro_inferno import actions, troubles, verses
from rules.game import Action, Game, Menu, card
from rules.seating import SEAT_NPC

GAME = Game(
    home=Action("action", "Action", actions.play_action),
    menu=Menu(
        "Astro Inferno",
        (
            Action("defense", "Defense", actions.play_defense),
            Action("new verse", "New verse", verses.start_verse),
            Action("resolve", "Resolve", verses.resolve),
            Action("spend [+]", "Spend [+]", actions.spend_later),
            Action("surprise", "Surprise", actions.play_surprise),
            Action("foretell", "Foretell", verses.foretell),
            Action("end fight", "End fight", verses.end_conflict),
            SEAT_NPC,
        ),
    ),
    cards=(
        card(
            "Checks",
            "Roll a d20 at or under the goal. Each full 5 under earns a [+].",
            "1 is perfect: it counts as 0 and doubles the [+].",
            "No goal saves a 17, 18 or 19. A 20 botches.",
            "Defense: unharmed with a [+], a negative aspect without.",
            "A failed defense takes damage, and a botched one takes it through armour.",
        ),
        card(
            "The verse",
            "1 The GM declares its end trouble.",
            "2 One action each, in whatever order suits. [+] buys actions, aspects and truths.",
            "A failed action triggers a trouble.",
            "3 The adversaries move, and those in danger defend.",
            "4 The end trouble is prevented, redirected or comes true.",
        ),
    ),
    corner=verses.corner,
    lists=troubles.LISTS,
)
