"""The Rustbelt as the box offers it."""

from functools import partial

from rules.fight_menu import DROP_OUT
from rules.game import SUMMARY, Action, Game, Menu
from rules.npcs import SEAT_NPC
from rules.rustbelt import (
    checks,
    conflicts,
    coping,
    debts,
    effects,
    harm,
    influence,
    ledger,
    magic,
    pairings,
    rematches,
    scenes,
    sheets,
)
from rules.rustbelt.cards import CARDS
from rules.rustbelt.table_sheet import EFFECTS, RUST
from rules.rustbelt.weapons import WEAPONS
from rules.rustbelt.wording.dialogue import HIGHLIGHTS
from rules.sheet_page import change_group, sheet_action

_PSYCHE = sheets.PSYCHE_WITH_BANDS
_OF_A_CHARACTER = (
    ledger.CONCEPT,
    ledger.ATTRIBUTES,
    _PSYCHE,
    ledger.HARM,
    ledger.INJURIES,
    ledger.PAID,
    WEAPONS,
)
_OF_PLAY = (debts.DEBTS, ledger.INFLUENCES, ledger.TRIED_BY, pairings.KEPT, ledger.STORY)
_INFLUENCE = (
    Action("influence", "Influence", influence.play_influence, label="Roll to Influence"),
    Action("defy influence", "Defy Influence", influence.play_defiance),
    Action("end influence", "End Influence", influence.end_influence),
    Action("set influence", "Set Influence", influence.set_influence, label="Set one with no roll"),
)
_EFFECTS = (
    Action("package", "Package an Effect", effects.play_package),
    Action("obstacle", "GM's obstacle", effects.play_obstacle),
    Action("meet an effect", "Meet an Effect", effects.play_meeting),
    Action("discard effect", "Discard an Effect", effects.discard_effect),
    Action("set an effect", "Set an Effect", effects.set_effect),
)
_LEDGER = (
    Action("book", "Take harm", harm.from_the_menu, label="Harm, Price"),
    Action("recover", "Recover", harm.recover, label="Heal"),
    sheet_action(sheets.on_screen, sheets.on_paper),
    Action("new scene", "New scene", scenes.new_scene),
    SEAT_NPC,
    Action("psyche", "Psyche", partial(change_group, group=_PSYCHE)),
    Action("price paid", "Price paid", sheets.set_price, label="Edit totals"),
    Action("rust level", "Rust level", magic.set_rust),
    Action("cope", "Coping", coping.from_the_menu, label="Cope"),
    DROP_OUT,
)

GAME = Game(
    home=Action("check", "Check", checks.play_check),
    menu=Menu(
        "The Rustbelt",
        (
            Action("diametric", "Diametric", partial(conflicts.play_conflict, main="diametric")),
            Action("orthogonal", "Orthogonal", partial(conflicts.play_conflict, main="orthogonal")),
            Action(pairings.REMATCH, "Rematch", rematches.play_rematch, label="Fights"),
            Action("interfere", "Interfere", conflicts.play_interference),
            Menu("Influence", _INFLUENCE),
            Menu("Effects", _EFFECTS),
            Action("magic", "Magic", magic.play_magic),
            Menu("Harm, heal...", _LEDGER),
        ),
    ),
    cards=CARDS,
    corner=lambda table: f"scene {table.own.number(*ledger.SCENE)}",
    closing=Action(SUMMARY, "Summary", scenes.summary, aside=True),
    sheet=sheets.whole_sheet,
    likely_seat=sheets.last_touched,
    board=sheets.columns,
    next_up=pairings.next_up,
    groups=(*_OF_A_CHARACTER, RUST, EFFECTS, *_OF_PLAY),
    edits=(debts.Pay, ledger.Exert),
    highlights=HIGHLIGHTS,
)
