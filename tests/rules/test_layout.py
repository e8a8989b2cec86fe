"""Every game has a book, odds and a menu under those names, and its book holds the rules alone."""

import ast
from pathlib import Path

import pytest

import rules
from rules import catalogue

RULES = Path(rules.__file__).parent
PARTS = {"book", "odds", "game"}
DICE_STEPS = {"rules.steps.Procedure", "rules.steps.Throw", "rules.steps.Hand"}

each_game = pytest.mark.parametrize("game", catalogue.TITLES)


def nodes_of_book(game):
    files = [*(RULES / game).glob("book.py"), *(RULES / game).glob("book/*.py")]
    assert files
    return [node for path in files for node in ast.walk(ast.parse(path.read_text()))]


def imports(nodes):
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@each_game
def test_a_game_has_the_usual_parts(game):
    assert {path.stem for path in (RULES / game).glob("[a-z]*")} >= PARTS


@each_game
def test_a_book_uses_no_form_layout_or_ledger(game):
    own = (f"rules.{game}.book", f"rules.{game}.wording")
    used = {name for name in imports(nodes_of_book(game)) if name.startswith("rules")}
    assert {name for name in used if not name.startswith(own)} <= DICE_STEPS


@each_game
def test_a_book_words_nothing(game):
    """It may name a result for the record, in lower case or in one word."""
    nodes = nodes_of_book(game)
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
    assert not [text for text in constants if isinstance(text, str) and " " in text and text != text.lower()]
    assert not [ast.unparse(node) for node in nodes if isinstance(node, ast.JoinedStr)]
