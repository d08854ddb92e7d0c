"""Our decoding, fairseq's generator and CTranslate2, side by side: same sentences, same threads.

Usage: python benchmarks/decoding.py SOURCE [--references FILE] [--model NAME|DIR] [--deep DIR]
The model is a copy_bart_base. CTranslate2 cannot load a copy model, so it runs the plain
base in int8, forced to write as many tokens as we do.
"""

import argparse
import logging
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import ctranslate2
import torch
from fairseq.sequence_generator import SequenceGenerator

from fairseq_splitrephrase import Splitter
from fairseq_splitrephrase.inference.folder_files import named_folder
from fairseq_splitrephrase.inference.folders import SHIPPED_MODELS, SHIPPED_PARSER, read_folder
from fairseq_splitrephrase.metrics.outputs import read_references
from fairseq_splitrephrase.metrics.splitting import score_splits
from fairseq_splitrephrase.models.parser import Parser
from fairseq_splitrephrase.search.interface import padded
from fairseq_splitrephrase.text.files import read_lines
from fairseq_splitrephrase.text.guard import Guard
from fairseq_splitrephrase.text.hub import BART_BASE

BATCH = 32
CTRANSLATE2 = "CTranslate2 int8"
FAIRSEQ = "fairseq float32"
ONE_SPLIT = 1000  # as --max-words

System = Callable[[Sequence[str]], object]


def fairseq_greedy(model_dir: Path) -> System:
    folder = read_folder(model_dir)
    folder.model.make_generation_fast_()
    dictionary = folder.model.decoder.dictionary
    generator = SequenceGenerator([folder.model], dictionary, beam_size=1)

    def generate(sentences: Sequence[str]) -> list[list[str]]:
        ids = [
            [*map(dictionary.index, folder.subwords.encode(s)), dictionary.eos()] for s in sentences
        ]
        tokens = padded(ids, dictionary.pad(), torch.device("cpu"))
        inputs = {"src_tokens": tokens, "src_lengths": torch.tensor(list(map(len, ids)))}
        found = generator.generate([folder.model], {"net_input": inputs})
        return [
            folder.subwords.decode_sentences(dictionary.string(f[0]["tokens"]).split())
            for f in found
        ]

    return generate


def ctranslate2_int8(model_dir: Path, outputs: dict[str, list[str]], threads: int) -> System:
    subwords = read_folder(model_dir).subwords
    lengths = {source: len(subwords.encode_sentences(split)) for source, split in outputs.items()}
    with tempfile.TemporaryDirectory() as folder:
        converter = ctranslate2.converters.TransformersConverter(BART_BASE)
        converter.convert(folder, quantization="int8", force=True)
        translator = ctranslate2.Translator(folder, compute_type="int8", intra_threads=threads)

    def generate(sentences: Sequence[str]) -> None:
        # A batch takes one length. The mean gives it our number of tokens, and no stragglers.
        length = round(sum(lengths[sentence] for sentence in sentences) / len(sentences))
        found = translator.translate_batch(
            [["<s>", *subwords.encode(sentence), "</s>"] for sentence in sentences],
            beam_size=1,
            min_decoding_length=length,
            max_decoding_length=length,
        )
        assert all(len(result.hypotheses[0]) == length for result in found)

    return generate


def race(systems: dict[str, System], groups: list[list[str]], title: str) -> None:
    """The systems take turns on each group, so that a slow spell of the machine hits them all."""
    seconds: dict[str, float] = defaultdict(float)
    for group in groups:
        for name, system in systems.items():
            start = time.perf_counter()
            system(group)
            seconds[name] += time.perf_counter() - start
    count = sum(map(len, groups))
    print(f"\n{title} ({count} sentences)")
    for name, total in seconds.items():
        ratios = [f"{seconds[peer] / total:6.2f} x {peer}" for peer in (CTRANSLATE2, FAIRSEQ)]
        print(f"  {name:28}{1000 * total / count:8.1f} ms a sentence", *ratios, flush=True)


def compare_quality(
    sources: list[str], references: list, systems: dict[str, list[list[str]]]
) -> None:
    print(
        f"\n{f'quality ({len(sources)} sentences)':30}"
        "corpus BLEU  sent. BLEU   exact  split rate  same as ours"
    )
    for name, outputs in systems.items():
        scores = score_splits(sources, outputs, references)
        same = sum(a == b for a, b in zip(outputs, systems["ours"], strict=True))
        print(
            f"  {name:28}{scores.corpus_bleu:11.2f}{scores.sentence_bleu:12.2f}{scores.exact:8.2f}"
            f"{scores.split_rate:12.2f}{same:14}",
            flush=True,
        )


