"""Find where sentences end, from spelling alone."""

import re
from collections.abc import Iterator

from ilpsum.inputs.blocks import Range

SKIPPED = "\0"  # stands in a masked text for each character that is layout and not text

_ENDING = re.compile(
    r"""
    (?P<stop> [.!?…](?<![.!?…]{2})[.!?…]*+ )
    (?P<closers> (?: ["'”’»)\]] | \ ''(?=\s|$) )*+ )
    (?: \[ [\w,?–\ -]{1,24} \] | \ \[ \d{1,3} \] | [¹²³⁰⁴-⁹]+ )*+  # citation marks
    (?P<gap> (?: [\s\0]++\.(?=[\s\0]|$) )*+ [\s\0]*+ )
    """,
    re.VERBOSE,
)
_STRAY_STOPS = re.compile(r"[\s\0]*(?:\.[\s\0]+(?=\S))*")
_WORD_BEFORE = re.compile(r"[\w.'’&-]*$")
_WORD_AFTER = re.compile(r"""(?P<marks>(?:["'“‘«(\[$£€#@*_]|``\ ?)*)(?P<word>\w+)(?P<dotted>\.)?""")
_LETTER = re.compile(r"[^\W\d_]")
_SPEAKER = re.compile(
    r"(?:[\w.'’-]+ ){1,6}(?:said|says|asked|asks|wrote|writes|tweeted|shouted|yelled|replied|added|posted|exclaimed)"
    r"(?:[.,]| (?:in|on|at|of|with|as|after|during|from)\b)"
)
_NICKNAME = re.compile(r'["“][A-Z]\w+["”] [A-Z]')  # as in: J.P. "Jack" Moran
_ROMAN = re.compile(r"[IVXL]{2,}\b|[IVXL] of\b")
_CAPITAL_START = re.compile(r"[.!?]\s+[A-Z]")
_RUN_TOGETHER = re.compile(r"""(?<=[a-z\d]{2})[.!?]["”]?([A-Z][a-z]*) [a-z]""")
_CODE = re.compile(r"[/@_=`]|\w\.\w+\.\w")
_SHORTENED = re.compile(
    r"[^\W\d]|(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}|[B-DF-HJ-NP-TV-Zb-df-hj-np-tv-z][b-df-hj-np-tv-xz]{1,3}"
)

# These lead into something, so no sentence ends on them.
_LEADING = frozenset(
    """mr mrs ms messrs dr prof sen sens rep reps gov gen lt col sgt capt maj adm cpl pvt pfc spc cmdr brig det supt
    insp rev hon fr smt v vs e.g i.e eg ie cf viz""".split()
)
# These may end a sentence, and so may initials and short words without a vowel.
_ABBREVIATIONS = frozenset(
    """inc corp co cos bros dept univ assn assoc ave etc al approx est esp resp incl ibid anon ed eds vol vols fig
    figs eq eqs eqn sec ref refs para ch chap jan feb apr aug sep sept oct nov dec ala ariz calif colo conn fla ga
    kan ky mich minn mo neb nev okla pa tenn tex va wis wyo anr ors ex""".split()
)
# In capitals after an abbreviation, these begin a sentence and not a name.
_OPENERS = frozenset(
    """A An The This That These Those There Here It Its He His She Her They Their We Our I My You Your In On At By
    For From With As After Before During Since While When Where What Why How Who If But And So Yet Then However
    Although Though Because Some Many Most Both All Each One Other Such No Not Now Also Thus To According""".split()
)
_SHORT_LABEL = 5  # letters in the "Art." of "Art. 14"
_NEARBY = 40  # characters


def split_text(text: str) -> list[str]:
    """The sentences of one paragraph."""
    return [text[start:end] for start, end in sentence_ranges(text)]


def sentence_ranges(text: str) -> Iterator[Range]:
    """Where each sentence of one paragraph lies. Full stops that stand alone belong to none."""
    stray = _STRAY_STOPS.match(text)
    start = stray.end() if stray else 0
    for ending in _ENDING.finditer(text, start):
        is_last = ending.end() == len(text)
        if is_last or (_LETTER.search(text, start, ending.start()) and _ends_sentence(text, ending)):
            yield start, ending.start("gap")
            start = ending.end()
    if start < (end := len(text.rstrip().rstrip(SKIPPED).rstrip())):
        yield start, end


