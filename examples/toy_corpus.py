"""Writes a small corpus from fact templates: split pairs as TSV, and their facts as WebNLG XML.

Usage: python examples/toy_corpus.py OUT_DIR [TRAINING_SENTENCES]
"""

import random
import sys
from pathlib import Path
from xml.etree import ElementTree

SYLLABLES = "bar den fal gor hal kin lor mar nor pel quin ros sel tor val wen".split()
# Property: (what is said of a town, the kind of its value)
TEMPLATES = {
    "foundingYear": ("was founded in {}", "year"),
    "river": ("lies on the river {}", "name"),
    "mayor": ("is led by {}", "name"),
    "twinTown": ("is twinned with {}", "name"),
    "numberOfBridges": ("has {} bridges", "count"),
    "mainExport": ("exports {}", "goods"),
}
GOODS = "wool salt timber glass cheese copper paper honey".split()
FRAMES = {
    2: ("{0} {1} and {2} .", "{0} , which {1} , {2} ."),
    3: ("{0} {1} , {2} and {3} .", "{0} , which {1} , {2} and {3} ."),
}


def draw(kind: str, rng: random.Random) -> str:
    if kind == "year":
        return str(rng.randint(1700, 1990))
    if kind == "count":
        return str(rng.randint(2, 40))
    if kind == "goods":
        return rng.choice(GOODS)
    return "".join(rng.sample(SYLLABLES, rng.randint(2, 3))).capitalize()


def write_split(out: Path, split: str, size: int, seen: set[str], rng: random.Random) -> None:
    rows = []
    entries = ElementTree.Element("entries")
    while len(rows) < size:
        town = draw("name", rng)
        properties = rng.sample(sorted(TEMPLATES), rng.choice((2, 3)))
        values = {name: draw(TEMPLATES[name][1], rng) for name in properties}
        clauses = [TEMPLATES[name][0].format(value) for name, value in values.items()]
        source = rng.choice(FRAMES[len(clauses)]).format(town, *clauses)
        if source in seen:
            continue
        seen.add(source)
        if split == "train":
            rng.shuffle(clauses)  # as in WebSplit, the order is arbitrary: this is what PIT is for
        rows.append(f"{source}\t{' [SEP] '.join(f'{town} {clause} .' for clause in clauses)}\n")

        entry = ElementTree.SubElement(entries, "entry")
        for name, value in values.items():
            ElementTree.SubElement(entry, "mtriple").text = f"{town} | {name} | {value}"
        ElementTree.SubElement(entry, "lex").text = source

    (out / f"{split}.tsv").write_text("".join(rows), "utf-8")
    (out / split).mkdir(exist_ok=True)
    ElementTree.ElementTree(entries).write(out / split / "facts.xml", "utf-8")


def write_corpus(out: Path, training_size: int = 3000) -> None:
    out.mkdir(parents=True, exist_ok=True)
    rng = random.Random(1)
    seen: set[str] = set()
    for split, size in (("train", training_size), ("dev", 13), ("test", training_size // 30 or 5)):
        write_split(out, split, size, seen, rng)


if __name__ == "__main__":
    write_corpus(Path(sys.argv[1]), *map(int, sys.argv[2:]))
