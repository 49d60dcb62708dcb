"""Why each phrase was kept, as data, as a page and in colour."""
