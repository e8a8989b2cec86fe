"""The box as the keys meet it. It starts whatever is wrong, and outlives its own faults."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from firmware_py.app.session import Session
from firmware_py.campaign.evening import Complaint
from firmware_py.config import toml_file
from firmware_py.config.table_file import parse_table
from firmware_py.dice.dealer import Dealer, GivenDiceError
from firmware_py.errors import UserError
from firmware_py.menus.main import main_menu
from firmware_py.pages.page import Go, Page
from firmware_py.pages.result import NoticePage, ResultPage
from firmware_py.record.journal import Journal
from firmware_py.record.reader import Damaged, RecordError
from firmware_py.record.store import Store
from firmware_py.runner import repairs
from firmware_py.runner.runner import BOX, Runner
from firmware_py.screen.frame import Frame, render
from hw.keys import Key
from rules import catalogue
from rules.table import Cast

log = logging.getLogger(__name__)

_TIDY_EVERY = 64  # entries


@dataclass(frozen=True)
class Setup:
    data: Path
    table: Path | None = None
    complaints: Sequence[Complaint] = ()
    today: Callable[[], str | None] = lambda: None


class Box:
    """`on_open` is told a record's count and first hash before anything is added to it."""

    def __init__(
        self,
        setup: Setup,
        dealer: Dealer,
        *,
        on_open: Callable[[int, str], None],
        self_test: Go,
        power_off: Go,
    ) -> None:
        self._setup, self._dealer, self._on_open = setup, dealer, on_open
        self._self_test, self._power_off = self_test, power_off
        self._complaints = list(setup.complaints)
        self._store = Store(setup.data)
        self._tidied_at = 0
        self.session: Session | None = None
        self.refusal: RecordError | None = None  # why there is no session
        self._refusal_page: Page
        self._open()

    @property
    def page(self) -> Page:
        if self.session is None:
            return self._refusal_page
        return self.session.overlay or self.session.base

    @property
    def count(self) -> int:
        """How many entries are on disk."""
        return self.session.journal.snapshot.n if self.session else 0

    def press(self, key: Key) -> bool:
        try:
            return self._route(key)
        except GivenDiceError:
            raise
        except Exception as error:
            self._recover(error)
            return False

    def frame(self, alert: str) -> Frame:
        try:
            return render(self.page.view(), alert)
        except Exception as error:
            self._recover(error)
            return render(self.page.view(), alert)

    def doze(self) -> bool:
        """Whether the screen may go dark."""
        try:
            return self.session is not None and self.session.doze()
        except Exception as error:
            self._recover(error)
            return False

    def tidy(self) -> None:
        """Card work that SQLite would otherwise do in the middle of a press. Call it after drawing.

        It also keeps the log short enough to be written over, which is quicker than making it longer.
        """
        if self.count - self._tidied_at >= _TIDY_EVERY:
            self._tidied_at = self.count
            self._store.checkpoint()

    def close(self) -> None:
        self._store.close()

    def _route(self, key: Key) -> bool:
        session = self.session
        if session is None:
            return self.page.press(key)
        if key is Key.MENU:  # From anywhere, so that a sequence from the key card always means the same.
            session.cover(main_menu(session, self._self_test, self._power_off))
            return True
        idle = key is Key.BACK or (isinstance(session.base, ResultPage) and not key.isdigit())
        if session.overlay is None and not idle:
            session.need_dice()
        pressed = self.page.press(key)
        session.renew_spent_dice()
        return pressed

    def _open(self, damage: Damaged | None = None) -> bool:
        self.session = self.refusal = None
        try:
            if damage is None:
                try:
                    self.session = self._begin()
                except Damaged as found:
                    damage = found
            if damage:
                self._store.set_aside()
                self.session = self._begin(damage.sentence)
        except RecordError as error:
            self.refusal = error
            self._refusal_page = NoticePage(
                "Cannot roll", error.sentence, lambda key: self._open(), "try again"
            )
        return self.session is not None

    def _begin(self, damage: str = "") -> Session:
        journal = Journal(self._store)
        self._on_open(journal.snapshot.n, journal.snapshot.first_hash)
        settings = journal.snapshot.ledger(BOX)
        text, cast, complaints = "", Cast(game=settings.get("file's game")), list(self._complaints)
        # Read from the card, since the power may have gone after the record was set aside.
        if not journal.snapshot.n and (name := self._store.last_set_aside()):
            kept = f"It is kept as {name}. A new record and ledger begin. {damage}".rstrip()
            complaints.insert(0, ("Damaged record", kept))
        try:
            if self._setup.table:
                read = toml_file.read_text(self._setup.table)
                text, cast = read, parse_table(read, settings.get("game", catalogue.DEFAULT))
        except UserError as error:
            complaints.append(("Bad table file", f"{error.sentence} Play goes by seat number."))
        session = Session(Runner(journal, self._dealer, cast, text), self._dealer, self._setup.today)
        session.begin(cast.game, complaints)
        for title, message in complaints:
            log.warning("%s: %s", title, message)
        if complaints:
            session.notify(*complaints[0])
        self._complaints, self._tidied_at = [], journal.snapshot.n
        return session

    def _recover(self, error: Exception) -> None:
        session = self.session
        if session is None or isinstance(error, Damaged):
            self._open(error if isinstance(error, Damaged) else None)
        elif isinstance(error, RecordError):
            log.error("%s", error)
            session.notify("Not recorded", f"{error.sentence} The box will not roll what it cannot record.")
        else:
            log.error("A fault stopped the play", exc_info=error)
            try:
                voided = session.mid_play
                if voided:
                    repairs.void(session.journal, "A fault in the box stopped it.")
                session.go_home()
                session.notify("Fault", "A fault in the box stopped that." + " The roll is void." * voided)
            except RecordError as further:
                self._recover(further)
