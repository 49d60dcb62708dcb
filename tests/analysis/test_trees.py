"""CoNLL-2012 and Stanza input, and the constituency rules that both get."""

import re

import pytest
import stanza
from stanza.models.constituency.tree_reader import read_trees

import ilpsum
from ilpsum.analysis.parsers import stanza_parser
from ilpsum.analysis.pipeline import analyze
from ilpsum.units.rules import Rules
from tests.helpers import read_rows

STORY = [
    "(TOP (S (PP (IN After) (NP (DT the) (NN storm))) (, ,) (NP (NNP Ann) (NNP Lee)) (VP (VBD closed) (NP (DT the) (JJ old) (NN harbor)) (PP (IN on) (NP (NNP Monday)))) (. .)))",
    "(TOP (S (NP (PRP She)) (VP (VBD did) (RB n't) (VP (VB resign))) (. .)))",
]


def conll(trees, coreference=None):
    lines = ["#begin document (story); part 000"]
    for tree in trees:
        for i, (before, tag, word, after) in enumerate(re.findall(r"((?:\(\w+ )*)\((\S+) ([^()]+)\)(\)*)", tree)):
            entity = {"Ann": "(PERSON*", "Lee": "*)", "Monday": "(DATE)"}.get(word, "*")
            parse = before.replace(" ", "") + "*" + after
            lines.append(
                "\t".join(["story", "0", str(i), word, tag, parse, *"----", entity, (coreference or {}).get(word, "-")])
            )
        lines.append("")
    return "\n".join([*lines, "#end document", ""])


def cuts_of(document, rules):
    return {document.spelling(cut.start, cut.stop) for cut in rules(document.sentences)[0]}


def test_conll_brings_its_own_trees_and_coreference(cli, tmp_path):
    path = tmp_path / "story.conll"
    path.write_text(conll(STORY, {"Ann": "(1", "Lee": "1)", "She": "(1)"}) * 2)
    rows = read_rows(cli("summarize", path, "--words", 4, "--keep", "resign", "--format", "jsonl").out)
    assert [row["summary"] for row in rows] == ["Ann Lee didn't resign."] * 2
    assert rows[0]["source_text"] == "After the storm, Ann Lee closed the old harbor on Monday.\nShe didn't resign."


def test_broken_conll_is_named():
    with pytest.raises(ilpsum.InputError, match="not one tree"):
        analyze(conll(STORY).replace("(TOP", "(TOP(S", 1))


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        (STORY[0], {"After the storm", "on Monday"}),
        (
            "(TOP (S (S (NP (NNS Walls)) (VP (VBD fell))) (, ,) (NP (NNS police)) (VP (VBD said)) (. .)))",
            {"police said"},
        ),
        (
            "(TOP (S (CC But) (NP (NNS walls)) (VP (VP (VBD cracked)) (CC and) (VP (VBD fell))) (. .)))",
            {"But", "and fell"},
        ),
        (
            "(TOP (S (NP (NP (NNS Walls)) (PP (IN of) (NP (NN stone))) (PP (IN in) (NP (NNP Rome)))) (VP (VBD fell) (NP (NN yesterday))) (. .)))",
            {"in Rome", "yesterday"},
        ),
        (
            "(TOP (S (NP (NP (NNS Walls)) (SBAR (WHNP (WDT that)) (S (VP (VBD leaked))))) (VP (VBD fell)) (. .)))",
            {"that leaked"},
        ),
    ],
)
def test_the_papers_constituency_rules(tree, expected):
    assert cuts_of(analyze(conll([tree])), Rules(guards=False).cuts) == expected


def test_cups_candidates_from_a_tree():
    papers, headlines = {"After the storm", "old", "on Monday"}, {"Ann", "the old harbor"}
    assert cuts_of(analyze(conll(STORY)), Rules(guards=False).spans) == papers | headlines


def test_stanza_objects_give_the_same_document_as_conll(monkeypatch):
    def words(tree):
        return [
            {"id": i, "text": word, "xpos": tag}
            for i, (tag, word) in enumerate(re.findall(r"\((\S+) ([^()]+)\)", tree), 1)
        ]

    annotated = stanza.Document(list(map(words, STORY)))
    for sentence, tree in zip(annotated.sentences, STORY, strict=True):
        sentence.constituency = read_trees(tree)[0]
    monkeypatch.setattr(stanza_parser, "pipeline", lambda device: lambda tokens: annotated)
    expected = analyze(conll(STORY))
    document = analyze(expected.text.replace("\n", " "), parser="stanza")
    assert [(t.start, t.word, t.tag, t.dep) for t in document.tokens] == [
        (t.start, t.word, t.tag, t.dep) for t in expected.tokens
    ]
    assert cuts_of(document, Rules().cuts) == {"After the storm", "on Monday"}


def test_missing_stanza_models_name_the_fix(tmp_path, monkeypatch):
    load = stanza.Pipeline
    monkeypatch.setattr(stanza, "Pipeline", lambda *names, **options: load(*names, dir=str(tmp_path), **options))
    with pytest.raises(ilpsum.ModelError, match="ilpsum download --parser stanza"):
        analyze("The wall fell.", parser="stanza")
