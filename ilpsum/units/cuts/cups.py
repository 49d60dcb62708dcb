"""The high-recall candidate spans of CUPS. The span models, not the rules, decide which may go.

The paper's secondary deletions follow from elsewhere: a conjunction or a bracket is part of its
cut, and the renderer removes the commas.
"""

from collections.abc import Iterator

from ilpsum.analysis.document import Constituent, Sentence
from ilpsum.units.cuts.cut import Cut, make_cut, nest
from ilpsum.units.cuts.dependency import dependency_cuts, subtree_cut

_DEPENDENTS = {
    "amod": "adjective",
    "advmod": "adverb",
    "neg": "adverb",
    "intj": "adverb",
    "npadvmod": "noun adverbial",
    "prep": "phrase",
    "agent": "phrase",
    "appos": "appositive",
    "relcl": "relative clause",
    "acl": "relative clause",
    "advcl": "clause",
    "ccomp": "complement",
    "xcomp": "complement",
    "parataxis": "parenthetical",
    "conj": "conjunct",
    "compound": "noun modifier",
    "nmod": "noun modifier",
}
_BE = {"is", "are", "was", "were", "be"}
_BEFORE_PHRASE = {"NP", "PP", "VP", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "PRT"}


def cups_cuts(sentence: Sentence) -> list[Cut]:
    """Nested, in preorder, and not yet guarded."""
    if sentence.tree:
        return nest(cut for node in sentence.tree.walk() for cut in _constituents(sentence, node))
    subtrees = [
        subtree_cut(sentence, token, _DEPENDENTS[token.dep])
        for token in sentence.tokens
        if token.dep in _DEPENDENTS
        and token.lower != "n't"
        and not (token.entity and token.dep == "compound" and token.head.entity)
    ]
    return nest([*dependency_cuts(sentence), *subtrees])


def _constituents(sentence: Sentence, parent: Constituent) -> Iterator[Cut | None]:
    def word(node: Constituent) -> str:
        return sentence.tokens[node.start - sentence.start].lower

    children = parent.children
    labels = [child.label for child in children]
    for i, node in enumerate(children):
        start, kind = node.start, None
        before = [child for child in children[max(i - 2, 0) : i] if child.label != ","][-1:]
        if i > 1 and labels[i - 1] == "CC" and node.label in labels[: i - 1] and node.label in ("NP", "VP", "S"):
            start, kind = children[i - 1].start, "conjunct"
        elif node.label in ("S", "SBAR", "FRAG"):
            kind = "clause"
        elif node.label == "PRN":
            kind = "parenthetical"
        elif node.label in ("JJ", "JJR", "JJS", "ADJP") and parent.label == "NP":
            kind = "adjective"
        elif node.label in ("ADVP", "RB", "RBR", "RBS") and word(node) != "n't":
            kind = "adverb"
        elif (
            i == 2
            and parent.label == "NP"
            and labels[:3] in (["NP", ",", "NP"], ["NP", "-LRB-", "NP"])
            and len(labels) <= 4
        ):
            kind = "appositive"
        elif node.label == "PP" and (
            i == 0 or (before and before[0].label in _BEFORE_PHRASE and word(before[0]) not in _BE)
        ):
            kind = "phrase"
        if kind:
            yield make_cut(sentence, start, node.stop, kind)
