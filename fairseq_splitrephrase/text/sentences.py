"""Sentence boundaries in English prose."""

import sentencex


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends, without the white space around it."""
    spans = []
    for found in sentencex.get_sentence_boundaries("en", text):
        sentence = text[found["start_index"] : found["end_index"]]
        if sentence.strip():
            start = found["end_index"] - len(sentence.lstrip())
            spans.append((start, start + len(sentence.strip())))
    return spans


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]
