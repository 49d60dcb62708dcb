"""Text from users' files must never act as a terminal's escape codes."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """For results. One character takes each control character's place, so that lengths stay as they were."""
    return _CONTROL.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def escaped(text: str) -> str:
    """For messages and JSON, where it should be plain which character it was."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
