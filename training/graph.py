"""Writes the encoder as an ONNX graph that holds no weights, so that they ship once, in weights.npz."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from ruleqa.reading.weights import SCALE


class _Graph:
    def __init__(self, config: Mapping[str, Any]) -> None:
        self.config = config
        self.nodes: list[onnx.NodeProto] = []

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, value: NDArray[Any]) -> str:
        return self.op("Constant", value=numpy_helper.from_array(value))

    def floats(self, whole: str, scale: str) -> str:
        return self.op("Mul", self.op("Cast", whole, to=TensorProto.FLOAT), scale)

    def look_up(self, name: str, rows: str) -> str:
        table = f"encoder.embeddings.{name}_embeddings.weight"
        return self.floats(self.op("Gather", table, rows), self.op("Gather", table + SCALE, rows))

    def dense(self, name: str, states: str) -> str:
        """Multiplies in bytes, which is twice as fast. Each piece is rounded on a scale of its own."""
        largest = self.op("ReduceMax", self.op("Abs", states), self.constant(np.array([1], np.int64)))
        step = self.op("Mul", largest, self.constant(np.array(1 / 127, np.float32)))
        one, middle = self.constant(np.array(1, np.float32)), self.constant(np.array(128, np.uint8))
        rounded = self.op("QuantizeLinear", self.op("Div", states, step), one, middle)
        product = self.op("MatMulInteger", rounded, self.op("Transpose", f"{name}.weight"), middle)
        scaled = self.op("Mul", self.floats(product, step), self.op("Transpose", f"{name}.weight{SCALE}"))
        return self.op("Add", scaled, f"{name}.bias")

    def norm(self, name: str, states: str, more: str) -> str:
        weights = (f"{name}.LayerNorm.weight", f"{name}.LayerNorm.bias")
        epsilon = self.config["layer_norm_eps"]
        return self.op("LayerNormalization", self.op("Add", states, more), *weights, epsilon=epsilon)

    def attend(self, name: str, states: str) -> str:
        heads, width = self.config["num_attention_heads"], self.config["hidden_size"]
        shape = self.constant(np.array([-1, heads, width // heads], np.int64))
        query, key, value = (
            self.op("Transpose", self.op("Reshape", self.dense(f"{name}.{part}", states), shape), perm=order)
            for part, order in (("query", [1, 0, 2]), ("key", [1, 2, 0]), ("value", [1, 0, 2]))
        )
        damping = self.constant(np.array((width // heads) ** -0.5, np.float32))
        odds = self.op("Softmax", self.op("Mul", self.op("MatMul", query, key), damping), axis=-1)
        mixed = self.op("Transpose", self.op("MatMul", odds, value), perm=[1, 0, 2])
        return self.op("Reshape", mixed, self.constant(np.array([-1, width], np.int64)))

    def layer(self, name: str, states: str) -> str:
        attended = self.dense(f"{name}.attention.output.dense", self.attend(f"{name}.attention.self", states))
        states = self.norm(f"{name}.attention.output", states, attended)
        inner = self.op("Gelu", self.dense(f"{name}.intermediate.dense", states))
        return self.norm(f"{name}.output", states, self.dense(f"{name}.output.dense", inner))


def build_graph(config: Mapping[str, Any], stored: Mapping[str, NDArray[Any]]) -> onnx.ModelProto:
    """A BERT encoder for one unpadded text: `ids` and `context` in, a state for each piece out."""
    graph = _Graph(config)
    zero, one = (graph.constant(np.array(value, np.int64)) for value in (0, 1))
    places = graph.op("Range", zero, graph.op("Size", "ids"), one)
    words = graph.op("Add", graph.look_up("word", "ids"), graph.look_up("token_type", "context"))
    states = graph.norm("encoder.embeddings", words, graph.look_up("position", places))
    for layer in range(config["num_hidden_layers"]):
        states = graph.layer(f"encoder.encoder.layer.{layer}", states)
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, ["n"]) for name in ("ids", "context")]
    output = helper.make_tensor_value_info(states, TensorProto.FLOAT, ["n", config["hidden_size"]])
    weights = [_placeholder(name, array) for name, array in stored.items() if name.startswith("encoder.")]
    return helper.make_model(
        helper.make_graph(graph.nodes, "reader", inputs, [output], weights),
        opset_imports=[helper.make_opsetid("", 20)],
        ir_version=9,
    )


def _placeholder(name: str, array: NDArray[Any]) -> TensorProto:
    tensor = TensorProto(name=name, dims=array.shape, data_type=helper.np_dtype_to_tensor_dtype(array.dtype))
    tensor.data_location = TensorProto.EXTERNAL
    tensor.external_data.add(key="location", value="weights.npz")
    return tensor
