"""Short ways to write table files, to type names, to book Blood, and to read the sheets and the record."""

from tests.sheets import group_of

_KEYS = {
    "2": "abc",
    "3": "def",
    "4": "ghi",
    "5": "jkl",
    "6": "mno",
    "7": "pqrs",
    "8": "tuv",
    "9": "wxyz",
    "0": " ",
}


def table(*npcs, campaign=None, **seats):
    text = f'campaign = "{campaign}"\n' if campaign else ""
    text += "".join(f'[[character]]\nname = "{name}"\nseat = {seat}\n' for name, seat in seats.items())
    return text + "".join(f'[[npc]]\nname = "{name}"\n' for name in npcs)


def spell(name):
    keys = []
    for letter in name.lower():
        key = next(key for key, letters in _KEYS.items() if letter in letters)
        keys += ["PUSH"] * (keys[-1:] == [key]) + [key] * (_KEYS[key].index(letter) + 1)
    return " ".join(keys)


def book(box, seat, amount):
    return box.press(f"# 8 1 {seat} 1 {' '.join(str(amount))} ROLL")


def sheet(box, seat):
    """The name on a seat's sheet, and its Blood."""
    assert not box.page.modal, "a question about the table file is still waiting"
    found = box.campaign.table.sheet(seat)
    return found.name, group_of(found, "harm").get("Blood", 0)


def scores(box, seat):
    return group_of(box.campaign.table.sheet(seat), "attributes")


def price(box, seat=1):
    return group_of(box.campaign.table.sheet(seat), "price").get("Paid", 0)


def latest(box, kind):
    """The facts of the newest entry, which must be of this kind."""
    entry = box.entries[-1]
    assert entry["kind"] == kind
    return entry["data"]


def goals(box):
    """For each side of the Rustbelt roll that has just ended, whether it won, and its Price."""
    return [(each["goal"], each["price"]) for each in latest(box, "outcome")["outcomes"]]


def edit(box, text):
    """Switch off, save the table file, and switch on."""
    (file := box.data.with_suffix(".toml")).write_text(text, encoding="utf-8")
    return box.restart(table=file)
