"""ROUGE, readability, baselines and comparisons between systems."""
