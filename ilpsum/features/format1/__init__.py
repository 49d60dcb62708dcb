"""How models of format 1 read a text: all of it parsed, in sections. Their weights depend on it, so it is frozen."""
