"""What this game makes of traits beyond their changes: famous gear, and what a roll is offered."""
