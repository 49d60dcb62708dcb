"""Each kind of reason makes a claim, and the solver is asked whether that claim is true."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pytest

import ilpsum
from ilpsum.analysis.pipeline import analyze
from ilpsum.decode.problem import Clause
from ilpsum.decode.solve import solve
from ilpsum.features.faults import BAD_CUT, DANGLING, DEBRIS, EMPTY, KEY_FACT, MAIN_POINT, REPEATS
from ilpsum.scoring.focus import ANSWER
from ilpsum.scoring.model import LinearModel
from ilpsum.selection import program
from ilpsum.selection.lines import printed
from ilpsum.selection.reasons.doubts import FAULTS
from ilpsum.selection.reasons.guarded import HARMS, why_guarded
from ilpsum.selection.reasons.kept import why_kept
from ilpsum.selection.reasons.omitted import why_omitted
from ilpsum.selection.reasons.solved import Solved
from ilpsum.selection.reasons.wording import carries_content, chance, quoted, whole_name
from ilpsum.support.folders import SHIPPED
from ilpsum.units.cuts.cut import Cut
from ilpsum.units.guards.table import GUARDS, refusal
from tests.helpers import BODY, HARBOR, ROWS

ECHO = f"{BODY}\nThe flood damaged 212 homes and closed the fish market for two months, officials added."
FLAWED = f"""{BODY}
The 3 cranes will cost the town the following sums:

The costs of the wall are shown in Table 3.

The Port Ellery council will spend $14 million on the sea wall until the

