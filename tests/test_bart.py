import json
import shutil

import pytest
import torch
import transformers
from fairseq.data import Dictionary
from helpers import (
    PLUGIN,
    QUICK,
    lines_of,
    logged,
    run,
    toy_batch,
    toy_criterion,
    toy_model,
    toy_task,
)
from safetensors.torch import load_file, save_file

from fairseq_splitrephrase import InputError, Splitter
from fairseq_splitrephrase.inference.checkpoints import load_checkpoint
from fairseq_splitrephrase.inference.folders import read_folder
from fairseq_splitrephrase.models.adapter import merge_adapters
from fairseq_splitrephrase.text.hub import BART_BASE, pretrained_file
from fairseq_splitrephrase.text.subwords import BartBpe

SENTENCES = ["The ferry, which Zoë built in 1962, still crosses the bay.", "It is slow."]


def build(base, **options):
    dictionary = Dictionary()
    for piece in BartBpe.of(str(base)).vocabulary():
        dictionary.add_symbol(piece)
    task = toy_task(dictionary)
    options = {"base_model": str(base), "decoder_layers": None, **options}
    return toy_model("copy_bart_base", task, **options), task


def batch_for(base, task):
    subwords, dictionary = BartBpe.of(str(base)), task.target_dictionary
    ids = [list(map(dictionary.index, subwords.encode(sentence))) for sentence in SENTENCES]
    return toy_batch(ids, ids[::-1], dictionary), ids


@pytest.fixture(params=["small", "real"])
def base(request):
    if request.param == "small":
        return request.getfixturevalue("small_bart").folder
    try:
        pretrained_file(BART_BASE, "model.safetensors")
    except InputError:
        pytest.skip(f"{BART_BASE} cannot be downloaded")
    return BART_BASE


@torch.no_grad()
def test_the_logits_are_the_originals(base):
    model, task = build(base, adapter_rank=2)
    batch, ids = batch_for(base, task)
    inputs = batch["net_input"]
    state = model.decoder.start(model.encoder(inputs["src_tokens"]))
    mixture = model.decoder.extend(state, inputs["prev_output_tokens"])
    ours = mixture.packing.pad(mixture.generate)

    original = transformers.BartForConditionalGeneration.from_pretrained(base).eval()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(pretrained_file(str(base), "tokenizer.json"))
    )
    assert ids[0] == tokenizer.encode(" " + SENTENCES[0], add_special_tokens=False)
    # The separator's column is ours. Differences from column 0 do not depend on the softmax.
    others = torch.arange(ours.size(2)) != task.target_dictionary.index("[SEP]")
    for row, (source, target) in enumerate(zip(ids, ids[::-1], strict=True)):
        logits = original(
            input_ids=torch.tensor([[0, *source, 2]]),
            decoder_input_ids=torch.tensor([[2, 0, *target]]),
        ).logits[0, 1:, others]
        found = ours[row, : len(logits), others]
        torch.testing.assert_close(found - found[:, :1], logits - logits[:, :1], atol=2e-3, rtol=0)


def test_a_shallower_decoder_keeps_the_first_and_last_layers(small_bart):
    full, shallow = (build(small_bart.folder, decoder_layers=n)[0].decoder for n in (3, 2))
    for kept, original in zip(shallow.layers, full.layers[::2], strict=True):
        assert torch.equal(kept.fc1.weight, original.fc1.weight)
    with pytest.raises(InputError, match="only 3 decoder layers"):
        build(small_bart.folder, decoder_layers=4)
    with pytest.raises(InputError, match="--subwords bart"):
        toy_model("copy_bart_base", base_model=str(small_bart.folder))


def test_a_shallower_adapter_starts_from_a_trained_deep_one(small_bart):
    deep, two, one = (
        build(small_bart.folder, adapter_rank=2, decoder_layers=n)[0] for n in (3, 2, 1)
    )
    for layer in deep.decoder.layers:
        torch.nn.init.normal_(layer.fc1.up)
    two.load_state_dict(deep.state_dict())
    for kept, original in zip(two.decoder.layers, deep.decoder.layers[::2], strict=True):
        assert torch.equal(kept.fc1.merged_weight(), original.fc1.merged_weight())
    with pytest.raises(InputError, match="only an adapter of full depth"):
        one.load_state_dict(two.state_dict())


