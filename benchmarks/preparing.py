"""Time and peak memory of `prepare`, on generated corpora of the official sizes and of a quarter.

Further arguments go to `prepare`.
"""

import argparse
import io
import json
import multiprocessing
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import time
from itertools import accumulate
from pathlib import Path

SYLLABLES = [a + b for a in "bcdfghjklmnprstvwz" for b in "a e i o u an er il os".split()]
WORD_TYPES = 700_000  # a long tail, which is what learning subwords pays for


class Language:
    """Made-up words, with Zipf's frequencies. The common ones are short."""

    def __init__(self, types: int) -> None:
        self.random = random.Random(0)
        sizes = (1 + (rank > 100) + (rank > 5000) + rank % 2 for rank in range(types))
        self._words = ["".join(self.random.choices(SYLLABLES, k=size)) for size in sizes]
        self._weights = list(accumulate(1 / rank for rank in range(1, types + 1)))

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(self._words, cum_weights=self._weights, k=count))


def write_wikisplit(path: Path, pairs: int) -> None:
    language = Language(WORD_TYPES)
    with path.open("w") as file:
        for _ in range(pairs):
            first, second = language.words(16), language.words(15)
            print(f"{first} , and {second} .\t{first} . <::::> It {second} .", file=file)


def write_websplit(path: Path, pairs: int) -> None:
    """An input has 72 references of five sentences, and the first has 6% of all."""
    language, inputs = Language(6000), pairs * 94 // 7200
    with (
        tempfile.NamedTemporaryFile("w") as text,
        tarfile.open(path, "w:gz", compresslevel=1) as tar,
    ):
        for number in range(inputs):
            text.write(f"COMPLEX-{number}\n{language.words(30)} .\n\n")
            wordings = [[f"{language.words(9)} .\n" for _ in range(20)] for _ in range(5)]
            for reference in range(72 if number else pairs - 72 * (inputs - 1)):
                header = f"COMPLEX-{number}:MR-1:SIMPLE-{reference}"
                sentences = list(map(language.random.choice, wordings))
                parts = "".join(f"category=A eid=Id1 size=1\n{each}" for each in sentences)
                text.write(f"{header}\n{''.join(sentences)}\n{header}:SPTYPE-1-1\n{parts}\n")
        text.flush()
        tar.add(text.name, "final-complexsimple-meanpreserve-intreeorder-full.txt")
        ids = range(inputs)
        splits = {"TRAIN": [i for i in ids if i % 20 < 18]}
        splits |= {"VALIDATION": list(ids[18::20]), "TEST": list(ids[19::20])}
        entry = tarfile.TarInfo("Split-train-dev-test.benchmark-v1.0.json")
        entry.size = len(content := json.dumps(splits).encode())
        tar.addfile(entry, io.BytesIO(content))


CORPORA = {
    "websplit": (write_websplit, "corpus.tar.gz", 1_450_000),  # 1.3M of them for training
    "wikisplit": (write_wikisplit, "train.tsv", 1_000_000),
}


def measure(corpus: str, pairs: int, options: list[str]) -> tuple[float, float]:
    """Seconds, and GB."""
    write, filename, _ = CORPORA[corpus]
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / filename
        # In a process of its own, since a child's peak counts what its parent held.
        writer = multiprocessing.Process(target=write, args=(path, pairs))
        writer.start()
        writer.join()
        command = ["split-rephrase", "prepare", corpus, path, "--out", f"{scratch}/out", *options]
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=sys.stderr).pid, 0)
        if status:
            sys.exit("prepare failed")
        return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=CORPORA)
    args, options = parser.parse_known_args()
    pairs = CORPORA[args.corpus][2]
    (short, small), (long, large) = (measure(args.corpus, n, options) for n in (pairs // 4, pairs))
    print(f"{pairs // 4:,} pairs: {short:.0f} s, {small:.2f} GB")
    print(f"{pairs:,} pairs: {long:.0f} s, {large:.2f} GB; {long / short:.1f} times as long")


if __name__ == "__main__":
    main()
