"""As much English grammar as the guard needs: closed word classes, and the forms of verbs."""

from collections.abc import Sequence
from functools import lru_cache

import lemminflect

from .tokens import Token


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


BE = word_set("is are was were am")
MODALS = word_set("will would shall should can cannot could may might must ought")
AUXILIARIES = BE | MODALS | word_set("has have had do does did")
SUBJECT_PRONOUNS = word_set("i you he she it we they there")
ARTICLES = word_set("a an the")
DETERMINERS = ARTICLES | word_set("its his her their our my your every no another any whose")
PREPOSITIONS = word_set(
    """about above across after against along alongside amid among around as at before behind below
    beneath beside between beyond by despite during for from in inside into like near of off on
    onto outside over per since than through throughout to toward towards under unlike until upon
    via with within without including according following"""
)
RELATIVES = word_set("who whom whose which where")
SUBORDINATORS = RELATIVES | word_set(
    """that what whatever whoever how why when whenever wherever while whilst whereas because
    although though if unless whether"""
)
TIMING = word_set("after before once until since as")
COORDINATORS = word_set("and but or nor")
REPORTING = word_set(  # as lemmas
    """say tell claim allege assert insist maintain argue contend suggest believe think suspect
    suppose assume reckon feel fear worry doubt deny dispute report state announce declare warn
    predict forecast expect estimate speculate testify accuse admit acknowledge concede confirm
    add explain write note complain imply indicate conclude promise threaten pretend dream imagine
    rumour rumor hope wish ask demand recommend propose urge require ensure mean show find hear
    know learn understand guess bet swear vow pledge seem appear"""
)
_ADVERBS = word_set(
    """also then now later still often never not soon once first thus therefore already always
    even just only sometimes again since instead both all"""
)
_CONTRACTIONS = ("n't", "'re", "'ve", "'ll", "'d", "'m")


@lru_cache(maxsize=50_000)
def verb_forms(word: str) -> frozenset[str]:
    """The Penn tags that a word can have as a verb."""
    tags = set()
    for lemma in verb_lemmas(word):
        forms = lemminflect.getAllInflections(lemma, "VERB")
        forms.setdefault("VBN", forms.get("VBD", ()))
        tags |= {tag for tag, spellings in forms.items() if word in spellings}
    is_unlisted_past = word.endswith("ed") and word.isalpha() and not lemminflect.getAllLemmas(word)
    return frozenset({"VBD", "VBN"} if is_unlisted_past else tags)


@lru_cache(maxsize=50_000)
def verb_lemmas(word: str) -> frozenset[str]:
    return frozenset(lemminflect.getAllLemmas(word, "VERB").get("VERB", ()))


def tensed_forms(word: str) -> set[str]:
    """`made`, `makes` and `make` for `making`."""
    tables = [lemminflect.getAllInflections(lemma, "VERB") for lemma in verb_lemmas(word)]
    return {
        form for table in tables for tag in ("VBD", "VBZ", "VBP") for form in table.get(tag, ())
    }


@lru_cache(maxsize=50_000)
def can_be_noun(word: str) -> bool:
    return bool(lemminflect.getAllLemmas(word, "NOUN"))


def is_known(word: str) -> bool:
    closed = AUXILIARIES | DETERMINERS | PREPOSITIONS | SUBORDINATORS | COORDINATORS
    return word in closed or word in SUBJECT_PRONOUNS or bool(lemminflect.getAllLemmas(word))


def is_adverb(word: str) -> bool:
    if word.endswith("ly") and not can_be_noun(word) and not verb_forms(word):
        return True
    return word in _ADVERBS


def is_auxiliary(token: Token) -> bool:
    stem, _, ending = token.word.partition("'")
    is_contracted_is = ending == "s" and stem in (*SUBJECT_PRONOUNS, "that")
    return token.text in AUXILIARIES or token.word.endswith(_CONTRACTIONS) or is_contracted_is


def is_past(verb: Token) -> bool:
    forms = verb_forms(verb.text)
    return "VBD" in forms and "VBP" not in forms and verb.text not in MODALS


def disagree(pronoun: str, verb: str) -> bool:
    if pronoun in ("this", "it", "he", "she"):
        return verb == "were" or "VBP" in verb_forms(verb) and "VBD" not in verb_forms(verb)
    return pronoun in ("these", "they") and (verb == "was" or "VBZ" in verb_forms(verb))


def after_adverbs(tokens: Sequence[Token], place: int) -> int:
    while place < len(tokens) - 1 and is_adverb(tokens[place].word):
        place += 1
    return place