Mayor Teresa Okafor, left, inspects the sea wall in Port Ellery with 2 engineers."""
BOAT = "Ann Lee runs the only harbor in the whole county. She sold the boat. Lee will retire to a farm."
DEBATE = "\n".join(f"{('Ann Lee', 'Bob Ray')[i % 2]}: {line}" for i, line in enumerate(BODY.split("\n")) if line)
WEIGHTS = {MAIN_POINT: 8, KEY_FACT: 2, DANGLING: -12, EMPTY: -6, DEBRIS: -6, REPEATS: -30, BAD_CUT: -5}
NOISE = 1e-3  # what breaks ties


def by_numbers(sentences):
    return [1.0 if re.search(r"\d", sentence.text) else -1.0 for sentence in sentences]


def dislikes_all(sentences):
    return [-1.0] * len(sentences)


REQUESTS = [
    (ECHO, {"words": 50}),
    (ECHO, {"words": 120}),
    (BODY, {"words": 100, "fill": 0}),
    (ECHO, {"words": 120, "sentences": 2}),
    (FLAWED, {"words": 100, "scorer": by_numbers}),
    (BODY, {"words": 45, "keep": "September", "drop": "Tuesday", "rewrites": False}),
    (BODY, {"words": 40, "focus": "When was the original wall built?"}),
    (BODY, {"words": 60, "scorer": by_numbers}),
    (BODY, {"words": 30, "scorer": dislikes_all}),
    (BODY, {"words": 45, "fill": 0, "coherence": False}),
    (f"{BODY}\nThe wall costs $68.2 million.", {"words": 40, "keep": "$14 million", "drop": "68.2"}),
    (DEBATE, {"words": 45}),
    (BOAT, {"words": 6, "keep": "boat"}),
    (BOAT, {"words": 8, "keep": "farm"}),
]


@dataclass
class Claim:
    """One piece, with the program that it came from."""

    solved: Solved
    unit: int
    piece: ilpsum.Piece
    summary: ilpsum.Summary

    def best(self, *, taking, holding=True, **changes):
        """The best value with the piece in or out; None if there is none. `holding` keeps the rest as it is.

        Phrases inside the piece, and the units that pay for unmet needs, are always free.
        """
        solved, clauses = self.solved, [Clause((self.unit,)) if taking else Clause((), (self.unit,))]
        for other in solved.candidates.printed if holding else ():
            if self.unit not in solved.path(other.index):
                clauses.append(Clause((other.index,)) if solved.chosen[other.index] else Clause((), (other.index,)))
        problem = replace(solved.problem, clauses=[*solved.problem.clauses, *clauses], **changes)
        chosen = solve(problem, "highs").chosen
        return None if chosen is None else problem.value(chosen)

    def unlimited(self, **settings):
        return self.best(budget=10_000, floor=0, max_roots=None, **settings)

    @property
    def lines(self):
        return {self.solved.quote(core) for core in self.solved.children[-1] if self.solved.chosen[core]}


@pytest.fixture(scope="module")
def summarizer():
    """The shipped model, with weights for faults that do not depend on how it was trained."""
    model = LinearModel.load(SHIPPED / "ilp")
    weights = replace(model.weights, named=model.weights.named | WEIGHTS)
    return ilpsum.Summarizer(replace(model, groups=tuple(dict.fromkeys([*model.groups, "coherence"])), weights=weights))


@pytest.fixture(scope="module")
def claims(summarizer):
    found, programs, explain_units = [], [], program.explain_units
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(program, "explain_units", lambda *given: programs.append(given[0]) or explain_units(*given))
        for text, options in REQUESTS:
            summary = summarizer.summarize(text, explain=True, **options)
            solved = programs[-1]
            units = [unit for unit in solved.candidates.printed if unit.tokens or solved.chosen[unit.index]]
            for unit, piece in zip(units, explain_units(solved, {}, True), strict=True):
                found.append(Claim(solved, unit.index, piece, summary))
    return found


def saying(claims, pattern, most=12):
    """Some of the claims whose reason matches, each with its match. What goes with a longer phrase is passed over."""
    own = [claim for claim in claims if len(claim.solved.missing(claim.unit)) <= 1]
    matches = [(claim, match) for claim in own if (match := re.search(pattern, claim.piece.reason))]
    assert matches, f"no reason matches {pattern}"
    return matches[:: len(matches) // most + 1]


def test_what_is_said_not_to_fit_does_not(claims):
    for claim, match in saying(claims, r"[Ii]t would add (\d+) words?[^,]*, and the budget had (?:only )?(\w+) left"):
        added, left = int(match[1]), 0 if match[2] == "none" else int(match[2])
        longer = printed(claim.solved.candidates.render([*np.flatnonzero(claim.solved.choice), claim.unit]))
        assert claim.summary.budget - claim.summary.length == left < added
        assert len(longer.split()) == claim.summary.length + added
        assert claim.best(taking=True) is None


def test_a_count_says_when_it_includes_a_speakers_name(claims):
    assert saying(claims, "counting the speaker's name")
    for claim, match in saying(claims, r"[Ii]t would add (\d+) words?( \(counting the speaker's name\))?", most=1000):
        sentence = claim.solved.units[claim.unit].sentence.raw
        name = sentence.speaker.split() if match[2] else []
        assert int(match[1]) <= len(sentence.text.split()) + len(name)
        assert bool(match[2]) == bool(sentence.speaker and claim.piece.kind == "sentence")


def test_what_is_said_to_be_worth_less_would_lower_the_score_whatever_made_room(claims):
    worth_less = r"(?:than|below) what was kept|to push out what was kept|only if shortened|with them it scored lower"
    for claim, _ in saying(claims, worth_less, most=8):
        best = claim.best(taking=True, holding=False)
        assert best is None or best < claim.solved.value + NOISE


def test_what_is_said_to_be_too_minor_would_not_help_in_any_budget(claims):
    for claim, _ in saying(claims, r"too minor|add too little|score too little|nothing above zero|not seem to bear"):
        best = claim.unlimited(taking=True)
        assert best is None or best < claim.solved.value + NOISE


def test_what_is_kept_on_its_merit_raises_the_score(claims):
    merits = (
        r"^(The model expects|It probably gives|It .* main point|It .* focus|.* answers your question|Your scorer's)"
    )
    for claim, _ in saying(claims, merits):
        best = claim.unlimited(taking=False)
        assert best is None or best < claim.solved.value


def test_named_words_are_in_the_phrase(claims):
    for claim, match in saying(claims, r"to mention (.*?”)\.", most=1000):
        assert all(word in claim.piece.text for word in re.findall("“(.*?)”", match[1]))


def test_words_that_the_summary_is_said_to_have_are_in_it(claims):
    for claim, match in saying(claims, r"(?:earns nothing for|many words, such as) (.*?”), w", most=1000):
        assert all(word in claim.summary.text for word in re.findall("“(.*?)”", match[1]))


def test_words_that_a_line_is_said_to_share_are_in_that_line(claims):
    for claim, match in saying(claims, r"many words, such as (.*?”), with the line (“.*?”)", most=1000):
        (line,) = (line for line in claim.summary.text.split("\n") if quoted(line) == match[2])
        assert all(word in line for word in re.findall("“(.*?)”", match[1]))


def test_of_a_name_only_the_part_in_the_summary_is_quoted(claims):
    (claim,) = (claim for claim in claims if "$68.2 million" in claim.piece.text)
    assert not claim.piece.kept and "$14 million" in claim.summary.text
    assert claim.solved.words_in_summary(claim.unit, {"million": 1.0}) == ["million"]


def test_words_without_content_are_not_named():
    tokens = analyze(["In order to make the figures clearer, auditors definitely stabbed Lee."]).tokens
    named = {token.word for token in tokens if carries_content(token)}
    assert named >= {"figures", "auditors", "stabbed", "Lee"} and named.isdisjoint({"order", "make", "definitely"})


def test_a_need_cannot_be_met_without_another_sentence(claims):
    for claim, match in saying(claims, r"guessed, perhaps wrongly, that .* needs (?:the sentence )?(“.*?”).* as "):
        assert claim.unlimited(taking=True) is None and match[1] not in claim.lines


def test_what_is_said_to_overrun_with_the_text_that_it_needs_fits_only_in_a_larger_budget(claims):
    for claim, match in saying(claims, r"Together they would add at least (\d+) words"):
        budget, free = claim.solved.used + int(match[1]) - 1, claim.solved.candidates.printed
        kept = [Clause((unit.index,)) for unit in free if claim.solved.chosen[unit.index] and not unit.replacement]
        problem = claim.solved.problem
        clauses = [*problem.clauses, *kept, Clause((claim.unit,))]
        assert budget >= problem.budget
        assert solve(replace(problem, clauses=clauses, budget=budget), "highs").chosen is None


def test_what_is_said_to_be_ruled_out_is_in_no_summary(claims):
    for pattern in ("^An automatic check", "out to be safe|itself ruled out|strong enough to rule it out"):
        for claim, _ in saying(claims, pattern):
            assert claim.unlimited(taking=True, holding=False) is None


def test_a_sentence_that_is_kept_for_a_phrase_is_worth_nothing_itself(claims):
    for claim, match in saying(claims, r"Kept for the sake of (“.*?”)"):
        solved = claim.solved
        assert claim.piece.score <= 0 and match[1] in map(solved.quote, solved.kept_within(claim.unit)[1:])
        best = claim.unlimited(taking=False)
        assert best is None or best < solved.value


def test_what_is_said_to_use_spare_room_has_no_better_rival(claims):
    for claim, _ in saying(claims, "the budget had room|best use of the room"):
        best = claim.best(taking=False, holding=False)
        assert best is None or best < claim.solved.value + NOISE


def test_a_line_that_is_said_to_be_clearer_with_a_phrase_pays_for_its_loss(claims):
    for claim, _ in saying(claims, "is probably clearer with it|would be unclear without it"):
        solved = claim.solved
        unmet = solved.broken_by_removing(solved.kept_within(claim.unit))
        best = claim.unlimited(taking=False)
        assert any(clause.off for clause in unmet) and (best is None or best < solved.value)


@pytest.mark.parametrize(("word", "link"), [("wall", "mentions it earlier"), ("treaty", "lacks the word")])
def test_a_line_is_said_to_mention_a_word_only_if_it_does(claims, word, link):
    solved = claims[0].solved
    first, *_, last = (core for core in solved.children[-1] if solved.chosen[core])
    clause = Clause((first,), (last,), f'it introduces "{word}"')
    problem = replace(solved.problem, clauses=[clause])
    needed = Solved(solved.candidates, problem, solved.scores, solved.choice, solved.room, proven=True)
    assert link in why_kept(needed, first)[0]
    assert (word in claims[0].summary.text.split("\n")[0]) == (link == "mentions it earlier")


def test_a_line_that_is_said_to_need_a_phrase_cannot_stay_without_it(claims):
    for claim, match in saying(claims, r"The line (“.*?”) probably needs it"):
        assert claim.unlimited(taking=False) is None and match[1] in claim.lines


def test_a_repeat_names_a_line_of_the_summary_and_costs_something(claims):
    for claim, match in saying(claims, r"repeat: .* with the line (“.*”)"):
        assert match[1] in claim.lines and dict(claim.piece.features)[REPEATS] < 0


def test_a_doubt_that_is_said_to_have_tipped_the_choice_did(claims):
    for claim, _ in saying(claims, r"lost points .* (tipped the choice|it would have done so)"):
        solved = claim.solved
        costs = [-solved.worth(claim.unit).terms.get(fault, 0) for fault in FAULTS]
        scores = solved.problem.scores.copy()
        scores[claim.unit] += sum(costs) if "Other possible faults" in claim.piece.reason else max(costs)
        assert claim.best(taking=True, holding=False, scores=scores) > solved.value - NOISE


def test_where_there_was_no_room_a_doubt_says_so_and_is_not_slight(claims):
    for claim, _ in saying(claims, "lost points", most=1000):
        fits = claim.solved.lengths[claim.unit] <= claim.solved.room.left
        assert fits != ("had to push out" in claim.piece.reason)
        assert fits or not re.search(r"(about (5|10)|under 5)% that it (leans|says)", claim.piece.reason)


def test_the_chance_of_being_unclear_is_the_one_that_was_paid_for(claims):
    for claim, match in saying(claims, r"lost points .* about (\d+)% that it (leans on|is unclear)"):
        if not claim.solved.has_focus:
            paid = min(100 * dict(claim.piece.features)[DANGLING] / WEIGHTS[DANGLING], 95)
            assert (paid if match[2] == "leans on" else paid / 2) - 2.6 < int(match[1]) < paid + 2.6


def test_a_chance_is_rough_and_never_certain():
    assert [chance(odds)[12:] for odds in (0.01, 0.31, 1.4)] == ["under 5%", "about 30%", "about 95%"]


def test_a_phrase_that_is_kept_for_the_risk_of_its_cut_would_go_without_that_risk(claims):
    for claim, _ in saying(claims, "cutting it might harm the sentence, and that tipped"):
        solved, scores = claim.solved, claim.solved.problem.scores.copy()
        assert claim.unlimited(taking=False) < solved.value
        scores[claim.unit] -= solved.worth(claim.unit).terms[BAD_CUT]
        assert claim.unlimited(taking=False, scores=scores) > replace(solved.problem, scores=scores).value(
            solved.choice
        )


def stopped_early(claim, clause):
    """The claim's program with a worse answer, as a time limit may leave it: the best that meets one more clause."""
    solved = claim.solved
    others = [unit.index for unit in solved.candidates.printed if claim.unit not in solved.path(unit.index)]
    held = [Clause((i,)) if solved.chosen[i] else Clause((), (i,)) for i in others]
    problem = replace(solved.problem, budget=10_000, floor=0)
    chosen = solve(replace(problem, clauses=[*problem.clauses, *held, clause]), "highs").chosen
    return Solved(solved.candidates, problem, solved.scores, chosen, solved.room, proven=False)


