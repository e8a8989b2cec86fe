"""A restless player, who presses keys at random but mostly ones that the screen lists."""

from firmware_py.pages.form import FormPage
from firmware_py.pages.listing import ListPage
from firmware_py.screen.frame import hints_shown
from hw.keys import Key

DIGITS = [key for key in Key if key.isdigit()]

_HIT = '{ dice = "d20+5", against = "ac", damage = "1d8+3" }'
_LONGEST_ATTACK = (
    f'{{ dice = "{{d100!!,d20!!}}kh+9999", against = "ac", damage = "40d100+9999", off = "{"M" * 40}" }}'
)
_WEAPONS = f'{{ {"W" * 40} = "99 + tough injury", sap = "6 sweat" }}'
# The longest of everything that a table file may hold.
CROWDED_TABLE = (
    f'troubles = ["{"The walls close in. " * 10}", "Nothing"]\ntriggered = ["{"W" * 200}"]\n'
    + f'rolls = {{ {"W" * 40} = "40d100ro<=99kh39-9999", many = "{"d2!-" * 39}dF", odd = "-9d2>=2!!dl8" }}\n'
    + f'counters = {{ {"W" * 40} = "9999999/9999999", doom = "0/6" }}\n'
    + "".join(
        f'[[character]]\nname = "{name}"\nseat = {seat}\ntrackers = {{ health = 20, willpower = 20 }}\n'
        "attributes = { tough = 99, savvy = 10, grizzled = 10, slick = 10, thorough = 10, personable = 99, "
        "cagey = 10, uncanny = 10, wwwwwwwwwwww = 99, mmmmmmmmmmmm = 10, marksmanship = 10 }\n"
        f'rolls = {{ hit = {_HIT}, mixed = "2d%+4dF-3d6ro<=3kh2+4d2!", {"M" * 40} = {_LONGEST_ATTACK} }}\n'
        f'counters = {{ hp = "9999999/9999999", ac = 10, {"M" * 40} = "9999999/9999999" }}\n'
        f"weapons = {_WEAPONS}\n"
        f'psyche = {{ hunger = 99, "faith: {"W" * 40}" = 20, "faith: two" = 3 }}\n'
        for seat, name in enumerate(
            ("W" * 40, "Åsa Þórðardóttir-Łęczycka", "張" * 40, "Zoë", "Щукин Фёдор"), 1
        )
    )
    + f'[[npc]]\nname = "{"M" * 40}"\nattributes = {{ tough = 10 }}\nweapons = {_WEAPONS}\n'
    + f"counters = {{ hp = 30, ac = 10 }}\nrolls = {{ hit = {_HIT} }}\n"
)


def next_key(page, chance):
    """`chance` is a random.Random."""
    if chance.random() < 0.05:
        return chance.choice(list(Key))
    if page.view().hints.get("GIVE") == "Retype" and chance.random() < 0.7:
        return Key.PUSH  # Most numbers that are typed at random are unusual.
    shown = [Key(name) for name, _ in hints_shown(page.view()) if name in tuple(Key) and name != Key.MENU]
    keys = [key for key in shown for _ in range({Key.BACK: 1, Key.ROLL: 4}.get(key, 3))]
    keys += [Key.MENU] * (1 if isinstance(page, ListPage) or page.secret else 3)
    if isinstance(page, ListPage) or (isinstance(page, FormPage) and page.state.slot):
        keys += chance.choices(DIGITS, k=12)
    elif not isinstance(page, FormPage):
        keys += chance.choices(DIGITS, k=3)
    return chance.choice(keys)
