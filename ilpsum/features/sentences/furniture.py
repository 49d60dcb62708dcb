"""What a page has around its prose, and text that was copied from the page has within it.

The readers drop a line that is nothing else. These signs are for what they must leave, since it may hold prose too.
"""

import re
from collections.abc import Iterator

from ilpsum.analysis.document import Sentence
from ilpsum.features.sentences.context import unquoted
from ilpsum.support.lexicon import REPORTING

SURE, LIKELY, POSSIBLE = 0.9, 0.6, 0.3  # the rough chance that a reader objects

_NAME = r"[A-Z][\w.'’-]*"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_CAPTION = rf"""
    \((?:[^()]{{0,60}}\ )?(?i:photo|image|credit|courtesy)s?\b(?:[:/)]|\ (?:by|of)\ [A-Z])
    | \({_NAME}(?:\ {_NAME}){{1,3}}\ ?/\ ?[A-Z][\w\ /,-]*\)(?:\W*$|\ [A-Z])
    | \b(?:Photo(?:graph)?|Image|Credit|Caption|Video)s?(?:\ [a-z]+)?:\ [A-Z]
    | \b(?i:image|photo|media|video|toggle|hide)\ (?i:caption|copyright|credit|playback)\b
    | \b(?:In\ this|This)\ [^"]{{0,50}}\b(?:photo(?:graph)?|image|frame\ grab)(?:,\ |\ (?:provided|released|made|shows))
    | \bGetty\ Images | \bfile\ photo\b | \bPhotos?\ by\ [A-Z] | \b[A-Z]{{2,}}/[A-Z][a-z]+\ [A-Z][a-z]
    | [a-z],\ (?:(?:second|third|far)\ (?:from\ )?)?(?:left|right|center|centre|pictured),\ (?!right|left|or\ )
    | \b(?:seen|shown|pictured)\ here\b | \b(?:is|are)\ pictured\b | ^(?:[A-Z][a-z]+\ )?\d+\ (?:of|/)\ \d+\ [A-Z]
    | \((?:left|right|center|centre|pictured[^()]*)\)\ [a-z]
"""
_TO_VISITORS = r"""(?i:
    \b(?:click|tap)\ here\b | \b(?:sign\ up|subscribe)\ (?:for|to)\ our\b | \b(?:follow|like)\ us\ on\b
    | \byour\ browser\ (?:does|is)\b | \b(?:to|in)\ your\ inbox\b | \b(?:we|site|website)\ uses?\ cookies\b
    | \bcontinue\ reading\b | \bstory\ (?:continues|highlights)\b | ^(?:read\ more|share\ this|skip\ to)\b
) | ^(?:Advertisement|ADVERTISEMENT)\b"""
_STAMP = rf"""
    ^(?:By|BY)\ {_NAME}\ {_NAME},?\ (?:[A-Z|]|and\ [A-Z])
    | \b(?:Updated|Posted|Published|UPDATED?)\b:?\ (?:at\ |on\ )?(?:\d{{1,2}}[:/]\d|{_MONTH}\ \d)
    | \b(?:version\ of|contributed\ to)\ this\ (?:story|article|report|post)\b
    | ^This\ (?:story|article|post)\ (?:has\ been|was|will\ be|first|originally)\b
    | ^\((?:Associated\ Press|AP|Reuters)\) | \((?:Associated\ Press|AP|Reuters)\)(?:$|\ ?[-–—])
"""
_LINK = r"https?://|\bwww\.|\.com/|(?<![\w`])@[A-Za-z_]{3}\w*\)|\ \|\ |[►▶©•]|>>|\*\*\*"
_RUN_IN_HEADING = rf"""
    ^[A-Z]{{4,}}(?:[\ ,(]+(?:{_NAME}|[\d:/]+|[ap]\.m\.)){{0,5}}\)?(?::\ |\ ?(?:[–—]|--|-\ ))
    | \ \d{{1,2}}:\d\d\ [A-Z][a-z] | ^[A-Z][a-z]+,?\ (?:at\ )?\(?\d{{1,2}}:\d\d[^:]{{0,12}}:\ [A-Z]
    | ^[A-Z]{{2,}}(?:\ [A-Z]{{2,}}){{1,8}}\ (?:[A-Z][a-z]+|A)\ [a-z]
    | ^{_NAME}(?:\ (?:{_NAME}|&|and|of|for|vs\.?)){{1,6}}(?::|\ [-–—])\ [A-Z][a-z]*\ [a-z]
"""
_POINTS_TO_EXHIBIT = r"\b(?:[Ss]lides?|Tables?|Fig(?:ures?|s?\.)|Charts?|Exhibits?|Listing)\ \(?\d"
_NOT_HEARD = r"(?i:[\[(](?:inaudible|indecipherable|unintelligible|crosstalk|technical\ (?:issue|difficult))[^\])]*)"
_OUTLINES = "describe|present|summari[sz]e|discuss|review|introduce|conclude|report|explain|outline|show|give|detail"
_POINTS_ELSEWHERE = rf"""
    (?:\((?:see\ )?|\b[Ss]ee\ |\b(?:{_OUTLINES})\w{{0,2}}\ in\ )Sections?\ \d[\d.]*+(?!\ of)
    | \b[Ii]n\ (?:Section\ \d[\d.]*+|the\ (?:next|following)\ (?:section|chapter)s?),?\ (?:we|I)\b
    | \b(?:Section\ \d[\d.]*+|(?:This|The\ next)\ (?:sub)?section)\ (?:(?:{_OUTLINES})e?s|is\ devoted)\b
    | \([Ss]ee\ (?![A-Z][a-z]+(?:,|\ et\ al|\ and\ [A-Z]|\ \(?\d{{4}}))
"""
_IN_BRACKETS = r"^[(\[][^()\[\]]*[)\]]\.?$"
_SIGNS = [
    (re.compile(f"{_CAPTION}|{_TO_VISITORS}|{_STAMP}", re.VERBOSE), SURE),
    (re.compile(f"{_LINK}|{_RUN_IN_HEADING}|{_POINTS_TO_EXHIBIT}|{_NOT_HEARD}", re.VERBOSE), LIKELY),
    (re.compile(f"{_POINTS_ELSEWHERE}|{_IN_BRACKETS}", re.VERBOSE), POSSIBLE),
]
_HEADLINE_CASE = re.compile(r"[A-Z][a-z]+ (?:Of|To|For|In|On|At|With|And|After|Over|Is|From) [A-Z]")
_DATED = re.compile(rf"{_MONTH} \d{{1,2}},? \d{{4}}|day, {_MONTH} \d")


def furniture(text: str) -> Iterator[float]:
    """The chances of a caption, a plea to the visitor, a byline, a link, a heading or a pointer to a figure."""
    yield from (chance for pattern, chance in _SIGNS if pattern.search(text))
    if _HEADLINE_CASE.search(unquoted(text)):
        yield POSSIBLE


def describes_picture(sentence: Sentence) -> bool:
    """A caption tells in the present tense what somebody did at a place on a given day."""
    root = sentence.root
    is_present = root.tag in ("VBZ", "VBP") and root.lemma not in (*REPORTING, "be", "have")
    is_placed = any(token.entity in ("GPE", "FAC", "LOC") for token in sentence.tokens)
    return is_present and is_placed and bool(_DATED.search(sentence.raw.text))
