"""Encoding with sentence-transformers itself."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from safetensors import SafetensorError
from sentence_transformers import SentenceTransformer

from doings.errors import InputError

_GPU_BATCH, _CPU_BATCH = 256, 32


def open_model(source: str, *, threads: int, device: str | None = None) -> Any:
    """The model of a folder, or of a name on the Hugging Face Hub."""
    torch.set_num_threads(threads)
    transformers.logging.disable_progress_bar()
    transformers.logging.set_verbosity_error()
    device = device or ("cuda" if torch.cuda.is_available() else "cpu")
    try:
        return SentenceTransformer(source, device=device)
    except (OSError, ValueError, SafetensorError) as error:
        remedy = (
            "The folder must hold a whole sentence-transformers model."
            if Path(source).is_dir()
            else "Check the name and the connection, or set `encoder` to a model's local folder."
        )
        cause = str(error).strip().partition("\n")[0][:200]
        raise InputError(f"Could not open the `encoder` {source} ({cause}). {remedy}") from error


class StockEncoder:
    def __init__(self, model: Any) -> None:
        self._model = model
        self.dimensions: int = model.get_embedding_dimension()

    def encode(self, texts: Iterable[str]) -> np.ndarray:
        vectors = self._model.encode(
            list(texts),
            batch_size=_CPU_BATCH if self._model.device.type == "cpu" else _GPU_BATCH,
            normalize_embeddings=True,
            show_progress_bar=False,
        )
        return np.asarray(vectors, dtype=np.float32).reshape(-1, self.dimensions)
