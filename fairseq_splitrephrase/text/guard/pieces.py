"""The sentences that a choice of cuts may become."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from . import grammar
from .cut import Cut
from .subjects import Words, pronouns, subject_names, words_of
from .tokens import Token

_CONNECTIVES: dict[str, set[Words]] = {
    "and": {(), ("and",)},
    "but": {("but",), ("however", ","), ("however",), ("yet",)},
    "yet": {("but",), ("however", ","), ("yet",)},
    "so": {("so",), ("so", ","), ("therefore", ","), ("as", "a", "result", ",")},
    "although": {("but",), ("however", ",")},
    "though": {("but",), ("however", ",")},
    "whereas": {("meanwhile", ","), ("in", "contrast", ","), ("by", "contrast", ",")},
    "while": {("meanwhile", ",")},
    "because": {("this", "is", "because"), ("this", "was", "because")},
    "where": {("there",), ("there", ","), ("here",), ("here", ",")},
}
_BE: list[Words] = [("is",), ("are",), ("was",), ("were",)]
_INCLUDES: list[Words] = [("includes",), ("include",), ("included",)]
_COMMENT_VERBS: dict[str, list[Words]] = {
    "including": _INCLUDES,
    "such": _INCLUDES,
    "compared": [("compares",), ("compared",)],
    "time": [("was",), ("came",), ("happened",)],
}


@dataclass(frozen=True)
class Piece:
    """A new sentence: any one of `openings`, and then `body`, letter for letter."""

    openings: set[Words]
    body: Sequence[Token]

    def fits(self, sentence: Sequence[Token]) -> bool:
        # Models like to add "also", which changes nothing.
        return self._fits(sentence) or self._fits([t for t in sentence if t.text != "also"])

    def _fits(self, sentence: Sequence[Token]) -> bool:
        extra = len(sentence) - len(self.body)
        if extra < 0 or not self.body or words_of(sentence[:extra]) not in self.openings:
            return False
        if any(map(grammar.disagree, words_of(sentence[:extra]), words_of(sentence[1:]))):
            return False
        new, old = ([token.text for token in tokens] for tokens in (sentence[extra:], self.body))
        for texts in (new, old):
            texts[0] = texts[0][0].lower() + texts[0][1:]
            texts[-1] = texts[-1].rstrip(".")  # "Inc." lends the sentence its stop
        return new == old


def readings(tokens: Sequence[Token], cuts: Sequence[Cut]) -> Iterator[list[Piece]]:
    """The new sentences, in each order that is allowed."""
    owners: list[Cut | None] = [None] * len(tokens)
    for cut in cuts:
        owners[cut.start : cut.end] = [cut] * (cut.end - cut.start)

    def owned(cut: Cut | None, places: range) -> list[Token]:
        return [tokens[place] for place in places if owners[place] is cut]

    pieces = [_piece(tokens, cut, owned(cut, cut.body)) for cut in cuts]
    yield [Piece({()}, owned(None, range(cuts[0].drops_first_word, len(tokens)))), *pieces]

    # An aside on the subject may come first, with the subject in full. The rest then refers back.
    cut = cuts[0]
    if cut.in_subject and cut.about and not owned(None, range(cut.about.start)):
        subject = words_of(tokens[cut.about.start : cut.about.stop])
        aside = Piece({(*subject, *verb) for verb in _verbs(tokens, cut)}, pieces[0].body)
        rest = Piece(_names(tokens, cut), owned(None, range(cut.about.stop, len(tokens))))
        yield [aside, rest, *pieces[1:]]


def _piece(tokens: Sequence[Token], cut: Cut, body: list[Token]) -> Piece:
    connectives = _CONNECTIVES.get(cut.joint, {()})
    if cut.kind == "clause":
        return Piece(connectives, body)
    subjects = {(*connective, *name) for connective in connectives for name in _names(tokens, cut)}
    if cut.joint == "ing":
        verbs = grammar.tensed_forms(body[0].word)
        return Piece({(*s, verb) for s in subjects for verb in verbs}, body[1:])
    return Piece({(*subject, *verb) for subject in subjects for verb in _verbs(tokens, cut)}, body)


def _names(tokens: Sequence[Token], cut: Cut) -> set[Words]:
    if cut.kind == "comment":
        return {("this",), ("these",)}
    phrase = [tokens[place] for place in cut.about or ()]
    if cut.kind == "absolute":
        return {words_of(phrase)}
    names = subject_names(phrase) if phrase else set()
    if cut.joint == "ing":
        names.add(("this",))
    if cut.is_about_subject:
        return names | pronouns(phrase, tokens, is_person=cut.joint == "who")
    # "He" or "It" after a sentence is read as its subject. Only "This" can point to its end.
    return names | {("this",), ("these",)} if cut.joint == "which" else names


def _verbs(tokens: Sequence[Token], cut: Cut) -> list[Words]:
    """What may stand between the subject and the body."""
    if cut.kind in ("apposition", "participle"):
        return _BE
    if cut.kind == "comment":
        return _COMMENT_VERBS.get(cut.joint, _BE)
    verb = tokens[grammar.after_adverbs(tokens, cut.body.start)].word
    if cut.kind == "predicate" and verb not in grammar.AUXILIARIES:
        # "was born in Oddby and raised in Callow" shares its auxiliary.
        shared = [
            t.text for t in tokens[: cut.start] if t.text in grammar.BE | {"has", "have", "had"}
        ]
        if shared and "VBN" in grammar.verb_forms(verb):
            return [(), (shared[0],)]
    return [()]
