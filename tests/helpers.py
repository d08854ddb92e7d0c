import json
import os
import subprocess
import sys
from argparse import Namespace
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the corpora in ../shared")

ENVIRONMENT = {
    **os.environ,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "OMP_NUM_THREADS": "1",
}
PLUGIN = "--user-dir fairseq_splitrephrase"
NARROW = "--encoder-embed-dim 16 --encoder-layers 1 --decoder-layers 1"
QUICK = "--optimizer adam --lr 3e-3 --num-workers 0 --log-format json --log-interval 1 --cpu"


def run(command, *, stdin=None, fails=False, **variables):
    """Runs a real command from the checkout's root. A failure must be a plain message."""
    result = subprocess.run(
        ["bash", "-c", command],
        cwd=ROOT,
        env=ENVIRONMENT | {name: str(value) for name, value in variables.items()},
        input=stdin,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (result.returncode != 0) == fails, result.stdout[-2000:] + result.stderr[-4000:]
    assert "Traceback" not in result.stderr, result.stderr[-4000:]
    return result


def binarise(folder, source="complex", target="simple"):
    splits = [s for s in ("train", "valid", "test") if (folder / f"{s}.{source}").exists()]
    prefixes = " ".join(f"--{split}pref {folder}/{split}" for split in splits)
    run(
        f"fairseq-preprocess -s {source} -t {target} {prefixes} --joined-dictionary "
        f"--srcdict {folder}/dict.txt --destdir {folder}"
    )


def logged(result, tag):
    """The records that fairseq-train logged under `train_inner`, `train` or `valid`."""
    marker = f"| {tag} | {{"
    lines = (result.stdout + result.stderr).splitlines()
    return [json.loads("{" + line.partition(marker)[2]) for line in lines if marker in line]


def lines_of(path):
    return path.read_text("utf-8").split("\n")[:-1]


def toy_dictionary(words=20):
    from fairseq.data import Dictionary

    dictionary = Dictionary()
    for symbol in ["[SEP]", *(f"w{number}" for number in range(words))]:
        dictionary.add_symbol(symbol)
    return dictionary


def toy_task(dictionary=None):
    dictionary = dictionary or toy_dictionary()
    return SimpleNamespace(source_dictionary=dictionary, target_dictionary=dictionary)


def toy_model(arch, task=None, seed=0, **options):
    """An untrained model of width 16, in evaluation mode."""
    import torch
    from fairseq.models import ARCH_CONFIG_REGISTRY, ARCH_MODEL_REGISTRY

    from fairseq_splitrephrase import plugin  # noqa: F401

    sizes = {"encoder_embed_dim": 16, "decoder_embed_dim": 16, "decoder_layers": 2}
    if "lstm" in arch:
        sizes |= {"encoder_hidden_size": 16, "decoder_hidden_size": 16, "encoder_layers": 2}
        sizes |= {"decoder_out_embed_dim": 16}
    else:
        sizes |= {"encoder_ffn_embed_dim": 32, "encoder_layers": 1}
        sizes |= {"encoder_attention_heads": 2, "decoder_attention_heads": 2}
    args = Namespace(**{"arch": arch, "criterion": "split_rephrase_pit", **sizes, **options})
    ARCH_CONFIG_REGISTRY[arch](args)
    torch.manual_seed(seed)
    return ARCH_MODEL_REGISTRY[arch].build_model(args, task or toy_task()).eval()


def toy_batch(sources, targets, dictionary=None, **options):
    """fairseq's own batch of these ids, to which it adds </s>."""
    import torch
    from fairseq.data import LanguagePairDataset

    dictionary = dictionary or toy_dictionary()
    src, tgt = ([torch.tensor([*row, dictionary.eos()]) for row in s] for s in (sources, targets))
    sizes = [len(row) for row in src], [len(row) for row in tgt]
    data = LanguagePairDataset(src, sizes[0], dictionary, tgt, sizes[1], dictionary, **options)
    return data.collater([data[index] for index in range(len(data))])


def toy_criterion(task=None, **options):
    from fairseq_splitrephrase.criterions.pit import PitConfig, PitCriterion

    return PitCriterion(PitConfig(sentence_avg=False, **options), task or toy_task())
