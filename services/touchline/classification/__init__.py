"""What happens in a clip, and where the model looked."""
