"""Deleting sentences with a trained model."""
