"""The Chronicle page, the GM’s own line, and “Last time”."""
