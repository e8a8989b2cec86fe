"""The rule cards."""

from rules.game import card

CARDS = (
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
)
