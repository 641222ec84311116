"""From timelines to a reel. The default style is pure Python, so a second reel starts at once."""
