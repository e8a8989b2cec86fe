"""Faults in the hardware or its set-up."""


class DeviceError(Exception):
    """A device that cannot be used. The message says what is missing and how to mend it."""
