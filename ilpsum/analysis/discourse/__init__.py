"""Discourse units and their relations within a sentence."""
