"""Where videos, reels, analyses and job records are kept."""
