"""What may be cut from a sentence, and what needs what."""
