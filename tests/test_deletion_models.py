"""The deletion model, the profiler, their losses and their metrics, against plain reckonings."""

from types import SimpleNamespace

import numpy as np
import pytest
import torch
from sklearn import metrics

from fairseq_splitrephrase.corpora.deletion.records import Document
from fairseq_splitrephrase.criterions.deletion import DeletionCriterion, DeletionLossConfig
from fairseq_splitrephrase.data.document_inputs import (
    DocumentDataset,
    deleter_inputs,
    profiler_inputs,
)
from fairseq_splitrephrase.metrics.classification import confusion, f1_by_class, score_deletions
from fairseq_splitrephrase.metrics.readability import reading_grade
from fairseq_splitrephrase.models.deletion.deleter import Deleter, DeleterConfig
from fairseq_splitrephrase.models.deletion.encoder import FrozenBert
from fairseq_splitrephrase.models.deletion.layers import BiLstm, with_neighbours
from fairseq_splitrephrase.models.deletion.profiler import Profiler, ProfilerConfig
from fairseq_splitrephrase.models.packing import Packing

LENGTHS = [3, 1, 1000, 7]
WIDTH = 16  # small_bert's


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def document_of(length):
    return Document("a", [[f"Mill {number} shut." for number in range(length)]])


def deletion_data(lengths):
    inputs = [
        deleter_inputs(document_of(n), torch.randn(n, WIDTH), torch.randn(n, 9).softmax(dim=1))
        for n in lengths
    ]
    return DocumentDataset(inputs, [torch.arange(n) % 2 for n in lengths])


def deleter(bert, discourse):
    options = {"discourse": discourse, "profiler": "any", "cues": True, "sentence_units": 8}
    return Deleter(DeleterConfig(sentence_encoder=str(bert), **options)).eval()


@pytest.mark.parametrize("layers", [0, 1])
def test_the_encoder_equals_hugging_faces(small_bert, layers):
    import transformers

    texts = ["The ferry stopped.", "Critics had long questioned the accounts of the mill.", "北"]
    ours = FrozenBert(str(small_bert), layers)
    encoding, theirs = ours.encode(texts), transformers.BertModel.from_pretrained(small_bert)
    for index, text in enumerate(texts):
        states = theirs(torch.tensor([ours.tokenizer.encode(text).ids]), output_hidden_states=True)
        words = states.hidden_states[layers or -1]
        expected = words[0], words[0].mean(dim=0), theirs.pooler(words)[0]
        found = encoding.words[index], encoding.mean[index], encoding.pooler[index]
        torch.testing.assert_close([each.float() for each in found], expected, atol=3e-3, rtol=3e-3)


def test_the_bilstm_equals_torchs_on_each_document_alone():
    ours, theirs = BiLstm(4, 3), torch.nn.LSTM(4, 3, bidirectional=True)
    reverse = {f"{name}_reverse": each for name, each in ours.backwards.state_dict().items()}
    theirs.load_state_dict(ours.forwards.state_dict() | reverse)
    x = torch.randn(11, 4)
    expected = torch.cat([theirs(document)[0] for document in x.split([3, 1, 7])])
    torch.testing.assert_close(ours(x, Packing.of_lengths(torch.tensor([3, 1, 7]))), expected)


def test_neighbours_are_pooled_within_their_document():
    x = torch.tensor([[-1.0], [-5.0], [-3.0], [-4.0], [9.0]])
    pooled = with_neighbours(x, Packing.of_lengths(torch.tensor([4, 1])))
    assert pooled.tolist() == [[-1, 0, -3], [-5, -1, -3], [-3, -1, -4], [-4, -3, 0], [9, 0, 0]]


@pytest.mark.parametrize("discourse", ["none", "features", "joint"])
def test_a_batch_equals_its_documents_alone_and_only_features_read_the_roles(small_bert, discourse):
    model, data = deleter(small_bert, discourse), deletion_data(LENGTHS)
    batch = data.collater(range(len(data)))["net_input"]
    together = model(**batch).deletion
    torch.testing.assert_close(together, torch.cat([model(**one).deletion for one in data.inputs]))
    other_roles = model(**batch | {"roles": batch["roles"].flip(0)}).deletion
    assert torch.equal(together, other_roles) == (discourse != "features")


def test_the_first_sentence_hears_of_a_distant_one_through_attention(small_bert):
    model, (inputs,) = deleter(small_bert, "none"), deletion_data([200]).inputs
    inputs["vectors"].requires_grad_()
    model(**inputs).deletion[0, 1].backward()
    assert inputs["vectors"].grad[150].abs().max() > 1e-8  # the LSTMs alone would give about 1e-30


def test_the_profiler_reads_the_headline_and_no_other_document(small_bert):
    config = ProfilerConfig(
        sentence_encoder=str(small_bert), cues=True, word_units=4, sentence_units=4
    )
    model = Profiler(config).eval()
    inputs = [
        profiler_inputs(document_of(n), [torch.randn(2 + i % 9, WIDTH) for i in range(n)])
        for n in LENGTHS
    ]
    batch = DocumentDataset(inputs, [torch.zeros(n) for n in LENGTHS]).collater(range(4))
    alone = [model(**one) for one in inputs]
    assert [each.shape for each in alone] == [(n, 9) for n in LENGTHS]
    torch.testing.assert_close(model(**batch["net_input"]), torch.cat(alone))
    inputs[0]["words"][0] = torch.randn(5, WIDTH)
    assert not torch.allclose(model(**inputs[0]), alone[0])


def test_the_joint_loss_is_weighted_cross_entropy_plus_gamma_times_mse(small_bert):
    model, sample = deleter(small_bert, "joint"), deletion_data([3, 2]).collater([0, 1])
    loss, size, _ = DeletionCriterion(DeletionLossConfig(), SimpleNamespace())(model, sample)
    logits, expected = model(**sample["net_input"]), 0
    for index, label in enumerate(sample["target"].tolist()):
        expected -= (1.5 if label else 1) * logits.deletion[index].softmax(dim=0)[label].log()
        errors = logits.roles[index].softmax(dim=0) - sample["net_input"]["roles"][index]
        expected += 1.5 * (errors**2).sum() / 9
    assert size == 5 and loss.item() == pytest.approx(expected.item())


def test_the_metrics_equal_scikit_learns():
    rng = np.random.default_rng(0)
    deleted = rng.integers(2, size=300)
    probabilities = (0.3 * deleted + 0.7 * rng.random(300)).round(1)  # with ties
    scores, chosen = score_deletions(deleted, probabilities), probabilities >= 0.5
    theirs = metrics.precision_recall_fscore_support(deleted, chosen, average="binary")[:3]
    assert (scores.precision, scores.recall, scores.f1) == pytest.approx([100 * s for s in theirs])
    assert scores.accuracy == pytest.approx(100 * metrics.accuracy_score(deleted, chosen))
    assert scores.auc == pytest.approx(metrics.roc_auc_score(deleted, probabilities))
    true, predicted = rng.integers(9, size=(2, 300))
    macro = 100 * metrics.f1_score(true, predicted, average="macro")
    assert f1_by_class(confusion(true, predicted, 9)).mean() == pytest.approx(macro)


def test_the_reading_grade_follows_flesch_and_kincaid():
    # 10 words of 14 syllables
    sentences = ["The little ferry stopped twice.", "Buses waited there in June!"]
    assert reading_grade(sentences) == pytest.approx(0.39 * 5 + 11.8 * 1.4 - 15.59)
    assert reading_grade(["..."]) is None
