#include "e2e_tests/validator/networks.h"

#include <cmath>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"

namespace tileproof {
namespace {

using Shape = std::vector<int64_t>;

struct Value {
  std::string type() const {
    return absl::StrCat("tensor<", absl::StrJoin(shape, "x"), "xf32>");
  }

  std::string name;
  Shape shape;
};

// Writes one function. No call has two arguments that add ops, except in a
// braced list, so the text does not depend on the order of evaluation.
class Builder {
 public:
  Value Argument(Shape shape) {
    Value value{absl::StrCat("%a", arguments_.size()), std::move(shape)};
    arguments_.push_back(absl::StrCat(value.name, ": ", value.type()));
    return value;
  }

  Value Op(std::string_view text, Shape shape) {
    Value value{absl::StrCat("%v", count_++), std::move(shape)};
    absl::StrAppend(&body_, "  ", value.name, " = ", text, "\n");
    return value;
  }

  std::string Constant(double value) {
    return Op(absl::StrCat("arith.constant ",
                           value == -INFINITY ? "0xFF800000"
                                              : absl::StrFormat("%e", value),
                           " : f32"),
              {})
        .name;
  }

  Value Empty(const Shape& shape) {
    return Op("tensor.empty() : " + Value{"", shape}.type(), shape);
  }

  Value Fill(double value, const Shape& shape) {
    const Value empty = Empty(shape);
    return Op(absl::Substitute("linalg.fill ins($0 : f32) outs($1 : $2) -> $2",
                               Constant(value), empty.name, empty.type()),
              shape);
  }

  // The last operand is the output. Without `suffix`, its type ends the op.
  Value Linalg(std::string_view op, std::vector<Value> operands,
               std::string_view suffix = "") {
    const Value output = operands.back();
    operands.pop_back();
    std::vector<std::string> names;
    std::vector<std::string> types;
    for (const Value& input : operands) {
      names.push_back(input.name);
      types.push_back(input.type());
    }
    return Op(
        absl::Substitute("linalg.$0 ins($1 : $2) outs($3 : $4) $5", op,
                         absl::StrJoin(names, ", "), absl::StrJoin(types, ", "),
                         output.name, output.type(),
                         suffix.empty() ? "-> " + output.type() : suffix),
        output.shape);
  }

  Value Map(std::string_view op, std::vector<Value> inputs) {
    inputs.push_back(Empty(inputs[0].shape));
    return Linalg(op, inputs);
  }

  Value Broadcast(const Value& x, const Shape& shape, std::string_view added) {
    return Linalg("broadcast", {x, Empty(shape)},
                  absl::StrCat("dimensions = [", added, "]"));
  }

  // Combines `x` with a new argument that runs along its last dimension.
  Value PerChannel(std::string_view op, const Value& x) {
    return Map(op, {x, Broadcast(Argument({x.shape.back()}), x.shape,
                                 x.shape.size() == 2 ? "0" : "0, 1, 2")});
  }

  Value ScaleAndShift(const Value& x) {
    return PerChannel("add", PerChannel("mul", x));
  }

  std::string Finish(std::string_view name, const Value& result) const {
    return absl::Substitute(
        "func.func @$0($1) -> $2 {\n$3  return $4 : $2\n}\n", name,
        absl::StrJoin(arguments_, ", "), result.type(), body_, result.name);
  }

