"""What every layer may use: words, limits, the cache, safe writing, model folders and workers."""
