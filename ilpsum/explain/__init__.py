"""Why each phrase was kept, as a page and in colour."""
