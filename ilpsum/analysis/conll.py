"""CoNLL-2012 documents. Their tags, trees, entities and coreference are used; spaCy adds dependencies."""

from collections import defaultdict
from itertools import accumulate

from ilpsum.analysis.assemble import assemble, read_tree
from ilpsum.analysis.document import Coreference, Document
from ilpsum.analysis.outline import Outline
from ilpsum.analysis.parsers.parse import Parse, plain
from ilpsum.analysis.parsers.spacy_parser import parse_tokens
from ilpsum.errors import InputError
from ilpsum.inputs.blocks import Block
from ilpsum.inputs.source import Source
from ilpsum.inputs.treebank import detokenize, unescape

_WORD, _TAG, _TREE, _ENTITY = 3, 4, 5, 10


def read_conll(text: str) -> Outline:
    sentences = _read_rows(text)
    parses = list(parse_tokens([plain(unescape(row[_WORD])) for row in rows] for rows in sentences))
    for parse, rows in zip(parses, sentences, strict=True):
        parse["tags"] = [row[_TAG] for row in rows]
        parse["entities"] = _entities([row[_ENTITY] for row in rows])
        parse["tree"] = _tree(rows)
    outline = annotated_outline([_sentence_text(rows) for rows in sentences], parses)
    column = [row[-1] for rows in sentences for row in rows]
    if any(cell != "-" for cell in column):
        document = outline.parse()
        document.coreference = _coreference(document, column)
    return outline


def annotated_outline(sentences: list[str], parses: list[Parse]) -> Outline:
    """Sentences with their own analysis. Each counts as a paragraph, which in news is about that long."""
    starts = accumulate((len(sentence) + 1 for sentence in sentences), initial=0)
    blocks = [Block(start, start + len(own), whole=True) for start, own in zip(starts, sentences, strict=False)]
    outline = Outline(Source("\n".join(sentences), blocks))
    outline.annotated = assemble(outline.text, outline.sentences, parses, outline.marks(outline.sentences))
    return outline


def _read_rows(text: str) -> list[list[list[str]]]:
    sentences: list[list[list[str]]] = [[]]
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        row = line.split()
        if not row or line.startswith("#"):
            sentences.append([])
        elif len(row) < 12:
            raise InputError(f"line {number} has {len(row)} columns; CoNLL-2012 needs at least 12")
        else:
            sentences[-1].append(row)
    if not any(sentences):
        raise InputError("the CoNLL document has no tokens; give one with at least one sentence")
    return [sentence for sentence in sentences if sentence]


def _sentence_text(rows: list[list[str]]) -> str:
    return detokenize([row[_WORD] for row in rows], tags=[row[_TAG] for row in rows])


def _tree(rows: list[list[str]]) -> str:
    tree = "".join(
        row[_TREE].replace("*", f"({row[_TAG].replace('(', '-LRB-').replace(')', '-RRB-')} w)") for row in rows
    )
    if tree.count("(") != tree.count(")") or read_tree(tree, 0).stop != len(rows):
        opening = " ".join(row[_WORD] for row in rows[:5])
        raise InputError(f"the parse column of the sentence '{opening} ...' is not one tree; correct its brackets")
    return tree


def _entities(column: list[str]) -> list[str]:
    labels, running = [], ""
    for cell in column:
        running = cell.strip("(*)") if cell.startswith("(") else running
        labels.append(running and f"{'B' if cell.startswith('(') else 'I'}-{running}")
        running = "" if cell.endswith(")") else running
    return labels


def _coreference(document: Document, column: list[str]) -> Coreference:
    opened: dict[str, list[int]] = defaultdict(list)
    heads: dict[str, set[int]] = defaultdict(set)
    for index, cell in enumerate(column):
        for mark in cell.split("|"):
            entity = mark.strip("()")
            if mark.startswith("("):
                opened[entity].append(index)
            if mark.endswith(")"):
                if not opened[entity]:
                    raise InputError(f"the coreference column closes entity {entity} before opening it; correct it")
                span = document.tokens[opened[entity].pop() : index + 1]
                heads[entity].add(min(span, key=lambda token: (not token.is_word, token.depth)).index)
    chains = sorted(sorted(chain) for chain in heads.values())
    antecedents: dict[int, list[tuple[int | None, float]]] = {
        mention: [(chain[i - 1] if i else None, 1.0)]
        for chain in chains
        for i, mention in enumerate(chain)
        if document.tokens[mention].tag in ("PRP", "PRP$")
    }
    return Coreference(chains, antecedents)
