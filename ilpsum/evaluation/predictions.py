"""Put an outside system's summaries on the same footing as ours: a sentence a line, and perhaps a budget."""

import re
from collections.abc import Sequence

from ilpsum.analysis.splitting import split_text

_SEPARATOR = re.compile(r"<q>|<n>")  # between sentences, in the published outputs of BertSum and of PEGASUS


def with_line_breaks(text: str) -> str:
    if not _SEPARATOR.search(text):
        return text
    return "\n".join(filter(None, map(str.strip, _SEPARATOR.split(text))))


def in_sentences(summaries: Sequence[str]) -> list[str]:
    """Summary-level ROUGE-L matches line by line. A file that marks its own sentences anywhere is believed."""
    summaries = [with_line_breaks(summary) for summary in summaries]
    if any("\n" in summary.strip() for summary in summaries):
        return summaries
    return ["\n".join(split_text(summary)) if summary.strip() else "" for summary in summaries]


def truncated(summary: str, words: int) -> str:
    found = list(re.finditer(r"\S+", summary))
    return summary[: found[words - 1].end()] if len(found) > words else summary
