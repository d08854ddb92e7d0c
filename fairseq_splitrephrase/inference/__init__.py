"""Trained models at work, outside fairseq's commands."""

from .. import plugin  # noqa: F401 (registers the architectures)