def test_a_search_that_was_stopped_is_blamed_for_a_phrase_that_it_missed(claims):
    claim = next(claim for claim, _ in saying(claims, r"^The model expects[^.]*\.$") if claim.piece.kind != "sentence")
    early = stopped_early(claim, Clause((), (claim.unit,)))
    assert why_omitted(early, claim.unit) == "It might have fitted, but the search was stopped before its end."
    assert replace(claim, solved=early).best(taking=True) > early.value


def test_a_search_that_was_stopped_is_blamed_for_a_line_that_it_should_have_dropped(claims):
    claim = next(
        claim for claim, _ in saying(claims, "nothing above zero") if not claim.solved.broken_by_adding(claim.unit)
    )
    early = stopped_early(claim, Clause((claim.unit,)))
    assert why_kept(early, claim.unit)[0].endswith("found no better summary without it before the search was stopped.")
    assert replace(claim, solved=early).best(taking=False) > early.value


def test_the_likeliest_answer_has_the_most_points(claims):
    for claim, match in saying(claims, r"likeliest answer: .* about (\d+)%"):
        solved = claim.solved
        points = {
            core: sum(solved.worth(i).terms.get(ANSWER, 0) for i in solved.kept_within(core))
            for core in solved.children[-1]
            if solved.chosen[core]
        }
        assert claim.unit == max(points, key=points.get) and abs(min(points[claim.unit], 95) - int(match[1])) <= 2.5


