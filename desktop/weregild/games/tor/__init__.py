"""The One Ring, second edition. docs/tor.md gives the readings that these rules follow."""
