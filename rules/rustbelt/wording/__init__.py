"""What the screen and the slip say."""
