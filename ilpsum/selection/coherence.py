"""What each sentence says and needs, as terms of the ILP: a cost for a likely fault, and a wish against a sure one."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from ilpsum.analysis.document import Sentence, Token
from ilpsum.analysis.outline import Outline
from ilpsum.decode.problem import Clause
from ilpsum.features.coverage import STOP_STEMS
from ilpsum.features.faults import BAD_CUT, DANGLING, DEBRIS, EMPTY, KEY_FACT, REPEATS, SETS_SCENE
from ilpsum.features.sentence_model import SentenceOdds, sentence_odds
from ilpsum.scoring.budgets import roominess
from ilpsum.scoring.scorer import Scorer
from ilpsum.units.candidates import Candidates, Unit
from ilpsum.units.constraints.frames import frames
from ilpsum.units.constraints.introductions import Need, earlier_mentions, introductions

_SURE = 0.7  # a fault this likely is ruled out
_LIKELY = 0.5  # and so is this one, where the scorer has no weights for faults
_HOOK = 0.5  # a text's first sentence may say little, but it often names what the next is about
_UNINTRODUCED = 0.35  # that a reader is lost where an introduction is left out
_OUT_OF_FRAME = 0.5  # that a line misleads without the one that seems to limit it
_NEEDED_SHARE = 0.5  # of a shortlist, which is over twice as long as its budget
_GRAVITY = 2  # a flawed line puts a reader off as much as this many lines of debris
_CAUTION = {BAD_CUT: (2, 25), DEBRIS: (1, 3)}  # how many times over a risk counts, in a tight budget and a roomy one
_SURELY_PARSED, _MISPARSED = 20, 0.005  # tokens, and the risk that each further one adds to a cut
_NEGLIGIBLE = 0.04
_LEAST_SHARE = 0.3  # of a sentence's need, for one of its words to be held responsible
_POSSIBLY_MAIN = 0.25
_USUAL_OVERLAP, _FULL_OVERLAP = 0.35, 0.85  # the share of the shorter sentence's content words that another has
_FEWEST_SHARED = 3

MAIN_POINT_REASON = "it probably states the main point"
TOPIC_REASON = "it says what the text is about"
CONTEXT_REASON = "it gives the background"
FLAWED_REASON = "it seems to be broken off, or mixed with text that is not prose"

Breaches = list[tuple[Clause, float]]  # clauses, each with the chance that a reader minds its breach


def add_coherence(scorer: Scorer, candidates: Candidates) -> None:
    """Where the scorer puts no price on the risks, the wishes do all the work."""
    outline, weighed = scorer.outline, scorer.weighs_faults
    flaws = list(map(scorer.flaws.of, candidates.sentences))
    found = sentence_odds(outline, candidates.document, candidates.sentences)
    odds = {sentence.index: own for sentence, own in zip(candidates.sentences, found, strict=True)}
    limit = _SURE if weighed else _LIKELY
    worst = _worst_needed(candidates.sentences, flaws, scorer.flaws.limit)
    for (sentence, core), flaw in zip(candidates.cores(), flaws, strict=True):
        own = odds[sentence.index]
        _weigh_point(candidates, sentence, own, flaw)
        empty = _emptiness(sentence, own)
        if empty + own.debris > limit:
            candidates.wishes.append(Clause((), (core,), EMPTY if empty > own.debris else DEBRIS))
        elif flaw > worst:
            candidates.wishes.append(Clause((), (core,), FLAWED_REASON))
        if weighed:
            needs = [(need.clause, probability) for need, probability in _needs(candidates, sentence, odds).items()]
            _wish(candidates, needs, limit)
            needs += [(need.clause, _UNINTRODUCED) for need in introductions(outline, candidates, sentence)]
            needs += [(need.clause, _OUT_OF_FRAME) for need in frames(outline, candidates, sentence)]
            _price(candidates, needs, DANGLING)
        else:
            candidates.wishes += _likely_needs(candidates, sentence, odds)
    repeats = list(_repeats(outline, candidates))
    _wish(candidates, repeats, limit)
    if weighed:
        _price(candidates, repeats, REPEATS)


def main_point_wish(candidates: Candidates) -> Clause:
    """One of the likeliest statements of the main point."""
    best = max(candidates.main_points.values())
    likeliest = tuple(core for core, odds in candidates.main_points.items() if odds >= best / 2)
    return Clause(likeliest, (), MAIN_POINT_REASON)


def add_caution(candidates: Candidates, words: float) -> None:
    """A long summary has many lines that one fault could spoil, and room enough to take sound ones whole."""
    share = roominess(words)
    times = {fault: least + share * (most - least) for fault, (least, most) in _CAUTION.items()}
    for unit in candidates.units:
        if share and _leans_on_the_parse(unit):
            odds = share * _MISPARSED * max(len(unit.sentence.tokens) - _SURELY_PARSED, 0)
            candidates.risks += [(unit.parent, BAD_CUT, odds), (unit.index, BAD_CUT, -odds)]
    candidates.risks = [(unit, fault, odds * times.get(fault, 1)) for unit, fault, odds in candidates.risks]


def _leans_on_the_parse(unit: Unit) -> bool:
    """A cut that is no single word and has no brackets. The guard trusts the parse, which long sentences defeat."""
    return unit.parent >= 0 and len(unit.tokens) > 2 and unit.kind != "parenthetical"


def _worst_needed(sentences: list[Sentence], flaws: list[float], limit: float) -> float:
    """The greatest flaw to allow: `limit`, unless that leaves too little of the shortlist to fill the budget."""
    sizes = [len(sentence.tokens) for sentence in sentences]
    wanted = _NEEDED_SHARE * sum(sizes)
    for flaw, size in sorted(zip(flaws, sizes, strict=True)):
        wanted -= size
        if wanted <= 0:
            return max(flaw, limit)
    return limit


def _emptiness(sentence: Sentence, own: SentenceOdds) -> float:
    return own.empty * (1 if sentence.index else _HOOK)


def _weigh_point(candidates: Candidates, sentence: Sentence, own: SentenceOdds, flaw: float) -> None:
    """A flawed sentence counts as debris, whatever it would have said."""
    core, sound = candidates.core_by_sentence[sentence.index], 1 - flaw
    candidates.main_points[core] = sound * own.main
    candidates.risks += [
        (core, EMPTY, _emptiness(sentence, own)),
        (core, DEBRIS, _GRAVITY * flaw + sound * own.debris),
        (core, KEY_FACT, sound * own.key),
    ]
    if sentence.index == 0:
        candidates.risks.append((core, SETS_SCENE, sound * (1 - own.empty - own.debris)))


def _wish(candidates: Candidates, breaches: Breaches, limit: float) -> None:
    """Rule out the breaches that are likelier than `limit` to be a fault."""
    candidates.wishes += [clause for clause, probability in breaches if probability > limit]


def _price(candidates: Candidates, breaches: Breaches, fault: str) -> None:
    """Make a summary that breaks a clause bear the fault's probability, through a unit that prints nothing."""
    for clause, probability in breaches:
        if probability < _NEGLIGIBLE:
            continue
        bearer = clause.off[-1]
        if clause.on or len(clause.off) > 1:
            bearer = candidates.add_slack(bearer)
            candidates.clauses.append(Clause((*clause.on, bearer), clause.off, clause.reason))
        candidates.risks.append((bearer, fault, probability))


