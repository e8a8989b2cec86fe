"""What keeps a game a folder and a line."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import rules
from rules import catalogue

ROOT = Path(__file__).parent.parent


def test_no_game_is_named_outside_the_rules():
    names = {
        word.lower()
        for name, title in catalogue.TITLES.items()
        for word in (name, title.removeprefix("The "))
    }
    names = names - {"dice"} | {"rules.dice"}  # Every part of a dice box has a use for the word itself.
    for path in (path for package in ("firmware_py", "hw") for path in (ROOT / package).rglob("*.py")):
        assert not [name for name in names if name in path.read_text().lower()], path


def test_the_rules_import_only_the_standard_library():
    for path in (ROOT / "rules").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
                assert module.partition(".")[0] in {"rules", *sys.stdlib_module_names}, path


@pytest.mark.parametrize("game", ["rustbelt", "vampire"])
def test_only_the_game_in_play_is_loaded(tmp_path, game):
    group = {"rustbelt": "attributes = { tough = 4 }", "vampire": "trackers = { health = 4 }"}[game]
    (tmp_path / "table.toml").write_text(f'game = "{game}"\n[[character]]\nname = "A"\nseat = 1\n{group}')
    arguments = ["sim", "--table", str(tmp_path / "table.toml"), "--keys", "1 ROLL # 0 5"]
    script = f"from firmware_py.cli import *; main({arguments}); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stderr.split()
    assert [name for name in catalogue.TITLES if f"rules.{name}" in loaded] == [game]
    assert "textual" not in loaded


def test_the_example_game_plays(sit, monkeypatch):
    source = (ROOT / "docs/examples/lucky_six/game.py").read_text()
    assert source in (ROOT / "docs/develop/adding-a-game.md").read_text()
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(ROOT / "docs/examples")])
    monkeypatch.setitem(catalogue.TITLES, "lucky_six", "Lucky Six")
    box = sit(2, table='game = "lucky six"')
    assert box.press("1 5").screen.startswith("Seat 1 33%\n")
    assert box.press("ROLL").restart().press("PUSH").slip.endswith("HIT\nLuck 2")
    assert box.press("# 9 1 1 2 ROLL").slip.endswith("HIT\nLuck 3")
