"""The manual's commands and Python examples are taken from its pages and run, and its links are followed.

A `text` block that comes straight after a command or an example must be what that prints.
"""

import csv
import io
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.helpers import DATA, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOT_RUN = re.compile(r"^pip install|pytest|CORPORA|^dask |--cluster|cups-large")  # an install, a corpus, a cluster…


@dataclass
class Example:
    language: str
    code: str
    file: str | None  # the name under which the reader is told to save it
    printed: str | None = None


def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    found, tokens = [], parsed(page)
    for number, token in enumerate(tokens):
        if token.type == "fence" and token.info in ("sh", "python"):
            saved = re.search(r"Save this as `(.+)`:$", tokens[number - 2].content)
            found.append(Example(token.info, token.content, saved and saved[1]))
        elif token.info == "text" and tokens[number - 1].info in ("sh", "python"):
            found[-1].printed = token.content
        else:
            assert token.type != "fence" or token.info, f"a block on line {token.map[0]} of {page.name} has no language"
    return found


def fill_in(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        items = [row["item"] for row in csv.DictReader(file) if re.fullmatch(r"D\d+-[A-Z]", row["item"])]
    sheet.write_text("item,faults,rank\n" + "".join(f"{item},fit,1\n" for item in items), encoding="utf-8")


@pytest.fixture
def shell(cli, monkeypatch):
    """As much of one as the pages use. It returns what was printed."""

    def run(command, piped):
        program, *arguments = shlex.split(command, comments=True)
        if program == "cat":
            return "".join(Path(name).read_text(encoding="utf-8") for name in arguments)
        if program == "echo":
            return " ".join(arguments) + "\n"
        assert program == "ilpsum", f"this test cannot run {command}"
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(piped.encode()))))
        result = cli(*arguments)
        assert result.status == 0 and "warning" not in result.err, f"{command}\n{result.err}"
        if "-o" in arguments:
            assert Path(arguments[arguments.index("-o") + 1]).stat().st_size
        return result.out

    def run_script(script):
        printed = ""
        for line in re.split(r"\n| && ", script.replace("\\\n", "").strip()):
            if sheet := re.match(r"# Fill in (\S+\.csv)", line):
                fill_in(Path(sheet[1]))
            elif line and not (line.startswith("#") or NOT_RUN.search(line)):
                piped = ""
                for command in line.split(" | "):
                    piped = run(command, piped)
                printed += piped
        return printed

    return run_script


@pytest.mark.filterwarnings("error::ilpsum.IlpsumWarning")
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run_and_print_what_it_shows(page, shell, capsys, tmp_path, monkeypatch):
    shutil.copytree(DATA, tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        if example.file:
            Path(example.file).write_text(example.code, encoding="utf-8")
            continue
        if example.language == "sh":
            printed = shell(example.code)
        else:
            exec(compile(example.code, page.name, "exec"), names)
            printed = capsys.readouterr().out
        assert example.printed in (None, printed), f"{example.code}\nprints\n\n{printed}"


def anchors(page):
    tokens = parsed(page)
    headings = [tokens[number + 1].content for number, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    inline = [child for token in parsed(page) for child in token.children or ()]
    for link in filter(None, (token.attrGet("href") or token.attrGet("src") for token in inline)):
        if "://" not in link:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists() and (not anchor or anchor in anchors(target)), link
