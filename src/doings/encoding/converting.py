"""Saving a sentence-transformers model in the fastest form that still gives its vectors."""

import logging
from pathlib import Path
from typing import Any

import numpy as np

from doings.encoding.encoder import GRAPH, STOCK, TOKENIZER, write_manifest
from doings.encoding.fast import FastEncoder
from doings.encoding.graph import build_graph
from doings.encoding.stock import StockEncoder
from doings.encoding.weights import Transformer, read_transformer

log = logging.getLogger(__name__)

# Mean cosines to the stock vectors. The first shows that the graph is the same network.
SAME_NETWORK = 0.9999
CLOSE_ENOUGH = 0.985
_GRAPH_BYTES = 2**31 - 2**26  # One ONNX file holds under 2 GB.

_PHRASES = (
    "sleep",
    "walk the dog",
    "bake a lemon cake for one's sister",
    "finish the last chapter of one's thesis at 3am",
    "Drive to IKEA with Sam and buy 2 lamps!!",
    "watch the match (again) and lose one's voice :(",
    "order crème brûlée at a café 🙂",
    "get a flu shot",
    "pay $1,250 in rent",
    "plant tomatoes, basil and a row of sunflowers",
    "go to church",
    "fix the wifi lol",
)
_PROBES = (*_PHRASES, ". Then ".join(_PHRASES))


def save_encoder(model: Any, folder: Path) -> None:
    """Write all that `load_encoder` needs."""
    model.save(str(folder / STOCK), create_model_card=False)
    transformer = read_transformer(model)
    size = sum(4 * weight.numel() for weight in model.parameters())
    if transformer is None or size > _GRAPH_BYTES:
        write_manifest(folder, precision=STOCK, max_tokens=None)
        return
    max_tokens = min(model.max_seq_length, len(transformer.position_embeddings))
    precision = _convert(model, transformer, folder, max_tokens)
    write_manifest(folder, precision=precision, max_tokens=max_tokens)


def _convert(model: Any, transformer: Transformer, folder: Path, max_tokens: int) -> str:
    graph, tokenizer = folder / GRAPH, folder / TOKENIZER
    model.tokenizer.backend_tokenizer.save(str(tokenizer))
    expected = StockEncoder(model).encode(_PROBES)

    def write(*, int8: bool) -> None:
        graph.write_bytes(build_graph(transformer, int8=int8).SerializeToString())

    def agreement() -> float:
        found = FastEncoder(graph, tokenizer, max_tokens=max_tokens, threads=1).encode(_PROBES)
        cosine = np.sum(found * expected, axis=1).mean() if found.shape == expected.shape else 0
        log.info("The converted encoder's mean cosine to the stock one is %.5f", cosine)
        return float(cosine)

    write(int8=False)
    if not agreement() >= SAME_NETWORK:
        graph.unlink()
        tokenizer.unlink()
        return STOCK
    write(int8=True)
    if agreement() >= CLOSE_ENOUGH:
        return "int8"
    write(int8=False)
    return "float32"
