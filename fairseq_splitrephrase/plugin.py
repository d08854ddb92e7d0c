"""Importing this registers every task, model and criterion with fairseq."""

from . import host
from .criterions import pit
from .data import bpe
from .models import bart, lstm, transformer
from .tasks import split_rephrase

__all__ = ["bart", "bpe", "lstm", "pit", "split_rephrase", "transformer"]

host.install()
