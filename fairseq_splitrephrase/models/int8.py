"""int8 matrix products on oneDNN, which ships inside torch.

Weights have a scale for each output, and activations one for each token. torch's own dynamic
quantisation has one for the whole batch, which makes a sentence depend on its neighbours.
The product is run as a 1 x 1 convolution. Without VNNI, oneDNN's matrix product packs the weights
again on every call, and leaves a thread idle for a few hundred rows.
"""

import functools
import platform

import torch
from torch import Tensor, nn

from .adapter import weight_of
from .attention import projections

_POINTWISE = ([1, 1], [0, 0], [1, 1], 1)  # stride, padding, dilation, groups


def int8_is_available(device: torch.device) -> bool:
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    # Older versions of torch lack this operator.
    has_product = torch.backends.mkldnn.is_available() and hasattr(
        torch.ops.onednn, "qconv_pointwise"
    )
    return device.type == "cpu" and is_x86 and has_product


class Int8Linear(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor | None = None, levels: int = 0) -> None:
        super().__init__()
        self._scales = weight.abs().amax(dim=1).clamp_(min=1e-12) / (levels or _weight_levels())
        rounded = (weight / self._scales[:, None]).round_()
        kernel = rounded.to(torch.int8)[:, :, None, None]
        self._packed = torch.ops.onednn.qconv_prepack(
            kernel, self._scales, 1.0, 0, *_POINTWISE, [1, weight.size(1), 1, 64]
        )
        self._zero_points = torch.zeros(len(weight), dtype=torch.long)
        self._row_sums = rounded.sum(dim=1) * self._scales
        self._bias = torch.zeros(len(weight)) if bias is None else bias.clone()
        self._half = torch.tensor(0.5)

    def forward(self, x: Tensor) -> Tensor:
        """`x` is N x C. Each row is taken as low + step * (a byte)."""
        low, high = x.amin(dim=1, keepdim=True), x.amax(dim=1, keepdim=True)
        step = (high - low).div_(255).clamp_(min=1e-12)
        levels = torch.addcdiv(self._half - low / step, x, step).to(torch.uint8)
        image = levels[None, None].permute(0, 3, 1, 2)  # 1 x C x 1 x N, with C last in memory
        y = torch.ops.onednn.qconv_pointwise(
            image, 1.0, 0, self._packed, self._scales, self._zero_points,
            None, *_POINTWISE, 1.0, 0, torch.float32, "none", [], "",
        ).permute(0, 2, 3, 1).flatten(0, 2)  # fmt: skip
        return torch.addcmul(self._bias, y, step, out=y).addcmul_(low, self._row_sums)


@functools.cache
def _weight_levels() -> int:
    """CPUs without VNNI add pairs of products in 16 bits, which 8-bit weights overflow."""
    x = torch.ones(4, 64).index_fill_(1, torch.tensor(0), 0)
    product = Int8Linear(torch.ones(64, 64), levels=127)(x)
    return 127 if torch.allclose(product, torch.tensor(63.0), rtol=0.01) else 63


@torch.no_grad()
def quantise_layers(stack: nn.Module) -> None:
    """Merges and quantises a Transformer stack's layers, one at a time to keep memory low."""
    for layer in getattr(stack, "layers", ()):
        for attention in (layer.self_attn, getattr(layer, "encoder_attn", None)):
            if attention is None:
                continue
            attention.row_by_row = True
            attention.fused_proj = _quantised(*projections(attention))
            attention.q_proj = None if attention.self_attention else _quantised(attention.q_proj)
            attention.k_proj = attention.v_proj = None
            attention.out_proj = _quantised(attention.out_proj)
        layer.fc1, layer.fc2 = _quantised(layer.fc1), _quantised(layer.fc2)


def _quantised(*linears: nn.Module) -> Int8Linear:
    weight = torch.cat([weight_of(linear) for linear in linears])
    return Int8Linear(weight, torch.cat([linear.get_parameter("bias") for linear in linears]))
