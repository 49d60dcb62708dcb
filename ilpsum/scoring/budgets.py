"""How much room a budget gives. A short summary is tight, and a long one can be both full and cautious."""

TIGHT = 50  # words


def roominess(words: float, tight: float = TIGHT) -> float:
    """0 up to a tight budget, rising to 1 at twice that."""
    return min(max(words / tight - 1, 0), 1)
