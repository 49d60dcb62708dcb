"""Train the shipped ILP model on news and six other genres, and report the time and memory that training takes."""

from pathlib import Path

from common import GENRES, arguments, ilpsum, measure, records, write_jsonl

STORIES = 12_000
VALIDATION_STORIES = 400
VALIDATION_DOCUMENTS = 15  # of each other genre


def write_corpora(corpora: Path, folder: Path, genres: list[str], stories: int, documents: int | None) -> list:
    """A file for each genre, so that each is trained at its own length. Return the command's arguments."""
    folder.mkdir(parents=True, exist_ok=True)
    news = [record for number in range(3) for record in records(corpora, f"cnn/train-0{number}")]
    train = {"cnn": news[:stories]} | {name: records(corpora, f"{name}/train")[:documents] for name in genres}
    validation = {name: records(corpora, f"{name}/validation")[:VALIDATION_DOCUMENTS] for name in genres}
    validation["cnn"] = records(corpora, "cnn/validation")[: min(VALIDATION_STORIES, stories // 10)]
    return [
        *("--train", *(write_jsonl(folder / f"{name}.jsonl", rows) for name, rows in train.items())),
        *("--validation", *(write_jsonl(folder / f"{name}-check.jsonl", rows) for name, rows in validation.items())),
    ]


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("-o", "--output", type=Path, default=Path("runs/ilp"))
    parser.add_argument("--without", nargs="+", default=[], choices=list(GENRES), help="genres to leave out")
    parser.add_argument("--stories", type=int, default=STORIES)
    parser.add_argument("--documents", type=int, help="of each other genre (default: all)")
    given = parser.parse_args()
    genres = [name for name in GENRES if name not in ("multinews", *given.without)]
    folder = given.output.with_name(f"{given.output.name}-corpora")
    files = write_corpora(given.corpora, folder, genres, given.stories, given.documents)
    seconds, megabytes = measure(*ilpsum("train", *files, "--epochs", 3, "-o", given.output))
    print(f"training: {seconds / 60:.1f} minutes, {megabytes / 1000:.1f} GB")
