"""From whatever the user gave to an `Outline`, or at once to a whole `Document`."""

from typing import Any

from ilpsum.analysis.conll import read_conll
from ilpsum.analysis.document import Document
from ilpsum.analysis.outline import Outline
from ilpsum.errors import InputError
from ilpsum.inputs.source import Source, read_source


def outline_of(content: Any, parser: str = "spacy", *, store: bool = False) -> Outline:
    """With `store`, whatever is parsed goes into the cache."""
    source = content if isinstance(content, Source) else read_source(content)
    outline = read_conll(source.text) if source.annotated else Outline(source, parser, store=store)
    if not outline.sentences:
        raise InputError("the text is empty; give a document with at least one word")
    return outline


def analyze(content: Any, *, parser: str = "spacy", store: bool = False) -> Document:
    """Parse every sentence."""
    return outline_of(content, parser, store=store).parse()
