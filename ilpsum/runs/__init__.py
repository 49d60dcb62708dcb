"""Work over many documents: workers, clusters and resumable output."""