def test_an_interjection_is_no_heading(summarizer):
    turns = [f"Ann: Um, {row['document'].split('. ')[0]}, uh, I think.\nBob: Um." for row in ROWS]
    settled = summarizer.summarize("\n".join(turns), words=20, explain=True).settled
    assert any("hesitation" in piece.reason for piece in settled)
    assert all(piece.kind != "heading" for piece in settled)


def test_the_main_point_is_the_likeliest_of_the_lines(claims):
    for claim, _ in saying(claims, r"^It (probably states|may state) the main point"):
        odds = claim.solved.candidates.main_points
        assert claim.unit == max(filter(claim.solved.chosen.__getitem__, odds), key=odds.get)


def test_demands_leave_no_choice(claims):
    for claim, _ in saying(claims, "You asked to drop “Tuesday”"):
        assert "Tuesday" in claim.piece.text and claim.unlimited(taking=True, holding=False) is None
    for claim, _ in saying(claims, "“September”, which you said must be kept"):
        assert claim.unlimited(taking=False, holding=False) is None
    for claim, _ in saying(claims, "You asked for at most 2 sentences"):
        assert len(claim.lines) == 2 and claim.best(taking=True, budget=10_000) is None


def test_what_only_fills_the_budget_would_go_without_the_least_share(claims):
    for claim, _ in saying(claims, "too little of its budget"):
        assert claim.best(taking=False) is None
        assert claim.unlimited(taking=False) > claim.solved.value - NOISE


