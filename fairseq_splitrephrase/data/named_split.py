"""fairseq does not tell a task which split a batch is from."""

from typing import Any

from fairseq.data import BaseWrapperDataset, FairseqDataset


class NamedSplit(BaseWrapperDataset):
    """Adds its name to each batch, under `split`."""

    def __init__(self, dataset: FairseqDataset, name: str) -> None:
        super().__init__(dataset)
        self.name = name

    def collater(self, samples: list[dict[str, Any]]) -> dict[str, Any]:
        batch = self.dataset.collater(samples)
        return {**batch, "split": self.name} if batch else batch

    # BaseWrapperDataset does not pass these on.

    def filter_indices_by_size(self, indices: Any, max_sizes: Any) -> Any:
        return self.dataset.filter_indices_by_size(indices, max_sizes)

    def batch_by_size(self, *args: Any, **kwargs: Any) -> Any:
        return self.dataset.batch_by_size(*args, **kwargs)
