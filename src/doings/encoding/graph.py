"""A transformer as an ONNX graph from `tokens` (texts x length, unpadded) to a vector each.

In int8, each token is scaled by its own largest value. The usual scale for a whole batch would make
a vector depend on its neighbours, and one fixed by calibration clips the unusual token.
"""

from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from doings.encoding.weights import Affine, Layer, Transformer

# Without VNNI, x86 adds two products in 16 bits: 2 * 255 * 64 fits, and 2 * 255 * 127 would not.
WEIGHT_LIMIT = 64
_GELU_MINIMUM = -0.17
_RUNTIME_OPERATORS = {"FastGelu", "MatMulIntegerToFloat", "MultiHeadAttention"}


def build_graph(transformer: Transformer, *, int8: bool) -> onnx.ModelProto:
    builder = _Builder(transformer, int8)
    states, position_bias = builder.embed("tokens")
    for layer in transformer.layers:
        states = builder.feed_forward(builder.attend(states, layer, position_bias), layer)
    vectors = builder.pool(states)
    dimensions = transformer.token_embeddings.shape[1]
    graph = helper.make_graph(
        builder.nodes,
        "encoder",
        [helper.make_tensor_value_info("tokens", TensorProto.INT64, ["texts", "length"])],
        [helper.make_tensor_value_info(vectors, TensorProto.FLOAT, ["texts", dimensions])],
        builder.constants,
    )
    operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=operators, ir_version=9)


class _Operand(NamedTuple):
    """What a weight matrix multiplies: floats, or bytes with a scale for each token."""

    values: str
    scale: str = ""
    zero: int = 0


class _Builder:
    def __init__(self, transformer: Transformer, int8: bool) -> None:
        self.transformer = transformer
        self.int8 = int8
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Append a node and name its output. An input is such a name, "" for none, or a value."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}_{len(self.nodes)}"
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def embed(self, tokens: str) -> tuple[str, str]:
        """The first states of the tokens, and the bias of attention between them, if any."""
        model = self.transformer
        length = self.add("Shape", tokens, start=1)
        embedded = self.add("Gather", model.token_embeddings, tokens)
        positions = self.add("Slice", model.position_embeddings, [0], length)
        states = self._add_and_norm(embedded, positions, model.embedding_norm)
        if model.position_bias is None:
            return states, ""
        square = self.add("Concat", length, length, axis=0)
        return states, self.add("Slice", model.position_bias[None], [0, 0], square, [2, 3])

    def attend(self, states: str, layer: Layer, position_bias: str) -> str:
        operand, views = self._operand(states), (layer.query, layer.key, layer.value)
        attended = self.add(
            "MultiHeadAttention",
            *(self._multiply(operand, view.weight) for view in views),
            np.concatenate([view.bias for view in views]),
            "",
            position_bias,
            num_heads=self.transformer.heads,
        )
        mixed = self._multiply(self._operand(attended), layer.attention_output.weight)
        mixed = self.add("Add", mixed, layer.attention_output.bias)
        return self._add_and_norm(mixed, states, layer.attention_norm)

    def feed_forward(self, states: str, layer: Layer) -> str:
        wide = self._multiply(self._operand(states), layer.intermediate.weight)
        wide = self.add("FastGelu", wide, layer.intermediate.bias)
        narrow = self._multiply(self._operand(wide, after_gelu=True), layer.output.weight)
        narrow = self.add("Add", narrow, layer.output.bias)
        return self._add_and_norm(narrow, states, layer.output_norm)

    def pool(self, states: str) -> str:
        if self.transformer.pooling == "cls":
            return self.add("Gather", states, 0, axis=1)
        if self.transformer.pooling == "max":
            return self.add("ReduceMax", states, axes=[1], keepdims=0)
        # The sum points where the mean does. Unlike ReduceSum, this adds in one fixed order.
        return self.add("Gather", self.add("CumSum", states, 1), -1, axis=1)

    def _operand(self, states: str, *, after_gelu: bool = False) -> _Operand:
        if not self.int8:
            return _Operand(states)
        # GELU is hardly ever negative, so its positive side gets nearly all of the 256 steps.
        zero, least = (16, -_GELU_MINIMUM / 16) if after_gelu else (128, 1e-8)
        sizes = states if after_gelu else self.add("Abs", states)
        scale = self.add("Div", self.add("ReduceMax", sizes, axes=[2]), np.float32(255 - zero))
        scale = self.add("Max", scale, np.float32(least))
        scaled = self.add("Mul", states, self.add("Reciprocal", scale))
        rounded = self.add("QuantizeLinear", scaled, np.float32(1), np.uint8(zero))
        return _Operand(rounded, scale, zero)

    def _multiply(self, operand: _Operand, weight: np.ndarray) -> str:
        if not self.int8:
            return self.add("MatMul", operand.values, weight.T)
        steps = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(WEIGHT_LIMIT)
        rounded = np.rint(weight.T / steps).astype(np.int8)
        product = self.add(
            "MatMulIntegerToFloat",
            *(operand.values, rounded, np.float32(1), steps, np.uint8(operand.zero)),
        )
        return self.add("Mul", product, operand.scale)

    def _add_and_norm(self, first: str, second: str, norm: Affine) -> str:
        total = self.add("Add", first, second)
        return self.add("LayerNormalization", total, *norm, epsilon=self.transformer.epsilon)

    def _constant(self, value: Any) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
