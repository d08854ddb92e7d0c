"""Importing this registers every task, model and criterion with fairseq."""

# ruff: noqa: F401

from . import host
from .criterions import deletion as deletion_losses
from .criterions import pit
from .data import bpe
from .models import bart, lstm, transformer
from .models.deletion import deleter, profiler
from .tasks import deletion, split_rephrase

host.install()
