"""A few trained tensors on top of frozen ones (Hu et al. 2021, LoRA)."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

_UPDATE_SCALE = 2.0


class LowRankLinear(nn.Module):
    """A frozen linear layer plus a trained update of low rank, which starts at zero."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = base.weight, base.bias
        bound = base.in_features**-0.5
        self.down = nn.Parameter(torch.empty(rank, base.in_features).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(base.out_features, rank))
        self._cast_weight: Tensor | None = None

    def forward(self, x: Tensor) -> Tensor:
        """`x` is N x C."""
        weight: Tensor = self.weight
        if torch.is_autocast_enabled("cpu"):
            # Autocast would convert the frozen weight on every call, and x twice.
            x = x.to(torch.get_autocast_dtype("cpu"))
            if self._cast_weight is None:
                self._cast_weight = weight.to(x.dtype)
            weight = self._cast_weight
        y = F.linear(x, weight, self.bias)
        return y.addmm_(F.linear(x, self.down), self.up.t().to(y.dtype), alpha=_UPDATE_SCALE)

    def merged_weight(self) -> Tensor:
        return torch.addmm(self.weight, self.up, self.down, alpha=_UPDATE_SCALE)


class OneRowEmbedding(nn.Module):
    """Frozen embeddings in which one symbol's row is trained."""

    def __init__(self, base: nn.Embedding, symbol: int) -> None:
        super().__init__()
        self.weight, self.embedding_dim, self.symbol = base.weight, base.embedding_dim, symbol
        self.row = nn.Parameter(base.weight[symbol].detach().clone())

    def forward(self, tokens: Tensor) -> Tensor:
        is_symbol = (tokens == self.symbol).unsqueeze(-1)
        return torch.where(is_symbol, self.row, F.embedding(tokens, self.weight))

    def logits(self, features: Tensor) -> Tensor:
        logits = F.linear(features, self.weight)  # N x V
        logits[:, self.symbol] = features @ self.row
        return logits


def add_adapters(stack: nn.Module, rank: int) -> None:
    """Freezes an encoder or a decoder but for its layer norms, and adapts its linear layers."""
    stack.requires_grad_(False)
    for parent in list(stack.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear):
                setattr(parent, name, LowRankLinear(child, rank))
            elif isinstance(child, nn.LayerNorm):
                child.requires_grad_(True)


def weight_of(linear: nn.Module) -> Tensor:
    """The one matrix that a plain or an adapted linear layer applies."""
    if isinstance(linear, LowRankLinear):
        return linear.merged_weight()
    return linear.get_parameter("weight")


@torch.no_grad()
def merge_adapters(model: nn.Module) -> None:
    """Folds each update into its layer, for inference."""
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if isinstance(child, LowRankLinear):
                linear = nn.Linear(1, 1)  # of any size, since its tensors are replaced
                linear.out_features, linear.in_features = child.weight.shape
                linear.weight, linear.bias = nn.Parameter(child.merged_weight()), child.bias
                setattr(parent, name, linear)
