"""Join a parser's blocks into one `Document`, mending its sentence boundaries."""

import re
from itertools import pairwise

from ilpsum.analysis.document import Constituent, Document, Sentence, Token
from ilpsum.analysis.parsers.parse import Parse
from ilpsum.analysis.quotes import mark_quotes
from ilpsum.inputs.blocks import Block

_CLOSERS = {'"', "'", "''", ")", "]"}
_OPENERS = {'"', "'", "``", "(", "["}
_TITLES = set("mr. mrs. ms. dr. st. sen. rep. gov. gen. lt. col. sgt. capt. maj. rev. prof. v. vs.".split())
_SAYING = {"say", "ask", "write", "tweet", "shout", "yell", "reply", "add", "post", "exclaim"}
_UNPUNCTUATED = 90  # after this many tokens without a full stop, the parser's word alone ends a sentence
_BRACKETED = re.compile(r"[()]|[^\s()]+")


def assemble(text: str, blocks: list[Block], parses: list[Parse]) -> Document:
    document = Document(text, [], [])
    quoting: list[Sentence] = []
    for paragraph, (block, parse) in enumerate(zip(blocks, parses, strict=True)):
        tokens = _tokens(text, block, parse, len(document.tokens))
        if "trees" in parse:
            starts = parse["sentence_starts"]
        else:
            starts = [0] if block.whole else _sentence_starts(tokens, set(parse["sentence_starts"]))
        for number, (start, stop) in enumerate(pairwise([*starts, len(tokens)])):
            members = tokens[start:stop]
            root = _link(members, [head - start for head in parse["heads"][start:stop]])
            sentence = Sentence(len(document.sentences), members, root, paragraph, block.passage)
            if "trees" in parse:
                sentence.tree = read_tree(parse["trees"][number], sentence.start)
            for token in members:
                token.sentence = sentence.index
            document.sentences.append(sentence)
            quoting.append(sentence)
        document.tokens += tokens
        if not block.whole or paragraph == len(blocks) - 1:  # a list of sentences shows no paragraphs
            mark_quotes(quoting)
            quoting = []
    return document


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


def _tokens(text: str, block: Block, parse: Parse, first: int) -> list[Token]:
    tokens: list[Token] = []
    end = block.start
    columns = parse["tags"], parse["pos"], parse["lemmas"], parse["morphs"], parse["deps"], parse["entities"]
    for word, tag, pos, lemma, morph, dep, entity in zip(parse["words"], *columns, strict=True):
        start = end
        while text[start].isspace():
            start += 1
        spaced, end = start > end or not tokens, start + len(word)
        index, begins = first + len(tokens), entity.startswith("B")
        tokens.append(Token(index, start, end, word, tag, pos, lemma, morph, dep, entity[2:], begins, spaced))
    return tokens


def _sentence_starts(tokens: list[Token], proposed: set[int]) -> list[int]:
    """Sentences end at final punctuation: where the parser agrees, or where a full stop leaves no doubt."""
    starts = [0]
    for i in range(1, len(tokens)):
        if not tokens[i].spaced:
            continue
        last, first = i - 1, i
        while last > starts[-1] and tokens[last].word in _CLOSERS:
            last -= 1
        if tokens[last].word[-1] not in ".!?…" or _TITLES & {
            tokens[last].lower,
            tokens[last - 1].lower + tokens[last].word,
        }:
            continue
        while first + 1 < len(tokens) and tokens[first].word in _OPENERS and not tokens[first + 1].spaced:
            first += 1
        agreed = not proposed.isdisjoint(range(last + 1, first + 1))
        certain = tokens[last].word == "." and tokens[first].word[0].isupper() and len(tokens[last - 1].word) > 3
        trails_on = tokens[first].word[0].islower() and (tokens[last].word != "." or last < i - 1)
        trails_on |= last < i - 1 and tokens[last].word != "." and _is_speaker(tokens[i : i + 8])
        if (agreed or certain) and not trails_on and (tokens[first].is_word or tokens[first].tag == "$"):
            starts.append(i)
    for start, stop in pairwise([*starts, len(tokens)]):
        if stop - start > _UNPUNCTUATED:
            starts += [i for i in proposed if start < i < stop and tokens[i].spaced and tokens[i].is_word]
    return sorted(starts)


def _is_speaker(tokens: list[Token]) -> bool:
    """As in the last words of: "Why?" Miller asked."""
    return any(verb.lemma in _SAYING and after.tag in (".", ",", "IN") for verb, after in pairwise(tokens))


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
