"""Reaching a sheet, from the board or from a list of names, and keeping it open while it is changed."""

from functools import partial

from firmware_py.menus.characters import CharactersMenu
from firmware_py.navigation.navigator import Host, Navigator
from firmware_py.pages.board import BoardPage
from firmware_py.pages.form import FormPage
from firmware_py.pages.page import Go, Item, digits, going_back
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Values
from firmware_py.screen.view import Title
from hw.keys import Key
from rules import catalogue
from rules.board import board
from rules.differences import differences
from rules.sheet_page import Face, opening
from rules.table import GM, SEATS, Sheet
from rules.words import Text, texts


class SheetsMenu:
    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._campaign, self._stack = navigator, navigator.campaign, navigator.stack
        self._action = catalogue.sheet(self._campaign.game_name)
        self._below = navigator.stack.covers  # These menus were up before this one.
        self._reopen: Go = self.open_board  # This puts up the page from which the sheet in hand was picked.

    def open_board(self) -> None:
        campaign = self._campaign
        self._reopen = self.open_board
        print_board = partial(self._navigator.start, catalogue.printed_board(campaign.game_name))
        keys = {
            **digits(lambda digit: self.show(campaign.table.sheet(int(digit)), Face.LINES), "sheet"),
            Key.ROLL: Item("Print", print_board),
            Key.GIVE: Item("Table, NPCs", partial(self.show, campaign.table.own, Face.LINES)),
            **going_back(self._stack.pop),
        }
        if not campaign.mid_play:
            keys[Key.PUSH] = Item("New", partial(self.add_or_retire, self.open_board))
        self._stack.push(BoardPage(lambda: board(campaign.table, campaign.game.board), keys))

    def open_list(self) -> None:
        """List the seats, each leading to its whole sheet. An empty seat has no line, but its key works."""
        table, face = self._campaign.table, Face.WHOLE
        self._reopen = self.open_list
        likely = self._campaign.game.likely_seat(table)
        items = {
            str(seat): Item(table.name(seat), partial(self.show, table.sheet(seat), face)) for seat in SEATS
        }
        empty = [str(seat) for seat in SEATS if seat not in (GM, likely) and not table.character(seat)]
        buttons = {
            Key.ROLL: Item("Print", partial(self._print, table.sheet(likely))),
            Key.GIVE: Item("NPCs", partial(self._unseated, face)),
        }
        if not self._campaign.mid_play:
            buttons[Key.PUSH] = Item("New", partial(self.add_or_retire, self.open_list))
        by_number = texts("Or type any seat.", small=True) if not table.characters() else ()
        self._stack.choose("Whose sheet?", items, buttons, unlisted=empty, lit=str(likely), shows=by_number)

    def add_or_retire(self, list_sheets: Go = lambda: None) -> None:
        """Open the characters' menu. After a change, `list_sheets` puts up afresh the page under it."""

        def redraw() -> None:
            self._stack.cover(*self._below)
            list_sheets()
            menu.open()

        menu = self._characters(redraw)
        menu.open()

    def _characters(self, redraw: Go) -> CharactersMenu:
        return CharactersMenu(self._navigator, partial(self.show, face=Face.LINES, typed={"line": 0}), redraw)

    def _unseated(self, face: Face) -> None:
        """List the NPCs and those who are away. To look at one's sheet does not seat them."""
        table = self._campaign.table
        others = (each.with_secrets for each in table.characters() if each.seat is None)
        items = [
            Item(each.name, partial(self.show, each, face), "away" if each.away else "")
            for each in sorted(others, key=lambda each: each.away)
        ]
        self._stack.choose("Whose sheet?", items, shows=() if items else texts("The GM has no NPCs yet."))

    def _print(self, sheet: Sheet) -> None:
        runner = self._campaign.runner
        play = runner.start(self._campaign.game_name, self._action, opening(sheet, Face.READ_ONLY))
        self._navigator.show(runner.answer(play, "form", {}))

    def show(self, sheet: Sheet, face: Face, typed: Values | None = None) -> None:
        """Open a sheet. It comes back after each change, with a word on that change as its title."""
        menus, mid_play = self._stack.covers, self._campaign.mid_play

        def stay_open(play: Play) -> bool:
            if play.facts and not play.run.edits:  # It was printed.
                return False
            self._stack.cover(*menus)
            self.show(sheet, Face.LINES)
            if isinstance(self._stack.top, FormPage):
                self._stack.top.news = _news(sheet, play)
            return True

        def redraw() -> None:
            self._stack.cover(*self._below)
            self._reopen()
            self.show(sheet, face)

        def change_who() -> None:
            self._characters(redraw).change(self._campaign.table.sheet_of(sheet.holder).with_secrets)

        buttons = {}
        if not sheet.holder:  # The table's own sheet has no name or seat to change.
            buttons[Key.GIVE] = Item("NPCs", partial(self._unseated, face))
        elif sheet.named and not mid_play:
            buttons[Key.GIVE] = Item("Name, seat", change_who)
        given = opening(sheet, Face.READ_ONLY if mid_play else face)
        self._navigator.start(self._action, given, typed, Host(buttons, stay_open))


def _news(sheet: Sheet, play: Play) -> Title:
    """The title after a change: the old value and the new, or just "saved" if there is more to say."""
    found = differences(play.table, play.run.table, partial(catalogue.group_called, play.game))
    lines = [each.words for each in found if each.words and each.old != each.new]
    if not lines:  # No value has changed, and the play's result says what happened instead.
        lines = [line.text for line in play.run.shown if isinstance(line, Text)]
    words = lines[0] if len(lines) == 1 else "saved"
    return Title(sheet.with_secrets.name, f": {words}")
