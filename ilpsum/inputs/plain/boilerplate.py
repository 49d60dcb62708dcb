"""What a publisher puts around a text: datelines, credit lines, and Project Gutenberg's licence."""

import re

from ilpsum.inputs.blocks import Range

_PLACE = r"(?P<place>(?:[A-Z][\w.'’-]*,?\s+(?:(?:and|of|de|el|on|the|es)\s+)?){0,7})(?:\d{1,2}\s+)?"
_DASH = r"(?:--+|[—–]|-(?=\s))"
_OPENS = r"(?=[A-Z\"“'‘\d])"
_AGENCY = re.compile(r"(?:CNN|Reuters|AP|AFP|UPI)\b|CNN")
_SOURCED = re.compile(rf"{_PLACE}\((?P<source>[A-Z][\w.+ ]{{1,25}})\)(?P<gap>\s*)(?P<dash>{_DASH}\s*)?")
_CAPITALS = re.compile(
    rf"(?P<city>[A-Z][A-Z.'’]{{2,}}(?:\s[A-Z.]+){{0,2}})(?P<region>,\s[A-Z][\w. ]{{1,20}}){{0,2}}\s*{_DASH}\s*{_OPENS}"
)
_OPENING = re.compile(_OPENS)
# News style gives every other place with its state or country, which tells it from a label such as "FALSE".
_CITIES = frozenset(
    """amsterdam,athens,atlanta,baghdad,baltimore,bangkok,beijing,beirut,berlin,boston,brussels,buenos aires,cairo,
    chicago,cincinnati,cleveland,dallas,denver,detroit,dubai,dublin,geneva,havana,helsinki,hong kong,honolulu,houston,
    indianapolis,islamabad,istanbul,jakarta,jerusalem,johannesburg,kabul,kyiv,lagos,las vegas,lisbon,london,
    los angeles,madrid,manila,melbourne,mexico city,miami,milan,milwaukee,minneapolis,monaco,montreal,moscow,mumbai,
    munich,nairobi,new delhi,new orleans,new york,oklahoma city,oslo,ottawa,paris,philadelphia,phoenix,pittsburgh,
    prague,rio de janeiro,rome,salt lake city,san antonio,san diego,san francisco,sao paulo,seattle,seoul,shanghai,
    singapore,st. louis,stockholm,sydney,taipei,tehran,tokyo,toronto,united nations,vatican city,vienna,warsaw,
    washington,zurich""".replace("\n    ", "").split(",")
)

_NAMES = r"(?:(?:[A-Z\d(©&|][^\s]*|and|of|the|by|for|in|at|from|de|van|von|al-\S+)(?:\ |$))"
_CREDIT = re.compile(
    rf"""
    (?:By|BY|Written\ by|Story\ by)\ (?:[A-Z][\w.'’-]*,?\ (?:and\ |for\ |\|\ )?){{1,8}}[A-Z][\w.'’-]*$
    | \(?(?i:photo(?:graph)?s?|image|picture|caption|illustration|read\ more|related|editor['’]s\ note)
        (?:\ (?i:credit|caption))?:
    | \(?(?i:credit|source|updated|published|posted):\ (?:{_NAMES}|[ap]\.m\.\ ?)+$
    | \(?(?:Photo(?:graph)?|Additional\ reporting|Reporting|Editing)\ [Bb]y[ ]
        (?:{_NAMES}|[a-z]+ing\ by\ )+$
    | (?:©|Copyright,?\ (?:©\ ?|\([cC]\)\ )?\d{{4}})\S*\ ?{_NAMES}*(?:(?i:(?:all\ )?rights\ reserved)\b.*)?$
    | (?i:all\ rights\ reserved)\.?$
    | CNN['’]s\ {_NAMES}+(?:reported|wrote)\ (?:(?:this|the)\ \w+\ )?(?:from|in)\ [A-Z]
    | The\ opinions\ expressed\ in\ this\ \w+\ are\ (?:solely\ )?(?:those|hers|his|theirs|the\ )
    | \[Illustration[^\]]*\]$
    | E-mail\ to\ a\ friend
    """,
    re.VERBOSE,
)
_CONTRIBUTED = re.compile(
    r" (?:also )?contributed (?:reporting )?to this (?:report|story|article)(?: from [\w ,]+)?\.?$"
)
_PICTURE_CREDIT = re.compile(r"[.!?\"”] \((?:(?:Photo|Image)(?::| by| credit| courtesy)|AP Photo|Getty)[^()]*\)$")
_SENTENCE_END = re.compile(r"[a-z]{3}[.!?][\"”]? ")
_LONGEST_CREDIT = 400

_BOOK_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,400}\*\*\*")
_BOOK_MAKERS = re.compile(r"\s*(?:Produced by|E-?text prepared by) (?:[^\r\n]+\r?\n){1,6}")
_BOOK_END = re.compile(r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:th(?:e|is) )?Project Gutenberg")


def after_dateline(text: str, start: int, end: int) -> int:
    """Where the first sentence starts: after "Paris (CNN)" or "ROME —", and otherwise at `start`."""
    if (sourced := _SOURCED.match(text, start, end)) and _is_dateline(sourced):
        return sourced.end() if sourced.end() < end or sourced["dash"] or not sourced["place"] else start
    capitals = _CAPITALS.match(text, start, end)
    if capitals and (capitals["region"] or capitals["city"].lower() in _CITIES):
        return capitals.end()
    return start


def _is_dateline(match: re.Match[str]) -> bool:
    place, source = match["place"], match["source"]
    opens = bool(_OPENING.match(match.string, match.end()))
    initials = "".join(word[0] for word in re.findall(r"[A-Z]\w*", place.removeprefix("The ")))
    if place and initials == source:  # a name with its abbreviation
        return False
    if _AGENCY.match(source):
        glued = not match["gap"] and match.string[match.end() : match.end() + 1] not in tuple(",.;:'’")
        alone = not place and not match.string[match.end() : match.end() + 1].islower()  # or a name was wrapped
        return bool(match["dash"]) or glued or alone or (opens and (place.isupper() or source.startswith("CNN")))
    if match["dash"]:
        city = place.partition(",")[0].strip()
        return opens and (not place or "," in place or city.lower() in _CITIES or (city.isupper() and len(city) > 5))
    return opens and not place and not match["gap"]


def is_credit(line: str) -> bool:
    """Whether the whole line is a byline, a caption or a notice. One that also holds other prose is not."""
    if len(line) > _LONGEST_CREDIT:
        return False
    if _CREDIT.match(line) or (line.endswith(")") and _PICTURE_CREDIT.search(line)):
        return True
    if " contributed " in line and (thanks := _CONTRIBUTED.search(line)):
        people = line[: thanks.start()]
        words = people.split()
        named = sum(word[0].isupper() for word in words)
        return named >= max(2, len(words) / 2) and not _SENTENCE_END.search(people)
    return False


def book_bounds(text: str) -> Range:
    """The part of the text inside Project Gutenberg's header and licence, which is all of any other text."""
    if "PROJECT GUTENBERG" not in text:
        return 0, len(text)
    opening = _BOOK_START.search(text)
    start = opening.end() if opening else 0
    if opening and (makers := _BOOK_MAKERS.match(text, start)):
        start = makers.end()
    closing = _BOOK_END.search(text, start)
    return start, closing.start() if closing else len(text)
