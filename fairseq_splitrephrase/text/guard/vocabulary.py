"""The closed classes of words that the guard's rules name."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PAUSES = word_set(", –")
STOPS = PAUSES | word_set("; :")
COORDINATORS = word_set("and but or nor yet")
RELATIVES = word_set("who whom whose which where")
SUBORDINATORS = RELATIVES | word_set(
    """that what whatever whoever how why when whenever wherever while whilst whereas because
    although though if unless whether"""
)
TIMING = word_set("after before once until till since as during")
PRONOUNS = word_set("he she it they him her them his its their")
GENDERS = {
    **dict.fromkeys(("he", "him", "his", "himself", "mr", "sir"), "he"),
    **dict.fromkeys(("she", "her", "herself", "mrs", "ms", "miss"), "she"),
}
NO_PARTICIPLES = word_set(  # they work as prepositions, or state a condition
    """given granted compared provided providing considering regarding assuming depending judging
    including following according being having asked combined taken used left"""
)

NEGATIONS = word_set(
    """not n't never no neither nor none nobody nothing nowhere cannot hardly scarcely rarely seldom
    few without"""
)
MODALS = word_set("would 'd shall should can ca cannot could may might must ought")
CONDITIONS = word_set(
    """if unless whether assuming suppose supposing imagine otherwise lest whenever wherever whoever
    whatever contingent conditional"""
)
CONDITION_PHRASES = (
    *("as long as", "so long as", "in case", "in the event", "on condition", "subject to"),
    *("so that", "in theory", "in principle", "in some cases", "depending on"),
    *(", should", ", provided", ", providing", "provided that", "providing that"),
)
EXCEPTIONS = word_set("only apart aside except excepting excluding barring solely exclusively")
HEDGES = word_set(
    """perhaps maybe possibly probably presumably apparently allegedly reportedly supposedly
    purportedly hopefully ideally likely unlikely possible impossible according accuse accuses
    accused accusing alleged suspected"""
)
FREQUENCIES = word_set("usually often sometimes generally typically normally occasionally always")

# The verbs below are lemmas. "says that A and B" gives "says that A", and "denies" does not.
ASSERTING = word_set(
    """say tell claim allege assert insist maintain argue contend suggest believe think suspect
    reckon report state announce declare warn predict forecast estimate testify admit acknowledge
    concede confirm add explain write note indicate conclude show find reveal caution point"""
)
REPORTING = ASSERTING | word_set(
    """suppose assume feel fear worry doubt deny dispute expect speculate accuse complain imply
    promise threaten pretend dream imagine rumour rumor hope wish ask demand recommend propose urge
    require ensure mean hear know learn understand guess bet swear vow pledge seem appear"""
)
INTENDING = word_set(
    """plan intend want aim try attempt seek agree offer refuse fail decline need prevent forbid
    prohibit ban avoid stop allow permit order advise consider risk look search request lack wait
    call decide"""
)
RESULTS = word_set(  # their subject is often all that came before
    """allow bring cause create draw enable force give help lead leave make mean pose prompt put
    raise reduce result spark suggest trigger anger surprise"""
)
CONTENT_NOUNS = word_set(  # what follows one may be its content, and no fact
    """account accusation advice allegation argument assumption belief charge choice claim condition
    demand dream fear film following goal guess hope hypothesis idea lie message myth novel opinion
    option plan possibility prediction promise proposal question rule rumor rumour scenario story
    suggestion suspicion theory threat version view warning worry"""
)
PERIODS = word_set(
    """second seconds moment moments minute minutes hour hours day days night week weeks month
    months year years decade decades time"""
)
