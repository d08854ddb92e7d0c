import json
import sys
from types import SimpleNamespace

import pytest
from helpers import PLUGIN, QUICK, ROOT, binarise, run
from hypothesis import settings

from fairseq_splitrephrase.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys):
    """Runs split-rephrase in this process."""

    def call(*words, fails=False):
        status = main(list(map(str, words)))
        output = capsys.readouterr()
        assert (status != 0) == fails, output.err
        return output.err if fails else output.out

    return call


@pytest.fixture(scope="session")
def parse():
    from fairseq_splitrephrase.inference.folders import SHIPPED_PARSER
    from fairseq_splitrephrase.models.parser import Parser

    return Parser.load(SHIPPED_PARSER).parse


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """The demo's corpus, ready for fairseq. It has 13 validation lines, and 50 for testing."""
    root = tmp_path_factory.mktemp("toy")
    corpus, pairs, facts = root / "corpus", root / "pairs", root / "facts"
    run(f"{sys.executable} {ROOT}/examples/toy_corpus.py {corpus} 1500")
    run(f"preprocess/pairs.sh {pairs} --vocab-size 400", PAIRS=corpus)
    run(f"split-rephrase prepare webnlg {corpus} --held-out none --subwords {pairs} --out {facts}")
    binarise(facts, "sentence", "fact")
    return SimpleNamespace(corpus=corpus, pairs=pairs, facts=facts)


@pytest.fixture(scope="session")
def trained(toy, tmp_path_factory):
    """A model that has learnt the toy corpus with PIT and FaSE, and what its training printed."""
    folder = tmp_path_factory.mktemp("trained")
    log = run(
        f"fairseq-train {toy.pairs} {PLUGIN} {QUICK} --task split_rephrase --fact-data {toy.facts} "
        "--criterion split_rephrase_pit --arch copy_transformer_tiny --encoder-embed-dim 48 "
        "--dropout 0 --batch-size 16 --clip-norm 1 --max-update 400 --total-num-update 400 "
        "--lr 5e-3 --lr-scheduler polynomial_decay --warmup-updates 30 --eval-bleu "
        f"--best-checkpoint-metric bleu --maximize-best-checkpoint-metric --save-dir {folder}"
    )
    return SimpleNamespace(folder=folder, checkpoint=folder / "checkpoint_last.pt", log=log)


@pytest.fixture(scope="session")
def model_folder(trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    assert main(["export", str(trained.checkpoint), "--out", str(folder)]) == 0
    return folder


@pytest.fixture(scope="session")
def small_bart(toy, tmp_path_factory):
    """A random BART in Hugging Face's format, and the toy corpus in its subwords."""
    import tokenizers
    import torch
    import transformers

    folder, data = tmp_path_factory.mktemp("bart"), tmp_path_factory.mktemp("bart-data")
    tokenizer = tokenizers.ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "madeupword0000"]
    tokenizer.train([str(toy.corpus / "train.tsv")], 400, special_tokens=specials)
    tokenizer.save(str(folder / "tokenizer.json"))
    sizes = {"ffn_dim": 32, "attention_heads": 2, "layers": 3}
    config = transformers.BartConfig(
        vocab_size=tokenizer.get_vocab_size(),
        d_model=16,
        init_std=0.2,
        **{f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()},
    )
    torch.manual_seed(0)
    transformers.BartForConditionalGeneration(config).save_pretrained(folder)
    assert json.loads((folder / "config.json").read_text())["model_type"] == "bart"
    run(f"preprocess/pairs.sh {data} --subwords bart --base-model {folder}", PAIRS=toy.corpus)
    return SimpleNamespace(folder=folder, data=data)


@pytest.fixture(scope="session")
def small_bert(tmp_path_factory):
    """A random BERT of width 16 in Hugging Face's format."""
    import tokenizers
    import torch
    import transformers

    folder = tmp_path_factory.mktemp("bert")
    words = "[PAD] [UNK] [CLS] [SEP] . the a stopped on monday critics had long questioned bus will"
    vocabulary = {word: index for index, word in enumerate(words.split())}
    tokenizers.BertWordPieceTokenizer(vocabulary).save(str(folder / "tokenizer.json"))
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_attention_heads": 2}
    config = transformers.BertConfig(
        vocab_size=len(vocabulary), num_hidden_layers=2, initializer_range=0.2, **sizes
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder
