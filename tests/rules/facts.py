"""What a rule came to, read from the record, the sheets and the waiting form, and never from their words."""

from firmware_py.app.box import TURN_SECONDS
from firmware_py.screen.frame import screen_count
from rules.rustbelt import ledger
from tests.sheets import group_of


def last(box, kind="outcome"):
    return box.facts(kind)[-1]


def hands(box):
    """The seat and the number of dice of each hand in the last throw."""
    return [(hand["seat"], hand["count"]) for hand in last(box, "throw")["hands"]]


def thrown(box):
    """The faces of every throw."""
    return [entry["faces"] for entry in box.entries if entry["kind"] == "throw"]


def form(box):
    """The numbers of a waiting form that has one roller, in order, each under the last word of its name."""
    return {slot.field.name.split()[-1]: slot.value for slot in box.page.state.form.slots}


def sheet(box, seat):
    return box.campaign.table.sheet(seat)


def tally(box, seat):
    """In the Rustbelt, the Price that a seat has paid and owes, and all its harm but Injuries."""
    return group_of(sheet(box, seat), ledger.PAID.key) | group_of(sheet(box, seat), ledger.HARM.key)


def injuries(box, seat):
    return [*ledger.injuries(sheet(box, seat)).values()]


def influences(box, seat):
    """The value of each Influence on a seat, under the seat that exerts it."""
    standing = ledger.influences(sheet(box, seat)).values()
    return {box.campaign.table.seat_of(each.by): each.value for each in standing}


def effects(box):
    """The seat that keeps each Effect and its value, under its number."""
    table = box.campaign.table
    return {n: (table.seat_of(each.maker), each.value) for n, each in ledger.effects(table).items()}


def prices(box):
    """Whether each side of the last roll won its goal and for what Price, under its first seat."""
    return {each["seats"][0]: (each["goal"], each["price"]) for each in last(box)["outcomes"]}


def performances(box):
    return {each["seat"]: each["performance"] for each in last(box, "standings")["standings"]}


def shows_it_all(box):
    """Whether every screen of the page comes into view, unclipped, with no key pressed."""
    count, frames = screen_count(box.page.view()), set()
    for _ in range(count):
        frames.add(box.box.frame())
        box.rig.advance(TURN_SECONDS + 0.1)
    return len(frames) == count and not any(frame.clipped for frame in frames)
