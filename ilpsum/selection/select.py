"""The best summary that a scorer allows within a budget."""

from dataclasses import replace
from itertools import accumulate, groupby

from ilpsum.analysis.document import Sentence
from ilpsum.analysis.outline import Outline
from ilpsum.options import Options
from ilpsum.render.line import render
from ilpsum.scoring.focus import Focus
from ilpsum.scoring.scorer import Scorer
from ilpsum.scoring.shortlist import shortlist
from ilpsum.selection.budget import Budget, count_words
from ilpsum.selection.lines import Selection, printed
from ilpsum.selection.problem import parse_candidates
from ilpsum.selection.program import Program, Request
from ilpsum.selection.reasons.pieces import whole_piece
from ilpsum.selection.reasons.settled import sentence_piece, unweighed
from ilpsum.selection.steering import Steering, holds, required_sentences
from ilpsum.units.rules import Rules

_ONE_PROGRAM = 1_500  # words; a longer summary is chosen in parts, since the search grows quickly with the budget
_PART = 500
_NO_SHARE = (
    "A long summary is chosen in parts, and nothing from this part could be used within its share of the budget."
)
_UNRELATED = "Nothing in the text seems to bear on your focus."
_OVER = "It was chosen, but the summary then came out over its budget, so its last line had to go."


def select(scorer: Scorer, rules: Rules, budget: Budget, options: Options, focus: Focus | None = None) -> Selection:
    outline = scorer.outline
    required = required_sentences(outline, options)
    if focus and focus.only_related and not (focus.bears or options.keep):
        return Selection(settled=[sentence_piece(raw, _UNRELATED) for raw in outline.sentences if options.explain])
    if whole := _whole(outline, budget, options):
        return whole
    entered = shortlist(scorer, budget.in_words, required, focus, sound=rules.coherence)
    document, sentences = parse_candidates(scorer, entered)
    request = Request(scorer, rules, options, focus, document)
    selection = None
    if budget.in_words > _ONE_PROGRAM and not options.sentences:
        selection = _in_parts(request, sentences, budget)
    if selection is None:
        program = Program(request, sentences, budget, Steering.of(sentences, options.keep, options.drop))
        selection = program.best() or program.fail()
    selection.pruned = len(entered) < len(outline.distinct)
    if options.explain:
        selection.settled += unweighed(outline, {raw.index for raw in entered}, has_focus=bool(focus))
    return selection


def _whole(outline: Outline, budget: Budget, options: Options) -> Selection | None:
    """The text as it is, if it fits and nothing asks for less."""
    wanted = outline.distinct
    if not options.least_share or len(wanted) > (options.sentences or len(wanted)):
        return None
    if sum(count_words(raw.text) for raw in wanted) > budget.size:
        return None
    if budget.measure(" ".join(raw.text for raw in wanted)) > 1.1 * budget.size:  # no need to parse it to see
        return None
    document = outline.parse(wanted)
    sentences = [document.numbered[raw.index] for raw in wanted]
    lines = [(sentence, render(document, sentence, range(sentence.start, sentence.stop))) for sentence in sentences]
    text = printed(lines)
    if budget.measure(text) > budget.size or any(holds(text, phrase) for phrase in options.drop):
        return None
    settled = unweighed(outline, {raw.index for raw in wanted}) if options.explain else []
    return Selection(lines, [whole_piece(document, sentence) for sentence in sentences], settled=settled)


def _in_parts(request: Request, sentences: list[Sentence], budget: Budget) -> Selection | None:
    """Equal stretches of the shortlist get equal shares of the budget, and pass on what they leave."""
    stretches = _stretches(sentences, round(budget.in_words / _PART))
    result, left, wanted = Selection(optimal=False), budget.size, list(request.options.keep)
    for number, stretch in enumerate(stretches):
        share = replace(budget, size=left // (len(stretches) - number) - budget.line_break)
        here = [phrase for phrase in wanted if any(holds(sentence.raw.text, phrase) for sentence in stretch)]
        if part := Program(request, stretch, share, Steering.of(stretch, here, request.options.drop)).best(
            is_part=True
        ):
            wanted = [phrase for phrase in wanted if phrase not in here]
            left -= budget.measure(printed(part.lines)) + budget.line_break
            result.lines += part.lines
            result.pieces += part.pieces
            result.settled += part.settled
        elif request.options.explain:
            result.settled += [sentence_piece(sentence.raw, _NO_SHARE) for sentence in stretch]
    while budget.measure(printed(result.lines)) > budget.size:  # a tokenizer can count a joined text differently
        last, _ = result.lines.pop()
        result.pieces = [piece for piece in result.pieces if piece.sentence != last.index]
        result.settled = [piece for piece in result.settled if piece.sentence != last.index]
        result.settled += [sentence_piece(last.raw, _OVER)] if request.options.explain else []
    is_met = all(holds(printed(result.lines), phrase) for phrase in request.options.keep)
    return result if result.lines and is_met else None


def _stretches(sentences: list[Sentence], count: int) -> list[list[Sentence]]:
    ends = list(accumulate(len(sentence.tokens) for sentence in sentences))
    numbered = zip(((end - 1) * count // ends[-1] for end in ends), sentences, strict=True)
    return [[sentence for _, sentence in group] for _, group in groupby(numbered, key=lambda pair: pair[0])]