def test_the_focus_and_the_users_scorer_are_named(claims):
    assert any("1931" in claim.piece.text for claim, _ in saying(claims, r"^It (?!scores).*your (focus|question)"))
    for claim, _ in saying(claims, "Your scorer's numbers favour it"):
        assert re.search(r"\d", claim.solved.units[claim.unit].sentence.raw.text)


def test_a_rewrite_is_worded_as_a_guess(claims):
    assert saying(claims, "^“She” probably means “Ann Lee”")
    assert saying(claims, "^“Lee” is probably short for “Ann Lee”")


def test_the_details_add_up_to_the_score_and_the_scores_to_the_objective(claims):
    totals = {claim.solved: 0.0 for claim in claims}
    for claim in claims:
        assert sum(value for _, value in claim.piece.features) == pytest.approx(claim.piece.score, abs=1e-9)
        totals[claim.solved] += claim.piece.score * claim.piece.kept
    assert list(totals.values()) == pytest.approx([solved.value for solved in totals], abs=0.02)


def test_the_details_spell_words_as_the_text_does(claims):
    for claim in claims:
        source = claim.summary.source_text
        for name, _ in claim.piece.features:
            words = " ".join(re.findall("says “(.*)”", name)).split()
            assert all(
                re.search(rf"{re.escape(word)}(?![a-z]{{1,2}}\b)|\b{re.escape(word)}\b", source) for word in words
            )


def test_asking_for_every_reason_changes_none(summarizer):
    plain, explained = (summarizer.summarize(HARBOR, explain=explain) for explain in (False, True))
    assert plain.text == explained.text and set(plain.pieces) < set(explained.pieces) and not plain.settled


def test_every_guard_has_its_words():
    assert HARMS.keys() == GUARDS.keys()


@pytest.mark.parametrize(
    ("text", "phrase", "finding"),
    [
        ("They met a few miles down the road.", "a few miles down the road", "it has “few”, which a rule always"),
        ("They did not meet on Tuesday.", "on Tuesday", "the sentence has “not”, and an automatic grammar analysis"),
        ("The council met and voted.", "met and", "which can be wrong, took “met” for the sentence's main verb"),
        ("But this weekend, they met.", "this weekend", "the source has “But” just before it"),
    ],
)
def test_a_guard_names_the_word_that_set_it_off(text, phrase, finding):
    (sentence,) = analyze([text]).sentences
    start = next(token.index for token in sentence.tokens if token.start == text.index(phrase))
    cut = Cut(start, start + len(phrase.split()), "modifier")
    assert finding in why_guarded(sentence, cut, refusal(sentence, cut))


def test_a_phrase_that_a_guard_keeps_can_be_cut_without_guards(summarizer):
    guarded = summarizer.summarize(BODY, words=70, keep="30 boats", rewrites=False, explain=True)
    held = [piece for piece in guarded.settled if piece.kept]
    (source,) = (piece for piece in held if piece.text.startswith("according to"))
    assert source.reason.endswith("a rule never cuts a claim's source.")
    assert all(word in guarded.text for piece in held for word in re.findall(r"\w+", piece.text))

    unguarded = summarizer.summarize(BODY, words=70, keep="30 boats", guards=False, explain=True)
    assert source.ranges[0][0] in {piece.ranges[0][0] for piece in unguarded.pieces}


