"""Trained models at work, outside fairseq's commands."""
