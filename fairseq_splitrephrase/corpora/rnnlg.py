"""RNNLG (Wen et al. 2016): dialogue acts such as `inform(name='x';area='y')`, with their texts."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..errors import InputError
from ..text.files import parse_json
from .archives import members
from .records import Description, Triple, split_named_by

_SLOT_WORDS = {
    "acceptscreditcards": "accepts credit cards",
    "batteryrating": "battery rating",
    "dogsallowed": "dogs allowed",
    "driverange": "drive range",
    "ecorating": "eco rating",
    "goodformeal": "good for meal",
    "hasinternet": "has internet",
    "hasusbport": "has usb port",
    "hdmiport": "hdmi port",
    "isforbusinesscomputing": "is for business computing",
    "kidsallowed": "kids allowed",
    "powerconsumption": "power consumption",
    "pricerange": "price range",
    "screensize": "screen size",
    "screensizerange": "screen size range",
    "weightrange": "weight range",
}
_STATES_NOTHING = ("", "none", "dontcare", "dont_care")


def read_rnnlg(paths: Sequence[Path]) -> Iterator[Description]:
    for member in members(paths, "*.json"):
        # Blanking the licence comments, not dropping them, keeps line numbers true.
        lines = ("" if line.startswith("#") else line for line in member.lines())
        rows = parse_json("\n".join(lines), member.name)
        for number, row in enumerate(rows if isinstance(rows, list) else [rows], 1):
            match row:
                case [str(act), str(text), *_]:
                    if (triples := act_triples(act)) and text.strip():
                        yield Description(split_named_by(member.name), text, triples)
                case _:
                    raise InputError(f"{member.name}, item {number}: expected [act, text, ...]")


def act_triples(act: str) -> tuple[Triple, ...]:
    """(name, slot, value) for each slot. In a comparison, a slot belongs to the name before it."""
    slots = [(slot, value.strip("' ")) for slot, value in re.findall(r"(\w+)=([^;]*)", act[:-1])]
    name = next((value for slot, value in slots if slot == "name"), "")
    triples = []
    for slot, value in slots:
        if slot == "name":
            name = value
        elif name not in _STATES_NOTHING and value not in _STATES_NOTHING:
            triples.append(Triple(name, _SLOT_WORDS.get(slot, slot), value))
    return tuple(triples)
