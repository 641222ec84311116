"""What callers need to know of heads without loading NumPy."""

FRAMES = 16
"""How many frames of a clip a head is shown."""
