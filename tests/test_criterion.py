from collections import Counter

import pytest
import torch
import torch.nn.functional as F
from fairseq.criterions.label_smoothed_cross_entropy import label_smoothed_nll_loss
from fairseq.data import Dictionary
from fairseq.distributed import ModuleProxyWrapper
from helpers import toy_batch, toy_criterion, toy_model, toy_task

from fairseq_splitrephrase import InputError
from fairseq_splitrephrase.criterions.likelihood import likelihood_of
from fairseq_splitrephrase.models.separator import separator_index

SOURCES = [[5, 6, 5, 7, 5], [8, 9]]
TARGETS = [[5, 7, 4, 12, 6], [9, 4, 8, 4, 20, 21]]


@pytest.mark.parametrize("arch", ["copy_transformer", "copy_lstm", "transformer"])
def test_loss_and_gradients_in_the_given_order_are_fairseqs_smoothed_ones(arch):
    model, batch = toy_model(arch), toy_batch(SOURCES, TARGETS)
    log_probs = model.get_normalized_probs(model(**batch["net_input"]), log_probs=True)
    expected, nll = label_smoothed_nll_loss(log_probs, batch["target"], 0.1, ignore_index=1)
    loss, size, log = toy_criterion(pit_order="given", label_smoothing=0.1)(model, batch)
    assert (size, log["nll_loss"]) == (13, pytest.approx(nll.item()))
    torch.testing.assert_close(loss, expected)
    torch.testing.assert_close(
        torch.autograd.grad(loss, list(model.parameters())),
        torch.autograd.grad(expected, list(model.parameters())),
        atol=1e-4,
        rtol=1e-3,
    )


def test_the_two_losses_are_summed_and_weighed_by_lambda():
    model, batch = toy_model("copy_transformer"), toy_batch(SOURCES, TARGETS)
    model.add_fact_head()
    facts = {
        "sentences": torch.tensor([[5, 6, 2], [7, 2, 1]]),
        "facts": torch.tensor([[5, 4, 6, 2], [8, 2, 1, 1]]),
        "labels": torch.tensor([1, 0]),
    }
    criterion = toy_criterion(generation_weight=0.8)
    logits = model.classify_facts(facts["sentences"], facts["facts"])
    expected = 0.8 * criterion(model, batch)[0]
    expected += 0.2 * F.cross_entropy(logits, facts["labels"], reduction="sum")
    torch.testing.assert_close(criterion(model, {**batch, "facts": facts})[0], expected)


@pytest.mark.parametrize("arch", ["copy_transformer", "copy_lstm", "transformer"])
def test_torchs_data_parallel_wrapper_gets_to_average_the_gradients(arch, tmp_path):
    """It is fairseq's default on GPUs, and does nothing unless its own forward pass is called."""
    buckets = []

    def record(_, bucket):
        buckets.append(bucket.buffer().numel())
        done = torch.futures.Future()
        done.set_result(bucket.buffer())
        return done

    torch.distributed.init_process_group("gloo", f"file://{tmp_path}/meet", world_size=1, rank=0)
    try:
        wrapper = torch.nn.parallel.DistributedDataParallel(toy_model(arch))
        wrapper.register_comm_hook(None, record)
        toy_criterion()(ModuleProxyWrapper(wrapper), toy_batch(SOURCES, TARGETS))[0].backward()
    finally:
        torch.distributed.destroy_process_group()
    assert sum(buckets) == sum(parameter.numel() for parameter in wrapper.parameters())


def test_random_orders_are_uniform_and_follow_the_seed():
    criterion, batch = toy_criterion(pit_order="random"), toy_batch([[5]], [[5, 4, 6, 4, 7]])
    likelihood = likelihood_of(toy_model("copy_lstm"), batch)
    drawn = []
    for _ in range(2):
        torch.manual_seed(3)
        drawn.append(criterion.choose_orders(likelihood, criterion.targets(batch) * 600))
    assert drawn[0] == drawn[1]
    assert sorted(70 < count < 130 for count in Counter(drawn[0]).values()) == [True] * 6


def test_a_sampled_vocabulary_applies_only_in_training():
    model, batch = toy_model("copy_transformer", dropout=0.0), toy_batch(SOURCES, TARGETS)

    def loss(size):
        return toy_criterion(sampled_vocabulary=size)(model, batch)[0].item()

    whole = loss(0)
    assert loss(5) == whole
    model.train()
    assert loss(5) < whole - 1
    assert loss(1000) == pytest.approx(whole)


def test_the_separator_is_found_under_either_spelling_or_named_as_missing():
    dictionary = Dictionary()
    dictionary.add_symbol("word")
    with pytest.raises(InputError, match=r"no separator \(\[SEP\]"):
        toy_criterion(toy_task(dictionary))
    assert dictionary.add_symbol("▁[SEP]") == separator_index(dictionary)
