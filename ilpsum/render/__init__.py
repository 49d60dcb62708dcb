"""A choice of tokens as printed text."""
