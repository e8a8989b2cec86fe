"""Damage one file of a played card, and start the box on it, over and over: `python -m tests.damage`.

The card has two campaigns. The seed fixes everything.
"""

import argparse
import logging
import random
import shutil
from collections import Counter
from contextlib import closing, contextmanager
from logging.handlers import BufferingHandler

from firmware_py.record.reader import FILE_NAME, Reader, copy_of
from firmware_py.verify import verify_file
from tests.seat import Seat
from tests.sheets import values
from tests.soak import report

CAMPAIGNS = ("Ash", "Bone")
CHECK, SHEET = "1 1 0 9 9 ROLL PUSH", "# 8 3 1 ROLL"
BLOCK = 4096


def flip(path, content, rng):
    # A third of them are near the start, where the headers are.
    offset = rng.randrange(min(len(content), rng.choice((256, len(content), len(content)))))
    content[offset] ^= 1 << rng.randrange(8)
    path.write_bytes(content)


def zero(path, content, rng):
    start = rng.randrange(len(content)) // BLOCK * BLOCK
    content[start : start + BLOCK] = bytes(len(content[start : start + BLOCK]))
    path.write_bytes(content)


def truncate(path, content, rng):
    path.write_bytes(content[: rng.choice((0, *[rng.randrange(len(content))] * 4))])


def delete(path, content, rng):
    path.unlink()


DAMAGE = {flip: 10, zero: 5, truncate: 4, delete: 1}


def sit(data, campaign):
    table = data.with_name("table.toml")
    table.write_text(
        f'campaign = "{campaign}"\ntroubles = ["{campaign}fall"]\n[[character]]\nname = "Kitt"\nseat = 1\n'
    )
    return Seat(data, table=table, entropy=random.Random(campaign).randbytes)


def played_cards(folder):
    """The same card, once as a clean stop leaves it and once as unplugging does."""
    stopped, unplugged = folder / "stopped", folder / "unplugged"
    for rolls, campaign in zip((12, 20), CAMPAIGNS, strict=True):
        with closing(sit(stopped, campaign)) as box:
            box.press(CHECK + " 1 ROLL PUSH" * rolls).rig.finish_printing()
            if campaign == CAMPAIGNS[-1]:
                shutil.copytree(stopped, unplugged)
    return stopped, unplugged


def visit(data):
    """Play a check in each campaign, the one in use first. Returns the sheets, and the paper."""
    found, paper = [], ""
    for campaign in reversed(CAMPAIGNS):
        with closing(sit(data, campaign)) as box:
            assert box.navigator, f"the box will not roll: {box.screen}"
            sheet = values(box.press(f"{SHEET} {CHECK}"))
            found.append((sheet, box.press(SHEET).slip.partition("\n")[2]))
            paper += box.paper
    return found, " ".join(paper.split())


def last_entries(data):
    """The last entry of each campaign's record. Its hash vouches for all before it."""
    found = {}
    for path in data.rglob(FILE_NAME):
        with closing(Reader(path)) as reader:
            found[path.relative_to(data)] = next(reader.entries(reader.count()))
    assert len(found) == len(CAMPAIGNS)
    return found


def check(data, expected, ends):
    """Returns whether anything had to be mended."""
    with faults() as logged:
        found, paper = visit(data)
    assert not logged, f"the box logged a fault: {logged[0].getMessage()}"
    assert found == expected, f"a sheet has changed: {found} is not {expected}"
    for name, end in ends.items():
        verdict = verify_file(data / name)
        assert verdict.sound and verdict == verify_file(copy_of(data / name)), verdict.report
        with closing(Reader(data / name)) as reader:
            assert list(reader.entries(end["n"], end["n"])) == [end], f"{name} has lost entries"
    for kept in data.rglob("damaged-*"):
        assert kept.stem in paper, f"{kept.name} was set aside, and the paper does not say so"
    return "RECORD MENDED" in paper


@contextmanager
def faults():
    handler = BufferingHandler(capacity=1000)
    handler.setLevel(logging.ERROR)
    logging.getLogger().addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.getLogger().removeHandler(handler)


def soak(folder, trials, seed, progress=lambda done: None):
    """Returns how often each thing happened. Raises AssertionError at the first fault."""
    rng, seen, data, cards = random.Random(seed), Counter(), folder / "data", played_cards(folder)
    ends = last_entries(shutil.copytree(cards[0], data))
    expected, _ = visit(data)
    for trial in range(trials):
        shutil.rmtree(data)
        shutil.copytree(card := rng.choice(cards), data)
        files = sorted(path for path in data.rglob("*") if path.is_file() and path.stat().st_size)
        # The files that hold entries are most of the card, so they get most of the damage.
        [path] = rng.choices(files, [3 if path.stat().st_size > 2 * BLOCK else 1 for path in files])
        [damage] = rng.choices(list(DAMAGE), list(DAMAGE.values()))
        damage(path, bytearray(path.read_bytes()), rng)
        try:
            seen["mended"] += check(data, expected, ends)
        except Exception as error:
            error.add_note(f"Trial {trial}: {damage.__name__} {path.relative_to(data)}, {card.name} card")
            raise
        seen.update([damage.__name__, f"in {path.name}"])
        progress(trial + 1)
    return seen


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    arguments = parser.parse_args()
    logging.getLogger().addHandler(logging.NullHandler())  # Every mend would be logged.
    report(soak, arguments.trials, arguments.seed, "files damaged", every=100)
    print(f"No fault after damage to {arguments.trials} files.")


if __name__ == "__main__":
    main()
