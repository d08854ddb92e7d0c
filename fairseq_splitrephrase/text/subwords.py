"""The three subword models. Each treats a literal `[SEP]` or `</s>` as ordinary text."""

import io
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import redirect_stderr
from pathlib import Path
from typing import ClassVar

import sentencepiece
import tokenizers
from subword_nmt import apply_bpe, learn_bpe

from ..errors import InputError
from .files import read_lines
from .hub import pretrained_file
from .segments import SEPARATOR, join_segments, join_sentences, split_segments

FAIRSEQ_SPECIALS = ("<s>", "<pad>", "</s>", "<unk>")
DICTIONARY_FILE = "dict.txt"


class Subwords(ABC):
    """A subword model, stored as one file of a folder."""

    filename: ClassVar[str]
    separator: ClassVar[str] = SEPARATOR

    def __init__(self, folder: Path) -> None:
        self.path = folder / self.filename

    @abstractmethod
    def encode(self, sentence: str) -> list[str]: ...

    @abstractmethod
    def decode(self, pieces: Sequence[str]) -> str: ...

    @abstractmethod
    def vocabulary(self) -> list[str]:
        """Every piece, the separator among them, without the specials that fairseq adds."""

    def encode_sentences(self, sentences: Iterable[str]) -> list[str]:
        return join_segments(map(self.encode, sentences), self.separator)

    def decode_sentences(self, pieces: Iterable[str]) -> list[str]:
        sentences = map(self.decode, split_segments(pieces, self.separator))
        return [sentence.strip() for sentence in sentences if sentence.strip()]

    def decode_line(self, line: str) -> str:
        """A line of pieces as a line of text, with `[SEP]` between its sentences."""
        return " ".join(join_sentences(self.decode_sentences(line.split())).split())

    def copy_to(self, folder: Path) -> None:
        shutil.copyfile(self.path, folder / self.filename)


class SentencePiece(Subwords):
    filename = "sentencepiece.model"
    separator = "▁" + SEPARATOR  # so that fairseq's --post-process leaves a space before it

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._model = sentencepiece.SentencePieceProcessor(model_file=str(self.path))

    @classmethod
    def learn(cls, text: Path, size: int, folder: Path) -> "SentencePiece":
        with text.open(encoding="utf-8") as lines, (folder / cls.filename).open("wb") as model:
            try:
                sentencepiece.SentencePieceTrainer.train(
                    sentence_iterator=(line.rstrip("\n") for line in lines),
                    model_writer=model,
                    model_type="bpe",
                    vocab_size=size,
                    hard_vocab_limit=False,
                    byte_fallback=True,
                    normalization_rule_name="identity",
                    input_sentence_size=1_000_000,  # bounds memory
                    minloglevel=2,
                )
            except RuntimeError as error:
                cause = str(error).rpartition("] ")[2]
                raise InputError(f"cannot learn {size} subwords: {cause}") from None
        return cls(folder)

    def encode(self, sentence: str) -> list[str]:
        return self._model.encode(sentence, out_type=str)

    def decode(self, pieces: Sequence[str]) -> str:
        return self._model.decode_pieces(list(pieces)) if pieces else ""

    def vocabulary(self) -> list[str]:
        pieces = map(self._model.id_to_piece, range(len(self._model)))
        return [self.separator, *(piece for piece in pieces if piece not in FAIRSEQ_SPECIALS)]


class SubwordNmt(Subwords):
    """The paper's BPE. It has no byte fallback, so a character unseen in training is unknown."""

    filename = "bpe.codes"
    _RESERVED = (*FAIRSEQ_SPECIALS, SEPARATOR)

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        with self.path.open(encoding="utf-8") as codes:
            self._model = apply_bpe.BPE(codes)

    @classmethod
    def learn(cls, text: Path, size: int, folder: Path) -> "SubwordNmt":
        codes = io.StringIO()
        bar = sys.stderr if sys.stderr.isatty() else io.StringIO()  # it would draw one into a log
        with text.open(encoding="utf-8") as lines, redirect_stderr(bar):
            learn_bpe.learn_bpe(lines, codes, size, min_frequency=1)
        (folder / cls.filename).write_text(codes.getvalue(), "utf-8")
        return cls(folder)

    def encode(self, sentence: str) -> list[str]:
        pieces = []
        for word in sentence.split():
            *head, last = self._model.segment_tokens([word])
            pieces += head
            if last in self._RESERVED or last.endswith("@@"):
                pieces += [character + "@@" for character in last[:-1]]
                last = last[-1]
            pieces.append(last)
        return pieces

    def decode(self, pieces: Sequence[str]) -> str:
        return (" ".join(pieces) + " ").replace("@@ ", "").strip()

    def vocabulary(self) -> list[str]:
        units = [unit for pair in self._model.bpe_codes for unit in (*pair, "".join(pair))]
        pieces = [unit[:-4] if unit.endswith("</w>") else unit + "@@" for unit in units]
        characters = sorted({*"".join(pieces), *map(chr, range(ord("!"), ord("~") + 1))})
        pieces += [character + mark for character in characters for mark in ("", "@@")]
        return [SEPARATOR, *(p for p in dict.fromkeys(pieces) if p not in self._RESERVED)]


class BartBpe(Subwords):
    """BART's byte-level BPE, in Hugging Face's id order."""

    filename = "tokenizer.json"
    _SPARE = "madeupword0000"  # no text encodes to this id, so the separator takes it

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._model = tokenizers.Tokenizer.from_file(str(self.path))
        self._model.encode_special_tokens = True

    @classmethod
    def of(cls, model: str) -> "BartBpe":
        return cls(pretrained_file(model, cls.filename).parent)

    def encode(self, sentence: str) -> list[str]:
        # With a leading space, a sentence has the same pieces at every place in a target.
        return self._model.encode(sentence and " " + sentence, add_special_tokens=False).tokens

    def decode(self, pieces: Sequence[str]) -> str:
        return self._model.decoder.decode(list(pieces)).removeprefix(" ")

    def vocabulary(self) -> list[str]:
        ids = self._model.get_vocab()
        pieces = sorted(ids, key=ids.__getitem__)[len(FAIRSEQ_SPECIALS) :]
        return [SEPARATOR if piece == self._SPARE else piece for piece in pieces]


_KINDS = (SentencePiece, SubwordNmt, BartBpe)
SUBWORD_FILES = tuple(kind.filename for kind in _KINDS)


def find_subwords(folder: Path) -> Subwords | None:
    """The subword model that `prepare` or `export` left in a folder."""
    for kind in _KINDS:
        if (folder / kind.filename).is_file():
            try:
                return kind(folder)
            except (Exception, SystemExit) as error:  # tokenizers raises bare ones; BPE exits
                raise InputError(f"{folder / kind.filename} is damaged: {error}") from error
    return None


def load_subwords(folder: Path) -> Subwords:
    subwords = find_subwords(folder)
    if subwords is None:
        raise InputError(f"{folder} holds no subword model ({', '.join(SUBWORD_FILES)})")
    if (dictionary := folder / DICTIONARY_FILE).is_file():
        # Both are lists, so either would load if it were cut short.
        ours, listed = set(subwords.vocabulary()), dictionary_symbols(dictionary)
        if ours - listed or any(len(piece.removesuffix("@@")) > 1 for piece in listed - ours):
            raise InputError(
                f"{dictionary} and {subwords.filename} list different subwords; "
                "one is cut short, or comes from another folder"
            )
    return subwords


def dictionary_symbols(path: Path) -> set[str]:
    return {line.rpartition(" ")[0] for line in read_lines(path)}
