"""A parsed sentence, as the guard's rules look at it."""

from collections.abc import Callable, Iterator
from functools import cached_property

from ..syntax.tree import Node, Tree
from .enclosures import enclosures
from .verbs import heads_clause, is_one_of, is_verb
from .vocabulary import REPORTING, STOPS

Parse = Callable[[str], Tree]
_LONGEST_SCARE_QUOTE = 5  # tokens, with the marks


class Reading:
    def __init__(self, sentence: str, parse: Parse, *, is_reported: bool = False) -> None:
        """`is_reported` says that a speaker will be named before each new sentence."""
        self.sentence, self.parse, self.is_reported = sentence, parse, is_reported
        self._tree = parse(sentence)
        self.root, self.nodes = self._tree.root, list(self._tree.nodes)
        while len(self.nodes) > 1 and self.nodes[-1].text in ".!?:;,":
            self.nodes.pop()
        self.end = len(self.nodes)
        for node, token in zip(self.nodes, self._tree.tokens, strict=False):
            if node.text == "-" and sentence[token.start - 1 : token.end + 1] == " - ":
                node.word = "–"
        self.stop = self._tree.text(self.end, len(self._tree.nodes))
        self._enclosures = [
            [place for place, token in enumerate(self._tree.tokens) if token.start in span]
            for span in enclosures(sentence)
        ]

    def text(self, start: int, stop: int | None = None) -> str:
        return self._tree.text(start, self.end if stop is None else stop)

    def lowered(self, start: int, stop: int | None = None) -> str:
        """The text as it stands inside a sentence."""
        text, first = self.text(start, stop), self.nodes[start]
        is_name = first.tag.startswith("NNP") or first.text == "I" or not first.text.istitle()
        return text if start or is_name else text[0].lower() + text[1:]

    def word(self, place: int) -> str:
        return self.nodes[place].word if 0 <= place < self.end else ""

    def words(self, start: int, stop: int | None = None) -> list[str]:
        return [node.word for node in self.nodes[start:stop]]

    def phrase(self, node: Node) -> range:
        """The node's span, without the punctuation at its ends."""
        start, stop = node.span.start, min(node.span.stop, self.end)
        while start < node.place and self.word(start) in STOPS:
            start += 1
        while stop > node.place + 1 and self.word(stop - 1) in STOPS:
            stop -= 1
        return range(start, stop)

    def head_of(self, start: int, stop: int) -> Node | None:
        """The one word among these places, punctuation aside, whose head is outside them."""
        heads = [
            node
            for node in self.nodes[start:stop]
            if node.relation != "punct" and not (node.head and start <= node.head.place < stop)
        ]
        return heads[0] if len(heads) == 1 else None

    def can_cut(self, place: int) -> bool:
        """Before the token at `place`."""
        is_enclosed = any(place - 1 in span and place in span for span in self._enclosures)
        return place == self.end or not is_enclosed

    def places_of(self, words: frozenset[str] | tuple[str, ...]) -> Iterator[int]:
        """Those before which a cut may fall, with words on both sides."""
        inner = range(1, self.end - 1)
        return (place for place in inner if self.word(place) in words and self.can_cut(place))

    def unenclosed(self, start: int, stop: int | None = None) -> list[Node]:
        """Without what is closed off among them. A word or two in quotes still acts on the rest."""
        stop = self.end if stop is None else stop
        hidden = {
            place
            for span in self._enclosures
            if span and start <= span[0] and span[-1] < stop
            if self.word(span[0] - 1) not in (":", "–") or self.word(span[0]) == '"'
            if len(span) > _LONGEST_SCARE_QUOTE or self.word(span[0]) == "("
            for place in span
        }
        return [node for node in self.nodes[start:stop] if node.place not in hidden]

    @cached_property
    def main_verbs(self) -> list[Node]:
        """The root and the verbs on a par with it, in order."""
        verbs = [self.root] if is_verb(self.root) else []
        for verb in verbs:
            verbs += [child for child in verb.dependents("conj") if is_verb(child)]
            if not is_one_of(verb, REPORTING):  # a clause before a semicolon is given as a ccomp
                verbs += filter(self._stands_apart, verb.dependents("ccomp", "parataxis"))
        return sorted(verbs, key=lambda verb: verb.place)

    def verb_before(self, place: int) -> Node | None:
        return next((verb for verb in reversed(self.main_verbs) if verb.place < place), None)

    def _stands_apart(self, clause: Node) -> bool:
        span = self.phrase(clause)
        is_first = clause.head is not None and clause.place < clause.head.place
        return heads_clause(clause) and (is_first or self.word(span.start - 1) in STOPS)


def parted_at(nodes: list[Node], words: frozenset[str]) -> tuple[list[Node], list[Node]]:
    """Those before the first of `words`, and those from it on."""
    place = next((i for i, node in enumerate(nodes) if node.word in words), len(nodes))
    return nodes[:place], nodes[place:]
