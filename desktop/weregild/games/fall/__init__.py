"""Heroes of the Fall."""
