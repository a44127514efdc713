"""Middle-earth Basic Roleplaying. docs/brp.md gives the readings that these rules follow."""
