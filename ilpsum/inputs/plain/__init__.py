"""Plain text to blocks, with offsets into the very string that was given."""
