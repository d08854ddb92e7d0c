import pytest
import torch
from helpers import toy_batch, toy_criterion, toy_dictionary, toy_model, toy_task
from torch.utils._python_dispatch import TorchDispatchMode

from fairseq_splitrephrase import InputError
from fairseq_splitrephrase.models.packing import Packing

ARCHS = ["copy_transformer", "copy_transformer_tiny", "copy_lstm"]
SOURCES = [[5, 6, 5, 7, 5, 11], [8, 9], [10]]
TARGETS = [[5, 7, 4, 12, 6], [9, 4, 8, 4, 20, 21, 22], [10]]
DEVICES = ["cpu", *(["cuda"] if torch.cuda.is_available() else [])]


@pytest.mark.parametrize("arch", ARCHS)
def test_the_mixture_is_the_textbook_one_with_no_copying_from_padding(arch):
    model, inputs = toy_model(arch), toy_batch(SOURCES, TARGETS)["net_input"]
    state = model.decoder.start(model.encoder(inputs["src_tokens"]))
    mixture = model.decoder.extend(state, inputs["prev_output_tokens"])
    sources = inputs["src_tokens"][mixture.packing.rows]
    copy = torch.zeros_like(mixture.generate).scatter_add(1, sources, mixture.pointer.exp())
    gate = mixture.gate.sigmoid()
    probs = mixture.log_probs().exp()
    torch.testing.assert_close(probs, gate * mixture.generate.exp() + (1 - gate) * copy)
    torch.testing.assert_close(probs.sum(dim=1), torch.ones(len(probs)))
    assert (sources == 1).any() and not copy[:, 1].any()


@pytest.mark.parametrize("arch", ARCHS)
@pytest.mark.parametrize("left_pad_source", [True, False])
def test_a_batch_equals_its_sentences_alone(arch, left_pad_source):
    model = toy_model(arch)
    batch = toy_batch(SOURCES, TARGETS, left_pad_source=left_pad_source)
    together = model(**batch["net_input"])[0]
    for row, index in enumerate(batch["id"]):
        (alone,) = model(**toy_batch([SOURCES[index]], [TARGETS[index]])["net_input"])[0]
        torch.testing.assert_close(together[row, : len(alone)], alone, atol=1e-4, rtol=0)


@pytest.mark.parametrize("arch", ARCHS)
@torch.no_grad()
def test_ragged_steps_with_selection_and_retraction_equal_one_pass(arch):
    model = toy_model(arch)
    encoded = model.encoder(torch.tensor([[5, 6, 7, 2], [1, 1, 8, 2]]))
    whole = model.decoder(torch.tensor([[2, 5, 6, 7, 8], [2, 9, 10, 11, 1]]), encoded)[0]

    state = model.decoder.start(encoded)
    model.decoder.extend(state, torch.tensor([[2, 5, 20, 21], [2, 1, 1, 1]]))
    model.decoder.retract(state, torch.tensor([2, 0]))
    state = state.select(torch.tensor([1, 0]))
    model.decoder.extend(state, torch.tensor([[1], [6]]))
    last = model.decoder.extend(state, torch.tensor([[9, 10, 11], [7, 8, 1]])).log_probs()
    torch.testing.assert_close(last, torch.cat([whole[1, 1:4], whole[0, 3:]]), atol=1e-4, rtol=0)


@pytest.mark.parametrize("arch", ARCHS)
@torch.no_grad()
def test_fairseqs_beam_scores_equal_a_teacher_forced_pass(arch):
    from fairseq.sequence_generator import SequenceGenerator

    model, batch = toy_model(arch), toy_batch(SOURCES, TARGETS)
    generator = SequenceGenerator([model], toy_dictionary(), beam_size=3, max_len_b=6)
    for index, hypotheses in zip(batch["id"], generator.generate([model], batch), strict=True):
        for found in hypotheses:
            forced = toy_batch([SOURCES[index]], [found["tokens"][:-1].tolist()])
            log_probs = model(**forced["net_input"])[0][0].gather(1, found["tokens"][:, None])
            torch.testing.assert_close(
                found["positional_scores"], log_probs[:, 0], atol=1e-4, rtol=0
            )


