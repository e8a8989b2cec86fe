"""The self-test's trials, in order.

The baud rate comes first. Once it is known the paper can guide someone whose screen shows only noise.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import NamedTuple

from firmware_py.config.devices import Devices
from firmware_py.config.settings import Settings
from firmware_py.config.setup import Setup
from firmware_py.paper import slip
from firmware_py.printing.spool import Spool
from firmware_py.selftest.mistakes import Finding, read_setup
from firmware_py.selftest.pages import KeyRound, Pattern, Question, TrialPage, Wait
from firmware_py.selftest.trial_printer import TrialPrinter
from firmware_py.stick.stick import Stick
from hw.gpio import Pins
from hw.keypad import LAYOUT
from hw.keys import BUTTONS, Key
from hw.printed_line import COLUMNS, PrintedLine, Style
from hw.printer_profiles import PROFILES, Paper, Profile
from hw.supply import Supply
from rules.words import Text

CONTROLLER, BAUD = "display.controller", "printer.baud"
PROFILE, PACE = "printer.profile", "printer.line_seconds"
# A pace is in seconds a line. The first suits the rated 60 mm a second, and the last is near the default.
PACES = tuple(round(0.07 * 1.16**step, 3) for step in range(16))
# The rows are as dark as any slip's, since a dark row takes longer to print.
TRIAL_ROWS = [PrintedLine(Style.PLAIN, f"{row:02}".ljust(COLUMNS, "#")) for row in range(1, 21)]
# A printer can be 9% slower than a trial and still print it whole, so each trial is quicker than its pace.
_TRIAL_SHARE = 0.9
_USUAL_BAUDS = (19200, 9600, 38400, 57600, 115200)
_NEXT_BAUD_SECONDS = 20.0
_SAFE, _AUTO = PROFILES["safe"], PROFILES["auto"]
# The newest comes first, since a printer may also answer an older family's query.
_ASKING_PROFILES = ("csn-a2-2.168", "csn-a2-2.68", "csn-a2-old")
_ANSWERS = "Yes: PUSH or 1. No: GIVE or 0."


class Bench(NamedTuple):
    """The parts of the box that the self-test works with."""

    setup: Setup
    devices: Devices
    spool: Spool
    stick: Stick
    supply: Supply
    clock: Callable[[], float]
    stuck: Callable[[], frozenset[Key]]
    say: Callable[[str], None]  # Writes a line to the shell, if the test was started from one.
    adopt: Callable[[Settings, bool], None]  # Takes new settings, and whether the printer answers queries.


class Trials:
    """One self-test. `pages` yields each page in turn, and what the trials learn collects here.

    `findings` are the faults, and `found` has the settings that suit the devices, by their names.
    """

    def __init__(self, bench: Bench) -> None:
        self.bench, self.settings = bench, bench.devices.settings
        self.printer = TrialPrinter(bench.devices, bench.spool, bench.clock)
        self.findings = read_setup(bench.setup, self.settings, bench.devices.root)
        self.found: dict[str, str | float | None] = {}  # None forgets what an earlier test found.
        self.untested = ["baud rate", "screen", "keys", "profile", "speed"]
        self.printer_answers = True
        self._baud = self.settings.printer.baud
        # A pace that was kept may have been found for another printer, so only the file's is trusted.
        in_file = PACE in bench.setup.settings_store.in_file
        self._pace = self.settings.printer.line_seconds if in_file else None

    def pages(self) -> Iterator[TrialPage]:
        yield from self._find_baud()
        yield from self._find_controller()
        yield from self._try_keys()
        if BAUD not in self.found:
            return
        profile = yield from self._find_profile()
        if profile:
            self.found[PROFILE] = profile.name
            self.printer_answers = bool(profile.sensors)
            self.untested.remove("profile")
            yield from self._find_pace(profile)

    def _find_baud(self) -> Iterator[TrialPage]:
        """Print a slip at each rate in turn, until someone can read one.

        The questions move on by themselves, for someone who can read neither the paper nor the screen.
        """
        rates = list(dict.fromkeys((self.settings.printer.baud, *_USUAL_BAUDS)))
        denied = False
        for number, baud in enumerate(rates, 1):
            self._instruct(f"Baud {baud}", f"If you can read this on the paper, press {number}.", baud=baud)
            self.bench.say("  If you cannot, press GIVE or 0, or wait. ROLL or # skips a step, and * stops.")
            asked = "Can you read the newest slip?"
            question = Question(f"Baud rate {baud}", asked, "123456"[:number], _NEXT_BAUD_SECONDS)
            if (yield from self._once_printed(question)):
                chosen = rates[int(question.key) - 1] if question.key and question.key.isdigit() else baud
                yield from self._settle_on(chosen)
            if question.yes is False:
                denied = True
            if self.printer.fault or (question.done() and question.yes is not False):
                return
        if denied:
            self.untested.remove("baud rate")
            self.find(
                "No baud rate",
                "If nothing printed, check the printer's power, the roll's way up, and that pin 8 goes to "
                "its RX. Hold its feed button at power-on to print its rate.",
            )

    def _settle_on(self, baud: int) -> Iterator[TrialPage]:
        if baud != self._baud:
            # A printer that answers at the old rate outweighs a slip of the finger.
            paper = yield from self._query(_AUTO)
            if paper not in (Paper.PRESENT, Paper.OUT):
                self._baud = baud
        self.found[BAUD] = self._baud
        self.untested.remove("baud rate")

    def _find_controller(self) -> Iterator[TrialPage]:
        """Drive the display as each kind of controller, until someone sees a clean frame."""
        oled = self.bench.devices.oled
        own = self.settings.display.controller
        # The two SSD controllers take the same commands.
        for controller in (own, "ssd1309" if own == "sh1106" else "sh1106"):
            oled.drive_as(controller, self.bench.clock())
            if oled.fault:
                self.find("No display", oled.fault)
                break
            title = f"Screen as {controller}"
            self._instruct(title, f"Is there a clean frame, with no noise? {_ANSWERS}")
            self.bench.devices.buzzer.refuse()  # The beep marks the change, for someone who cannot see one.
            question = Pattern(title, "Clean frame?")
            yield question
            if question.yes:
                self.found[CONTROLLER] = controller
                break
            oled.drive_as(own, self.bench.clock())
            if question.yes is None:
                return
        else:
            self.find("Bad picture", "Neither controller suits it. Use short wires, and a 128x64 I2C screen.")
        self.untested.remove("screen")

    def _try_keys(self) -> Iterator[TrialPage]:
        self._instruct(
            "Keys", "Press all fifteen. Each should click. To go on, press one key three times, or wait."
        )
        keys = KeyRound(self.bench.stuck, self.bench.say)
        yield keys
        self.untested.remove("keys")
        if keys.left:
            self.find("Keys not heard", " ".join(keys.left) + "\n" + _wires(keys.left, self.settings.pins))

    def _find_profile(self) -> Generator[TrialPage, None, Profile | None]:
        """Try each family's paper query, and return the profile that suits the printer, if one is settled on.

        The profile's sensors are those that the printer answered.
        """
        self.bench.say("Profile: asking the printer about its paper.")
        answered = None
        for name in _ASKING_PROFILES:
            paper = yield from self._query(PROFILES[name])
            if self.printer.fault:
                return None
            if paper is Paper.OUT:
                return (yield from self._doubt_the_sensor())
            if paper is not Paper.PRESENT:
                continue
            answered = answered or PROFILES[name].sensors[0]
            if name == "csn-a2-2.168" and (yield from self._ask("Printer", "Does it have a paper cutter?")):
                name = "epson"
            words = "Is this slip free of stray characters? The name should be Zoe or Zo\u00eb."
            clean = yield from self._ask(name, words, PROFILES[name])
            if clean is None:
                return None
            if clean:
                return PROFILES[name]
        if answered and answered in _AUTO.sensors:
            return _AUTO._replace(sensors=(answered,))
        cause = (
            "Its own profile did not print cleanly." if answered else "Check the wire from its TX to pin 10."
        )
        self.find("No paper sensing", f"The printer will work, but an empty roll goes unnoticed. {cause}")
        return _AUTO._replace(sensors=())

    def _doubt_the_sensor(self) -> Generator[TrialPage, None, Profile | None]:
        """Ask whether the roll is really empty. If not, return a profile that never asks the printer."""
        if (yield from self._ask("Paper", "The printer says that it has no paper. Is it wrong?")):
            self.find("No paper sensing", "The printer's sensor is wrong, so the box will not ask it.")
            return _SAFE
        self.find("No paper", "The printer says that its roll is empty. Load one, and close the lid.")
        return None

    def _find_pace(self, profile: Profile) -> Iterator[TrialPage]:
        """Find the quickest pace that does not overrun the buffer. Try the rated speed first, then bisect."""
        # A printer whose answer waits behind its text sets its own pace.
        if any(sensor.queued for sensor in profile.sensors):
            self.found[PACE] = None
            self.untested.remove("speed")
            return
        # These two indexes start just outside PACES, and close in until they are neighbours.
        too_quick, safe = -1, len(PACES)
        while safe - too_quick > 1:
            trial = 0 if too_quick < 0 else (too_quick + safe) // 2
            words = f"Do the rows run from 01 to {len(TRIAL_ROWS)}, with none broken?"
            self._instruct("Speed", f"{words} {_ANSWERS}")
            self.printer.print(TRIAL_ROWS, self._baud, profile, PACES[trial] * _TRIAL_SHARE)
            whole = yield from self._once_printed(Question("Speed", words))
            if whole is None:
                return
            if whole:
                safe = trial
                self._pace = PACES[safe]
            else:
                too_quick = trial
            self.found[PACE] = PACES[safe] if safe < len(PACES) else None
        self.untested.remove("speed")
        if too_quick == len(PACES) - 1:
            self.find("Text goes missing", "Check the supply, then raise line_seconds in hardware.toml.")

    def _query(self, profile: Profile) -> Generator[TrialPage, None, Paper]:
        """Send a profile's paper query alone, since the rest of a wrong profile would print."""
        self.print((), Profile(profile.name, sensors=profile.sensors))
        yield Wait("Printer", "Asking it about its paper.", lambda: self.printer.sent)
        return self.printer.paper

    def _ask(
        self, title: str, words: str, profile: Profile = _SAFE
    ) -> Generator[TrialPage, None, bool | None]:
        """Put a question on the paper and the screen, and return the reply."""
        self._instruct(title, f"{words} {_ANSWERS}", profile=profile)
        return (yield from self._once_printed(Question(title, words.replace("this slip", "the slip"))))

    def _once_printed(self, question: Question) -> Generator[TrialPage, None, bool | None]:
        """Wait for the printer, then put up the question and return its reply."""
        yield Wait(question.title, "Printing.", lambda: self.printer.sent)
        if not self.printer.fault:
            yield question
        return question.yes

    def _instruct(self, title: str, words: str, *, baud: int | None = None, profile: Profile = _SAFE) -> None:
        """Say what to do next, on the paper and to any shell."""
        self.bench.say(f"{title}: {words}")
        self.print(laid_out(title, words), profile, baud)

    def print(self, lines: Sequence[PrintedLine], profile: Profile = _SAFE, baud: int | None = None) -> None:
        self.printer.print(lines, baud or self._baud, profile, self._pace)

    def find(self, title: str, text: str) -> None:
        """Add a fault to the report."""
        self.findings.append(Finding(title, text))
        self.bench.say(str(self.findings[-1]))


def laid_out(title: str, text: str) -> list[PrintedLine]:
    return [PrintedLine(Style.BOLD, title), *slip.lay_out(map(Text, text.splitlines()))]


def _wires(keys: Sequence[Key], pins: Pins) -> str:
    """Advice that names the wires which would explain these keys being dead."""
    # Each pin goes with the keys that depend on it.
    served = [
        *zip(pins.rows, LAYOUT, strict=True),
        *zip(pins.columns, zip(*LAYOUT, strict=True), strict=True),
        *zip((pins.roll, pins.give, pins.push), zip(BUTTONS), strict=True),
    ]
    if suspects := [str(pin) for pin, group in served if set(group) <= set(keys)]:
        ground = " Check the buttons' shared ground." if set(BUTTONS) <= set(keys) else ""
        return f"Check the wire to GPIO {', '.join(suspects)}.{ground}"
    return "If a key is dead while its row and column work, replace the keypad."
