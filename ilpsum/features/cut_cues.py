"""The words and tags in and around a cut, alone and in pairs, as cues for the learned guard."""

from ilpsum.analysis.document import Token
from ilpsum.analysis.punctuation import token_at
from ilpsum.features.cut_columns import clause_verb, object_of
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
    kept = [child.dep for child in governor.children if child.is_word and not site.takes(child)]
    frame = " ".join(c.dep for c in governor.children if c.is_word and governor.index < c.index < site.cut.start)
    return [
        f"shape {shape}",
        f"shape+opener {shape} {opener}",
        f"shape+tags {shape} {top.tag} {governor.pos}",
        f"shape+place {shape} {governor.dep}",
        f"classes {role} {_class(top)} {_class(governor)}",
        f"opener {opener}",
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
        *(f"keeps {role} {dep}" for dep in kept),
    ]


def _seam(site: Site) -> list[str]:
    """What meets once the cut is made."""
    cut, role = site.cut, site.top.dep
    around = [token_at(site.sentence, index) for index in (cut.start - 2, cut.start - 1, cut.stop, cut.stop + 1)]
    tag2, tag1, next1, next2 = (token.tag if token else "|" for token in around)
    word2, word1, then1, then2 = (token.lower if token else "|" for token in around)
    dep2, dep1, after1, after2 = (token.dep if token else "|" for token in around)
    first, last = site.tokens[0], site.tokens[-1]
    second = site.tokens[1].lower if len(site.tokens) > 1 else "|"
    return [
        f"seam {tag1} {next1}",
        f"seam left {tag2} {tag1} {next1}",
        f"seam right {tag1} {next1} {next2}",
        f"seam deps {dep1} {after1}",
        f"before {word1}",
        f"before two {word2} {word1}",
        f"before+pause {word1} {site.pause_after:d}",
        f"before+first {word1} {first.lower}",
        f"before+role {role} {dep2} {dep1}",
        f"after {then1}",
        f"after two {then1} {then2}",
        f"after+role {role} {next1} {next2}",
        f"after+deps {role} {after1} {after2}",
        f"last+after {last.tag} {next1}",
        f"last word+after {last.lower} {then1}",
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
    cues = [
        f"verb {verb.lemma}",
        f"verb place {role} {verb.dep} {verb.tag}",
        f"tense+opener {tense} {verb.tag} {site.words[0].lower}",
        f"tense+role {tense} {verb.tag} {role}",
    ]
    if not site.is_aside:
        near = {word for above in site.governors() for word in above.children if word.is_word and not site.takes(word)}
        cues += sorted({f"near {word.entity or word.lemma}" for word in near})
    return cues
