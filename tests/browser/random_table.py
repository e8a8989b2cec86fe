"""Table files made at random, with values of every game, written without the editor's descriptions."""

import tomlkit

NAMES = ["Kitt", "Zoë", 'Al "Deuce" O\'Hara', "C:\\new", "</script><!--", "שרה כהן", "Mo 🎲", "7", "a # b"]
LABELS = ["left arm", "2", "1", "__proto__", 'the "big" one', "é = {", "ضربة", "<b>", "x.y"]
RESULTS = {"6-": "Miss", "7-9": 'A "weak" </script> hit', "10": "Ten", "11+": "Strong hit"}
ROLLS = [
    "1d20+5",
    "4d6kh3",
    "(2d6+6) \u00d7 5",
    {"dice": "d%", "under": 45},
    {"dice": "2d6", "over": -1, "damage": 3},
    {"dice": "1d20+5", "against": "ac", "damage": "1d8+3", "off": "wounds"},
    {"dice": "2d6+1", "results": RESULTS},
]


def random_table(chance, game):
    def some(names, value):
        return {name: value() for name in chance.sample(names, chance.randint(1, min(3, len(names))))}

    def number(low, high):
        return lambda: chance.randint(low, high)

    def one_of(*values):
        return lambda: chance.choice(values)

    def shared():
        return {
            "counters": some(["hp", *LABELS], one_of(0, 6, "18/24")),
            "rolls": some(LABELS, one_of(*ROLLS)),
        }

    def character(name):
        own = {
            "concept": chance.choice(NAMES),
            "attributes": some(["tough", "savvy", "cagey", "spry", "é = {"], number(0, 99)),
            "psyche": some(["hunger", "woe", "vice: ether", "vice: a: b", "faith: <b>"], number(0, 99)),
            "harm": some(["blood", "sweat", "owed"], number(0, 500)),
            "injuries": some(LABELS, number(1, 999)),
            "price": some(["paid", "tonight"], number(0, 50)),
            "weapons": some(LABELS, one_of(12, "10 + tough", "6 sweat", "2 + tough tears")),
            "trackers": some(["health", "willpower"], number(4, 20)),
            "marks": some(["hunger", "health superficial", "willpower aggravated"], number(0, 3)),
            "storypath": {"target": chance.randint(7, 8)},
            "traits": some(LABELS, one_of("good", -3, 9, 0)),
        }
        return {"name": name} | shared() | {key: each for key, each in own.items() if chance.random() < 0.8}

    names, seats = chance.sample(NAMES, 4), chance.sample(range(10), 2)
    top = {"campaign": "Ash", "game": game, "rust": chance.randint(0, 99)} | shared()
    top["effects"] = some(["1", "2", "30"], one_of(21, {"value": 14, "label": "Trap"}))
    top |= {key: chance.sample(NAMES, 3) for key in ("troubles", "triggered")}
    players = [character(names.pop()) | {"seat": seat} for seat in seats]
    return tomlkit.dumps(top | {"character": players, "npc": list(map(character, names))})
