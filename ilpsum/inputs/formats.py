"""The names of the input formats. The command line reads them without importing any reader."""

SUFFIXES = {
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".pdf": "pdf",
    ".docx": "word",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "json",
    ".csv": "csv",
    ".tsv": "csv",
    ".parquet": "parquet",
    ".story": "story",
    ".xml": "nyt",
    ".conll": "conll",
}
FORMATS = list(dict.fromkeys(SUFFIXES.values()))
