"""What the spool believes about the printer, and what it does at each answer to a paper query.

A silent printer may be off, or may be printing with no way to answer. So the spool goes on sending
to it, but if it ever answers again, printing goes back to the last point that it confirmed.
"""

from enum import Enum, auto

from hw.printer_profiles import Paper


class State(Enum):
    UNTRIED = auto()  # It has never given a clear answer.
    MUTE = auto()  # It has never given a clear answer, and met the last query with silence.
    READY = auto()  # It says that it has paper.
    UNCLEAR = auto()  # It used to answer clearly, but the last answer was late or junk.
    EMPTY = auto()  # It says that it has no paper.
    LOST = auto()  # It used to answer, and has stopped.


class Reaction(Enum):
    CONFIRM = auto()  # What was sent before the query is on paper.
    ASSUME = auto()  # It may be on paper, and sending goes on.
    HOLD = auto()  # It may be on paper, but nothing more is sent for a while.
    STOP = auto()  # It may have missed the paper, and is sent again after a refill.
    GO_BACK = auto()  # The printer has returned, so whatever it never confirmed is sent again.


_ANSWERS = (Paper.PRESENT, Paper.UNKNOWN, Paper.OUT, Paper.SILENT)
UNTRIED, MUTE, READY, UNCLEAR, EMPTY, LOST = State
CONFIRM, ASSUME, HOLD, STOP, GO_BACK = Reaction

# fmt: off
_TRANSITIONS = {
    #         Paper present     Late or junk        Paper out      Silence
    UNTRIED: ((READY, CONFIRM), (UNTRIED, CONFIRM), (EMPTY, STOP), (MUTE, ASSUME)),
    MUTE:    ((READY, GO_BACK), (MUTE, ASSUME),     (EMPTY, STOP), (MUTE, ASSUME)),
    READY:   ((READY, CONFIRM), (UNCLEAR, ASSUME),  (EMPTY, STOP), (LOST, HOLD)),
    UNCLEAR: ((READY, CONFIRM), (UNCLEAR, CONFIRM), (EMPTY, STOP), (LOST, HOLD)),
    EMPTY:   ((READY, GO_BACK), (UNCLEAR, GO_BACK), (EMPTY, STOP), (LOST, HOLD)),
    LOST:    ((READY, GO_BACK), (UNCLEAR, GO_BACK), (EMPTY, STOP), (LOST, ASSUME)),
}
# fmt: on


def after(state: State, answer: Paper) -> tuple[State, Reaction]:
    return _TRANSITIONS[state][_ANSWERS.index(answer)]
