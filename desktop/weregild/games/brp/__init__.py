"""Middle-earth Basic Roleplaying. docs/brp-rules.md gives the readings that it follows."""
