"""What is said in passing, between commas or dashes, and how it is taken out of its sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...syntax.tree import Node
from .. import scope
from ..cut import Cut, Kind
from ..nouns import names, nouns_before, subject_names
from ..reading import Reading
from ..verbs import is_finite, own_subject, subject_of
from ..vocabulary import PAUSES

_MIN_TOKENS = 4


@dataclass(frozen=True)
class Aside:
    reading: Reading
    start: int  # after its opening mark
    stop: int  # its closing mark, or the end of the sentence
    head: Node
    nouns: list[Node]  # those that it could be about, the nearest first
    obstacle: str

    @property
    def is_last(self) -> bool:
        return self.stop == self.reading.end

    def text(self, skip: int = 0) -> str:
        return self.reading.text(self.start + skip, self.stop)

    def about(
        self, host: Node, verbs: Sequence[str], body: str, kind: Kind, *, is_human: bool = False
    ) -> list[Cut]:
        """With a sentence of `host`, one of `verbs`, and `body`."""
        reading, after = self.reading, self.reading.text(self.stop + 1)
        is_topic = host is subject_of(reading.root) and host.span.start == 0
        if not is_topic or not after or reading.phrase(host).stop > self.stop + 1:
            openings = [f"{name} {verb}" for name in names(reading, host) for verb in verbs]
            return self.afterwards(openings, body, kind)
        # The subject keeps its place, and the rest of the sentence refers back to it.
        later = subject_names(reading, host, is_human=is_human) if names(reading, host) else []
        firsts = [f"{reading.text(0, self.start - 1)} {verb} {body}" for verb in verbs]
        return [Cut(kind, f, after, self.obstacle, later, keeps_the_topic=True) for f in firsts]

    def afterwards(self, openings: Sequence[str], body: str, kind: Kind = "remark") -> list[Cut]:
        """The sentence without its aside, and then the aside."""
        first = self.reading.text(0, self.start - 1) if self.is_last else self._closed_up()
        if first is None:
            return []
        return [Cut(kind, first, body, self.obstacle, openings, keeps_the_end=self.is_last)]

    def _closed_up(self) -> str | None:
        reading = self.reading
        if self.stop + 1 == reading.end:
            return None
        host, resumed = self.nouns[0], reading.nodes[self.stop + 1]
        if host.is_person and {"it", "its", "them"} & set(reading.words(self.stop, self.stop + 4)):
            return None  # "Bo, who made the game, sold it"
        subject = own_subject(reading.root)
        opens_clause = (
            resumed.word in ("and", "but") or subject and subject.span.start == resumed.place
        )
        is_in_another = host.relation == "appos" and reading.word(host.span.start - 1) == ","
        if opens_clause or is_in_another and is_finite(resumed):
            return f"{reading.text(0, self.start)} {reading.text(resumed.place)}"
        if is_finite(resumed) or (resumed.relation, resumed.tag) == ("advmod", "RB"):
            return f"{reading.text(0, self.start - 1)} {reading.text(resumed.place)}"
        return None  # "..., which ..." or "..., in May" may be about the aside


def asides_in(reading: Reading) -> list[Aside]:
    return [aside for mark in reading.places_of(PAUSES) for aside in asides_after(reading, mark)]


def asides_after(reading: Reading, mark: int, scopes_from: int = 0) -> Iterator[Aside]:
    for stop in _possible_ends(reading, mark):
        head = reading.head_of(mark + 1, stop)
        if head and stop - mark > _MIN_TOKENS and reading.word(mark - 1) not in PAUSES:
            obstacle = scope.over_aside(reading, mark, scopes_from)
            yield Aside(reading, mark + 1, stop, head, nouns_before(reading, mark), obstacle)


def _possible_ends(reading: Reading, opening: int) -> list[int]:
    """A later comma may or may not close the aside, so only the plain cases count."""
    mark = reading.word(opening)
    ends = [node.place for node in reading.nodes[opening + 1 :] if node.word == mark]
    if mark == ",":
        ends = [
            end for end in ends if reading.can_cut(end) and not _is_inner(reading, end, opening)
        ]
    if not ends:
        return [] if ";" in reading.words(opening) else [reading.end]
    is_in_subject = reading.verb_before(opening) is None
    return ends if is_in_subject else ends[:1]


def _is_inner(reading: Reading, comma: int, opening: int) -> bool:
    """One inside a name, a date or a list closes nothing, nor does one before a further aside."""
    following = reading.nodes[min(comma + 1, reading.end - 1)]
    while following.head and following.head.place > comma:
        following = following.head
    is_item = following.relation in ("conj", "appos", "cc", "nummod", "amod", "relcl")
    head = following.head
    return is_item and head is not None and head.place > opening and not is_finite(head)
