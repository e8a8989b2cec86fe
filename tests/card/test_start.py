"""Starts that go wrong. Each says why on the OLED, and on the console that a real Pi has on HDMI."""

import pytest
from rollbox_card import FILES

from firmware_py.pages.notice import NoticePage, to_close
from tests.card import disks
from tests.systemd.test_signs import picture


def lines_of(sign):
    return (FILES / f"signs/{sign}.txt").read_text().splitlines()


def await_console(pi, sign):
    pi.wait(lambda: " ".join(lines_of(sign)) in pi.console, f"the words of {sign}")


def await_sign(pi, sign):
    pi.wait(lambda: picture(sign) in pi.signs, f"the sign {sign}")
    await_console(pi, sign)


def await_notice(pi, sign):
    """As the box shows it."""
    title, *lines = lines_of(sign)
    frame = NoticePage(title, " ".join(lines), to_close(bool)).frame("").bands
    pi.wait(lambda: pi.glass.frame == frame, f"the notice {sign}")
    await_console(pi, sign)


@pytest.mark.parametrize(
    ("spoil", "sign"),
    [
        (lambda card: disks.spoil(card, disks.SYSTEM), "bad-system"),
        # It still mounts, as its first block and the tables at its end are whole.
        (lambda card: disks.spoil(card, disks.SYSTEM, 1 << 12, 30 << 20), "bad-system"),
        (disks.forget_partitions, "no-card"),
    ],
    ids=["no system", "spoilt files", "no partitions"],
)
def test_a_spoilt_system_says_so_and_the_message_stays(workshop, card, spoil, sign):
    spoil(card)
    with workshop.plugged_in(card) as pi:
        await_sign(pi, sign)
        pi.shell("sleep 6")  # This is longer than the kernel waits after a panic.
        assert pi.glass.frame == picture(sign)


def test_a_spoilt_data_partition_says_so_and_the_box_still_powers_off(workshop, card):
    disks.spoil(card, disks.DATA)
    with workshop.plugged_in(card) as pi:
        await_sign(pi, "bad-data")
        await_notice(pi.start(), "bad-data")
        pi.press("ROLL")
        pi.power_off()


def break_program(pi, program, unit):
    pi.on_card(f"mount --bind /dev/null /usr/sbin/{program}; systemctl --no-block restart {unit}")


def test_faults_after_the_first_screen_are_told_too_on_a_pi_with_no_revision(workshop, card):
    with workshop.plugged_in(card, revision=False) as pi:
        pi.start().wait_for_growth()
        break_program(pi, "resize2fs", "rollbox-grow")
        await_notice(pi, "no-growth")
        pi.shell("kill -KILL $(box)")
        await_sign(pi, "stopped")
        await_notice(pi, "no-growth")  # The box is back.
        # This comes last, since USB is tried again and again, and its sign could be drawn across another.
        break_program(pi, "modprobe", "rollbox-usb")
        await_notice(pi, "no-usb")
