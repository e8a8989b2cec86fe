"""What only a real Pi has: threads, signals and systemd."""
