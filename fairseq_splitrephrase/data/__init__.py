"""Datasets and encoders that fairseq loads."""
