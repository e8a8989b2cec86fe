"""The box's own menu, which is the same in every game."""

from functools import partial

from firmware_py.app.session import Session
from firmware_py.campaign import evening
from firmware_py.menus.confirm import confirm
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import FormPage
from firmware_py.pages.listing import Item, ListPage, numbered
from firmware_py.pages.page import Go, Page
from firmware_py.runner.replay import Values, form_of
from firmware_py.runner.runner import BOX
from rules import catalogue
from rules.game import Action
from rules.seating import enter_seats, seat_list
from rules.steps import Button, Field, Procedure, Ready, Switch
from rules.table import SEATS
from rules.words import Banner, Text

MAX_REPRINT = 1000  # entries: more than a roll of paper holds


def box_menu(session: Session, back: Go, self_test: Go, power_off: Go) -> Page:
    def reopen() -> None:
        session.cover(page)

    def end_evening() -> None:
        session.end_evening()
        session.done((Banner("GOOD NIGHT"), Text("Keep the closing slip. # 0 8 powers off.")))

    ending = "The closing slip prints, and tonight's rolls can no longer be put right."
    stopping = "Wait for the Pi's green light to go out, then unplug."
    items = {
        "1": Item("Cut dice", lambda: session.cover(_cut(session, reopen))),
        "2": Item("Reprint", lambda: session.cover(_reprint(session, reopen))),
        "3": Item("Real dice", lambda: session.cover(_real_dice(session, reopen))),
        "4": Item("Rule cards", lambda: session.cover(_cards(session, reopen))),
        "5": Item("Game", lambda: session.cover(_games(session, reopen))),
        "6": Item("End evening", lambda: session.cover(confirm("END EVENING?", ending, end_evening, reopen))),
        "7": Item("Self-test", self_test),
        "8": Item("Power off", lambda: session.cover(confirm("POWER OFF?", stopping, power_off, reopen))),
    }
    if session.mid_play:
        del items["3"], items["5"], items["6"]
    elif session.journal.snapshot.closed:
        del items["6"]
    page: Page = ListPage("Box", [items], back)
    return page


def _cut(session: Session, back: Go) -> Page:
    def submit(digits: str) -> None:
        evening.cut(session.journal, digits)
        session.done((Banner("DICE CUT"), Text(digits)))

    session.need_dice()  # A cut proves nothing unless the commitment came first.
    return CutPage(submit, back)


def _reprint(session: Session, back: Go) -> Page:
    journal = session.journal
    count = journal.snapshot.n

    def enter() -> Procedure[None]:
        onward = yield Switch("onward", Button.PUSH, ("and all after", "just one"))
        lowest = max(1, count - MAX_REPRINT + 1) if onward else 1
        yield Field(
            "slip", "From slip" if onward else "Slip", journal.snapshot.last_slip[0], range(lowest, count + 1)
        )
        yield Ready("Reprint", notes=(Text(f"Any number from {lowest} to {count}", small=True),))

    def submit(values: Values) -> None:
        first, last = evening.slip_around(journal, values["slip"] or 1)
        evening.reprint(journal, first, count if values["onward"] else last)
        session.done(
            (Banner("REPRINT"), Text(f"#{first:04d}" + (" and all after" if values["onward"] else "")))
        )

    return FormPage(lambda draft: form_of(enter(), draft), submit, back)


def _real_dice(session: Session, back: Go) -> Page:
    def listed(seats: list[int]) -> str:
        return seat_list(seats) or "none"

    def enter() -> Procedure[None]:
        yield from enter_seats("Seat", SEATS)
        now = listed(session.journal.snapshot.ledger(BOX).get("real dice", []))
        yield Ready(
            "Real dice", notes=(Text(f"Type all the seats that roll their own. Now: {now}", small=True),)
        )

    def submit(values: Values) -> None:
        seats = [seat for seat in values.values() if seat is not None]
        lines = (Text("Seats that roll real dice:"), Text(listed(seats)))
        evening.change_setting(session.journal, "real dice", seats, lines)
        session.done(lines)

    return FormPage(lambda draft: form_of(enter(), draft), submit, back)


def _cards(session: Session, back: Go) -> Page:
    def start(card: Action) -> None:
        session.start(card, page)

    items = [Item(card.title, partial(start, card)) for card in session.game.cards]
    page = numbered("Rule cards", items, back)
    return page


def _games(session: Session, back: Go) -> Page:
    def choose(name: str) -> None:
        evening.change_setting(session.journal, "game", name, (Banner(catalogue.TITLES[name]),))
        session.go_home()

    return numbered(
        "Game", [Item(title, partial(choose, name)) for name, title in catalogue.TITLES.items()], back
    )
