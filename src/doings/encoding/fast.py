"""Encoding on a CPU with ONNX Runtime.

Texts of one length share a batch, so nothing is padded, and each batch runs on one thread. A
text's vector therefore depends neither on the other texts nor on the number of threads.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime as ort
from tokenizers import Tokenizer

# A batch of this size keeps a layer's work in the processor's cache.
_BATCH_TOKENS = 384
_TOKENIZED_TOGETHER = 4096


class FastEncoder:
    def __init__(self, graph: Path, tokenizer: Path, *, max_tokens: int, threads: int) -> None:
        ort.disable_telemetry_events()
        options = ort.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is fused already, and the runtime's SkipLayerNormalization is a slower kernel.
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # It would keep a plan for every shape of batch.
        self._session = ort.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_tokens)
        self._threads = threads
        self.dimensions: int = self._session.get_outputs()[0].shape[1]

    def encode(self, texts: Iterable[str]) -> np.ndarray:
        texts = list(texts)
        vectors = np.empty((len(texts), self.dimensions), dtype=np.float32)

        def fill(batch: tuple[list[int], np.ndarray]) -> None:
            rows, tokens = batch
            pooled = self._session.run(None, {"tokens": tokens})[0]
            vectors[rows] = pooled / np.linalg.norm(pooled, axis=1, keepdims=True)

        with ThreadPoolExecutor(self._threads) as pool:
            for start in range(0, len(texts), _TOKENIZED_TOGETHER):
                batches = self._batches(texts[start : start + _TOKENIZED_TOGETHER], start)
                list(pool.map(fill, batches))
        return vectors

    def _batches(self, texts: list[str], first_row: int) -> Iterator[tuple[list[int], np.ndarray]]:
        by_length = defaultdict(list)
        for row, encoding in enumerate(self._tokenizer.encode_batch_fast(texts), first_row):
            by_length[len(encoding)].append((row, encoding.ids))
        for length, alike in sorted(by_length.items(), reverse=True):
            size = max(1, _BATCH_TOKENS // length)
            for start in range(0, len(alike), size):
                rows, tokens = zip(*alike[start : start + size], strict=True)
                yield list(rows), np.array(tokens, dtype=np.int64)
