"""The ways of judging what a reel should hold."""
