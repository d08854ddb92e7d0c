"""The ways in which corpora write words and punctuation."""

import re
from functools import cache
from typing import Any

STYLES = ("plain", "wikisplit", "websplit")
_PTB_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
PTB_BRACKET = re.compile("|".join(_PTB_BRACKETS.values()))


@cache
def _moses() -> tuple[Any, Any]:
    import sacremoses  # slow to import, and most commands never tokenise

    return sacremoses.MosesTokenizer("en"), sacremoses.MosesDetokenizer("en")


def tokenise(text: str, style: str) -> str:
    """Natural text, written as a corpus of the given style would write it."""
    if style == "plain":
        return " ".join(text.split())
    text = re.sub("[“”]|''|``", '"', text).replace("’", "'")
    # Moses parts these, and neither corpus does: 3:30, AC/DC, AT&T.
    words = _moses()[0].tokenize(text, escape=False, protected_patterns=[r"\w+(?:[:/&]\w+)+"])
    if style == "websplit":
        quotes = [index for index, word in enumerate(words) if word == '"']
        for index in quotes[::2]:
            words[index] = "``"
        words = [_PTB_BRACKETS.get(word, word) for word in words]
    text = " ".join(words).replace('"', "''")
    return re.sub(r"n 't\b", " n't", text)


def detokenise(text: str) -> str:
    """WikiSplit's tokens as natural text."""
    text = re.sub(r" n't\b", "n't", text.replace("''", '"').replace("``", '"'))
    text = re.sub(r"(?<=\d) (?:-|--) (?=\w)|(?<=\w) - (?=\d)", "-", text).replace(" -- ", " – ")
    return _moses()[1].detokenize(text.split(), unescape=False)


def letters_and_digits(text: str) -> str:
    """A key under which a text is the same however it was tokenised or cased."""
    return "".join(filter(str.isalnum, PTB_BRACKET.sub("", text).casefold()))
