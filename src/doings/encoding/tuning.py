"""Fine-tuning an encoder so that the cosine of two phrases follows their rated relatedness."""

import copy
import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
import torch
from sentence_transformers.util import batch_to_device
from transformers import get_linear_schedule_with_warmup

from doings.encoding.relatedness import spearman
from doings.encoding.stock import StockEncoder
from doings.progress import progress

log = logging.getLogger(__name__)

EPOCHS = 4
_LEARNING_RATE = 1e-4
_BATCH_PAIRS = 32
_PADDED_TOGETHER = 16


def tune(model: Any, train: pl.DataFrame, dev: pl.DataFrame, *, seed: int) -> int:
    """Leave the model as it was after its best epoch on `dev`, and say which: 0 is untuned."""
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    batches = -(-len(train) // _BATCH_PAIRS)
    optimizer = torch.optim.AdamW(_trainable(model), lr=_LEARNING_RATE, fused=True)
    steps = EPOCHS * batches
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)

    best_epoch, best_score = 0, spearman(StockEncoder(model), dev)
    best_weights = copy.deepcopy(model.state_dict())
    with progress(label="Tuning the encoder", unit="steps", total=steps) as bar:
        for epoch in range(1, EPOCHS + 1):
            model.train()
            for rows in np.array_split(random.permutation(len(train)), batches):
                optimizer.zero_grad()
                _loss(model, train[rows]).backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
                optimizer.step()
                schedule.step()
                bar.update()
            score = spearman(StockEncoder(model), dev)
            log.info("Epoch %d: Spearman %.4f on dev", epoch, score)
            if score > best_score:
                best_epoch, best_score = epoch, score
                best_weights = copy.deepcopy(model.state_dict())
    if not best_epoch:
        log.warning("Tuning did not help on the dev pairs, so the encoder stays as it was.")
    model.load_state_dict(best_weights)
    return best_epoch


def _trainable(model: Any) -> list[torch.nn.Parameter]:
    """All but the tables of words and positions: the pairs hold few of the words that posts do."""
    for module in model.modules():
        if isinstance(module, torch.nn.Embedding):
            module.requires_grad_(False)
    return [weights for weights in model.parameters() if weights.requires_grad]


def _loss(model: Any, pairs: pl.DataFrame) -> torch.Tensor:
    """Minus the correlation of cosines and ratings, which suits any scale of either."""
    first, second = _embed(model, [*pairs["first"], *pairs["second"]]).chunk(2)
    cosines = torch.cosine_similarity(first, second)
    ratings = cosines.new_tensor(pairs["rating"].to_list())
    return -torch.cosine_similarity(cosines - cosines.mean(), ratings - ratings.mean(), dim=0)


def _embed(model: Any, phrases: Sequence[str]) -> torch.Tensor:
    """Phrases of like length pass together, which spares half the work of padding them all."""
    order = np.argsort([len(phrase) for phrase in phrases], kind="stable")
    vectors = []
    for start in range(0, len(order), _PADDED_TOGETHER):
        alike = [phrases[row] for row in order[start : start + _PADDED_TOGETHER]]
        vectors.append(model(batch_to_device(model.preprocess(alike), model.device)))
    return torch.cat([each["sentence_embedding"] for each in vectors])[np.argsort(order)]
