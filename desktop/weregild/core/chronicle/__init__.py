"""The chronicle: what happened, by game night."""
