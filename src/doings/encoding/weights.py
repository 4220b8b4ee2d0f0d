"""The weights of BERT and its relatives, which differ in little but their names."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class Affine(NamedTuple):
    weight: np.ndarray
    bias: np.ndarray


class Layer(NamedTuple):
    query: Affine
    key: Affine
    value: Affine
    attention_output: Affine
    attention_norm: Affine
    intermediate: Affine
    output: Affine
    output_norm: Affine


@dataclass(frozen=True)
class Transformer:
    token_embeddings: np.ndarray
    """(vocabulary size, hidden size)"""
    position_embeddings: np.ndarray
    """(max tokens, hidden size), with the embedding of the first token type added."""
    embedding_norm: Affine
    layers: list[Layer]
    heads: int
    epsilon: float
    position_bias: np.ndarray | None
    """MPNet's relative attention bias: (heads, query positions, key positions)."""
    pooling: str


_BERT_ENDING = "intermediate.dense output.dense output.LayerNorm"
_BERT = (
    "attention.self.query attention.self.key attention.self.value attention.output.dense "
    f"attention.output.LayerNorm {_BERT_ENDING}"
)
_MPNET = (
    "attention.attn.q attention.attn.k attention.attn.v attention.attn.o attention.LayerNorm "
    f"{_BERT_ENDING}"
)
_DISTILBERT = (
    "attention.q_lin attention.k_lin attention.v_lin attention.out_lin sa_layer_norm "
    "ffn.lin1 ffn.lin2 output_layer_norm"
)
# For each family: where its layers are, and what it calls the parts of a `Layer`.
_FAMILIES = {
    "bert": ("encoder.layer", _BERT),
    "roberta": ("encoder.layer", _BERT),
    "xlm-roberta": ("encoder.layer", _BERT),
    "mpnet": ("encoder.layer", _MPNET),
    "distilbert": ("transformer.layer", _DISTILBERT),
}


def read_transformer(model: Any) -> Transformer | None:
    """The weights of a sentence-transformers model, if it is of a kind that we can convert."""
    modules = [type(module).__name__ for module in model if type(module).__name__ != "Normalize"]
    if modules != ["Transformer", "Pooling"] or model[1].pooling_mode not in ("mean", "cls", "max"):
        return None
    network = model[0].auto_model
    if network.config.model_type not in _FAMILIES or not model.tokenizer.is_fast:
        return None
    stack, parts = _FAMILIES[network.config.model_type]
    return Transformer(
        token_embeddings=_array(network.embeddings.word_embeddings.weight),
        position_embeddings=_positions(network.embeddings),
        embedding_norm=_affine(network.embeddings.LayerNorm),
        layers=[
            Layer(*(_affine(layer.get_submodule(part)) for part in parts.split()))
            for layer in network.get_submodule(stack)
        ],
        heads=network.config.num_attention_heads,
        epsilon=network.embeddings.LayerNorm.eps,
        position_bias=_position_bias(network),
        pooling=model[1].pooling_mode,
    )


def _positions(embeddings: Any) -> np.ndarray:
    # RoBERTa and MPNet count positions from just after their padding token.
    first = getattr(embeddings, "padding_idx", -1) + 1
    positions = _array(embeddings.position_embeddings.weight)[first:]
    if hasattr(embeddings, "token_type_embeddings"):
        return positions + _array(embeddings.token_type_embeddings.weight)[0]
    return positions


def _position_bias(network: Any) -> np.ndarray | None:
    if network.config.model_type != "mpnet":
        return None
    longest_text = network.embeddings.position_embeddings.weight[None]
    return _array(network.encoder.compute_position_bias(longest_text))[0]


def _affine(module: Any) -> Affine:
    return Affine(_array(module.weight), _array(module.bias))


def _array(tensor: Any) -> np.ndarray:
    return np.ascontiguousarray(tensor.detach().float().cpu().numpy())
