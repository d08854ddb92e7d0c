import sys

import pytest
import torch
from fairseq.sequence_generator import SequenceGenerator
from helpers import PLUGIN, lines_of, run, toy_batch, toy_dictionary, toy_model, toy_task
from hypothesis import given
from hypothesis import strategies as st

from fairseq_splitrephrase.inference.folders import read_folder
from fairseq_splitrephrase.models.engine import Engine
from fairseq_splitrephrase.models.int8 import Int8Linear, int8_is_available

needs_int8 = pytest.mark.skipif(not int8_is_available(torch.device("cpu")), reason="needs x86")
sentences = st.lists(st.lists(st.integers(5, 24), min_size=1, max_size=9), min_size=1, max_size=5)


def fairseq_greedy(model, sources, max_length):
    dictionary = model.decoder.dictionary
    batch = toy_batch(sources, sources, dictionary)
    found = SequenceGenerator([model], dictionary, 1, max_len_b=max_length).generate([model], batch)
    return [best for _, (best,) in sorted(zip(batch["id"].tolist(), found, strict=True))]


def decode(engine, sources, max_length):
    return engine.decode([[*s, 2] for s in sources], [max_length] * len(sources))


def token_scores(model, source, output):
    """T x V log-probabilities, by one plain pass."""
    return model(torch.tensor([[*source, 2]]), None, torch.tensor([[2, *output[:-1]]]))[0][0]


@pytest.fixture
def toy_sources(toy, model_folder):
    dictionary = read_folder(model_folder).model.decoder.dictionary
    return [
        list(map(dictionary.index, line.split())) for line in lines_of(toy.pairs / "test.complex")
    ]


@pytest.mark.parametrize("arch", ["copy_transformer", "copy_lstm"])
@given(sources=sentences, seed=st.integers(0, 20), max_length=st.integers(1, 12))
def test_drafting_gives_greedys_tokens_and_scores(arch, sources, seed, max_length):
    model = toy_model(arch, seed=seed)
    expected = fairseq_greedy(model, sources, max_length)
    for ours, theirs in zip(decode(Engine(model), sources, max_length), expected, strict=True):
        assert ours.tokens == theirs["tokens"].tolist()
        assert ours.log_probs == pytest.approx(theirs["positional_scores"].tolist(), abs=1e-3)


def test_a_trained_model_gives_greedys_output_in_far_fewer_passes(model_folder, toy_sources):
    model = read_folder(model_folder).model
    expected = [found["tokens"].tolist() for found in fairseq_greedy(model, toy_sources, 80)]
    engine, passes = Engine(model), []
    assert [found.tokens for found in decode(engine, toy_sources, 80)] == expected
    model.decoder.copy_head.register_forward_hook(lambda *_: passes.append(1))
    assert [decode(engine, [source], 80)[0].tokens for source in toy_sources] == expected
    assert len(passes) < sum(map(len, expected)) / 2


segments = st.lists(st.integers(5, 7), min_size=1, max_size=4)
splits = st.builds(lambda first, second: (*first, 4, *second, 2), segments, segments)


@pytest.mark.parametrize("arch", ["copy_transformer", "copy_lstm"])
@given(
    groups=st.lists(st.lists(splits, min_size=1, max_size=6, unique=True), min_size=1, max_size=3)
)
def test_a_choice_beats_its_rivals_where_they_part(arch, groups):
    model, groups = toy_model(arch), [list(map(list, group)) for group in groups]
    sources = [[8 + row, 5, 2] for row in range(len(groups))]
    winners = Engine(model).choose(sources, groups)
    for source, group, winner in zip(sources, groups, winners, strict=True):
        assert Engine(model).choose([source], [group]) == [winner]
        a, b = group[0], group[-1]
        if a != b:
            fork = next(place for place, token in enumerate(a) if token != b[place])
            scores = token_scores(model, source[:-1], a)[fork]
            assert Engine(model).choose([source], [[a, b]]) == [
                int(scores[b[fork]] > scores[a[fork]])
            ]


