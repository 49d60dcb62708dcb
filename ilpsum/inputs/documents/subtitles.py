"""SubRip and WebVTT subtitles, as running speech."""

import html
import io
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from ilpsum.errors import InputError, first_line
from ilpsum.inputs.decoding import read_text, with_line_feeds
from ilpsum.inputs.documents.pieces import Piece
from ilpsum.inputs.plain.speakers import is_name

_TIME = r"((?:\d{1,2}:){1,2}\d{1,2}(?:[.,]\d{1,3})?)"
_TIMING = re.compile(rf"^(?:\d+ *\n)? *{_TIME}[ \t]*-->[ \t]*{_TIME}.*(?:\n(?: +\n)?)?", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]+)>")
_NAMED = re.compile(r"([A-Z][\w.'’-]*(?:\s[A-Z\d][\w.'’-]*){0,3}):\s+")
_NEW_VOICE = re.compile(r"(?:>>+|[-–](?![-\d]))\s*")
_STYLING = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_SOUND = re.compile(
    r"\[[^\[\]]*\]|\([A-Z ]{4,}\)|^\([^()]*\)$|\((?:laugh|applau|sigh|music|cough)\w*\)|[♪♫](?:[^♪♫]*[♪♫])?"
)
_PAUSE = 2  # seconds


class _Line(NamedTuple):
    text: str
    speaker: str | None
    turn: int


def read(data: bytes) -> Iterator[Piece]:
    text = with_line_feeds(read_text(data)).strip()
    if not _TIMING.search(text):
        raise InputError("these subtitles have no timed cue; export them again as .srt or .vtt")
    try:
        cues = webvtt.from_buffer(io.StringIO("WEBVTT\n\n" + _TIMING.sub(_as_webvtt, text)), format="vtt")
    except (MalformedFileError, MalformedCaptionError) as error:
        raise InputError(
            f"these are not readable subtitles ({first_line(error)}); export them again as .srt or .vtt"
        ) from error
    for (_, speaker), lines in groupby(_lines(cues.captions), key=lambda line: (line.turn, line.speaker)):
        speech = " ".join(line.text for line in lines)
        yield Piece(re.sub(r"(?:\.\.\.|…) (?:\.\.\.|…) ?", " ", speech), speaker=speaker)  # dots that link two cues


def _as_webvtt(timing: re.Match[str]) -> str:
    """The library passes over a cue that is not spelled exactly to the standard, and its words would be lost."""

    def time(written: str) -> str:
        clock, _, fraction = written.replace(",", ".").partition(".")
        return ":".join(part.zfill(2) for part in clock.split(":")) + "." + fraction.ljust(3, "0")

    return f"\n{time(timing[1])} --> {time(timing[2])}\n"


def _lines(cues: list[webvtt.Caption]) -> Iterator[_Line]:
    speaker: str | None = None
    turn, silent_since, last = 0, 0.0, ""
    is_punctuated = sum(cue.text.count(".") + cue.text.count("?") for cue in cues) > len(cues) / 20
    for cue in cues:
        paused = cue.start_in_seconds - silent_since >= _PAUSE
        turn += paused and (last.endswith((".", "?", "!")) or not is_punctuated)
        silent_since = cue.end_in_seconds
        for number, raw in enumerate(re.split(r"\n|(?<=[^\n])(?=<v[ .])", cue.raw_text)):
            line = html.unescape(_STYLING.sub("", raw)).strip()
            if (mark := _NEW_VOICE.match(line)) and (line[0] == ">" or not line[mark.end() :][:1].islower()):
                line, speaker, turn = line[mark.end() :], None, turn + 1
            line = _SOUND.sub("", line).strip()
            if voice := _VOICE.search(raw):
                speaker = " ".join(html.unescape(voice[1]).split())
            elif (name := _NAMED.match(line)) and _is_speaker(name[1], last):
                line, speaker = line[name.end() :], name[1]
            repeated = number == 0 and line == last and not paused  # rolling captions show each line twice
            if line and not repeated:
                yield _Line(last := line, speaker, turn)


def _is_speaker(name: str, before: str) -> bool:
    return is_name(name) and (name.isupper() or " " in name or not before or before[-1] in ".?!")
