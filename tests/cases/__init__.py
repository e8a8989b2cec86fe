"""The case player: `python -m tests.cases < cases.jsonl` plays each case by keys, and writes its outcome.

It reads the screen to see who is being asked, hears the buzzer refuse a key, and takes the outcome from the
record. It holds no rule of its own.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_py.reporting.errors import UserError
from rules import catalogue
from tests.cases import astro_inferno, infowar, rustbelt, storypath, vampire
from tests.cases.player import Player, Unplayable

GAMES = {
    "rustbelt": rustbelt,
    "storypath": storypath,
    "vampire": vampire,
    "astro-inferno": astro_inferno,
    "infowar": infowar,
}


def play(case):
    try:
        game = GAMES[case["game"]]
        procedure = game.PROCEDURES[case["procedure"]]
        with TemporaryDirectory() as folder:
            player = Player(Path(folder))
            try:
                if place := list(catalogue.TITLES).index(case["game"].replace("-", "_")):
                    player.press(f"# 0 5 {place + 1}")
                outcome = procedure(player, case)
                player.check_all_dice_used()
            finally:
                player.close()
    except (Unplayable, UserError) as error:
        return {"id": case.get("id"), "error": str(error)}
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        return {"id": case.get("id"), "error": f"the case is not in a shape that can be played: {error!r}"}
    return {"id": case.get("id"), "keys": " ".join(player.keys), "dice": player.dice, "outcome": outcome}
