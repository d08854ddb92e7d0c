"""A prepared folder: text in subwords, with its dictionary, ready for fairseq-preprocess."""

import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from tqdm import tqdm

from ..errors import InputError
from ..text.files import read_lines, read_manifest, write_manifest
from ..text.segments import join_sentences
from ..text.staging import staged_folder
from ..text.subwords import (
    DICTIONARY_FILE,
    SUBWORD_FILES,
    BartBpe,
    SentencePiece,
    SubwordNmt,
    Subwords,
    dictionary_symbols,
    load_subwords,
)
from ..text.tokenisation import STYLES
from .records import SPLITS, Example, Fact, Sentences

FORMAT_VERSION = 1
MANIFEST = "prepared.json"
PAIR_SIDES = ("complex", "simple")
FACT_SIDES = ("sentence", "fact")
_OUR_FILES = (
    DICTIONARY_FILE,
    *SUBWORD_FILES,
    *(
        f"{split}.{suffix}"
        for split in SPLITS
        for suffix in (*PAIR_SIDES, *FACT_SIDES, "source", "references", "label")
    ),
    # What fairseq-preprocess made of the earlier text would be out of step with the new.
    *(f"{split}.{a}-{b}.*" for split in SPLITS for a, b in (PAIR_SIDES, FACT_SIDES)),
)


@dataclass(frozen=True)
class SubwordChoice:
    """`kind` is sentencepiece, subword-nmt, bart, or a prepared folder whose model is reused."""

    kind: str
    size: int
    base_model: str

    @property
    def reused(self) -> Path | None:
        return None if self.kind in ("sentencepiece", "subword-nmt", "bart") else Path(self.kind)


@dataclass
class SplitReport:
    inputs: int = 0
    rows: int = 0
    pieces: Counter[str] = field(default_factory=Counter)
    unknown: int = 0


def tokenisation_of(folder: Path) -> str:
    """How the text of a prepared folder writes its words: one of `tokenisation.STYLES`."""
    path = folder / MANIFEST
    style = read_manifest(path, FORMAT_VERSION).get("tokenisation") if path.is_file() else None
    if style not in STYLES:
        raise InputError(f"{folder} is not a folder that `split-rephrase prepare` wrote")
    return style


def write_pairs(
    examples: Iterable[Example], out: Path, choice: SubwordChoice, style: str
) -> dict[str, SplitReport]:
    """Training gets a row per reference; the other splits get a row per distinct input."""
    with _Writer.of(out, PAIR_SIDES, style) as writer:
        held_out: dict[tuple[str, str], dict[Sentences, None]] = {}
        for example in tqdm(examples, "reading", unit=" inputs", disable=None):
            if example.split == "train":
                writer.add("train", example.source, example.references)
            else:
                references = held_out.setdefault((example.split, example.source), {})
                references.update(dict.fromkeys(example.references))
        for (split, source), references in held_out.items():
            writer.add(split, source, list(references)[:1])
            writer.write(f"{split}.source", source)
            writer.write(f"{split}.references", "\t".join(map(join_sentences, references)))
        return writer.encode(choice)


def write_facts(
    facts: Iterable[Fact], out: Path, choice: SubwordChoice, style: str
) -> dict[str, SplitReport]:
    with _Writer.of(out, FACT_SIDES, style) as writer:
        for fact in tqdm(facts, "reading", unit=" facts", disable=None):
            writer.add(fact.split, fact.sentence, [fact.triple])
            writer.write(f"{fact.split}.label", fact.label)
        return writer.encode(choice)


class _Writer:
    """Spools rows to disk, since the subword model is not known until all are read."""

    def __init__(self, folder: Path, sides: tuple[str, str], closer: ExitStack) -> None:
        self._folder, self._sides, self._closer = folder, sides, closer
        self._files: dict[str, IO[str]] = {}
        self._reports: dict[str, SplitReport] = {}
        self._last_source = ""

    @classmethod
    @contextmanager
    def of(cls, out: Path, sides: tuple[str, str], style: str) -> Iterator["_Writer"]:
        with staged_folder(out, MANIFEST, _OUR_FILES) as folder, ExitStack() as closer:
            yield cls(folder, sides, closer)
            for spool in folder.glob("*.spool"):
                spool.unlink()
            write_manifest(folder / MANIFEST, FORMAT_VERSION, {"tokenisation": style})

    def write(self, filename: str, line: str) -> None:
        if filename not in self._files:
            file = (self._folder / filename).open("w", encoding="utf-8", newline="\n")
            self._files[filename] = self._closer.enter_context(file)
        self._files[filename].write(line + "\n")

    def add(self, split: str, source: str, targets: Sequence[Sequence[str]]) -> None:
        if not targets:
            return
        report = self._reports.setdefault(split, SplitReport())
        report.inputs += source != self._last_source or not report.rows
        report.rows += len(targets)
        self._last_source = source
        for target in targets:
            self.write(f"{split}.spool", "\t".join((source, *target)))
        if split == "train":
            for sentence in dict.fromkeys((source, *(s for target in targets for s in target))):
                self.write("subwords.spool", sentence)

    def encode(self, choice: SubwordChoice) -> dict[str, SplitReport]:
        if not self._reports:
            raise InputError("the input holds nothing to prepare")
        for file in self._files.values():
            file.flush()
        subwords = self._subwords(choice)
        for split, report in self._reports.items():
            rows = read_lines(self._folder / f"{split}.spool")
            for row in tqdm(rows, f"encoding {split}", report.rows, unit=" rows", disable=None):
                source, *target = row.split("\t")
                for side, sentences in zip(self._sides, ([source], target), strict=True):
                    pieces = subwords.encode_sentences(sentences)
                    report.pieces.update(pieces)
                    self.write(f"{split}.{side}", " ".join(pieces))

        dictionary = self._folder / DICTIONARY_FILE
        if choice.reused:
            shutil.copyfile(choice.reused / DICTIONARY_FILE, dictionary)
        else:
            self._write_dictionary(dictionary, subwords)
        known = dictionary_symbols(dictionary)
        for report in self._reports.values():
            report.unknown = sum(n for piece, n in report.pieces.items() if piece not in known)
        return {split: self._reports[split] for split in SPLITS if split in self._reports}

    def _subwords(self, choice: SubwordChoice) -> Subwords:
        if choice.reused or choice.kind == "bart":
            model = load_subwords(choice.reused) if choice.reused else BartBpe.of(choice.base_model)
            model.copy_to(self._folder)
            return model
        if "train" not in self._reports:
            raise InputError(
                "there are no training rows to learn subwords from; add a training file, "
                "or reuse a model with --subwords DIR"
            )
        learn = SentencePiece.learn if choice.kind == "sentencepiece" else SubwordNmt.learn
        with tqdm(bar_format="learning subwords", leave=False, disable=None):
            return learn(self._folder / "subwords.spool", choice.size, self._folder)

    def _write_dictionary(self, path: Path, subwords: Subwords) -> None:
        """Frequent pieces come first, which shortlists rely on. BART's own order has that."""
        counts = self._reports.get("train", SplitReport()).pieces
        pieces = subwords.vocabulary()
        if not isinstance(subwords, BartBpe):
            pieces = sorted(dict.fromkeys([*pieces, *counts]), key=lambda piece: -counts[piece])
        path.write_text("".join(f"{piece} {counts[piece]}\n" for piece in pieces), "utf-8")
