"""The tense and the subject of a verb in a tree."""

from typing import Literal

from ..syntax.lexicon import verb_forms, verb_lemmas
from ..syntax.tree import Node
from .vocabulary import MODALS

Tense = Literal["past", "past perfect", "present", "present perfect", "future", "modal", "none"]
_FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")


def is_verb(node: Node) -> bool:
    return node.tag.startswith(("VB", "MD"))


def is_finite(node: Node) -> bool:
    return node.tag in _FINITE_TAGS


def is_one_of(node: Node, lemmas: frozenset[str]) -> bool:
    """By the lexicon, so that a wrong tag hides nothing. A capital marks a name: Hope."""
    is_name = node.place > 0 and node.text.istitle()
    is_noun = node.tag.startswith("NN") and bool(node.dependents("det", "poss", "amod"))
    is_label = node.word in ("known", "written", "found") and node.tag == "VBN"
    is_label &= bool(node.dependents("prep", "agent")) and not node.dependents("ccomp", "xcomp")
    return not (is_name or is_noun or is_label) and not lemmas.isdisjoint(verb_lemmas(node.word))


def auxiliaries(verb: Node) -> list[Node]:
    return [aux for aux in verb.dependents("aux", "auxpass") if aux.place < verb.place]


def tensed_word(verb: Node) -> Node:
    return (auxiliaries(verb) or [verb])[0]


def tense_of(verb: Node) -> Tense:
    word = tensed_word(verb)
    if word.tag == "MD":
        return "future" if word.word in ("will", "'ll", "wo") else "modal"
    if not is_finite(word):
        return "none"
    is_perfect = word is not verb and word.word in ("has", "have", "had", "'ve", "'d")
    if word.tag == "VBD":
        return "past perfect" if is_perfect else "past"
    return "present perfect" if is_perfect else "present"


def is_past(verb: Node) -> bool:
    return tense_of(verb) in ("past", "past perfect")


def is_event(verb: Node) -> bool:
    """Something that happened. What is said in the present may be a rule, true only in full."""
    return is_past(verb) or tense_of(verb) == "present perfect"


def own_subject(verb: Node) -> Node | None:
    subjects = verb.dependents("nsubj", "nsubjpass", "csubj", "expl")
    return next((subject for subject in subjects if subject.place < verb.place), None)


def subject_of(verb: Node) -> Node | None:
    """Its own, or that of the verb which it is joined to."""
    if own_subject(verb) is None and verb.relation == "conj" and verb.head:
        return subject_of(verb.head)
    return own_subject(verb)


def heads_clause(node: Node) -> bool:
    return is_verb(node) and tense_of(node) != "none" and own_subject(node) is not None


def is_command(root: Node) -> bool:
    """With nothing before the verb but `do not`, `never` or `then`."""
    before = [child for child in root.children if child.place < root.place]
    return root.tag == "VB" and all(
        c.relation in ("aux", "neg", "advmod", "cc") and c.tag not in ("TO", "MD") for c in before
    )


def can_be(node: Node, tag: str) -> bool:
    return node.tag == tag or tag in verb_forms(node.word)


def agrees(verb: str, subject: str) -> bool:
    """Only a pronoun is checked: a noun that the source gave its verb agrees with it still."""
    forms = verb_forms(verb)
    is_singular = verb == "was" or forms == {"VBZ"}
    is_plural = verb == "were" or "VBP" in forms and "VBD" not in forms and verb != "will"
    if subject in ("they", "these"):
        return not is_singular
    return subject not in ("he", "she", "it", "this") or not is_plural or verb in MODALS


def be(verb: Node, *, plural: bool = False) -> str:
    """In the tense of `verb`."""
    return (("is", "are"), ("was", "were"))[is_past(verb)][plural]
