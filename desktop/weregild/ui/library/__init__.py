"""The Library: the bestiary, traits and gear."""
