"""Scorers. Each only gives numbers."""
