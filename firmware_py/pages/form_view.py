"""How a form looks: a question with its list of answers, a row of numbers, or the review at its end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from firmware_py.pages.form_state import is_secret, row_around
from firmware_py.runner.replay import Form, Slot
from firmware_py.screen.font import BOLD, PLAIN, SMALL, shortened, text
from firmware_py.screen.view import Cell, Cells, Option, Options, Part, Title
from hw.oled import WIDTH
from rules.steps import Digit, Field, Listed, Who
from rules.table import GM, SEATS, Table
from rules.words import Lines, Row, Text

_CHANCE_PIXELS = 62
_LINES = 5  # This many fit between a title and the tabs.


def _listed(field: Field) -> bool:
    return isinstance(field, Listed | Who)


def _advice(field: Field, *, correcting: bool) -> str:
    advice = field.ask
    if isinstance(field, Digit) and 10 in field.allowed:
        advice = f"{advice or 'Type one digit'}  (0 = 10)"
    return advice if correcting else "  ".join(filter(None, (advice, field.legend)))


def _options(slot: Slot) -> tuple[Part, ...]:
    labels = slot.field.options if isinstance(slot.field, Listed) else {}
    options = (Option(str(n), *((each,) if isinstance(each, str) else each)) for n, each in labels.items())
    return Options(tuple(options), (str(slot.value),)), *_footnotes([slot.field.legend])


def _below_zero(field: Listed) -> tuple[Part, ...]:
    """After Minus, a list shows only the answers that are left, each beside the digit that ends it."""
    options = tuple(
        Option(str(-value), *((label, str(value)) if isinstance(label, str) else label))
        for value, label in sorted(field.options.items(), reverse=True)
        if value < 0
    )
    if not options:
        return ()
    *others, last = (option.key for option in options)
    keys = f"{', '.join(others)} or {last}" if others else last
    return Title("", f"Now press {keys}"), Options(options)


def _runs(numbers: Iterable[int]) -> str:
    """1, 2, 3 and 5 are written as "1-3, 5"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _footnotes(notes: Sequence[str]) -> tuple[Part, ...]:
    """The last two share a line if they can, so that the names need not shrink for them."""
    notes = [*filter(None, notes)]
    if notes[1:] and text(SMALL, "    ".join(notes[-2:])).width <= WIDTH:
        return (*_footnotes(notes[:-2]), Row(notes[-2], notes[-1], small=True))
    return tuple(Text(note, small=True) for note in notes)


