"""Rule tables, bestiaries, samples, print templates, themes and icons."""
