"""Speed beside baselines, and accuracy against truth files."""
