"""Stretches of a document that are about as long as a news story, which is what the models learned on."""

from itertools import groupby

from ilpsum.analysis.document import Document, Sentence

_LONGEST_STORY = 2_400  # tokens
_SHORTEST_SECTION = 250
_USUAL_SECTION = 1_000


def sections(document: Document) -> list[list[Sentence]]:
    """One section for each passage. A long one is split at headings, or else between paragraphs."""
    result: list[list[Sentence]] = []
    for _, group in groupby(document.sentences, key=lambda sentence: sentence.raw.block.passage):
        sentences = list(group)
        is_long = sentences[-1].stop - sentences[0].start > _LONGEST_STORY
        result.append(sentences[:1])
        for sentence in sentences[1:]:
            if is_long and _opens_section(result[-1], sentence):
                result.append([])
            result[-1].append(sentence)
    return result


def _opens_section(section: list[Sentence], sentence: Sentence) -> bool:
    size = sentence.start - section[0].start
    if sentence.raw.section != section[-1].raw.section:
        return size >= _SHORTEST_SECTION
    return size >= (_USUAL_SECTION if sentence.paragraph != section[-1].paragraph else 2 * _USUAL_SECTION)
