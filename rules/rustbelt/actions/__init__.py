"""Each line of the menu, from its first key to the last line of its slip."""
