"""Text to `Document`. Nothing outside this package knows which parser ran."""
