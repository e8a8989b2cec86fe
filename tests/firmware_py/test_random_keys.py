"""Random keys, with power cuts, on every game."""

import random
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.record.snapshot import Snapshot
from firmware_py.screen.frame import render
from firmware_py.verify import verify_file
from hw.keys import Key
from rules import catalogue
from tests.effort import EFFORT, SEED, SEEDS
from tests.seat import Seat
from tests.wander import CROWDED_TABLE, next_key

LONGEST_ALERT = "No printer: 999 waiting"


def find_the_way_out(box):
    """From anywhere to the home screen, by `*` and by voiding."""
    for _ in range(80):
        if box.navigator.at_home:
            return
        if box.page.modal and not box.box.stack.covers:
            box.press("GIVE")
        elif box.campaign.mid_play and not box.box.stack.covers:
            box.press("# 9 3 PUSH")
        else:
            box.press("*")
    pytest.fail(f"no way out of:\n{box.screen}")


def check_the_record(box):
    entries = box.entries
    assert verify_file(box.folder / FILE_NAME).sound
    rebuilt = Snapshot()
    for entry in entries:
        open_play = rebuilt.history.open_play.id if rebuilt.unfinished else None
        if entry["kind"] == "throw" and open_play:
            assert entry["play"] == open_play, "new dice with neither an answer nor a void for the old"
        if entry["kind"] == "void":
            assert entry["data"]["cause"] == "asked for"
        rebuilt.fold(entry)
    assert rebuilt == box.campaign.journal.snapshot


def throws_in_every_campaign(box):
    """The keys may have started a new one late in the evening."""
    shelf, throws = box.box.campaigns.shelf, 0
    for number in shelf.numbers:
        with closing(Reader(shelf.folder(number) / FILE_NAME)) as reader:
            throws += sum(entry["kind"] == "throw" for entry in reader.entries())
    return throws


def wander(game, table, steps, caplog):
    """Each step is a function that gives the next key, or None for a power cut."""
    with TemporaryDirectory() as folder:
        file = Path(folder) / "table.toml"
        file.write_text(f'game = "{game}"\n{table}', encoding="utf-8")
        box = Seat(Path(folder) / "data", table=file, entropy=random.Random(0).randbytes)
        try:
            for step in steps:
                key = step(box.page)
                if key and not (box.screen.startswith("Play which") and key.isdigit()):
                    box.rig.press(key)
                if key is None or box.rig.box.powering_off:
                    box.restart()
                assert not box.rig.box.frame().clipped, box.screen
                assert not render(box.page.view(), LONGEST_ALERT).clipped, box.screen
            find_the_way_out(box)
            check_the_record(box)
            assert all(record.getMessage().startswith("No stick") for record in caplog.records)
            return throws_in_every_campaign(box)
        finally:
            box.close()


@pytest.mark.parametrize("game", catalogue.TITLES)
@pytest.mark.parametrize("seed", SEEDS)
def test_any_keys(game, seed, caplog):
    chance = random.Random(f"{game} {seed}")
    wander(game, "", [lambda page: chance.choice([*Key, *Key, None])] * 400, caplog)


@pytest.mark.parametrize("game", catalogue.TITLES)
@pytest.mark.parametrize("table", ["", CROWDED_TABLE], ids=["by seat", "longest names"])
def test_a_long_evening_of_plausible_keys(game, table, caplog):
    chance = random.Random(f"{game} {table} {SEED}")

    def step(page):
        return None if chance.random() < 0.005 else next_key(page, chance)

    assert wander(game, table, [step] * 600 * EFFORT, caplog) > 5 * EFFORT
