"""Readers of documents that are not plain text. Each is imported, with its library, only when it is needed."""
