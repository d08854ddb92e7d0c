"""`--bpe split_rephrase`: the subword model of a prepared folder or a model folder."""

from dataclasses import dataclass, field
from pathlib import Path

from fairseq.data.encoders import register_bpe
from fairseq.dataclass import FairseqDataclass

from ..text.files import tidied
from ..text.subwords import load_subwords


@dataclass
class FolderBpeConfig(FairseqDataclass):
    subwords: str = field(default="???", metadata={"help": "a folder that `prepare` wrote"})


@register_bpe("split_rephrase", dataclass=FolderBpeConfig)
class FolderBpe:
    def __init__(self, cfg: FolderBpeConfig) -> None:
        self._subwords = load_subwords(Path(cfg.subwords))

    def encode(self, text: str) -> str:
        sentence = tidied(text.removeprefix("\ufeff"))  # fairseq keeps a byte order mark
        return " ".join(self._subwords.encode(sentence))

    def decode(self, pieces: str) -> str:
        return self._subwords.decode_line(pieces)
