"""What the focus models read: a question, the stretches of a text, its sentences, and their words."""
