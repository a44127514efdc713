"""One module for each version of the file format."""
