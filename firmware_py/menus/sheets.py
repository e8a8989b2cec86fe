"""The doors to every sheet: the board or a list of names, and then the sheet, which stays open."""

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
from rules.sheet_page import Face, opening
from rules.table import GM, SEATS, Sheet
from rules.words import Text, texts


class SheetsMenu:
    def __init__(self, navigator: Navigator) -> None:
        self._navigator, self._campaign, self._stack = navigator, navigator.campaign, navigator.stack
        self._action, self._below = catalogue.sheet(self._campaign.game_name), navigator.stack.covers
        self._door: Go = self.open_board  # The sheet in hand was reached through this.

    def open_board(self) -> None:
        campaign, self._door = self._campaign, self.open_board
        keys = {
            **digits(lambda digit: self.show(campaign.table.sheet(int(digit)), Face.LINES), "sheet"),
            Key.ROLL: Item(
                "Print", partial(self._navigator.start, catalogue.printed_board(campaign.game_name))
            ),
            Key.GIVE: Item("Table, NPCs", partial(self.show, campaign.table.own, Face.LINES)),
            **going_back(self._stack.pop),
        }
        if not campaign.mid_play:
            keys[Key.PUSH] = Item("New", partial(self.add_or_retire, self.open_board))
        self._stack.push(BoardPage(lambda: board(campaign.table, campaign.game.board), keys))

    def open_list(self) -> None:
        """For a game's short cut to a whole sheet. An empty seat has no line, but its number opens it."""
        table, face, self._door = self._campaign.table, Face.WHOLE, self.open_list
        likely = self._campaign.game.likely_seat(table)
        items = {str(n): Item(table.name(n), partial(self.show, table.sheet(n), face)) for n in SEATS}
        empty = [str(n) for n in SEATS if n not in (GM, likely) and not table.character(n)]
        buttons = {
            Key.ROLL: Item("Print", partial(self._print, table.sheet(likely))),
            Key.GIVE: Item("NPCs", partial(self._unseated, face)),
        }
        if not self._campaign.mid_play:
            buttons[Key.PUSH] = Item("New", partial(self.add_or_retire, self.open_list))
        by_number = texts("Or type any seat.", small=True) if not table.characters() else ()
        self._stack.choose("Whose sheet?", items, buttons, unlisted=empty, lit=str(likely), shows=by_number)

    def add_or_retire(self, list_sheets: Go = lambda: None) -> None:
        def redraw() -> None:
            self._stack.cover(*self._below)
            list_sheets()
            menu.open()

        menu = self._characters(redraw)
        menu.open()

    def _characters(self, redraw: Go) -> CharactersMenu:
        return CharactersMenu(self._navigator, partial(self.show, face=Face.LINES, typed={"line": 0}), redraw)

    def _unseated(self, face: Face) -> None:
        """To look at a sheet seats nobody. Those who are away are here too."""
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
        menus, mid_play = self._stack.covers, self._campaign.mid_play

        def stay_open(play: Play) -> bool:
            if play.facts and not play.run.edits:  # It was printed.
                return False
            self._stack.cover(*menus)
            self.show(sheet, Face.LINES)
            if isinstance(page := self._stack.top, FormPage):
                page.news = _news(sheet, play)
            return True

        def redraw() -> None:
            self._stack.cover(*self._below)
            self._door()
            self.show(sheet, face)

        def change_who() -> None:
            self._characters(redraw).change(self._campaign.table.sheet_of(sheet.holder).with_secrets)

        buttons = {Key.GIVE: Item("Name, seat", change_who)} if sheet.named and not mid_play else {}
        if not sheet.holder:
            buttons = {Key.GIVE: Item("NPCs", partial(self._unseated, face))}
        given = opening(sheet, Face.READ_ONLY if mid_play else face)
        self._navigator.start(self._action, given, typed, Host(buttons, stay_open))


def _news(sheet: Sheet, play: Play) -> Title:
    said = [line.text for line in play.run.shown if isinstance(line, Text)]
    changes = [each for each in said if "->" in each] or said
    return Title(sheet.with_secrets.name, f": {'saved' if changes[1:] else changes[0]}")
