"""Sentences that tempt a splitter to change their meaning, with and without the guard.

Usage: python benchmarks/hard_cases.py CASES [--model NAME|DIR] [--show]
CASES is JSON Lines. A case has its `text`; whether to `expect` it to be "split" or to "keep" it (or
"any"); the phrases that the output `contains`; and pairs of phrases that must stay `together`.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from fairseq_splitrephrase import Splitter
from fairseq_splitrephrase.inference.records import Result
from fairseq_splitrephrase.text.files import read_lines


def is_violated(case: dict[str, Any], result: Result) -> bool:
    sentences = [new.casefold() for record in result.records for new in record.sentences]
    parted = any(
        not any(a.casefold() in sentence and b.casefold() in sentence for sentence in sentences)
        for a, b in case["together"]
    )
    return parted or any(p.casefold() not in result.text.casefold() for p in case["contains"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("cases", type=Path)
    parser.add_argument("--show", action="store_true", help="print what the guard gives out")
    args = parser.parse_args()
    cases = [json.loads(line) for line in read_lines(args.cases) if line.strip()]

    for name, guard in (("no guard", False), ("with the guard", True)):
        results = Splitter.load(args.model, guard=guard).split_many(case["text"] for case in cases)
        changed: dict[str, list[bool]] = {"split": [], "keep": [], "any": []}
        for case, result in zip(cases, results, strict=True):
            changed[case["expect"]].append(result.text != case["text"])
            if guard and args.show:
                print(case["expect"], [record.reason for record in result.records], result.text)
        violations = sum(map(is_violated, cases, results))
        counts = [f"{sum(each)} of {len(each)} `{key}`" for key, each in changed.items()]
        print(f"{name:15} {violations} of {len(cases)} violated; changed {', '.join(counts)}")


if __name__ == "__main__":
    main()
