"""What the heroes have in common: a Patron, songs, the Enemy’s attention, and what they find."""
