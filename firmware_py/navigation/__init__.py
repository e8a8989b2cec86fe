"""What decides which page is up: the stack of pages, a play's next question, and the open campaign."""