@pytest.mark.parametrize("options", [{}, {"cpu_bf16": True, "sampled_vocabulary": 10}])
def test_an_adapter_trains_the_separator_and_merges_exactly(small_bart, options):
    model, task = build(small_bart.folder, adapter_rank=2, dropout=0.0)
    separator = task.target_dictionary.index("[SEP]")
    batch = toy_batch([[10, 11, 12]], [[10, separator, 11, separator, 12]], task.target_dictionary)
    row, frozen = model.encoder.embed_tokens.row.clone(), model.decoder.layers[0].fc1.weight.clone()
    optimiser = torch.optim.Adam([p for p in model.parameters() if p.requires_grad], 1e-2)
    losses = []
    for _ in range(15):
        optimiser.zero_grad()
        losses.append(toy_criterion(task, **options)(model.train(), batch)[0])
        losses[-1].backward()
        optimiser.step()
    assert losses[-1] < losses[0] / 2
    assert not torch.equal(model.encoder.embed_tokens.row, row)
    assert torch.equal(model.decoder.layers[0].fc1.weight, frozen)

    adapted = model.eval()(**batch["net_input"])[0]
    merge_adapters(model)
    assert not torch.equal(model.decoder.layers[0].fc1.weight, frozen)
    torch.testing.assert_close(model(**batch["net_input"])[0], adapted, atol=1e-4, rtol=0)


def train(small_bart, base, out, options, **kwargs):
    return run(
        f"fairseq-train {small_bart.data} {PLUGIN} {QUICK} --criterion split_rephrase_pit "
        f"--arch copy_bart_base --base-model {base} --batch-size 4 --save-dir {out} {options}",
        **kwargs,
    )


def saved(folder):
    return torch.load(folder / "checkpoint_last.pt", weights_only=True)


def test_an_adapter_is_saved_alone_resumes_fine_tunes_and_pins_its_base(
    small_bart, toy, tmp_path, cli
):
    base = shutil.copytree(small_bart.folder, tmp_path / "base")
    train(
        small_bart,
        base,
        tmp_path / "whole",
        "--adapter-rank 2 --max-update 4 --save-interval-updates 2",
    )
    halfway = tmp_path / "whole/checkpoint_1_2.pt"
    resumed = train(
        small_bart,
        base,
        tmp_path / "resumed",
        f"--adapter-rank 2 --max-update 4 --restore-file {halfway}",
    )
    assert logged(resumed, "train_inner")[0]["num_updates"] == "3"
    checkpoint = saved(tmp_path / "whole")
    torch.testing.assert_close(
        saved(tmp_path / "resumed")["model"], checkpoint["model"], atol=0, rtol=0
    )
    assert not [
        name for name in checkpoint["model"] if name.endswith(("proj.weight", "tokens.weight"))
    ]
    assert checkpoint["cfg"]["model"].base_model == str(base)

    facts = tmp_path / "facts"
    run(
        f"preprocess/webnlg.sh {facts} --subwords {small_bart.data}",
        WEBNLG=toy.corpus,
        WEBSPLIT="none",
    )
    first = tmp_path / "whole/checkpoint_last.pt"
    options = f"--adapter-rank 2 --max-update 1 --lr 1e-9 --finetune-from-model {first}"
    train(
        small_bart, base, tmp_path / "tuned", f"{options} --task split_rephrase --fact-data {facts}"
    )
    tuned = saved(tmp_path / "tuned")["model"]
    torch.testing.assert_close(
        {name: tuned[name] for name in checkpoint["model"]}, checkpoint["model"]
    )

    cli("export", tmp_path / "tuned/checkpoint_last.pt", "--out", tmp_path / "model")
    inputs = toy_batch([[10, 11]], [[12, 13]])["net_input"]
    expected = load_checkpoint(tmp_path / "tuned/checkpoint_last.pt").model(**inputs)[0]
    torch.testing.assert_close(read_folder(tmp_path / "model").model(**inputs)[0], expected)

    weights = {name: t + 1 for name, t in load_file(base / "model.safetensors").items()}
    (base / "model.safetensors").unlink()
    save_file(weights, base / "model.safetensors")
    assert (
        "another --base-model"
        in train(small_bart, base, tmp_path / "x", options, fails=True).stderr
    )
    with pytest.raises(InputError, match="trained on other weights"):
        Splitter.load(tmp_path / "model")


def test_a_model_trained_in_full_needs_its_base_no_more(small_bart, tmp_path, cli):
    base = shutil.copytree(small_bart.folder, tmp_path / "base")
    train(small_bart, base, tmp_path, "--max-update 2")
    original = load_file(small_bart.folder / "model.safetensors")[
        "model.encoder.layers.0.fc1.weight"
    ]
    shutil.rmtree(base)
    cli("export", tmp_path / "checkpoint_last.pt", "--out", tmp_path / "model")
    trained = read_folder(tmp_path / "model").model.encoder.layers[0].fc1.weight
    assert 0 < (trained - original).abs().max() < 0.01
    source = small_bart.data / "valid.source"
    records = cli(
        "split", source, "--model", tmp_path / "model", "--lines", "--jsonl", "--no-guard"
    )
    assert [json.loads(line)["source"] for line in records.splitlines()] == lines_of(source)
