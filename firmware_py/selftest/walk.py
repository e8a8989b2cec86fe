"""The steps of the self-test, in order.

The baud rate comes first. Once it is known the paper can guide someone whose screen shows only noise.
"""

from collections.abc import Callable, Generator, Iterator, Sequence

from firmware_py import slip
from firmware_py.config.devices import Devices
from firmware_py.selftest.discoveries import BAUD, CONTROLLER, PACE, PROFILE, Discoveries
from firmware_py.selftest.mistakes import Finding, read_power
from firmware_py.selftest.pace import ROW_COUNT, PaceSearch, trial_rows
from firmware_py.selftest.stages import KeyRound, Pattern, Question, Report, Stage, Wait
from firmware_py.selftest.trial_printer import TrialPrinter
from hw.gpio import Pins
from hw.keypad import LAYOUT
from hw.keys import BUTTONS, Key
from hw.printed_line import PrintedLine, Style
from hw.printer_profiles import PROFILES, Paper, Profile
from hw.supply import Supply
from rules.words import Text

_USUAL_BAUDS = (19200, 9600, 38400, 57600, 115200)
_NEXT_BAUD_SECONDS = 20.0
_SAFE, _AUTO = PROFILES["safe"], PROFILES["auto"]
# The newest comes first, since a printer may also answer an older family's query.
_ASKING_PROFILES = ("csn-a2-2.168", "csn-a2-2.68", "csn-a2-old")
_ANSWERS = "Yes: PUSH or 1. No: GIVE or 0."


