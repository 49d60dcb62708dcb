"""Sentence boundaries, pronoun rewrites, discourse and constituency cuts, measured against GUM's gold annotations."""

import re
from collections import Counter
from itertools import accumulate, pairwise

import gum
from build_discourse import annotated
from common import arguments

from ilpsum.analysis.conll import annotated_outline
from ilpsum.analysis.coreference.agreement import pronoun_class
from ilpsum.analysis.discourse.parser import NUCLEUS, load_discourse_parser
from ilpsum.analysis.parsers.parse import plain
from ilpsum.analysis.parsers.spacy_parser import parse_tokens
from ilpsum.analysis.pipeline import analyze, outline_of
from ilpsum.evaluation.readability import malformed
from ilpsum.render.line import line_text, render
from ilpsum.units.constraints.anaphora import references
from ilpsum.units.rules import Rules


def boundaries(records):
    """Sentence starts inside a line of the text. Those at the start of a line are given."""
    right = found = wanted = 0
    for record in records:
        text = record["document"]
        given = set(accumulate(map(gum.ink, text.split("\n")), initial=0))
        gold = set(accumulate(map(gum.ink, gum.sentence_texts(record)))) - given
        sentences = outline_of(text).sentences
        ours = {gum.ink(text[: b.start]) for a, b in pairwise(sentences) if a.paragraph == b.paragraph} - given
        right, found, wanted = right + len(gold & ours), found + len(ours), wanted + len(gold)
    print(f"sentence boundaries: F1 {200 * right / (found + wanted):.1f}; {right} right of {found}, and {wanted} gold")


def rewrites(records):
    right = offered = pronouns = 0
    for record in records:
        document = analyze(record["document"], store=True)
        gold = gum.gold_entities(record, document)
        pronouns += sum(pronoun_class(token) is not None for token in document.tokens)
        for reference in references(document):
            if rewrite := reference.rewrite(document, Rules().rewrite_threshold):
                offered += 1
                right += gold.get(rewrite[0].index, "") == gold.get(reference.pronoun.index)
    print(f"rewrites: {right / offered:.1%} right; for {offered} of {pronouns} pronouns ({offered / pronouns:.1%})")


def discourse(records):
    parser, counts = load_discourse_parser(), Counter()
    for sentence, segments, links in annotated(records):
        gold, found = ({segment[0].index for segment in split[1:]} for split in (segments, parser.segment(sentence)))
        counts.update(sentences=1, found=len(found), right=len(gold & found))
        for unit, (parent, name) in zip(parser.attach(segments) if gold else [], links, strict=False):
            attached = unit.parent == parent
            agreed = parent < 0 or (unit.relation == NUCLEUS) == (name == NUCLEUS)
            counts.update(units=1, attached=attached, nuclearity=attached and agreed)
    # Counted from the gold files, so that a boundary inside one of our tokens is a miss.
    inner = sum(len(gum.gold_units(r)) - len(gum.sentence_texts(r)) for r in records)
    for label, free in (("with", counts["sentences"]), ("without", 0)):
        f1 = 2 * (counts["right"] + free) / (inner + counts["found"] + 2 * free)
        print(f"segmentation F1 {label} sentence starts: {100 * f1:.1f}")
    attached, nuclearity = (counts[name] / counts["units"] for name in ("attached", "nuclearity"))
    print(f"on gold units: {attached:.1%} attached right, {nuclearity:.1%} with their nuclearity too")


def gold_trees(records):
    counts = Counter()
    for record in records:
        parses = list(parse_tokens([plain(row[1]) for row in rows] for rows in gum.gold_sentences(record)))
        for parse, tree in zip(parses, re.split(r"\n\s*\n", record["ptb"].strip()), strict=True):
            parse["tree"] = tree
        document = annotated_outline(gum.sentence_texts(record), parses).parse()
        for sentence in document.sentences:
            every = {token.index for token in sentence.tokens}
            counts.update(sentences=1, proposed=len(Rules(guards=False).cuts([sentence])[0]))
            sound = not malformed(line_text(render(document, sentence, every)))
            for cut in Rules().cuts([sentence])[0]:
                line = line_text(render(document, sentence, every - set(range(cut.start, cut.stop))))
                counts.update(guarded=1, malformed=sound and bool(malformed(line)))
    print("constituency rules on gold trees:", dict(counts))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--split", default="test")
    given = parser.parse_args()
    for measure in (boundaries, rewrites, discourse, gold_trees):
        measure(gum.load(given.corpora, given.split))
