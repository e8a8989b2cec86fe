"""An open record, and what the box itself writes in it."""
