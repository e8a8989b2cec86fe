"""What can be said of sheets-gm.html with no browser. tests/browser/test_sheets_gm.py has the rest."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from firmware_py.stick.stamp import stamp_of
from rules import catalogue
from tests.stick.story import SAVE, TABLE, edit

ROOT = Path(__file__).parents[2]
SOURCES = [each for each in (ROOT / "firmware_py/sheet_editor").iterdir() if each.is_file()]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick/rollbox/Ash"


def given_to(page):
    return json.loads(re.search('<script id="given"[^>]*>([^<]*)</script>', page.read_text("utf-8"))[1])


def test_the_blank_page_is_what_its_command_prints():
    """If it is not, run `python -m firmware_py.sheet_editor > docs/sheets-gm.html`."""
    command = [sys.executable, "-m", "firmware_py.sheet_editor"]
    printed = subprocess.run(command, capture_output=True, check=True, cwd=ROOT).stdout
    assert printed == (ROOT / "docs/sheets-gm.html").read_bytes()


def test_the_page_is_of_the_table_file_beside_it_even_where_an_edited_one_was_kept(sit, folder):
    box = sit(table=TABLE, stick=folder.parents[1]).press(SAVE)
    assert given_to(folder / "sheets-gm.html")["origin"]["kept"] is None
    edit(folder / "table.toml", "Tough = 4", "Tough = 9")
    box.press(SAVE)
    given = given_to(folder / "sheets-gm.html")
    stamp = stamp_of((folder / "table.toml").read_text()).save
    kept = "table-edited-1-gm.toml"
    assert given["origin"] == {"stamp": stamp, "folder": "rollbox/Ash", "away": [], "kept": kept}
    assert dict(given["sheets"][1]["values"])["attributes"] == [["Tough", 4]]


def test_a_box_starts_without_the_editor():
    script = "from firmware_py.cli import *; main(['sim', '--keys', '# 0 0']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "firmware_py.menus.stick" in loaded and "sheet_editor" not in loaded


def test_a_wheel_takes_every_file_of_the_page():
    patterns = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]["*"]
    assert [each for each in SOURCES if not any(map(each.match, ["*.py", *patterns]))] == []


def test_its_files_name_no_game_and_no_address():
    names = [title.removeprefix("The ").lower() for title in catalogue.TITLES.values() if title != "Dice"]
    for source in SOURCES:
        assert not [word for word in (*names, "://") if word in source.read_text().lower()], source
