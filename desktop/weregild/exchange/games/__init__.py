"""Each game's readers and writers."""
