import math
import random
from itertools import permutations

import pytest
import torch
from helpers import toy_batch, toy_criterion, toy_dictionary, toy_model
from hypothesis import given
from hypothesis import strategies as st

from fairseq_splitrephrase.criterions.likelihood import likelihood_of
from fairseq_splitrephrase.search.orders import OrderSearch
from fairseq_splitrephrase.search.targets import Target
from fairseq_splitrephrase.text.segments import join_segments

SEP, EOS = toy_dictionary().index("[SEP]"), toy_dictionary().eos()
ARCHS = ["copy_transformer", "copy_transformer_tiny", "copy_lstm", "transformer", "lstm"]
words = st.integers(SEP + 1, SEP + 20)
pairs = st.tuples(
    st.lists(words, min_size=1, max_size=7),
    st.lists(st.lists(words, max_size=4), min_size=1, max_size=4),
)


@torch.no_grad()
def nll_of_each_order(model, source, segments, lead=()):
    """Brute force, through fairseq's ordinary forward pass."""
    targets = [[*lead, *join_segments(order, SEP)] for order in permutations(segments)]
    batch = toy_batch([source] * len(targets), targets)
    log_probs = model.get_normalized_probs(model(**batch["net_input"]), log_probs=True)
    return (-log_probs.gather(2, batch["target"].unsqueeze(2)).sum(dim=(1, 2))).tolist()


def batch_of(examples, **options):
    sources = [source for source, _ in examples]
    return toy_batch(sources, [join_segments(segments, SEP) for _, segments in examples], **options)


@pytest.mark.parametrize("arch", ARCHS)
@given(
    examples=st.lists(pairs, min_size=1, max_size=4),
    order=st.sampled_from(["min", "max"]),
    left_pad_target=st.booleans(),
    seed=st.integers(0, 9),
)
def test_the_loss_is_that_of_brute_force(arch, examples, order, left_pad_target, seed):
    model = toy_model(arch, seed=seed)
    pick = {"min": min, "max": max}[order]
    expected = sum(pick(nll_of_each_order(model, *example)) for example in examples)
    batch = batch_of(examples, left_pad_target=left_pad_target)
    loss, _, _ = toy_criterion(pit_order=order)(model, batch)
    assert loss.item() == pytest.approx(expected, abs=2e-3)


def test_six_segments_are_exact_and_a_leading_bos_stays_first():
    model, segments = toy_model("copy_transformer"), [[5 + n, 12 + n] for n in range(6)]
    batch = toy_batch([[5, 6, 7]], [[0, *join_segments(segments, SEP)]])
    loss, _, log = toy_criterion()(model, batch)
    expected = min(nll_of_each_order(model, [5, 6, 7], segments, lead=[0]))
    assert loss.item() == pytest.approx(expected, abs=2e-3)
    assert log["bounded"] == 0


class TableScorer:
    """Costs from a function of the tokens read, which also records the size of each pass."""

    cached = True

    def __init__(self, cost, passes, read=((),)):
        self.cost, self.passes, self.rows = cost, passes, list(read)

    def select(self, rows):
        return TableScorer(self.cost, self.passes, [self.rows[row] for row in rows])

    def read(self, steps):
        self.rows = [(*row, *step.outputs) for row, step in zip(self.rows, steps, strict=True)]
        self.passes.append((len(self.rows), max(map(len, self.rows))))
        return [self.cost(row) for row in self.rows]


def single_word_target(size):
    return Target(EOS, [], [[10 + index] for index in range(size)], SEP, EOS)


@pytest.mark.parametrize("exact_limit", [6, 2])
@pytest.mark.parametrize("planted", list(permutations(range(4))))
def test_a_planted_order_is_found(planted, exact_limit):
    target = single_word_target(4)
    wanted = tuple(target.whole(planted).outputs)
    scorer = TableScorer(lambda read: 1.0 if read == wanted[: len(read)] else 3.0, [])
    assert OrderSearch(scorer, [target], 1000).run(exact_limit) == [planted]


@pytest.mark.parametrize("arch", ["copy_transformer_tiny", "copy_lstm", "transformer"])
def test_an_order_planted_by_training_is_found_from_every_given_order(arch):
    model, segments = toy_model(arch, dropout=0.0), [[9, 10], [5], [7, 8, 6]]
    optimiser = torch.optim.Adam(model.parameters(), 1e-2)
    planted = batch_of([([11, 12], segments)])
    for _ in range(40):
        optimiser.zero_grad()
        toy_criterion(pit_order="given")(model, planted)[0].backward()
        optimiser.step()
    learnt = toy_criterion(pit_order="given")(model, planted)[0].item()
    loss, _, log = toy_criterion()(model, batch_of([([11, 12], o) for o in permutations(segments)]))
    assert loss.item() == pytest.approx(6 * learnt, abs=1e-2)
    assert log["reordered"] == 5


def random_cost(read):
    return random.Random(str(read)).expovariate(1)


def total_cost(target, order):
    outputs = target.whole(order).outputs
    return sum(random_cost(tuple(outputs[:end])) for end in range(2, len(outputs) + 1, 2))


@pytest.mark.parametrize("budget", [80, 400, 100_000])
def test_pruning_is_exact_and_passes_keep_to_the_budget(budget):
    target, passes = single_word_target(6), []
    (order,) = OrderSearch(TableScorer(random_cost, passes), [target], budget).run(6)
    assert order == min(permutations(range(6)), key=lambda order: total_cost(target, order))
    assert max(rows * length for rows, length in passes) <= budget
    assert sum(rows for rows, _ in passes) < sum(math.perm(6, used) for used in range(1, 7)) / 2


@pytest.mark.parametrize(("size", "most_segments"), [(5, 90), (8, 450), (30, 500), (100, 1600)])
def test_the_bounded_search_is_cheap_and_no_worse_than_the_given_order(size, most_segments):
    target, passes = single_word_target(size), []
    (order,) = OrderSearch(TableScorer(random_cost, passes), [target], 1000).run(2)
    assert sorted(order) == list(target.given)
    assert total_cost(target, order) <= total_cost(target, target.given)
    assert sum(rows for rows, _ in passes) <= most_segments


@pytest.mark.parametrize("arch", ["copy_transformer", "copy_lstm", "transformer", "lstm"])
def test_thirty_segments_are_searched_and_counted(arch):
    rng = random.Random(0)
    batch = batch_of([([5, 6], [rng.choices(range(5, 25), k=3) for _ in range(30)]), ([7], [[8]])])
    model = toy_model(arch)
    loss, _, log = toy_criterion()(model, batch)
    assert loss < toy_criterion(pit_order="given")(model, batch)[0]
    assert (log["bounded"], log["reordered"]) == (1, 1)


@pytest.mark.parametrize("arch", ["copy_transformer", "transformer"])
def test_orders_are_ranked_without_dropout_and_the_source_is_encoded_once(arch):
    model, criterion = toy_model(arch, dropout=0.5), toy_criterion()
    batch = batch_of([([5, 6, 7], [[n], [n + 1, 9], [n + 2], [20]]) for n in range(5, 15)])
    targets = criterion.targets(batch)
    expected = criterion.choose_orders(likelihood_of(model, batch), targets)
    calls = []
    model.train().encoder.register_forward_hook(lambda *_: calls.append(torch.is_grad_enabled()))
    assert criterion.choose_orders(likelihood_of(model, batch), targets) == expected
    assert calls == [False]
    assert model.training