def cold_start(model_dir: Path, sentences: list[str], options: list[str], threads: int) -> str:
    """The real command, in a new process."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write("\n".join(sentences))
        file.flush()
        command = [sys.executable, "-m", "fairseq_splitrephrase", "split", file.name, "--lines"]
        start = time.perf_counter()
        with subprocess.Popen(
            [*command, "--model", str(model_dir), *options],
            stdout=subprocess.PIPE,
            env={**os.environ, "OMP_NUM_THREADS": str(threads)},
        ) as process:
            peak = 0
            for count, _ in enumerate(process.stdout):
                if not count:
                    first = time.perf_counter() - start
                # Not ru_maxrss, which a child inherits from this much larger process.
                status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2]
                peak = int(status.split()[0]) if status else peak
    assert process.returncode == 0 and count + 1 == len(sentences)
    megabytes = peak * 1024 / 1e6
    return f"{len(sentences):6} lines: first output after {first:.1f} s, peak {megabytes:.0f} MB"


def ours(splitter: Splitter) -> Callable[[Sequence[str]], list[list[str]]]:
    return lambda lines: [r.sentences for r in splitter.split("\n".join(lines), lines=True).records]


def unguarded(model_dir: Path, **options: bool) -> Callable[[Sequence[str]], list[list[str]]]:
    return ours(Splitter.load(model_dir, guard=False, max_words=ONE_SPLIT, **options))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="one sentence a line")
    parser.add_argument("--references", type=Path, help="also compare quality")
    parser.add_argument("--scored", type=int, default=300, help="lines to compare quality on")
    parser.add_argument("--model", help="the default model, unless one is named")
    parser.add_argument("--deep", type=Path, help="also run this model, with all decoder layers")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--alone", type=int, default=32, help="sentences to time one at a time")
    parser.add_argument("--batched", type=int, default=128, help="sentences to time in batches")
    parser.add_argument("--memory", type=int, default=200, help="lines for the smaller memory run")
    args = parser.parse_args()
    torch.set_num_threads(args.threads)
    logging.disable(logging.INFO)
    sources, model = list(read_lines(args.source)), named_folder(args.model, SHIPPED_MODELS)

    # The guard asks the model only where it allows several splits. Time no other sentence.
    parse = Parser.load(SHIPPED_PARSER).parse
    decoded = [source for source in sources if len(Guard(source, parse).splits) > 1]
    if len(decoded) <= args.alone + args.batched:
        parser.error(f"only {len(decoded)} lines of {args.source} reach the model; give more")
    # No sentence is in two races, since the guard remembers its latest parses.
    warm_up, *rest = decoded
    alone, timed = rest[: args.alone], sorted(rest[args.alone :][: args.batched], key=len)
    free = unguarded(model)
    outputs = dict(zip(used := [warm_up, *alone, *timed], free(used), strict=True))
    systems: dict[str, System] = {
        "ours, with the guard": ours(Splitter.load(model, max_words=ONE_SPLIT)),
        "ours": free,
        CTRANSLATE2: ctranslate2_int8(model, outputs, args.threads),
        FAIRSEQ: fairseq_greedy(model),
    }
    if args.deep:
        systems["ours, full depth"] = unguarded(args.deep)
        systems[f"{FAIRSEQ}, full depth"] = fairseq_greedy(args.deep)
    batches = [timed[start : start + BATCH] for start in range(0, len(timed), BATCH)]
    for system in systems.values():
        system([warm_up])
    race(systems, [[sentence] for sentence in alone], "one at a time")
    race(systems, batches, f"batches of {BATCH}")
    same = sum(free([sentence]) == [outputs[sentence]] for sentence in alone)
    print(f"\nthe same alone as in a batch: {same} of {len(alone)}")

    if args.references:
        sources, references = sources[: args.scored], read_references(args.references)
        found = {"ours": free(sources), "float32": unguarded(model, exact=True)(sources)}
        if args.deep:
            found["float32, full depth"] = unguarded(args.deep, exact=True)(sources)
        found["echo"] = [[source] for source in sources]
        compare_quality(sources, references[: args.scored], found)

    for options in ([], ["--no-guard", "--max-words", str(ONE_SPLIT)]) if args.memory else ():
        print("\nfrom a cold start: split-rephrase split --lines", *options)
        for count in (args.memory, 10 * args.memory):
            # A number in each line keeps repeats from being decoded only once.
            lines = [f"{sources[n % len(sources)][:-1]}{n} ." for n in range(count)]
            print(cold_start(model, lines, options, args.threads), flush=True)


if __name__ == "__main__":
    main()
