"""Building the installers, and proving them."""
