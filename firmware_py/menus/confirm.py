"""Asking before something that cannot be undone."""

from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.page import Go, Page
from rules.steps import Choice
from rules.words import Row, Text


def confirm(question: str, detail: str, do: Go, back: Go) -> Page:
    choice = Choice("confirm", None, (Row(question, bold=True), Text(detail)), no="No", yes="Yes")
    return ChoicePage(choice, lambda decision: do() if decision.yes else back(), back)
