"""Who is meant: mentions, agreement, and the antecedents of pronouns."""
