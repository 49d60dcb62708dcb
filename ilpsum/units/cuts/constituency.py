"""Durrett et al.'s syntactic cuts on constituency trees. Kinds are named as in the dependency rules."""

from collections.abc import Iterator

from ilpsum.analysis.document import Constituent, Sentence
from ilpsum.units.cuts.cut import Cut, make_cut

_SHORT = 6
_SAYING = {"said", "told", "reported", "confirmed", "has"}
_TEMPORAL = set(
    "monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow last early late morning "
    "afternoon evening night".split()
)
_FRONTED_CLAUSES = {"where", "while", "though", "although", "when", "since", "because", "as"}
_CONJUNCTS = {"S": "clause conjunct", "SBAR": "clause conjunct", "VP": "verb conjunct", "NP": "noun conjunct"}
_PUNCTUATION = {",", ".", ":", "``", "''"}


def constituency_cuts(sentence: Sentence) -> Iterator[Cut | None]:
    if sentence.tree:
        for start, stop, kind in _Rules(sentence).under(sentence.tree, ""):
            yield make_cut(sentence, start, stop, kind)


class _Rules:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    def words(self, node: Constituent) -> list[str]:
        base = self.sentence.start
        return [token.lower for token in self.sentence.tokens[node.start - base : node.stop - base]]

    def is_temporal(self, node: Constituent) -> bool:
        return node.label == "NP" and _TEMPORAL.issuperset(self.words(node))

    def under(self, parent: Constituent, grandparent: str) -> Iterator[tuple[int, int, str]]:
        children = [child for child in parent.children if child.label not in _PUNCTUATION]
        if parent.label in ("S", "SINV") and self.ends_in_attribution(children):
            yield children[-2].start, children[-1].stop, "attribution"
        labels = [child.label for child in children]
        if (
            parent.label in _CONJUNCTS
            and labels == [parent.label, "CC", parent.label]
            and self.words(children[1]) != ["nor"]
        ):
            yield children[1].start, children[2].stop, _CONJUNCTS[parent.label]
        for i, child in enumerate(children):
            if kind := self.kind(parent, grandparent, children, i):
                yield child.start, child.stop, kind
            yield from self.under(child, parent.label)

    def ends_in_attribution(self, children: list[Constituent]) -> bool:
        labels = [child.label for child in children[-3:]]
        if labels == ["S", "VP", "NP"]:
            return len(words := self.words(children[-2])) == 1 and words[0] in _SAYING
        if labels != ["S", "NP", "VP"] or (verb := self.words(children[-1])[0]) not in _SAYING:
            return False
        return all(
            (part.label != "NP" or verb == "told" or self.is_temporal(part))
            and (part.label not in ("S", "SBAR") or part.children[0].label == "IN")
            for part in children[-1].children
        )

    def kind(self, parent: Constituent, grandparent: str, siblings: list[Constituent], i: int) -> str | None:
        node, head = siblings[i], _head(parent.label, siblings)
        opener, short = self.words(node)[0], node.stop - node.start <= _SHORT
        if node.label == "PP" and opener == "according":
            return "attribution"
        if self.is_temporal(node):
            blocked = "PP" in (parent.label, grandparent) or (i and siblings[0].label == "VP")
            return None if blocked else "time"
        if node.label == "PP" and opener in ("on", "before", "since", "after") and self.is_temporal(node.children[-1]):
            return "time"
        if parent.label == "S":
            if node.label == "CC" and node.start == self.sentence.start:
                return "connective"
            fronted = node.label in ("ADVP", "PP") or (node.label == "SBAR" and short and opener in _FRONTED_CLAUSES)
            if fronted and i <= head - 2:
                return {"ADVP": "adverb", "PP": "fronted phrase", "SBAR": "fronted clause"}[node.label]
        if not short or not node.children:
            return None
        if parent.label == "NP" and node.label == "SBAR" and node.children[0].label.startswith("WH"):
            return "relative clause"
        if parent.label == "NP" and node.label == "PP" and not (opener in ("of", "for") and abs(i - head) == 1):
            return "place"
        phrasal = parent.label == "VP" and siblings[head].children
        return "verb phrase" if phrasal and node.label == "PP" and opener != "to" else None


def _head(label: str, children: list[Constituent]) -> int:
    """The head child, by Collins's rules for the three labels that the cuts ask about."""
    labels = [child.label for child in children]
    if label == "NP":
        nouns = [i for i, name in enumerate(labels) if name.startswith(("NN", "POS", "JJR"))]
        return nouns[-1] if nouns else labels.index("NP") if "NP" in labels else len(labels) - 1
    order = (
        ("TO", "VBD", "VBN", "MD", "VBZ", "VB", "VBG", "VBP", "VP") if label == "VP" else ("VP", "S", "SBAR", "ADJP")
    )
    return next((labels.index(name) for name in order if name in labels), 0)
