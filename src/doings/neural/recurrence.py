"""The LSTM's loop over packed sequences, and its gradient.

The gradient is written out because TensorFlow's own would build a tensor the size of the whole
table of inputs at every step.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import tensorflow as tf

from doings.neural.packing import Packed

Pooling = Literal["max", "last"]


class _Step(NamedTuple):
    """What the gradient needs to know of one step."""

    hidden_before: Any
    cell_before: Any
    enter: Any
    forget: Any
    candidate: Any
    leave: Any
    squashed_cell: Any
    is_pooled: Any


def run_lstm(
    table: tf.Tensor, recurrent: tf.Tensor, rows: tf.Tensor, packed: Packed, pooling: Pooling
) -> tf.Tensor:
    """Each sequence's pooled hidden state, or zeros for an empty one.

    `table[rows[slot]]` is what a slot's input adds to the four gates, in Keras's order.
    """

    @tf.custom_gradient
    def run(table: tf.Tensor, recurrent: tf.Tensor) -> tuple[tf.Tensor, Callable[..., Any]]:
        pooled, steps = _forward(table, recurrent, rows, packed, pooling)
        return pooled, lambda given: _backward(
            tf.convert_to_tensor(given), steps, table, recurrent, rows, packed, pooling
        )

    return tf.gather(tf.pad(run(table, recurrent), [[1, 0], [0, 0]]), packed.finish)


def _forward(
    table: tf.Tensor, recurrent: tf.Tensor, rows: tf.Tensor, packed: Packed, pooling: Pooling
) -> tuple[tf.Tensor, _Step]:
    units, count = recurrent.shape[0], tf.size(packed.sizes)
    starts = tf.cumsum(packed.sizes, exclusive=True)

    def advance(t: Any, state: Any, ended: Any, steps: _Step) -> tuple[Any, ...]:
        size, going_on = packed.sizes[t], packed.continuing[t]
        hidden_before, cell_before = _grow(state[0], size), _grow(state[1], size)
        gates = tf.gather(table, tf.slice(rows, [starts[t]], [size])) + hidden_before @ recurrent
        enter, forget, candidate, leave = tf.split(gates, 4, axis=1)
        enter, forget, leave = tf.sigmoid(enter), tf.sigmoid(forget), tf.sigmoid(leave)
        candidate = tf.tanh(candidate)
        cell = forget * cell_before + enter * candidate
        squashed = tf.tanh(cell)
        pooled = hidden = leave * squashed
        is_pooled = tf.zeros([0, units], tf.bool)
        if pooling == "max":
            best = _grow(state[2], size, fill=-2.0)  # a hidden state lies between -1 and 1
            is_pooled, pooled = hidden > best, tf.maximum(hidden, best)
        step = (hidden_before, cell_before, enter, forget, candidate, leave, squashed, is_pooled)
        return (
            t + 1,
            (hidden[:going_on], cell[:going_on], pooled[:going_on]),
            ended.write(t, pooled[going_on:]),
            _Step(*(array.write(t, value) for array, value in zip(steps, step, strict=True))),
        )

    def array(dtype: tf.DType = tf.float32) -> tf.TensorArray:
        return tf.TensorArray(dtype, count, element_shape=[None, units], infer_shape=False)

    state = (_no_rows(units),) * 3
    steps = _Step(*(array() for _ in _Step._fields[:-1]), array(tf.bool))
    _, _, ended, steps = tf.while_loop(
        lambda t, *_: t < count, advance, (0, state, array(), steps), parallel_iterations=1
    )
    return ended.concat(), steps


def _backward(
    d_ended: tf.Tensor,
    steps: _Step,
    table: tf.Tensor,
    recurrent: tf.Tensor,
    rows: tf.Tensor,
    packed: Packed,
    pooling: Pooling,
) -> tuple[tf.Tensor, tf.Tensor]:
    starts = tf.cumsum(packed.sizes, exclusive=True)
    endings = packed.sizes - packed.continuing
    first_endings = tf.cumsum(endings, exclusive=True)
    sigmoid_grad, tanh_grad = tf.raw_ops.SigmoidGrad, tf.raw_ops.TanhGrad
    transposed = tf.transpose(recurrent)

    def retreat(t: Any, state: Any, d_table: Any, d_recurrent: Any) -> tuple[Any, ...]:
        size, step = packed.sizes[t], _Step(*(array.read(t) for array in steps))
        d_ending = tf.slice(d_ended, [first_endings[t], 0], [endings[t], -1])
        d_hidden, d_cell, d_pooled = state
        if pooling == "max":
            d_pooled = tf.concat([d_pooled, d_ending], 0)
            d_here = d_pooled * tf.cast(step.is_pooled, tf.float32)
            d_hidden, d_pooled = _grow(d_hidden, size) + d_here, d_pooled - d_here
        else:
            d_hidden = tf.concat([d_hidden, d_ending], 0)
        d_cell = _grow(d_cell, size) + tanh_grad(y=step.squashed_cell, dy=d_hidden * step.leave)
        d_gates = tf.concat(
            [
                sigmoid_grad(y=step.enter, dy=d_cell * step.candidate),
                sigmoid_grad(y=step.forget, dy=d_cell * step.cell_before),
                tanh_grad(y=step.candidate, dy=d_cell * step.enter),
                sigmoid_grad(y=step.leave, dy=d_hidden * step.squashed_cell),
            ],
            axis=1,
        )
        came_from_before = tf.pad(packed.continuing, [[1, 0]])[t]
        state = (d_gates @ transposed, d_cell * step.forget, d_pooled)
        return (
            t - 1,
            tuple(part[:came_from_before] for part in state),
            tf.tensor_scatter_nd_add(d_table, tf.slice(slots, [starts[t], 0], [size, 1]), d_gates),
            d_recurrent + tf.matmul(step.hidden_before, d_gates, transpose_a=True),
        )

    slots = rows[:, None]
    state = (_no_rows(recurrent.shape[0]),) * 3
    start = (tf.size(packed.sizes) - 1, state, tf.zeros_like(table), tf.zeros_like(recurrent))
    *_, d_table, d_recurrent = tf.while_loop(
        lambda t, *_: t >= 0, retreat, start, parallel_iterations=1
    )
    return d_table, d_recurrent


def _grow(state: tf.Tensor, size: tf.Tensor, fill: float = 0.0) -> tf.Tensor:
    """Add rows for the sequences that join at this step. Nothing is copied if none does."""
    grown = tf.pad(state, [[0, size - tf.shape(state)[0]], [0, 0]], constant_values=fill)
    return tf.ensure_shape(grown, [None, state.shape[1]])


def _no_rows(units: int) -> tf.Tensor:
    """An empty state whose number of rows the loop may change."""
    return tf.raw_ops.PlaceholderWithDefault(input=tf.zeros([0, units]), shape=[None, units])
