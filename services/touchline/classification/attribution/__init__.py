"""Where and when a model looked: Chefer, Chefer-T, and frame weights that tell frames apart."""
