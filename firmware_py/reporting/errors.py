"""Faults that a user can mend."""


class UserError(Exception):
    """A fault whose message names the cause, and is shown with no traceback."""

    @property
    def sentence(self) -> str:
        """The message with a full stop, for when more follows it."""
        return str(self) if str(self).endswith(("?", ".")) else f"{self}."
