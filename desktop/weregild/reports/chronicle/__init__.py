"""The chronicle in words: for the window, for paper and as Markdown."""
