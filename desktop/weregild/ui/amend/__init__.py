"""Amending an old action: picking it from the log, changing it, and weighing what follows."""