def runs_on(sentence: str, following: str) -> bool:
    """Whether only a line break parts the two, at a full stop that is an abbreviation's: "Act No." and "12 of 1990"."""
    last, first = sentence.rpartition(" ")[2], following.partition(" ")[0]
    if not last.endswith(".") or len(last) > _SHORT_LABEL + 1:
        return False
    leads = last[:-1].lower() in _LEADING or (len(last) == 2 and last.isupper())
    is_numbered = not first[0].isupper() or _ROMAN.match(following)
    is_label = is_abbreviation(last[:-1]) or last.istitle()
    is_joined = leads or (is_label and is_numbered and first[0] not in '"“')
    return bool(is_joined) and len(split_text(f"{last} {following}")) == 1


def may_run_on(sentence: str, following: str) -> bool:
    """As `runs_on`, where either reading is possible: "under Cr." and "P.C.", but also "the U.S." and "Smith left"."""
    last = sentence.rpartition(" ")[2].removesuffix(".")
    is_short = is_abbreviation(last) or (len(last) == 2 and last.istitle())
    return is_short and following.partition(" ")[0] not in _OPENERS


def _ends_sentence(text: str, ending: re.Match[str]) -> bool:
    following = _WORD_AFTER.match(text, ending.end())
    if following is None:
        return False
    found = _WORD_BEFORE.search(text, max(ending.start() - _NEARBY, 0), ending.start())
    before, word = found[0].lstrip(".'’-") if found else "", following["word"]
    opens = word in _OPENERS and not (len(word) == 1 and following["dotted"])
    if ending["stop"] == "." and not ending["closers"] and before.lower() in _LEADING:
        return False
    if not ending["gap"].strip(SKIPPED):
        return not is_abbreviation(before) and _lacks_a_space(text, ending, opens)
    if ending["stop"] != ".":
        return _ends_with_feeling(text, ending, word)
    if is_abbreviation(before) and not ending["closers"]:
        if _NICKNAME.match(text, ending.end()):
            return False
        return opens or (following["marks"] in ('"', "“") and word[0].isupper() and len(before) > 1)
    if word[0].isdigit() or _ROMAN.match(text, ending.end()) or following["marks"] in ("(", "["):
        is_label = len(before) <= _SHORT_LABEL and (before.istitle() or before.lower() == "no")
        if is_label and not opens and not ending["closers"]:
            return False
    if word.islower() and word[0].isalpha():  # only where the writer uses no capitals to begin sentences
        at = ending.end()
        return not ending["closers"] and not _CAPITAL_START.search(text, max(at - 2000, 0), at + 2000)
    return True


def is_abbreviation(word: str) -> bool:
    last = word.rpartition("-")[2]
    return last.lower() in _ABBREVIATIONS or _SHORTENED.fullmatch(last) is not None


def _ends_with_feeling(text: str, ending: re.Match[str], word: str) -> bool:
    """After a question mark, an exclamation mark or an ellipsis, which may all stand inside a sentence."""
    if ending["closers"] and _SPEAKER.match(text, ending.end()):
        return False  # as in: "Why?" Miller asked.
    return word[0].isupper() or (word[0].isdigit() and ending["stop"][-1] in "?!")


def _lacks_a_space(text: str, ending: re.Match[str], opens: bool) -> bool:
    """As in scraped text: "in March.The repair". A name such as typing.List counts only beside a sure case."""
    if not _RUN_TOGETHER.match(text, ending.start()):
        return False
    written = text[max(ending.start() - _NEARBY, 0) : ending.end() + 1].rsplit(None, 1)[-1]
    if _CODE.search(written):
        return False
    nearby = _RUN_TOGETHER.finditer(text, max(ending.start() - 500, 0), ending.end() + 500)
    return opens or any(other[1] in _OPENERS for other in nearby)
