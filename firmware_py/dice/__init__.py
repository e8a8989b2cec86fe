"""Where faces come from. docs/play/dice.md gives the scheme."""
