"""Faults that ROUGE does not see. They are found on printed text, so any system's output can be checked."""

import re

from ilpsum.analysis.coreference.agreement import agreement, pronoun_class
from ilpsum.analysis.coreference.mentions import is_mention
from ilpsum.analysis.pipeline import analyze

_STRAY_COMMA = re.compile(r"""^\W*,|,\s*[,;:!?)]|,\s*\.(?!\.)|\(\s*,|[,;]["'”’]?\.?$""")
_DANGLING = re.compile(
    r"""(?<![\w'’-])(?:a|an|the|and|or|but|nor|because|although|if|than|its|their|whose|which|including|during)\W*$"""
)
_PERSONAL = re.compile(r"\b(?:he|him|his|she|hers?|they|them|theirs?)\b", re.IGNORECASE)


def malformed(line: str) -> str | None:
    """The fault in one printed sentence, if it has one."""
    line = line.strip().replace("``", '"').replace("''", '"')
    if _STRAY_COMMA.search(line):
        return "stray comma"
    inches = len(re.findall(r"""\d'\s?\d+\"""", line))
    if (len(re.findall('["“”]', line)) - inches) % 2:
        return "unclosed quote"
    if any(line.count(opening) != line.count(closing) for opening, closing in ("()", "[]")):
        return "unclosed bracket"
    return "dangling last word" if _DANGLING.search(line) else None


def has_unclear_pronoun(summary: str) -> bool:
    """Whether a "he", "she" or "they" has no earlier noun that it could refer to, judged on a new parse.

    A later noun of the same sentence counts for a pronoun in an opening clause ("When he left, Ray ...").
    """
    if not _PERSONAL.search(summary):
        return False
    tokens = analyze(summary.splitlines()).tokens
    nouns = [token for token in tokens if is_mention(token) and not pronoun_class(token)]
    for pronoun in tokens:
        kind = pronoun_class(pronoun)
        if kind is None or kind == "it":
            continue
        fronted = any(
            above.dep in ("advcl", "prep") and above.index < above.head.index for above in pronoun.ancestors()
        )
        reach = [n for n in nouns if n.index < pronoun.index or (fronted and n.sentence == pronoun.sentence)]
        if not any(agreement(noun, kind) for noun in reach if noun.entity not in ("GPE", "LOC") or kind == "they"):
            return True
    return False
