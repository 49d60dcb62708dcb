"""Join the parses of sentences into one `Document`."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ilpsum.analysis.document import Constituent, Document, RawSentence, Sentence, Token
from ilpsum.analysis.parsers.parse import Parse
from ilpsum.analysis.punctuation import BRACKETS
from ilpsum.analysis.quotes import Marks
from ilpsum.analysis.splitting import SKIPPED
from ilpsum.inputs.blocks import Range

_BRACKETED = re.compile(r"[()]|[^\s()]+")
_QUOTATION_MARKS = ('"', "'", "``", "''", "`")


def assemble(text: str, sentences: Sequence[RawSentence], parses: Sequence[Parse], marks: Sequence[Marks]) -> Document:
    document = Document(text, [], [])
    for raw, parse, own in zip(sentences, parses, marks, strict=True):
        tokens = _tokens(text, raw, parse, len(document.tokens))
        _mark_quoted(tokens, own)
        tree = read_tree(parse["tree"], tokens[0].index) if "tree" in parse else None
        sentence = Sentence(raw, tokens, _link(tokens, parse["heads"]), tree, own.carried, own.left_open)
        document.tokens += tokens
        document.sentences.append(sentence)
        document.numbered[raw.index] = sentence
    return document


def locate(text: str, start: int, words: Sequence[str]) -> list[Range]:
    """Where each of a parser's words lies in the text, from `start` on."""
    ranges = []
    end = start
    for word in words:
        start = end
        while text[start].isspace() or text[start] == SKIPPED:
            start += 1
        end = start + len(word)
        while (missing := len(word) - (end - start - text.count(SKIPPED, start, end))) > 0:
            end += missing
        ranges.append((start, end))
    return ranges


def read_tree(bracketed: str, start: int) -> Constituent:
    """A Penn Treebank tree whose first word is token `start`. Function tags are dropped."""
    stack = [Constituent("", start, start)]
    for before, item in pairwise(["", *_BRACKETED.findall(bracketed)]):
        if item == "(":
            stack.append(Constituent("", start, start))
        elif item == ")":
            node = stack.pop()
            node.stop = start
            stack[-1].children.append(node)
        elif before == "(":
            stack[-1].label = item if item.startswith("-") else re.split("[-=]", item)[0]
        else:
            start += 1
    return stack[0].children[0]


def _tokens(text: str, raw: RawSentence, parse: Parse, first: int) -> list[Token]:
    tokens: list[Token] = []
    ranges = locate(text, raw.start, parse["words"])
    columns = parse["words"], parse["tags"], parse["pos"], parse["lemmas"], parse["morphs"], parse["deps"]
    for (start, end), word, tag, pos, lemma, morph, dep, entity in zip(
        ranges, *columns, parse["entities"], strict=True
    ):
        spaced = not tokens or bool(text[tokens[-1].end : start].strip(SKIPPED))
        token = Token(first + len(tokens), start, end, word, tag, pos, lemma, morph, dep, entity[2:], entity[:1] == "B")
        token.spaced, token.sentence = spaced, raw.index
        tokens.append(token)
    return tokens


def _mark_quoted(tokens: list[Token], marks: Marks) -> None:
    depth = sum(mark not in BRACKETS for mark in marks.carried)
    for position, token in enumerate(tokens):
        token.quoted = depth > 0
        if token.word in _QUOTATION_MARKS:
            token.quote = marks.directions.get(token.start, 0)
            depth += token.quote
        if depth < 0:  # the quotation began in an earlier paragraph
            depth = 0
            for earlier in tokens[:position]:
                earlier.quoted = True


def _link(tokens: list[Token], heads: list[int]) -> Token:
    """Make one tree of a sentence. Where the parser saw several, the largest adopts the others."""
    roots = []
    for i, (token, head) in enumerate(zip(tokens, heads, strict=True)):
        token.first, token.stop = token.index, token.index + 1
        if head != i and 0 <= head < len(tokens):
            token.head = tokens[head]
            token.head.children.append(token)
        else:
            roots.append(token)
    root = max(roots, key=lambda token: (token.is_word, len(_descendants(token)))) if roots[1:] else roots[0]
    root.dep = "ROOT"
    for other in roots:
        if other is not root:
            other.head, other.dep = root, "dep" if other.is_word else "punct"
            root.children.append(other)
    root.children.sort(key=lambda token: token.index)
    order = _descendants(root)[1:]
    for token in order:
        token.depth = token.head.depth + 1
    for token in reversed(order):
        head_token = token.head
        head_token.first, head_token.stop = (min(head_token.first, token.first), max(head_token.stop, token.stop))
    return root


def _descendants(root: Token) -> list[Token]:
    order = [root]
    for token in order:
        order += token.children
    return order
