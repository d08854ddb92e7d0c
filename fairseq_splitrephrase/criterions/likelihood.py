"""A batch's likelihood under a model: ours, with its cached step, or any of fairseq's."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from torch import Tensor

from ..errors import InputError
from ..models.copy_decoder import DecoderState
from ..models.copy_model import CopyModel
from ..search.scorers import CachedScorer, Scorer, UncachedScorer

_MIN_TOKEN_BUDGET = 1024
_CACHED_TOKENS_PER_TRAINED_TOKEN = 4  # they keep no activations, and few of them need logits


class Likelihood(ABC):
    def __init__(self, model: Any, sample: dict[str, Any]) -> None:
        self.model = model
        self._pad = model.decoder.dictionary.pad()
        self._net_input, self._target = sample["net_input"], sample["target"]

    @abstractmethod
    def scorer(self) -> Scorer:
        """Encodes the sources once, for all their orders."""

    @abstractmethod
    def _log_probs(self, inputs: Tensor, outputs: Tensor) -> tuple[Tensor, Tensor, int]:
        """Of the N real outputs; their sums over the vocabulary; and the vocabulary's size."""

    def differentiable(self, objective: Callable[[], Any]) -> Any:
        """Runs the computation of a loss so that data-parallel training sees it."""
        return objective()

    def token_budget(self) -> int:
        """How many tokens the order search may hold in one pass."""
        return max(self._target.numel(), _MIN_TOKEN_BUDGET)

    def losses(self, inputs: Tensor, outputs: Tensor, smoothing: float) -> tuple[Tensor, Tensor]:
        """The summed loss, smoothed as fairseq's own criterion does it, and the summed NLL."""
        at_outputs, totals, size = self._log_probs(inputs, outputs)
        nll = -at_outputs.sum()
        if not smoothing:
            return nll, nll
        share = smoothing / (size - 1)
        return (1 - smoothing - share) * nll - share * totals.sum(), nll

    def _encode(self) -> Any:
        return self.model.encoder(
            self._net_input["src_tokens"], src_lengths=self._net_input["src_lengths"]
        )


class CopyLikelihood(Likelihood):
    def __init__(self, model: CopyModel, sample: dict[str, Any], sampled_vocabulary: int) -> None:
        super().__init__(model, sample)
        self._frequent = sampled_vocabulary if model.training else 0

    def scorer(self) -> Scorer:
        return CachedScorer(self.model.decoder, self._start(), self._pad, self._target.device)

    def differentiable(self, objective: Callable[[], Any]) -> Any:
        return self.model(objective=objective)

    def token_budget(self) -> int:
        return _CACHED_TOKENS_PER_TRAINED_TOKEN * super().token_budget()

    def _log_probs(self, inputs: Tensor, outputs: Tensor) -> tuple[Tensor, Tensor, int]:
        mixture = self.model.decoder.extend(self._start(), inputs)
        return (*mixture.target_and_total_log_probs(outputs), mixture.generate.size(1))

    def _start(self) -> DecoderState:
        decoder, encoded = self.model.decoder, self._encode()
        if not self._frequent:
            return decoder.start(encoded)
        return decoder.start(encoded, decoder.subset(self._frequent, encoded.tokens, self._target))


class StockLikelihood(Likelihood):
    def scorer(self) -> Scorer:
        model, encoded = self.model, self._encode()

        def decode(sources: Tensor, inputs: Tensor) -> Tensor:
            selected = model.encoder.reorder_encoder_out(encoded, sources)
            output = model.decoder(inputs, encoder_out=selected)
            return model.get_normalized_probs(output, log_probs=True)

        history: list[tuple[int, list[int]]] = [(row, []) for row in range(len(self._target))]
        return UncachedScorer(decode, history, self._pad, self._target.device)

    def _log_probs(self, inputs: Tensor, outputs: Tensor) -> tuple[Tensor, Tensor, int]:
        output = self.model(**{**self._net_input, "prev_output_tokens": inputs})
        log_probs = self.model.get_normalized_probs(output, log_probs=True)  # B x T x V
        real = outputs != self._pad
        at_outputs = log_probs.gather(2, outputs.unsqueeze(2)).squeeze(2)
        return at_outputs[real], log_probs.sum(dim=2)[real], log_probs.size(2)


def likelihood_of(model: Any, sample: dict[str, Any], sampled_vocabulary: int = 0) -> Likelihood:
    # By its decoder, since data-parallel training wraps the model.
    if hasattr(model.decoder, "extend"):
        return CopyLikelihood(model, sample, sampled_vocabulary)
    if sampled_vocabulary:
        raise InputError("--sampled-vocabulary needs a copy_* architecture")
    return StockLikelihood(model, sample)