 private:
  std::vector<std::string> arguments_;
  std::string body_;
  int count_ = 0;
};

Value Matmul(Builder& b, const Value& x, const Value& y) {
  return b.Linalg("matmul", {x, y, b.Fill(0, {x.shape[0], y.shape[1]})});
}

Value Linear(Builder& b, const Value& x, int64_t width) {
  return b.PerChannel("add", Matmul(b, x, b.Argument({x.shape[1], width})));
}

Value ReduceRows(Builder& b, std::string_view op, double start,
                 const Value& x) {
  return b.Linalg(absl::StrCat("reduce { arith.", op, " }"),
                  {x, b.Fill(start, {x.shape[0]})}, "dimensions = [1]");
}

Value PerRow(Builder& b, std::string_view op, const Value& x, const Value& y) {
  return b.Map(op, {x, b.Broadcast(y, x.shape, "1")});
}

Value WithConstant(Builder& b, std::string_view op, const Value& x, double y) {
  return b.Map(op, {x, b.Fill(y, x.shape)});
}

Value LayerNorm(Builder& b, const Value& x) {
  auto mean = [&](const Value& rows) {
    return WithConstant(b, "div", ReduceRows(b, "addf", 0, rows),
                        static_cast<double>(x.shape[1]));
  };
  const Value centred = PerRow(b, "sub", x, mean(x));
  const Value variance = mean(b.Map("mul", {centred, centred}));
  const Value scale = b.Map("rsqrt", {WithConstant(b, "add", variance, 1e-5)});
  return b.ScaleAndShift(PerRow(b, "mul", centred, scale));
}

Value Softmax(Builder& b, const Value& x) {
  const Value largest = ReduceRows(b, "maximumf", -INFINITY, x);
  const Value powers = b.Map("exp", {PerRow(b, "sub", x, largest)});
  return PerRow(b, "div", powers, ReduceRows(b, "addf", 0, powers));
}

Value Head(Builder& b, const Value& x, int64_t width) {
  const Value queries = Linear(b, x, width);
  const Value keys =
      b.Linalg("transpose", {Linear(b, x, width), b.Empty({width, x.shape[0]})},
               "permutation = [1, 0]");
  const Value values = Linear(b, x, width);
  const Value scores =
      WithConstant(b, "mul", Matmul(b, queries, keys), 1 / std::sqrt(width));
  const Value mixed = Matmul(b, Softmax(b, scores), values);
  return Matmul(b, mixed, b.Argument({width, x.shape[1]}));
}

Value Gelu(Builder& b, const Value& x) {
  const Value erf = b.Map("erf", {WithConstant(b, "mul", x, std::sqrt(0.5))});
  return b.Map(
      "mul", {WithConstant(b, "mul", x, 0.5), WithConstant(b, "add", erf, 1)});
}

Value Pad(Builder& b, const Value& x) {
  const Value padded{"", {1, x.shape[1] + 2, x.shape[2] + 2, x.shape[3]}};
  return b.Op(
      absl::Substitute(R"(tensor.pad $0 low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    tensor.yield $1 : f32
  } : $2 to $3)",
                       x.name, b.Constant(0), x.type(), padded.type()),
      padded.shape);
}

Value ConvolveAndNormalise(Builder& b, const Value& x, int64_t window,
                           int64_t filters) {
  return b.ScaleAndShift(b.Linalg(
      "conv_2d_nhwc_hwcf", {window == 3 ? Pad(b, x) : x,
                            b.Argument({window, window, x.shape[3], filters}),
                            b.Fill(0, {1, x.shape[1], x.shape[2], filters})}));
}

}  // namespace

std::string Transformer(int layers, const TransformerSizes& sizes) {
  const auto [tokens, width, heads] = sizes;
  Builder b;
  Value x = b.Argument({tokens, width});
  for (int layer = 0; layer < layers; ++layer) {
    const Value normal = LayerNorm(b, x);
    for (int64_t head = 0; head < heads; ++head)
      x = b.Map("add", {x, Head(b, normal, width / heads)});
    const Value hidden = Gelu(b, Linear(b, LayerNorm(b, x), 4 * width));
    x = b.Map("add", {x, Linear(b, hidden, width)});
  }
  return b.Finish("transformer", x);
}

std::string ResNet(int blocks) {
  constexpr int64_t kSide = 56;
  constexpr int64_t kChannels = 256;
  Builder b;
  auto relu = [&](const Value& x) { return WithConstant(b, "max", x, 0); };
  Value x = b.Argument({1, kSide, kSide, kChannels});
  for (int block = 0; block < blocks; ++block) {
    Value y = relu(ConvolveAndNormalise(b, x, 1, kChannels / 4));
    y = relu(ConvolveAndNormalise(b, y, 3, kChannels / 4));
    x = relu(b.Map("add", {x, ConvolveAndNormalise(b, y, 1, kChannels)}));
  }
  return b.Finish("resnet", x);
}

}  // namespace tileproof