def test_a_phrase_that_the_learned_guard_keeps_is_offered_without_it(summarizer):
    request = {"words": 120, "explain": True}
    settled = summarizer.summarize(BODY, **request).settled
    held = [piece for piece in settled if re.search("too risky|a small risk", piece.reason)]
    offered = summarizer.summarize(BODY, coherence=False, **request).pieces
    weighed = [piece for piece in held if piece.sentence in {other.sentence for other in offered}]
    assert weighed and {piece.ranges[0][0] for piece in weighed} <= {piece.ranges[0][0] for piece in offered}


def test_a_cut_that_saves_too_little_quotes_all_the_words_that_it_counts(summarizer):
    reasons = [piece.reason for piece in summarizer.summarize(BODY, words=120, explain=True).settled]
    counts = re.findall(r"cutting “([^”…]*)” would save only (\d+)", "\n".join(reasons))
    assert counts and all(len(words.split()) == int(count) for words, count in counts)


def test_a_condition_without_a_comma_has_its_guards_reason(summarizer):
    text = f"{BODY}\nThe state will pay half of the bill if the town starts work before winter."
    settled = summarizer.summarize(text, keep="half of the bill", explain=True).settled
    assert ("if the town starts work before winter", "Kept because cutting it would drop a condition.") in [
        (piece.text, piece.reason) for piece in settled
    ]


def test_a_word_is_named_with_the_rest_of_its_name():
    tokens = analyze(["Teresa Okafor bought a case-insensitive map."]).tokens
    assert [whole_name(tokens[i], tokens) for i in (1, 2, 6, 7)] == [(0, 2), (2, 3), (4, 7), (7, 8)]
    assert whole_name(tokens[1], tokens[1:]) == (1, 2)


def test_a_cut_inside_a_phrase_to_keep_is_refused(summarizer):
    summary = summarizer.summarize(BODY, keep="Reyes, a former harbor pilot", explain=True)
    assert any(piece.text == "a former harbor pilot" and "would break up" in piece.reason for piece in summary.settled)


def test_protected_text_is_named_as_the_reason(summarizer):
    request = {"keep": "Reyes", "explain": True}
    free, protected = summarizer.summarize(BODY, **request), summarizer.summarize(BODY, protect="pilot", **request)
    (held,) = (piece for piece in protected.settled if "protected" in piece.reason)
    assert held.text == "a former harbor pilot" and held.text in protected.text
    assert held.ranges in {piece.ranges for piece in free.pieces} - {piece.ranges for piece in protected.pieces}


def test_sentences_that_no_decoder_saw_say_why(summarizer):
    rows = [row["document"].replace(". ", f" in year {i}. ") for i, row in enumerate(ROWS * 6)]
    summary = summarizer.summarize("\n\n".join(["# Reports", BODY, *rows, BODY]), explain=True)
    weighed = {piece.sentence for piece in summary.pieces}
    passed_over = [piece for piece in summary.settled if piece.reason.startswith("Not shortlisted")]
    assert summary.pruned and passed_over and weighed.isdisjoint(piece.sentence for piece in passed_over)
    assert f"picked the {len(weighed)} that" in passed_over[0].reason
    assert summary.settled[0].kind == "heading" and "word for word" in summary.settled[-1].reason


def test_thresholding_names_the_threshold_that_decided():
    summary = ilpsum.summarize(HARBOR, mode="cups", sentences=6, plausibility=0.5, salience=0.5, explain=True)
    cores = sorted((piece for piece in summary.pieces if piece.kind == "sentence"), key=lambda piece: -piece.score)
    assert [piece.kept for piece in cores[:7]] == [True] * 6 + [False]
    assert "number 1 of" in cores[0].reason and "takes only 6 sentences" in cores[6].reason
    phrases = [piece for piece in summary.pieces if piece.kind != "sentence" and "longer phrase" not in piece.reason]
    assert phrases
    for piece in phrases:
        assert ("not sure enough" in piece.reason) == (piece.plausibility <= 0.5)
        assert ("expects it to matter" in piece.reason) == (piece.plausibility > 0.5 and piece.salience >= 0.5)
        assert ("does not need it" in piece.reason) != piece.kept


def test_a_quotation_gives_the_opening_words():
    assert quoted('"One, two," she said.') == "“One, two, she said”"
    assert quoted("a b c d e f g h") == "“a b c d e f g…”"
