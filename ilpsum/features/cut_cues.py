"""The words and tags in and around a cut, alone and in pairs, as cues for the learned guard."""

from ilpsum.analysis.document import Token
from ilpsum.analysis.punctuation import token_at
from ilpsum.features.cut_columns import clause_verb, next_phrase, object_of
from ilpsum.units.guards.site import Site


def cut_cues(site: Site) -> list[str]:
    return [*_attachment(site), *_seam(site), *_contents(site), *_clause(site)]


def _class(word: Token) -> str:
    return word.entity or word.tag


def _attachment(site: Site) -> list[str]:
    top, governor, target = site.top, site.top.head, object_of(site.top)
    role, opener = top.dep, site.words[0].lower
    if site.words[0].pos in ("PROPN", "NUM", "NOUN"):
        opener = _class(site.words[0])
    side = "<" if top.index < governor.index else ">"
    shape = f"{role}{side}{site.pause_before:d}{site.pause_after:d}"
    frame = " ".join(c.dep for c in governor.children if c.is_word and governor.index < c.index < site.cut.start)
    return [
        f"shape {shape}",
        f"shape+opener {shape} {opener}",
        f"shape+tags {shape} {top.tag} {governor.pos}",
        f"shape+place {shape} {governor.dep}",
        f"classes {role} {_class(top)} {_class(governor)}",
        f"opener {opener}",
        f"opener+place {opener} {governor.dep}",
        f"opener+entity {opener} {_class(target)} {_class(governor)}",
        f"opener+object {opener} {target.lemma}",
        f"opener+class {opener} {_class(target)}",
        f"opener+governor {opener} {governor.lemma}",
        f"opener+tag {opener} {governor.tag}",
        f"top {role} {top.lemma}",
        f"object {target.lemma}",
        f"governor {governor.lemma}",
        f"governor+role {governor.lemma} {role}{side}",
        f"frame {role}{side} {governor.pos} {frame}",
        f"governor+frame {governor.lemma} {side} {frame}",
    ]


def _seam(site: Site) -> list[str]:
    """What meets once the cut is made."""
    cut, role = site.cut, site.top.dep
    around = [token_at(site.sentence, index) for index in (cut.start - 1, cut.stop, cut.stop + 1)]
    tag_before, tag_after, tag_next = (token.tag if token else "|" for token in around)
    word_before, word_after, _ = (token.lower if token else "|" for token in around)
    dep_before, dep_after, dep_next = (token.dep if token else "|" for token in around)
    first, last = site.tokens[0], site.tokens[-1]
    second = site.tokens[1].lower if len(site.tokens) > 1 else "|"
    sequel = next_phrase(site)
    return [
        f"sequel {role} {tag_after} {sequel.dep if sequel else '|'}",
        f"seam {tag_before} {tag_after}",
        f"seam right {tag_before} {tag_after} {tag_next}",
        f"seam deps {dep_before} {dep_after}",
        f"before {word_before}",
        f"before+pause {word_before} {site.pause_after:d}",
        f"before+first {word_before} {first.lower}",
        f"after {word_after}",
        f"after+role {role} {tag_after} {tag_next}",
        f"after+deps {role} {dep_after} {dep_next}",
        f"last+after {last.tag} {tag_after}",
        f"first two {first.lower} {second}",
    ]


def _contents(site: Site) -> list[str]:
    top = site.top
    cues = {f"has {word.lemma}" for word in site.words if word.depth <= top.depth + 2 and word.pos != "PROPN"}
    cues.update(f"child {top.dep} {child.dep}" for child in top.children)
    return sorted(cues)


def _clause(site: Site) -> list[str]:
    verb, role = clause_verb(site), site.top.dep
    tense = " ".join(child.lemma for child in verb.children if child.dep in ("aux", "auxpass"))
    return [
        f"verb {verb.lemma}",
        f"verb place {role} {verb.dep} {verb.tag}",
        f"tense+opener {tense} {verb.tag} {site.words[0].lower}",
        f"tense+role {tense} {verb.tag} {role}",
    ]
