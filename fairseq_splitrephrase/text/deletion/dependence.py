"""Whether a sentence can be understood without the one before it."""

import re

_PRONOUN = "he|she|it|they|his|her|its|their|this|these|that|those|such"
_CONNECTIVE = (
    "and|but|or|nor|so|yet|also|then|thus|hence|still|instead|however|therefore|moreover|besides"
    "|furthermore|meanwhile|nevertheless|nonetheless|otherwise|consequently|accordingly|similarly"
    "|likewise|conversely|alternatively|additionally|indeed|afterwards?|later|thereafter|again"
    "|subsequently|finally|lastly|which|plus|even so|for (?:example|instance)|as a result"
    "|(?:in|by) (?:addition|contrast|comparison|fact|turn|response|return|short|other words)"
    "|on the (?:other hand|contrary)|at the same time|in the meantime|what(?:['’]s| is) more"
    "|if (?:so|not)|(?:next|second|third|rather|there|here|yes|no)(?:ly)?(?=,)"
)
_PREPOSITION = "after|before|since|despite|during|for|in|at|by|with|because of|until|from|on|when"
_OPENINGS = (
    _PRONOUN,
    _CONNECTIVE,
    "another|others?|the (?:former|latter|others?|same|two|rest)",
    # "Many of them" and "Both were", but not "Many people" or "Both Ann and Bo".
    "(?:some|many|most|none|each|all|one) (?:of th(?:em|is|ese|ose)|is|are|was|were|ha[sd]|have)",
    r"(?:both|neither)(?![^,.]{0,80} (?:and|nor) )",
    f"(?:{_PREPOSITION}) (?:{_PRONOUN}|then)",
    f"(?:{_PREPOSITION}) [^,]{{1,40}}, (?:{_PRONOUN}|however)",  # "In 1990, she"
)
_LEANS = re.compile(rf"[\W_]*(?:{'|'.join(_OPENINGS)})(?![\w-])", re.IGNORECASE)
_SPEAKER_IS_A_PRONOUN = re.compile(r"""(?:[,?!]['"’”]|['"’”],) (?:he|she|they) \w""")


def leans_on_previous(sentence: str) -> bool:
    """It errs towards yes, since a sentence too many does no harm."""
    return bool(_LEANS.match(sentence) or _SPEAKER_IS_A_PRONOUN.search(sentence))
