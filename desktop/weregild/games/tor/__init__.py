"""The One Ring, second edition. docs/tor-rules.md gives the readings that it follows."""
