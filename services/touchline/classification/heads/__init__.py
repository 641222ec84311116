"""Small classifiers over SigLIP 2's vectors: the default, and those that users train."""
