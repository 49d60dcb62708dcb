"""The CUPS models and their training. This is the only package that imports torch."""
