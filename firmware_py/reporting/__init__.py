"""How deep code reaches whoever started it: with a fault that a user can mend, or with its progress."""
