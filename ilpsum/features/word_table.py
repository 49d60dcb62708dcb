"""What the word trees know of each token of a shortlist: its own sentence's parse, and counts over the whole text."""

from collections.abc import Sequence

import numpy as np

from ilpsum.analysis.codes import DEPS, ENTITIES, TAGS
from ilpsum.analysis.document import Document, Sentence, Token
from ilpsum.decode.problem import Floats
from ilpsum.features.statistics import Statistics
from ilpsum.support import lexicon

CATEGORICAL = ["tag", "dep", "entity", "tag_before", "tag_after", "head_dep", "next_dep", "root_tag", "opening_tag"]
_SIDE_CLAUSES = {"relcl", "advcl", "appos", "acl", "parataxis"}
_FROM_RANKER = """index share_before words_in_text in_paragraph in_section length centrality centrality_share_of_best
    promise promise_share_of_best echo new_words like_opening repeated_pairs numbers quotes is_turn cues""".split()


def word_columns(
    document: Document, tokens: Sequence[Token], statistics: Statistics, ranked: dict[str, Floats], worth: Floats
) -> dict[str, np.ndarray]:
    """A row for each of `tokens`, which are in order and have stems. `ranked` is the ranker's table."""
    sentence = np.array([token.sentence for token in tokens])
    row_of = {token.index: row for row, token in enumerate(tokens)}
    head = np.array([row_of.get(token.head.index, row) for row, token in enumerate(tokens)])
    columns = _syntax(document, tokens, head) | _counts(tokens, statistics, worth, head)
    columns |= {f"sentence_{name}": ranked[name][sentence] for name in _FROM_RANKER}
    columns["worth"] = worth[sentence]
    columns["worth_rank"] = np.argsort(np.argsort(-worth, kind="stable"))[sentence]
    columns["worth_below_best"] = worth.max() - worth[sentence]
    return columns


def _syntax(document: Document, tokens: Sequence[Token], head: np.ndarray) -> dict[str, np.ndarray]:
    at = np.array([token.index for token in tokens])
    tags = np.array([TAGS.get(token.tag, 0) for token in document.tokens] + [0])
    dep = np.array([DEPS.get(token.dep, 0) for token in tokens])
    side_depth = np.zeros(len(document.tokens))
    for token in tokens:
        if token.dep in _SIDE_CLAUSES:
            side_depth[token.first : token.stop] += 1
    shapes = {sentence.index: _sentence_shape(sentence) for sentence in document.sentences}
    start, stop, root, reports, subject = np.array([shapes[token.sentence] for token in tokens]).T
    return {
        "tag": tags[at],
        "dep": dep,
        "entity": np.array([ENTITIES.get(token.entity, 0) for token in tokens]),
        "tag_before": tags[at - 1] * (at > start),
        "tag_after": tags[at + 1] * (at + 1 < stop),
        "head_dep": dep[head],
        "next_dep": np.append(dep[1:], 0),
        "root_tag": tags[root],
        "opening_tag": tags[start],
        "depth": np.array([token.depth for token in tokens]),
        "subtree": np.array([token.stop - token.first for token in tokens]),
        "letters": np.array([len(token.word) for token in tokens]),
        "quoted": np.array([token.quoted for token in tokens]),
        "side_depth": side_depth[at],
        "in_sentence": at - start,
        "left_in_sentence": stop - at,
        "to_head": head - np.arange(len(tokens)),
        "to_root": root - at,
        "root_reports": reports,
        "subject_kind": subject,
    }


def _sentence_shape(sentence: Sentence) -> list[int]:
    root = sentence.root
    subject = root.child("nsubj", "nsubjpass")
    kind = 0 if subject is None else {"PRON": 1, "PROPN": 2}.get(subject.pos, 3)
    return [sentence.start, sentence.stop, root.index, root.lemma in lexicon.REPORTING, kind]


def _counts(tokens: Sequence[Token], statistics: Statistics, worth: Floats, head: np.ndarray) -> dict[str, np.ndarray]:
    stem = np.array([statistics.numbers.get(token.stem, statistics.unknown) for token in tokens])
    sentence = np.array([token.sentence for token in tokens])
    rows = np.arange(len(tokens))
    before, after = np.maximum(rows - 1, 0), np.minimum(rows + 1, len(tokens) - 1)
    share_of_best = np.maximum(worth, 0) / max(worth.max(), 1e-9)
    backing = statistics.over_stems(share_of_best[statistics.sentence] ** 2 * statistics.is_first_in_sentence)
    pairs, pairs_in_lead = statistics.pair_counts(stem)
    columns = {
        "count": statistics.count[stem],
        "prior": statistics.prior[stem],
        "rarity": statistics.rarity[stem],
        "backing": backing[stem],  # by the sentences that the ranker likes
        "in_lead": statistics.in_lead[stem],
    }
    for name, values in list(columns.items()):
        columns[f"{name}_after"] = values[after]
        if name != "in_lead":
            columns[f"{name}_before"], columns[f"{name}_of_head"] = values[before], values[head]
    weight = statistics.weight[stem]
    return columns | {
        "content": statistics.content[stem],
        "frequency": statistics.count[stem] / max(len(statistics.stem), 1),
        "weight": weight,
        "weight_share_of_best": weight / (statistics.weight.max() + 1e-9),
        "weight_nearby": np.convolve(weight, np.ones(7))[3 : len(tokens) + 3],
        "spread": statistics.spread[stem],
        "in_heading": statistics.in_heading[stem],
        "first_place": statistics.first_place[stem],
        "first_sentence": statistics.first_sentence[stem],
        "since_first": sentence - statistics.first_sentence[stem],
        "pair_count": pairs,
        "pair_count_before": pairs[before],
        "pair_share": pairs / np.maximum(statistics.count[stem], 1),
        "pair_count_in_lead": pairs_in_lead,
        "ends_sentence": np.append(sentence[1:] != sentence[:-1], True),
    }
