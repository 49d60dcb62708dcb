"""From scores to a summary: the budget, the `Problem`, the check of the print, and the reasons."""