class Walk:
    """`findings` are faults that are already known. `notes` join the report, but do not count as faults."""

    def __init__(
        self,
        devices: Devices,
        printer: TrialPrinter,
        discoveries: Discoveries,
        *,
        findings: Sequence[Finding],
        notes: Sequence[Finding],
        supply: Supply,
        stuck: Callable[[], frozenset[Key]],
        clock: Callable[[], float],
        say: Callable[[str], None],
    ) -> None:
        self._devices, self._settings, self._printer = devices, devices.settings, printer
        self._discoveries, self._found = discoveries, discoveries.found
        self._supply, self._stuck, self._clock, self._say = supply, stuck, clock, say
        self._findings, self._notes = list(findings), notes
        self._untested = ["baud rate", "screen", "keys", "profile", "speed"]
        self._baud = self._settings.printer.baud
        self._pace: float | None = None

    def trials(self) -> Iterator[Stage]:
        yield from self._find_baud()
        yield from self._find_controller()
        yield from self._try_keys()
        if BAUD in self._found and (profile := (yield from self._find_profile())):
            yield from self._find_pace(profile)

    def _find_baud(self) -> Iterator[Stage]:
        """It moves on by itself, for someone who can read neither the paper nor the screen."""
        rates = list(dict.fromkeys((self._settings.printer.baud, *_USUAL_BAUDS)))
        denied = 0
        for number, baud in enumerate(rates, 1):
            self._tell(f"Baud {baud}", f"If you can read this on the paper, press {number}.", baud=baud)
            self._say("  If you cannot, press GIVE or 0, or wait. ROLL or # skips a step, and * stops.")
            yield Wait(f"Baud rate {baud}", "Printing a sample.", lambda: self._printer.sent)
            if self._printer.fault:
                return
            question = Question(f"Baud rate {baud}", "Can you read the newest slip?", "123456"[:number])
            question.patience = _NEXT_BAUD_SECONDS
            yield question
            if question.yes:
                chosen = rates[int(question.digit) - 1]
                # A printer that answers at the old rate outweighs a slip of the finger.
                if chosen != self._baud and (yield from self._query(_AUTO)) not in (Paper.PRESENT, Paper.OUT):
                    self._baud = chosen
                self._found[BAUD] = self._baud
                self._untested.remove("baud rate")
            denied += question.yes is False
            if question.done and question.yes is not False:
                return
        if denied:
            self._untested.remove("baud rate")
            self._find(
                "No baud rate",
                "If nothing printed, check the printer's power, the roll's way up, and that pin 8 goes to "
                "its RX. Hold its feed button at power-on to print its rate.",
            )

    def _find_controller(self) -> Iterator[Stage]:
        oled, own = self._devices.oled, self._settings.display.controller
        # The two SSD controllers take the same commands.
        for controller in (own, "ssd1309" if own == "sh1106" else "sh1106"):
            oled.drive_as(controller, self._clock())
            if oled.fault:
                self._find("No display", oled.fault)
                break
            self._tell(f"Screen as {controller}", f"Is there a clean frame, with no noise? {_ANSWERS}")
            self._devices.buzzer.refuse()  # This says that the picture has changed, if it cannot be seen.
            yield (question := Pattern(controller))
            if question.yes is None:
                oled.drive_as(own, self._clock())
                return
            if question.yes:
                self._found[CONTROLLER] = controller
                break
        else:
            oled.drive_as(own, self._clock())
            self._find(
                "Bad picture", "Neither controller suits it. Use short wires, and a 128x64 I2C screen."
            )
        self._untested.remove("screen")

    def _try_keys(self) -> Iterator[Stage]:
        self._tell(
            "Keys", "Press all fifteen. Each should click. To go on, press one key three times, or wait."
        )
        yield (keys := KeyRound(self._stuck, self._say))
        self._untested.remove("keys")
        if keys.left:
            self._find("Keys not heard", " ".join(keys.left) + "\n" + _wires(keys.left, self._settings.pins))

    def _find_profile(self) -> Generator[Stage, None, Profile | None]:
        """Returns the profile, if one was settled on. Its sensors are those that the printer answered."""
        self._say("Profile: asking the printer about its paper.")
        answered = None
        for name in _ASKING_PROFILES:
            paper = yield from self._query(PROFILES[name])
            if self._printer.fault:
                return None
            if paper is Paper.OUT:
                return (yield from self._doubt_the_sensor())
            if paper is not Paper.PRESENT:
                continue
            answered = answered or PROFILES[name].sensors[0]
            if name == "csn-a2-2.168" and (yield from self._ask("Printer", "Does it have a paper cutter?")):
                name = "epson"
            words = "Is this slip free of stray characters? The name should be Zoe or Zo\u00eb."
            if (clean := (yield from self._ask(name, words, PROFILES[name]))) is None:
                return None
            if clean:
                return self._settle_on(PROFILES[name])
        if answered and answered in _AUTO.sensors:
            return self._settle_on(_AUTO._replace(sensors=(answered,)))
        cause = (
            "Its own profile did not print cleanly." if answered else "Check the wire from its TX to pin 10."
        )
        self._find("No paper sensing", f"The printer will work, but an empty roll goes unnoticed. {cause}")
        return self._settle_on(_AUTO._replace(sensors=()))

    def _doubt_the_sensor(self) -> Generator[Stage, None, Profile | None]:
        if (yield from self._ask("Paper", "The printer says that it has no paper. Is it wrong?")):
            self._find("No paper sensing", "The printer's sensor is wrong, so the box will not ask it.")
            return self._settle_on(_SAFE)
        self._find("No paper", "The printer says that its roll is empty. Load one, and close the lid.")
        return None

    def _settle_on(self, profile: Profile) -> Profile:
        self._found[PROFILE] = profile.name
        self._discoveries.printer_answers = bool(profile.sensors)
        self._untested.remove("profile")
        return profile

    def _find_pace(self, profile: Profile) -> Iterator[Stage]:
        if any(sensor.queued for sensor in profile.sensors):
            self._found[PACE] = None  # This printer says when it has printed, and so sets its own pace.
            self._untested.remove("speed")
            return
        search = PaceSearch()
        while not search.done:
            words = f"Do the rows run from 01 to {ROW_COUNT}, with none broken?"
            self._tell("Speed", f"{words} {_ANSWERS}")
            self._printer.print(trial_rows(), self._baud, profile, search.trial_seconds)
            yield Wait("Speed", f"Printing {ROW_COUNT} rows.", lambda: self._printer.sent)
            if self._printer.fault:
                return
            yield (question := Question("Speed", words))
            if question.yes is None:
                return
            search.note(whole=question.yes)
            self._found[PACE] = self._pace = search.best
        self._untested.remove("speed")
        if search.best is None:
            self._find("Text goes missing", "Check the supply, then raise line_seconds in hardware.toml.")

    def _query(self, profile: Profile) -> Generator[Stage, None, Paper]:
        self._printer.ask(self._baud, profile)
        yield Wait("Printer", "Asking it about its paper.", lambda: self._printer.sent)
        return self._printer.paper

    def _ask(self, title: str, words: str, profile: Profile = _SAFE) -> Generator[Stage, None, bool | None]:
        self._tell(title, f"{words} {_ANSWERS}", profile=profile)
        yield Wait(title, "Printing.", lambda: self._printer.sent)
        yield (question := Question(title, words.replace("this slip", "the slip")))
        return question.yes

    def report(self) -> Iterator[Stage]:
        """Keep what has been found so far, and say it on the paper and the screen."""
        self._printer.forget()
        oled = self._devices.oled
        oled.drive_as(str(self._found.get(CONTROLLER, self._settings.display.controller)), self._clock())
        if self._printer.fault:
            remedy = "Check port under [printer], and that the UART is on."
            self._find("No printer", f"{self._printer.fault}. {remedy}")
        if stuck := " ".join(sorted(self._stuck())):
            self._find("Stuck keys", f"{stuck}\nFree the key, or find the wires that touch.")
        settings, obstacles = self._discoveries.keep(self._settings)
        root = self._devices.root
        for finding in (*(read_power(root, self._supply) if root else ()), *obstacles):
            self._find(*finding)
        ending = [self._summary(), *self._discoveries.listed(), *self._notes]
        for finding in ending:
            self._say(describe(finding))
        lines = [PrintedLine(Style.TALL, "SELF-TEST")]
        for title, text in (*self._findings, *ending):
            lines += _laid_out(title, text)
        self._printer.print(lines, self._baud, _SAFE, self._pace)
        self._printer.release()
        yield Report([ending[0], *self._findings, *ending[1:]])
        oled.drive_as(settings.display.controller, self._clock())

    def _summary(self) -> Finding:
        untested = self._untested + ["the Pi's set-up"] * (self._devices.root is None)
        untested += ["the supply"] * (not self._supply.sensed)
        text = f"Faults found: {len(self._findings) or 'none'}."
        return Finding("Result", f"{text}\nNot tested: {', '.join(untested)}." if untested else text)

    def _tell(self, title: str, words: str, *, baud: int | None = None, profile: Profile = _SAFE) -> None:
        self._say(f"{title}: {words}")
        self._printer.print(_laid_out(title, words), baud or self._baud, profile)

    def _find(self, title: str, text: str) -> None:
        self._findings.append(Finding(title, text))
        self._say(describe(self._findings[-1]))


def describe(finding: Finding) -> str:
    return f"{finding.title}:\n" + "\n".join(f"  {line}" for line in finding.text.splitlines())


def _laid_out(title: str, text: str) -> list[PrintedLine]:
    return [PrintedLine(Style.BOLD, title), *slip.lay_out(map(Text, text.splitlines()))]


def _wires(keys: Sequence[Key], pins: Pins) -> str:
    """The wires that would explain these keys being dead."""
    served = [
        *zip(pins.rows, LAYOUT, strict=True),
        *zip(pins.columns, zip(*LAYOUT, strict=True), strict=True),
        *zip((pins.roll, pins.give, pins.push), zip(BUTTONS), strict=True),
    ]
    suspects = [(pin, group) for pin, group in served if set(group) <= set(keys)]
    advice = []
    if suspects:
        advice.append(f"Check the wire to GPIO {', '.join(str(pin) for pin, _ in suspects)}.")
    if set(BUTTONS) <= set(keys):
        advice.append("Check the buttons' shared ground.")
    if set(keys).difference(*(group for _, group in suspects)):
        advice.append("If a key is dead while its row and column work, replace the keypad.")
    return " ".join(advice)
