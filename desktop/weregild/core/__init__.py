"""What every game shares: dice, questions, records, turns and timed effects."""
