"""What each network is shown of a text. Training and summarizing both get their windows here."""

from collections.abc import Collection

import numpy as np

from ilpsum.analysis.document import Document, Sentence
from ilpsum.features.format1.sections import sections
from ilpsum.features.format1.token_table import token_table
from ilpsum.features.targets import stemmed_tokens
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.neural.items import Item, Spans, Windows
from ilpsum.neural.settings import Architecture


def extractor_items(
    windows: Windows, vocabulary: Vocabulary | None, document: Document, read: Collection[int]
) -> list[Item]:
    """Windows over the sentences to `read`. Side features describe each word within its whole section."""
    items = []
    for section in sections(document):
        tokens = stemmed_tokens(section)
        own = windows.of_sentences([_among(section, read)]) if tokens else []
        if vocabulary and own:
            table = token_table(section, vocabulary)
            row_of = {token.index: row for row, token in enumerate(tokens)}
            for item in own:
                item.side = table[[row_of[key] for key in item.word_keys]].astype(np.float16)
        items += own
    return items


def span_items(
    name: str, architecture: Architecture, windows: Windows, document: Document, read: Collection[int], spans: Spans
) -> list[Item]:
    """Salience gets the same windows as the extractor. Plausibility gets each sentence alone."""
    if name == "salience" and architecture.in_document:
        return windows.of_cuts([_among(section, read) for section in sections(document)], spans)
    return windows.of_cuts([[document.numbered[number]] for number, own in spans.items() if own], spans)


def _among(section: list[Sentence], read: Collection[int]) -> list[Sentence]:
    return [sentence for sentence in section if sentence.index in read]
