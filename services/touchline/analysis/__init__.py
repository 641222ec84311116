"""From pictures and sound to a `Timeline`. `pipeline.analyze` is the way in."""
