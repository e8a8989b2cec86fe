"""Where faces come from. docs/dice.md gives the scheme."""
