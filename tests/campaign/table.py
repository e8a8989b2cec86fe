"""Short ways to write table files, to type names, and to book and read Blood."""

import re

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
    slip = box.press(f"# 8 3 {seat} ROLL").slip
    blood = re.search(r"Blood (\d+)", slip)
    return slip.splitlines()[1], int(blood[1]) if blood else 0


def edit(box, text):
    """Switch off, save the table file, and switch on."""
    (file := box.data.with_suffix(".toml")).write_text(text, encoding="utf-8")
    return box.restart(table=file)
