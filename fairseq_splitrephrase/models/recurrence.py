"""An LSTM over rows of different lengths."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

Hidden = tuple[Tensor, Tensor]  # h and c, each layers x B x units


def run_lstm(
    lstm: nn.LSTM, x: Tensor, lengths: Tensor, hidden: Hidden | None = None
) -> tuple[Tensor, Hidden]:
    """Runs over right-padded B x T x E. The final state is each row's at its own length.

    On a CPU, packed rows take twice as long to train, so only the ragged part is packed.
    """
    shortest = int(lengths.min())
    if shortest == x.size(1):
        return lstm(x, hidden)
    if shortest > 1 and not lstm.bidirectional:
        even = shortest - 1
        start, hidden = lstm(x[:, :even], hidden)
        rest, final = run_lstm(lstm, x[:, even:], lengths - even, hidden)
        return torch.cat([start, rest], dim=1), final
    packed = pack_padded_sequence(x, lengths.cpu(), batch_first=True, enforce_sorted=False)
    outputs, final = lstm(packed, hidden)
    return pad_packed_sequence(outputs, batch_first=True, total_length=x.size(1))[0], final
