"""CoNLL-2012 documents. Their tags, trees, entities and coreference are used; spaCy adds dependencies."""

from collections import defaultdict

from ilpsum.analysis.assemble import assemble, read_tree
from ilpsum.analysis.document import Coreference, Document
from ilpsum.analysis.parsers.parse import plain
from ilpsum.analysis.parsers.spacy_parser import parse_tokens
from ilpsum.errors import InputError
from ilpsum.inputs.blocks import Block
from ilpsum.inputs.treebank import detokenize, unescape

_WORD, _TAG, _TREE, _ENTITY = 3, 4, 5, 10


def read_conll(text: str) -> Document:
    sentences = _read_rows(text)
    rows = [row for sentence in sentences for row in sentence]
    words = [[unescape(row[_WORD]) for row in sentence] for sentence in sentences]
    source = "\n".join(map(_sentence_text, sentences))
    parse = parse_tokens([[plain(word) for word in sentence] for sentence in words])
    parse["tags"] = [row[_TAG] for row in rows]
    parse["entities"] = _entities([row[_ENTITY] for row in rows])
    parse["trees"] = [_tree(sentence) for sentence in sentences]
    document = assemble(source, [Block(0, len(source))], [parse])
    for sentence in document.sentences:
        sentence.paragraph = sentence.index  # the format has none, and news paragraphs are about this long
    if any(row[-1] != "-" for row in rows):
        document.coreference = _coreference(document, [row[-1] for row in rows])
    return document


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
