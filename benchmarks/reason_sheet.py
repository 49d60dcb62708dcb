"""Write what the page says of each phrase of 20 documents, for a reader to judge. Run it again to count the answers."""

import csv
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import lxml.html
from common import GENRES, arguments
from questions import questions
from reading import draw
from tabulate import tabulate

import ilpsum
from ilpsum.explain.page import article_html

NEWS, OF_EACH_GENRE, QUESTION_SETS = 4, 2, ("nq", "hotpotqa")
NEWS_WORDS, OTHER_WORDS = 50, 80

GUIDE = """# Can you say why?

A program made each summary below by choosing sentences and cutting phrases. Its page shows the summary and the source,
and gives a verdict and a reason for any phrase that you select. Each item is one such phrase, in the source's order.
Text that shares one reason, such as all the headings, makes one item.

For each item: from what you see here, could you tell someone why the phrase was kept or left out? Answer `no` if the
reason is unclear, says nothing that could have decided, or contradicts what you see. You need not agree with it.

Answer in {answers}, as CSV with the columns `item`, `clear` (`yes` or `no`) and `notes`, and a row for every item.
"""


def requests(corpora: Path, split: str, seed: int) -> Iterator[tuple[str, dict]]:
    """Each document's name, and the arguments of its summary."""
    for row in draw(corpora, [f"cnn/{split}"], NEWS, seed):
        yield row["id"], {"text": row["document"], "words": NEWS_WORDS}
    genres = [f"{name}/{split}" for name in GENRES if (corpora / name / f"{split}.jsonl.gz").exists()]
    for row in draw(corpora, genres, OF_EACH_GENRE, seed):
        yield row["id"], {"text": row["document"], "words": OTHER_WORDS}
    for name in QUESTION_SETS:
        row = random.Random(seed).choice(questions(corpora, name, split))
        yield (
            f"{name}/{split}:{row['id']}",
            {"passages": row["passages"], "focus": row["question"], "words": NEWS_WORDS},
        )


def phrases(summary: ilpsum.Summary) -> Iterator[tuple[str, str, str]]:
    """The text, verdict and reason of each card, read from the page itself."""
    page = lxml.html.fromstring(article_html("", [summary]))
    cards = list(page.find(".//template"))
    stretches = defaultdict(list)
    for span in page.xpath("//span[@data-cards]"):
        stretches[cards[int(span.get("data-cards"))]].append(span.text_content().strip())
    for card, parts in stretches.items():
        if card.get("data-sentence") is None:
            text = parts[0] + (f" [and {len(parts) - 1:,} more with this reason]" if parts[1:] else "")
        else:
            text = " ".join(parts) if card.get("data-state") == "unchosen" else " … ".join(parts)
        verdict, reason = (line.text_content() for line in card.findall("p"))
        yield text, verdict if card.get("data-state") == "rewritten" else card.findtext("p/b"), reason


def entry(label: str, name: str, request: dict) -> Iterator[str]:
    summary = ilpsum.summarize(**request, explain=True)
    yield f"\n## {label}: {name}\n"
    if "focus" in request:
        yield f"The user's question: {request['focus']}\n"
    yield f"Summary, {summary.length} words (limit {summary.budget}):\n"
    yield from (f"> {line}" for line in summary.text.split("\n"))
    for number, (text, verdict, reason) in enumerate(phrases(summary), 1):
        yield f"\n{label}-{number:03}: {text}\n    {verdict}: {reason}"


def count(sheet: Path, answers: Path) -> None:
    verdicts = dict(re.findall(r"^(D\d+-\d+): .*\n    (\w+)", sheet.read_text(encoding="utf-8"), re.MULTILINE))
    groups = {item: "Kept" if verdict in ("Kept", "Replaced") else "Left out" for item, verdict in verdicts.items()}
    with answers.open(encoding="utf-8-sig", newline="") as file:
        clear = {row["item"]: row["clear"].strip().lower() for row in csv.DictReader(file)}
    if wrong := [item for item in groups | clear if item not in groups or clear.get(item) not in ("yes", "no")]:
        raise SystemExit(f"{len(wrong)} items are unknown or lack a yes or no, such as {wrong[0]}")
    total, understood = Counter(groups.values()), Counter(groups[item] for item in groups if clear[item] == "yes")
    total["All"], understood["All"] = total.total(), understood.total()
    rows = [[group, total[group], understood[group], 100 * understood[group] / total[group]] for group in total]
    print(tabulate(rows, ["Phrases", "Read", "Clear", "%"], "github", floatfmt=".1f"))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--seed", type=int, required=True, help="use one whose sample nothing was mended from")
    parser.add_argument("--split", default="test")
    parser.add_argument("--count", action="store_true", help="count the answers")
    given = parser.parse_args()
    sheet = Path(f"runs/reasons/{given.split}-{given.seed}.md")
    if given.count:
        count(sheet, sheet.with_suffix(".csv"))
    else:
        lines = [GUIDE.format(answers=sheet.with_suffix(".csv").name)]
        for number, (name, request) in enumerate(requests(given.corpora, given.split, given.seed), 1):
            lines += entry(f"D{number:02}", name, request)
        sheet.parent.mkdir(parents=True, exist_ok=True)
        sheet.write_text("\n".join(lines) + "\n", encoding="utf-8")
        print(sheet)
