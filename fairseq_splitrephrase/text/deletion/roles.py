"""The roles of a sentence in a news story (Choubey et al. 2020), in the order of our vectors."""

ROLES = (
    "Main Event",
    "Consequence",
    "Previous Event",
    "Current Context",
    "Historical Event",
    "Anecdotal Event",
    "Evaluation",
    "Expectation",
    "Other",
)
OTHER = ROLES[-1]
