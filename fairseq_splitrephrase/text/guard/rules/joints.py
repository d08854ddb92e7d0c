"""The places where two equals may meet: a conjunction, a mark of punctuation, or both."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...syntax.tree import Node
from ..reading import Reading
from ..verbs import is_verb, subject_of
from ..vocabulary import COORDINATORS, STOPS

# How the second sentence may open, for each conjunction.
_LINKS = {
    "": ("",),
    "and": ("",),
    "but": ("but", "however,"),
    "yet": ("yet", "however,"),
    "so": ("so",),
    "although": ("however,",),
    "though": ("however,",),
    "whereas": ("by contrast,",),
    "while": ("meanwhile,",),
}
_CONTRASTS = ("but", "yet", "although", "though", "whereas", "while")
_MAY_PRECEDE_A_JOINT = ("punct", "cc", "mark", "advmod", "ccomp")


@dataclass(frozen=True)
class Joint:
    reading: Reading
    place: int  # the first part ends before it
    start: int  # of the second part
    mark: str  # or '', if there is only a conjunction
    conjunction: str

    @property
    def links(self) -> tuple[str, ...]:
        return _LINKS[self.conjunction]

    @property
    def is_contrast(self) -> bool:
        return self.conjunction in _CONTRASTS

    @property
    def parts(self) -> tuple[str, str]:
        return self.reading.text(0, self.place), self.reading.text(self.start)

    def verbs(self) -> tuple[Node, Node] | None:
        """The two that the tree joins here."""
        first, second = self.reading.verb_before(self.place), self._verb_after()
        if first and second and subject_of(first) and not is_mid_list(self.reading, first):
            return first, second
        return None

    def _verb_after(self) -> Node | None:
        nodes = self.reading.nodes[self.start :]
        tops = (node for node in nodes if node.head is None or node.head.place < self.start)
        verb = next(filter(is_verb, tops), None)
        if verb is None or verb.relation in ("aux", "relcl", "acl"):
            return None
        between = [n for n in nodes if n.place < verb.place and n.relation != "punct"]
        earlier = [child for child in verb.children if child.place < self.start]
        owns_all = all(verb in node.ancestors() for node in between)
        owns_no_more = all(child.relation in _MAY_PRECEDE_A_JOINT for child in earlier)
        return verb if owns_all and owns_no_more else None


def joints_in(reading: Reading) -> Iterator[Joint]:
    for place in reading.places_of(STOPS | {"and", "but", "so"}):
        mark = reading.word(place) if reading.word(place) in STOPS else ""
        if reading.word(place - 1) in STOPS or mark == "," and _follows_conjunction(reading, place):
            continue
        start = place + bool(mark)
        start += reading.words(start, start + 2) == ["even", "though"]
        conjunction = reading.word(start) if reading.word(start) in _LINKS else ""
        start += bool(conjunction)
        yield Joint(reading, place, start + (reading.word(start) == ","), mark, conjunction)


def is_mid_list(reading: Reading, verb: Node) -> bool:
    """`A, B and C` is cut after A, since `A, B.` is no sentence."""
    previous = reading.verb_before(verb.place)
    if previous is None:
        return False
    between = reading.nodes[previous.place : verb.place]
    joints = {node.word for node in between if node.head in (previous, verb)}
    return joints.isdisjoint(COORDINATORS | {";", ":", "so"})


def _follows_conjunction(reading: Reading, comma: int) -> bool:
    """As both commas do in `but, now, it is over`."""
    is_near = not COORDINATORS.isdisjoint(reading.words(max(comma - 3, 0), comma))
    return is_near and reading.nodes[comma - 1].tag in ("CC", "RB")
