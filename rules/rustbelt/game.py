"""The Rustbelt as the box offers it."""

from functools import partial

from rules.game import Action, Game, Menu, Scores
from rules.rustbelt import bookings, contests, effects, influence, magic, psyche, sheets
from rules.rustbelt.cards import CARDS
from rules.rustbelt.entry import ATTRIBUTES
from rules.seating import SEAT_NPC

_INFLUENCE = (
    Action("influence", "Influence", influence.play_influence),
    Action("defy influence", "Defy Influence", influence.play_defiance),
    Action("end influence", "End Influence", influence.end_influence),
    Action("set influence", "Set Influence", influence.set_influence),
)
_EFFECTS = (
    Action("package", "Package", effects.play_package),
    Action("obstacle", "Obstacle", effects.play_obstacle),
    Action("meet an effect", "Meet an Effect", effects.play_meeting),
    Action("discard effect", "Discard Effect", effects.discard_effect),
    Action("set an effect", "Set an Effect", effects.set_effect),
)
_LEDGER = (
    Action("book", "Book", bookings.book_damage),
    Action("recover", "Recover", bookings.book_recovery),
    Action("sheet", "Sheet", sheets.print_sheet, aside=True),
    Action("new scene", "New scene", sheets.new_scene),
    SEAT_NPC,
    Action("psyche", "Psyche", psyche.set_psyche),
    Action("price paid", "Price paid", bookings.set_price),
    Action("rust level", "Rust level", sheets.set_rust),
)

GAME = Game(
    home=Action("check", "Check", contests.play_check),
    menu=Menu(
        "The Rustbelt",
        (
            Action("diametric", "Diametric", partial(contests.play_conflict, main="diametric")),
            Action("orthogonal", "Orthogonal", partial(contests.play_conflict, main="orthogonal")),
            Action("rematch", "Rematch", contests.play_rematch),
            Action("interfere", "Interfere", contests.play_interference),
            Menu("Influence", _INFLUENCE),
            Menu("Effects", _EFFECTS),
            Action("magic", "Magic", magic.play_magic),
            Menu("Ledger", _LEDGER),
        ),
    ),
    cards=CARDS,
    corner=lambda table: f"scene {sheets.scene(table)}",
    closing=Action("summary", "Summary", sheets.summary, aside=True),
    scores=(
        Scores("attributes", ATTRIBUTES, house=True),
        Scores("psyche", tuple(psyche.COMPONENTS), several=True),
    ),
)