@dataclass(frozen=True)
class FormView:
    """`typed` is in the field at the cursor."""

    form: Form
    cursor: int
    typed: str
    table: Table
    game: str = ""  # Only the home screen has one.
    correcting: bool = False

    @cached_property
    def _slot(self) -> Slot | None:
        return self.form.slots[self.cursor] if self.cursor < len(self.form.slots) else None

    @cached_property
    def _row(self) -> range:
        return row_around(self.form.slots, self.cursor)

    @property
    def _whole(self) -> bool:
        return self.form.missing is None

    @property
    def _reviewing(self) -> bool:
        slot = self._slot
        at_end = slot is None or (slot.value is None and slot.field.new_row)
        return self._whole and bool(self.form.ready.review) and at_end

    @property
    def hides_numbers(self) -> bool:
        """Whether a list is up in place of fields that ROLL would take."""
        listing = self._slot is not None and _listed(self._slot.field) and not self._reviewing
        return listing and any(slot.value is not None for slot in self.form.slots[self.cursor + 1 :])

    def parts(self) -> tuple[Part, ...]:
        """The first is always a title."""
        ready, slot = self.form.ready, self._slot
        if self._reviewing:
            more = [Text(slot.field.ask, small=True)] if slot and slot.field.ask else []
            return (Title(ready.title, corner=ready.review_corner or ready.chance), *ready.review, *more)
        return self._question(slot) if slot and _listed(slot.field) else self._numbers()

    def understood(self) -> str:
        """Everything that ROLL would take, in words."""
        said = []
        for place, slot in enumerate(self.form.slots):
            if slot.value is not None:
                mark = "; " if slot.field.new_row else ", "
                said.append((mark if place else "") + self._said(slot))
        return "".join(said)

    def _shown(self, slot: Slot) -> tuple[str, str]:
        field, value = slot.field, slot.value
        if is_secret(field):
            return field.label, "?"
        if value is None or not slot.known:
            return field.label, ""
        return (field.label, self.table.name(value)) if slot.is_seat else field.shown(value)

    def _said(self, slot: Slot) -> str:
        """A seat or an option speaks for itself, and a number needs its label."""
        label, words = self._shown(slot)
        return words if _listed(slot.field) and label == slot.field.label else f"{label} {words}"

    @cached_property
    def _settled(self) -> list[Slot]:
        """The lists that open this row and have been answered. They make its heading."""
        settled: list[Slot] = []
        for slot in self.form.slots[self._row.start : min(self.cursor, self._row.stop)]:
            if not _listed(slot.field) or slot.value is None or (slot.is_seat and settled):
                break
            settled.append(slot)
        return settled

    def _subject(self, fields: range) -> str:
        """Whom or what the row is about."""
        captions = [slot.field.caption for slot in self.form.slots[fields.start : fields.stop] if slot.known]
        seats = [self._said(slot) for slot in self._settled if slot.is_seat]
        if seats:  # The seat's own caption was only there to ask for it.
            captions = captions[1:]
        return next(filter(None, [*reversed(captions), *seats]), "")

    @property
    def _shows(self) -> Lines:
        slots = self.form.slots[self._row.start : self.cursor + 1]
        return next((slot.field.shows for slot in reversed(slots) if slot.field.shows), ())

    def _question(self, slot: Slot) -> tuple[Part, ...]:
        field, ready = slot.field, self.form.ready
        if self.typed == "-" and isinstance(field, Listed) and (below_zero := _below_zero(field)):
            return below_zero
        ask = field.ask or ("Which seat?" if slot.is_seat else f"{field.label}?")
        subject = field.caption if slot.is_seat else self._subject(range(self._row.start, self.cursor + 1))
        if not subject and not self.game and text(PLAIN, f"{ready.title}: {ask}").width <= WIDTH:
            subject = ready.title
        corner = f"{self.typed}_" if self.typed else "" if self.cursor else self.game
        if self.correcting and slot.is_seat:  # A seat with no name has no line to light.
            corner = f"seat {slot.value}"
        title = Title(subject, f": {ask}", corner) if subject else Title("", ask, corner)
        answers = self._seats(field, slot.value) if isinstance(field, Who) else _options(slot)
        notes = ready.notes if field.optional and self._whole else ()
        return (title, *self._shows, *answers, *ready.prompt, *notes)

    def _seats(self, field: Who, lit: int | None) -> tuple[Part, ...]:
        free = [seat for seat in SEATS if seat in field.allowed]
        named = [seat for seat in free if self.table.character(seat) or seat in field.notes or seat == GM]
        empty = _runs(seat for seat in free if seat not in named)
        legend = field.legend * (not self.correcting)
        menu = "# menu" if self.game and not self.cursor and "#" not in legend else ""
        lines = _LINES - (len(named) + 1) // 2 - bool(legend)  # These are left for notes.
        parts: list[Part] = []
        earlier = [self._said(each) for each in self.form.slots[: self.cursor] if each.is_seat]
        if earlier and not self._shows and lines > 0:
            parts.append(Text(f"So far: {', '.join(earlier)}", small=True))
        if named in ([], [GM]):
            parts += [Text(f"Type a seat: {empty}")] if empty else []
            return (*parts, *_footnotes(["0 is the GM" * bool(named), legend, menu]))
        options = (Option(str(seat), self.table.name(seat), field.notes.get(seat, "")) for seat in named)
        notes = [empty and f"Empty seats: {empty}", legend, menu] if lines > len(parts) else [legend]
        return (*parts, Options(tuple(options), (str(lit),), names=True), *_footnotes(notes))

    def _numbers(self) -> tuple[Part, ...]:
        ready, slot = self.form.ready, self._slot
        parts: list[Part] = [self._heading()]
        if places := range(self._row.start + len(self._settled), self._row.stop):
            parts.append(Cells(tuple(map(self._cell, places)), self.cursor - places.start))
        parts += self._shows
        advice = _advice(slot.field, correcting=self.correcting) if slot else ""
        if self.typed == "-":
            advice = "Now type the number"
        parts += [Text(advice)] if advice else []
        parts += ready.prompt
        # The notes take the place of advice, unless this is the last field and so their last chance.
        if self._whole and (not advice or self.cursor + 1 == len(self.form.slots)):
            parts += ready.notes
        return tuple(parts)

    def _heading(self) -> Title:
        ready = self.form.ready
        title = "Correct" if self.correcting else ready.title
        chance = ready.chance if self._whole else ""
        subject = self._subject(self._row)
        picked = "".join(f", {self._said(slot)}" for slot in self._settled if not slot.is_seat)
        picked = shortened(SMALL, picked, WIDTH)
        if not subject:
            return Title(title, picked, chance)
        room = WIDTH - _CHANCE_PIXELS * bool(ready.chance)
        if subject != title and text(BOLD, f"{title}: {subject}{picked}").width <= room:
            subject = f"{title}: {subject}"
        return Title(subject, picked, chance)

    def _cell(self, place: int) -> Cell:
        slot = self.form.slots[place]
        if place == self.cursor and self.typed and not is_secret(slot.field):
            return Cell(slot.field.label, self.typed)
        return Cell(*self._shown(slot))