@pytest.mark.parametrize("before", [False, True])
def test_our_layers_compute_what_fairseqs_do(before):
    options = {"encoder_normalize_before": before, "decoder_normalize_before": before}
    ours = toy_model("copy_transformer", **options)
    stock = toy_model("transformer", seed=1, share_all_embeddings=True, **options)
    weights = {k: v for k, v in ours.state_dict().items() if "copy_head" not in k and "." in k}
    stock.load_state_dict(weights)
    inputs = toy_batch(SOURCES, TARGETS)["net_input"]
    tokens = inputs["prev_output_tokens"]
    generate = ours.decoder.extend(ours.decoder.start(ours.encoder(inputs["src_tokens"])), tokens)
    expected = Packing(tokens != 1).pack(stock(**inputs)[0].log_softmax(dim=2))
    torch.testing.assert_close(generate.generate, expected, atol=1e-4, rtol=0)


def test_training_builds_no_more_vocabulary_sized_tensors_than_a_stock_model():
    class Count(TorchDispatchMode):
        made = 0

        def __torch_dispatch__(self, func, types, args=(), kwargs=None):
            result = func(*args, **(kwargs or {}))
            self.made += not func.is_view and getattr(result, "shape", ())[-1:] == (505,)
            return result

    task = toy_task(toy_dictionary(500))
    model, batch = toy_model("copy_transformer", task), toy_batch(SOURCES, TARGETS)
    with Count() as count:
        toy_criterion(task, pit_order="given", label_smoothing=0.1)(model, batch)
    assert count.made == 2  # the logits, and their log-softmax


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
@pytest.mark.parametrize("gate", [-60.0, 0.0, 60.0])
@pytest.mark.parametrize("arch", ["copy_transformer", "copy_lstm"])
def test_half_precision_has_finite_gradients_even_when_saturated(arch, gate, dtype, device):
    from fairseq.utils import apply_to_sample

    model = toy_model(arch).train()
    model.decoder.copy_head.feature_gate.bias.data.fill_(gate)
    model.decoder.copy_head.query.weight.data *= 100
    batch = apply_to_sample(lambda tensor: tensor.to(device), toy_batch(SOURCES, TARGETS))
    loss, _, _ = toy_criterion(label_smoothing=0.1)(model.to(device, dtype), batch)
    loss.backward()
    assert loss.isfinite() and loss.dtype == torch.float32
    assert all(parameter.grad.isfinite().all() for parameter in model.parameters())


@pytest.mark.parametrize("arch", ["copy_transformer", "copy_lstm"])
def test_the_fact_head_ignores_padding_and_reaches_the_encoder(arch):
    model = toy_model(arch)
    model.add_fact_head()
    model.eval()
    sentences = torch.tensor([[5, 2, 1, 1, 1, 1, 1, 1], [6, 7, 8, 9, 10, 11, 12, 2]])
    facts = torch.tensor([[5, 2, 1, 1, 1, 1, 1], [6, 4, 7, 4, 8, 9, 2]])
    logits = model.classify_facts(sentences, facts)
    torch.testing.assert_close(logits[:1], model.classify_facts(sentences[:1, :2], facts[:1, :2]))
    logits[:, 0].sum().backward()
    assert all(parameter.grad is not None for parameter in model.encoder.parameters())


def test_the_default_sizes_are_the_papers():
    from argparse import Namespace

    from fairseq.models import ARCH_MODEL_REGISTRY

    lstm = ARCH_MODEL_REGISTRY["copy_lstm"].build_model(Namespace(), toy_task())
    lstm.add_fact_head()
    assert (lstm.decoder.lstm.num_layers, lstm.decoder.lstm.hidden_size) == (1, 512)
    shapes = [tuple(layer.weight.shape) for layer in lstm.fact_head.sentence.convolutions]
    assert shapes == [(24, 512, 3), (24, 512, 4), (24, 512, 5)]
    base = ARCH_MODEL_REGISTRY["copy_transformer"].build_model(Namespace(), toy_task())
    assert [layer.fc1.weight.shape for layer in base.decoder.layers] == [(2048, 512)] * 6


def test_options_that_our_layers_would_ignore_are_refused():
    with pytest.raises(InputError, match="--cross-self-attention"):
        toy_model("copy_transformer", cross_self_attention=True)
    task = toy_task()
    task.source_dictionary = toy_dictionary(7)
    with pytest.raises(InputError, match="--joined-dictionary"):
        toy_model("copy_lstm", task)
