"""A place where a sentence may be cut."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Cut:
    """Tokens `start` to `end` leave their sentence, and those in `body` make a new one.

    clause      "..., and the shop closed"     has a subject of its own
    predicate   "... and closed in May"        shares the sentence's subject
    relative    "..., which closed in May"     is about the noun phrase before it
    apposition  "..., a shop in Oddby"         the same, and needs a verb
    participle  "Founded in 1921, the ..."     is about the subject, and needs a tense
    absolute    "..., with Bo taking the lead" has a subject of its own, and needs a tense
    comment     "..., including the shop"      needs "This" and a verb
    """

    kind: Literal[
        "clause", "predicate", "relative", "apposition", "participle", "absolute", "comment"
    ]
    start: int
    end: int
    body: range
    about: range | None = None  # the noun phrase that the new sentence is about
    joint: str = ""  # what joined it: and, but, who, ..., or the participle's ending
    in_subject: bool = False  # it parts the sentence's subject from its verb, or precedes both
    is_outside_scopes: bool = False
    drops_first_word: bool = False  # the "Although" that the new sentence's "However" replaces

    @property
    def is_about_subject(self) -> bool:
        return self.in_subject or self.kind in ("predicate", "participle")
