"""Putting up the self-test's pages, one after another."""

from collections.abc import Callable, Iterator
from math import inf

from firmware_py.navigation.stack import PageStack
from firmware_py.selftest.pages import TrialPage
from firmware_py.selftest.report import report
from firmware_py.selftest.trials import Bench, Trials
from hw.worker import soonest


class Tester:
    """Runs the self-test, which starts as this is made. The report may go on printing after its last page."""

    def __init__(self, bench: Bench, stack: PageStack, redraw: Callable[[], None]) -> None:
        self._bench, self._stack, self._redraw = bench, stack, redraw
        trials = Trials(bench)
        self.printer = trials.printer
        self._trials: Iterator[TrialPage] | None = trials.pages()
        self._report = report(trials)
        self._gives_up_at = inf
        self._move_on()

    @property
    def page(self) -> TrialPage | None:
        return self._stack.top if isinstance(self._stack.top, TrialPage) else None

    def step(self, now: float) -> float | None:
        """Step the printer, leave any page that is done or has waited too long, and say when to return."""
        due = self.printer.step(now)
        while self.page and (self.page.done() or now >= self._gives_up_at):
            self._move_on()
            self._redraw()
            due = self.printer.step(now)
        # A fault can take the test's page away, and the spool then needs its port back too.
        needs_port = self.printer.jobs or (self._trials and self.page)
        if self._bench.spool.paused and not needs_port:
            self._bench.spool.resume()
        return soonest(due, self._gives_up_at if self.page and self._gives_up_at < inf else None)

    def _pressed(self, page: TrialPage) -> None:
        if page.stopped:
            self._trials = None
        if self.page and not page.stopped and not self.page.done():
            self._gives_up_at = self._bench.clock() + self.page.patience
        else:
            self._move_on()

    def _move_on(self) -> None:
        """Put up the next page: a trial's while there are any, and then the report's."""
        if self.page:
            self._stack.pop()
        page = next(self._trials, None) if self._trials else None
        if page is None:
            self._trials = None
            page = next(self._report, None)
        if page:
            page.on_press = self._pressed
            self._gives_up_at = self._bench.clock() + page.patience
            self._stack.push(page)
