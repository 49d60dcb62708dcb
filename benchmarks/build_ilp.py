"""Train the shipped ILP model on 25,000 stories, and report the time and memory that training takes."""

from pathlib import Path

from common import arguments, ilpsum, measure

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("-o", "--output", type=Path, default=Path("runs/ilp"))
    parser.add_argument("--parsed", action="store_true", help="the stories are in the cache already")
    given = parser.parse_args()
    train = [given.corpora / f"cnn/train-0{number}.jsonl.gz" for number in range(5)]
    validation = given.corpora / "cnn/validation.jsonl.gz"
    if not given.parsed:
        measure(*ilpsum("prepare", *train, validation))
    command = ilpsum("train", "--loss", "rouge1", "--train", *train, "--validation", validation, "--words", 50)
    seconds, megabytes = measure(*command, "-o", given.output)
    print(f"training: {seconds / 60:.1f} minutes, {megabytes / 1000:.1f} GB")
