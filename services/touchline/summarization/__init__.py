"""From timelines to a reel. Pure Python, so that a second reel starts at once."""
