"""Numbers that describe units, and the word probabilities behind the coverage terms."""
