"""The kinds of cut, a file for each."""

from ..cut import Cut
from ..reading import Reading
from ..scope import ATTRIBUTION
from . import reporting
from .adjuncts import closing_adjunct_cuts, opening_adjunct_cuts
from .appositions import apposition_cuts
from .asides import asides_after, asides_in
from .clauses import clause_by_halves, clause_cut, command_cut
from .comments import comment_cuts
from .joints import joints_in
from .participles import closing_participle_cuts, opening_participle_cuts
from .predicates import predicate_cut
from .relatives import relative_cuts
from .restrictive import restrictive_cuts

_ASIDE_RULES = (relative_cuts, apposition_cuts)
_OTHER_RULES = (
    restrictive_cuts,
    comment_cuts,
    opening_adjunct_cuts,
    closing_adjunct_cuts,
    opening_participle_cuts,
    closing_participle_cuts,
)


def find_cuts(reading: Reading) -> list[Cut]:
    """Safe or not. Each has the obstacle that stands in its way, if there is one."""
    asides = [cut for aside in asides_in(reading) for rule in _ASIDE_RULES for cut in rule(aside)]
    attribution = reporting.attribution_in(reading)
    if attribution is None:
        return [
            *_coordination_cuts(reading),
            *asides,
            *(cut for rule in _OTHER_RULES for cut in rule(reading)),
            *reporting.after_source(reading, find_cuts),
            *reporting.after_attribution(reading, find_cuts),
        ]

    cuts = list(reporting.before_attribution(reading, attribution, find_cuts))
    # What is said of the speaker, and who a name is, are the writer's own words.
    if reading.word(attribution.stop) == "," and reading.verb_before(attribution.stop):
        for aside in asides_after(reading, attribution.stop, scopes_from=attribution.start):
            cuts += [cut for rule in _ASIDE_RULES for cut in rule(aside)]
    cuts += [cut for cut in asides if cut.kind == "name" and not cut.keeps_the_topic]
    return [*cuts, Cut("clause", "", "", ATTRIBUTION)]


def _coordination_cuts(reading: Reading) -> list[Cut]:
    cuts = []
    for joint in joints_in(reading):
        if clause := clause_cut(joint):
            cuts.append(clause)
            continue
        predicate, halves = predicate_cut(joint), clause_by_halves(joint)
        if predicate and halves:
            continue  # "..., and exports wool and is rich" has been read in two ways
        if cut := predicate or halves or command_cut(joint):
            cuts.append(cut)
    return cuts
