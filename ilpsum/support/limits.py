"""The largest document that ilpsum takes."""

from ilpsum.errors import InputError

MAX_CHARACTERS = 5_000_000


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"the text is over the limit of {MAX_CHARACTERS:,} characters; split it into parts")
