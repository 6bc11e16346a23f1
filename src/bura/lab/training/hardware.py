"""Where training runs: the networks on a GPU if there is one, and the tables on some threads."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

T = TypeVar("T")


class Hardware:
    def __init__(self, pool: ThreadPoolExecutor, threads: int) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._pool, self._threads = pool, threads

    def buffer(self, shape: tuple[int, ...], dtype: Any) -> Any:
        """An array that is quick to send."""
        like = torch.from_numpy(np.empty(0, dtype))
        return torch.empty(shape, dtype=like.dtype, pin_memory=self.device.type != "cpu").numpy()

    def send(self, array: Any) -> Tensor:
        """A copy. The array must stay as it is until something is next fetched back."""
        return torch.from_numpy(array).to(self.device, non_blocking=True, copy=True)

    def share_out(self, size: int, job: Callable[[slice], T]) -> list[T]:
        """Do the job on a part of the rows in each thread."""
        ends = np.linspace(0, size, self._threads + 1).astype(int).tolist()
        first, *others = (slice(*pair) for pair in pairwise(ends))
        later = [self._pool.submit(job, part) for part in others]
        return [job(first), *(each.result() for each in later)]


@contextmanager
def training_hardware(threads: int) -> Iterator[Hardware]:
    # With the same threads and no GPU, a seed gives the same weights again on the same machine.
    torch.set_num_threads(1 if torch.cuda.is_available() else threads)
    torch.set_float32_matmul_precision("high" if torch.cuda.is_available() else "highest")
    # Hopeless choices give gradients so small that the processor would slow down on them.
    torch.set_flush_denormal(True)
    try:
        with ThreadPoolExecutor(threads) as pool:
            yield Hardware(pool, threads)
    finally:
        torch.set_flush_denormal(False)