def test_a_trained_model_chooses_its_own_output_among_cuts_of_it(model_folder, toy_sources):
    engine = Engine(read_folder(model_folder).model, shortlist=60)
    own = [found.tokens for found in decode(engine, toy_sources, 80)]
    groups = [[*([*t[:n], engine.separator, *t[n:]] for n in (1, 2, 3)), t] for t in own]
    assert engine.choose([[*source, 2] for source in toy_sources], groups) == [3] * len(own)


def test_a_shortlist_holds_frequent_symbols_the_source_and_its_other_forms():
    dictionary = toy_dictionary(0)
    _, closing, closed, pier, capital, _ = map(
        dictionary.add_symbol, ["▁the", "▁closing", "▁closed", "▁pier", "▁Pier", "▁other"]
    )
    model = toy_model("copy_transformer", toy_task(dictionary))
    sources = torch.tensor([[closing, 2], [pier, 2]])
    encoded = model.encoder(sources)
    state = model.decoder.start(encoded, Engine(model, shortlist=6)._shortlist.of(sources))
    mixture = model.decoder.extend(state, torch.tensor([[2], [2]]))
    columns = torch.arange(mixture.generate.size(1)).expand(2, -1)
    assert mixture.tokens(columns).tolist() == [
        [*range(6), closing, closed],
        [*range(6), pier, capital],
    ]
    whole = model.decoder.extend(model.decoder.start(encoded), torch.tensor([[2], [2]])).generate
    torch.testing.assert_close(
        mixture.generate, whole.gather(1, mixture.tokens(columns)).log_softmax(1)
    )


@needs_int8
def test_int8_is_close_to_float_and_each_row_stands_alone():
    torch.manual_seed(0)
    linear, x = torch.nn.Linear(96, 40), torch.randn(9, 96)
    x[0] *= 1000
    x[1] = 0
    with torch.no_grad():
        quantised = Int8Linear(linear.weight, linear.bias)
        error = (quantised(x) - linear(x)).norm(dim=1) / linear(x).norm(dim=1)
        assert error.max() < 0.02
        assert torch.equal(quantised(x)[3:4], quantised(x[3:4]))


@needs_int8
def test_int8_does_not_overflow_on_a_cpu_without_vnni():
    script = """
import torch
from fairseq_splitrephrase.models.int8 import Int8Linear
x = torch.rand(8, 128)
print(((Int8Linear(torch.ones(16, 128))(x)[:, 0] / x.sum(dim=1)) - 1).abs().max().item())
"""
    assert float(run(f"{sys.executable} -", stdin=script, ONEDNN_MAX_CPU_ISA="AVX2").stdout) < 0.01


@needs_int8
def test_the_tuned_path_does_not_depend_on_the_batch(model_folder, toy_sources):
    engine = Engine(read_folder(model_folder).model, shortlist=60, int8=True)
    for source, together in zip(toy_sources, decode(engine, toy_sources, 80), strict=True):
        (alone,) = decode(engine, [source], 80)
        assert alone.tokens == together.tokens
        assert alone.log_probs == pytest.approx(together.log_probs, abs=1e-4)


def test_fairseq_generate_offers_the_same_path(toy, trained):
    command = f"fairseq-generate {toy.pairs} {PLUGIN} --task split_rephrase --cpu"
    command += f" --path {trained.checkpoint}"

    def outputs(options):
        lines = run(f"{command} --beam 1 {options}").stdout.splitlines()
        return [line.split("\t")[::2] for line in lines if line.startswith("D-")]

    greedy = outputs("")
    assert outputs("--draft --post-process sentencepiece") == greedy and len(greedy) == 50
    assert sum(output in greedy for output in outputs("--draft --int8 --shortlist 60")) >= 40
    assert "add --beam 1" in run(f"{command} --draft", fails=True).stderr
