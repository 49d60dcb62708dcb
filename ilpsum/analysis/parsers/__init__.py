"""The parsers. Each returns the same plain columns."""