def _needs(candidates: Candidates, sentence: Sentence, odds: dict[int, SentenceOdds]) -> dict[Need, float]:
    """The part of a need that one word causes goes with that word, and is met wherever the word came earlier."""
    needs: dict[Need, float] = defaultdict(float)
    if sentence.index == 0:
        return needs
    own, core = odds[sentence.index], candidates.core_by_sentence[sentence.index]
    wanted = [(candidates.core_of(other), CONTEXT_REASON, probability) for other, probability in own.needs.items()]
    wanted += [(suppliers, TOPIC_REASON, own.needs_topic / 2) for suppliers in _topics(candidates, sentence, odds)]
    wanted.append(((), DANGLING, own.needs_other))

    word, share = _leaning_word(candidates, own)
    mentions = earlier_mentions(candidates, word) if word else ()
    mentioning = {candidates.core_by_sentence[candidates.units[unit].sentence.index] for unit in mentions}
    for suppliers, reason, probability in wanted:
        needs[Need(core, suppliers, reason)] += probability * (1 - share)
        if word:
            others = tuple(sorted({*mentions, *(set(suppliers) - mentioning)}))
            why = f"it introduces “{word.word}”" if others != suppliers else reason
            needs[Need(candidates.unit_of[word.index], others, why)] += probability * share
    return needs


def _likely_needs(candidates: Candidates, sentence: Sentence, odds: dict[int, SentenceOdds]) -> Iterator[Clause]:
    own, core = odds[sentence.index], candidates.core_by_sentence[sentence.index]
    particular = own.needs_other + sum(own.needs.values())
    if sentence.index and particular > _LIKELY:
        likeliest = max(own.needs, key=own.needs.__getitem__, default=sentence.index - 1)
        yield Clause(candidates.core_of(likeliest), (core,), CONTEXT_REASON)
    elif sentence.index and particular + own.needs_topic > _LIKELY:
        yield Clause(_topics(candidates, sentence, odds)[1], (core,), TOPIC_REASON)


def _topics(candidates: Candidates, sentence: Sentence, odds: dict[int, SentenceOdds]) -> list[tuple[int, ...]]:
    """The earlier sentences that surely tell a reader the topic, and those that may."""
    earlier = {core: odds[index] for index, core in candidates.core_by_sentence.items() if index < sentence.index}
    best = max((own.main for own in earlier.values()), default=0.0)
    surely = tuple(core for core, own in earlier.items() if own.main >= max(best / 2, min(best, _POSSIBLY_MAIN)))
    maybe = tuple(core for core, own in earlier.items() if core in surely or own.key > _LIKELY)
    return [surely, maybe]


def _leaning_word(candidates: Candidates, own: SentenceOdds) -> tuple[Token | None, float]:
    index = max(own.leaning, key=own.leaning.__getitem__, default=None)
    if index is None or own.leaning[index] < _LEAST_SHARE:
        return None, 0.0
    return candidates.document.tokens[index], own.leaning[index]


def _repeats(outline: Outline, candidates: Candidates) -> Iterator[tuple[Clause, float]]:
    content = {core: set(outline.stems[sentence.index]) - STOP_STEMS for sentence, core in candidates.cores()}
    for first, second in combinations(content, 2):
        shared = len(content[first] & content[second])
        if shared >= _FEWEST_SHARED:
            overlap = shared / min(len(content[first]), len(content[second]))
            probability = (overlap - _USUAL_OVERLAP) / (_FULL_OVERLAP - _USUAL_OVERLAP)
            yield Clause((), (first, second), REPEATS), min(probability, 1.0)
