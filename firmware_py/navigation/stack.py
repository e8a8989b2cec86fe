"""Which page is up."""

from collections.abc import Callable
from typing import Any

from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.listing import Items, ListPage
from firmware_py.pages.naming import NamePage
from firmware_py.pages.notice import NoticePage, to_close
from firmware_py.pages.page import Go, Keys, Page
from hw.keys import Key
from rules.steps import Choice
from rules.words import Row, Text


class PageStack:
    """The pages that are up. The top one has the screen and the keys.

    The bottom page belongs to the play in hand. Menus, notices and the self-test cover it.
    """

    def __init__(self) -> None:
        self._pages: list[Page] = []

    @property
    def top(self) -> Page:
        return self._pages[-1]

    @property
    def bottom(self) -> Page:
        return self._pages[0]

    @property
    def covers(self) -> list[Page]:
        return self._pages[1:]

    def press(self, key: Key) -> bool:
        """Give a key to the top page. If the page takes it, a long view goes back to its first screen."""
        page = self.top
        if taken := page.press(key):
            page.screen = 0
        return taken

    def reset(self, page: Page) -> None:
        self._pages = [page]

    def cover(self, *pages: Page) -> None:
        """Lay these over the bottom page, in place of whatever covered it."""
        self._pages[1:] = pages

    def uncover(self) -> None:
        self.cover()

    def push(self, page: Page) -> None:
        self._pages.append(page)

    def pop(self) -> None:
        self._pages.pop()

    def choose(self, title: str, items: Items, buttons: Keys | None = None, **options: Any) -> None:
        """Put up a list. The `options` are those of `ListPage`."""
        self.push(ListPage(title, items, self.pop, buttons=buttons, **options))

    def confirm(self, question: str, detail: str, yes: Go, no: Go | None = None) -> None:
        """Ask a question. Without a `no`, GIVE only puts it away."""
        choice = Choice("confirm", None, (Row(question, bold=True), Text(detail)), no="No", yes="Yes")
        decline = no or self.pop
        self.push(ChoicePage(choice, lambda decision: yes() if decision.yes else decline(), self.pop))

    def spell(self, ask: str, submit: Callable[[str], str | None], **options: Any) -> None:
        """Ask for a name. The `options` are those of `NamePage`."""
        self.push(NamePage(ask, submit, self.pop, **options))

    def explain(self, title: str, message: str) -> None:
        """Put up a notice, which leads back to the page that is up now."""
        self.push(NoticePage(title, message, to_close(self.pop)))
