#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "e2e_tests/kernel_fuzz/generic.h"
#include "e2e_tests/kernel_fuzz/ops.h"

namespace tileproof::kernel_fuzz {
namespace {

using enum ElementType;

constexpr int64_t kIterations = 300'000;

// A type in which sums of up to `bound` are exact.
ElementType SumType(Builder& builder, ElementType terms, double bound) {
  const bool widens = !builder.random().OneIn(3) || bound > ExactRange(terms);
  if (!widens || terms == kIndex) return terms;
  if (!IsFloat(terms)) return terms == kI64 ? kI64 : kI32;
  return terms == kF64 || bound > ExactRange(kF32) ? kF64 : kF32;
}

// The loops that `keeps` accepts, in order or shuffled.
std::vector<int> Loops(Builder& builder, size_t count, auto keeps) {
  std::vector<int> loops = Iota(count);
  std::erase_if(loops, [&](int loop) { return !keeps(loop); });
  return builder.random().OneIn(3) ? builder.random().Shuffled(loops) : loops;
}

// One dimension in `one_in`, and at least one.
std::vector<bool> SomeOf(Builder& builder, size_t rank, int one_in) {
  std::vector<bool> some(rank);
  for (auto&& is_taken : some) is_taken = builder.random().OneIn(one_in);
  some[builder.random().OneIn(2) ? rank - 1
                                 : builder.random().Between(0, rank - 1)] =
      true;
  return some;
}

Value Matmul(Builder& builder, const Value& x) {
  Dims right = x.dims;
  right.end()[-2] = x.dims.back();
  right.back() = builder.NewDim(kIterations / CountOf(x.dims));
  const Value y = builder.Operand(x.element, right);
  Dims dims = x.dims;
  dims.back() = y.dims.back();
  const double bound = x.bound * y.bound * x.dims.back().size + 2;
  Value out = builder.Accumulator(SumType(builder, x.element, bound), dims);
  out.bound = bound;
  std::vector<bool> reduces(dims.size() + 1);
  reduces.back() = true;
  return builder.Update(
      absl::Substitute("linalg.$0matmul {$1} ins($2) outs($3)",
                       dims.size() == 3 ? "batch_" : "",
                       builder.configs().ForOp(reduces), builder.Typed({x, y}),
                       builder.Typed({out})),
      out);
}

// A letter for each dimension. In the filter, d, h and w are the window's.
struct WindowOp {
  std::string_view name, input, filter, output;
};

constexpr WindowOp kWindowOps[] = {
    {"conv_1d_nwc_wcf", "nwc", "wcf", "nwf"},
    {"conv_1d_ncw_fcw", "ncw", "fcw", "nfw"},
    {"pooling_nwc_sum", "nwc", "w", "nwc"},
    {"conv_2d_nhwc_hwcf", "nhwc", "hwcf", "nhwf"},
    {"conv_2d_nhwc_fhwc", "nhwc", "fhwc", "nhwf"},
    {"conv_2d_nchw_fchw", "nchw", "fchw", "nfhw"},
    {"depthwise_conv_2d_nhwc_hwc", "nhwc", "hwc", "nhwc"},
    {"depthwise_conv_2d_nchw_chw", "nchw", "chw", "nchw"},
    {"pooling_nhwc_max", "nhwc", "hw", "nhwc"},
    {"pooling_nchw_sum", "nchw", "hw", "nchw"},
    {"conv_2d_ngchw_gfchw", "ngchw", "gfchw", "ngfhw"},
    {"conv_3d_ndhwc_dhwcf", "ndhwc", "dhwcf", "ndhwf"},
};

bool IsSpatial(char letter) {
  return letter == 'd' || letter == 'h' || letter == 'w';
}

// The sizes of a convolution, by letter.
class Window {
 public:
  Window(Builder& builder, const WindowOp& op, const Value& x)
      : builder_(builder), op_(op) {
    for (int i : Iota(x.dims.size())) input_[op.input[i]] = x.dims[i];
    Dims filter;
    for (char letter : op.filter) filter.push_back(FilterDim(letter));
    filter_ = builder.Argument(x.element, filter);
    const size_t features = op.filter.find('f');
    if (features != op.filter.npos) input_['f'] = filter_.dims[features];
  }

  const Value& filter() const { return filter_; }

  Dims Output() {
    Dims dims;
    for (char letter : op_.output) {
      dims.push_back(IsSpatial(letter) ? Positions(letter) : input_[letter]);
    }
    return dims;
  }

  // It needs Output to have run.
  std::string Attributes() {
    std::vector<bool> reduces(op_.output.size());
    for (char letter : op_.filter) {
      if (IsSpatial(letter) || op_.output.find(letter) == op_.output.npos) {
        reduces.push_back(true);
      }
    }
    const std::string config = builder_.configs().ForOp(reduces);
    return absl::Substitute(
        "{strides = dense<[$0]> : tensor<$2xi64>, "
        "dilations = dense<[$1]> : tensor<$2xi64>$3}",
        absl::StrJoin(strides_, ", "), absl::StrJoin(dilations_, ", "),
        strides_.size(), config.empty() ? "" : ", " + config);
  }

 private:
  Dim FilterDim(char letter) {
    if (letter == 'f') return builder_.NewDim(33);
    if (!IsSpatial(letter)) return input_[letter];
    const int64_t least = builder_.configs().is_faulty() ? 2 : 1;
    return builder_.Exactly(builder_.random().Between(
        least, std::clamp<int64_t>(input_[letter].size, least, 3)));
  }

  Dim Positions(char letter) {
    const Dim& whole = input_[letter];
    const Dim& taps = filter_.dims[op_.filter.find(letter)];
    const int64_t stride = builder_.random().Pick({1, 1, 2, 3});
    const int64_t dilation =
        whole.size >= 2 * taps.size ? builder_.random().Pick({1, 1, 2}) : 1;
    strides_.push_back(stride);
    dilations_.push_back(dilation);
    return builder_.Derived(
        (whole.size - (taps.size - 1) * dilation + stride - 1) / stride,
        absl::Substitute("(s0 - (s1 - 1) * $0) ceildiv $1", dilation, stride),
        {whole, taps});
  }

  Builder& builder_;
  const WindowOp& op_;
  std::map<char, Dim> input_;
  Value filter_;
  std::vector<int64_t> strides_, dilations_;
};

Indexed Reduce(Builder& builder, const Value& x) {
  const std::vector<bool> reduces = SomeOf(builder, x.dims.size(), 4);
  const std::vector<int> kept =
      Loops(builder, reduces.size(), [&](int loop) { return !reduces[loop]; });
  std::string_view stem = builder.random().Pick({"add", "add", "max", "min"});
  if (!IsFloat(x.element) && x.element != kIndex && builder.random().OneIn(3)) {
    stem = builder.random().Pick({"mul", "and", "or", "xor"});
  }
  const Dims dims = Picked(x.dims, kept);
  double bound = x.bound * CountOf(x.dims) / CountOf(dims) + 2;
  if (stem == "max" || stem == "min") bound = x.bound + 2;
  if (stem == "mul") bound = 0x1p63;
  Generic op(builder, reduces);
  const Scalar term = op.Input({x, Iota(reduces.size())});
  const Scalar sum = op.Output(
      {builder.Accumulator(SumType(builder, x.element, bound), dims), kept});
  return {op.Yield({op.ApplyAny(stem, sum, op.Convert(term, sum.type),
                                2 * bound)})[0],
          kept};
}

}  // namespace

Value Contraction(Builder& builder, const Value& x) {
  Random& random = builder.random();
  const size_t rank = x.dims.size();
  if ((rank == 2 || rank == 3) && x.element != kIndex && random.OneIn(2)) {
    return Matmul(builder, x);
  }
  // The loops are the dimensions of `x`, and then those of N.
  std::vector<bool> reduces = SomeOf(builder, rank, 4);
  Dims loops = x.dims;
  for (const Dim& dim : builder.NewDims(random.Pick({0, 1, 1, 1, 1, 2}),
                                        kIterations / CountOf(x.dims))) {
    loops.push_back(dim);
  }
  reduces.resize(loops.size());
  Indexed y = {{}, Loops(builder, loops.size(), [&](size_t loop) {
                 return reduces[loop] || loop >= rank || random.OneIn(5);
               })};
  y.value =
      builder.Operand(IsFloat(x.element) && random.OneIn(8) ? kI8 : x.element,
                      Picked(loops, y.loops));
  Indexed out = {{}, Loops(builder, loops.size(), [&](int loop) {
                   return !reduces[loop];
                 })};
  const Dims dims = Picked(loops, out.loops);
  const double bound = x.bound * 2 * CountOf(loops) / CountOf(dims) + 2;
  out.value = builder.Accumulator(SumType(builder, x.element, bound), dims);
  Generic op(builder, reduces);
  const Scalar left = op.Input({x, Iota(rank)});
  const Scalar right = op.Input(y);
  const Scalar sum = op.Output(out);
  const Scalar product =
      op.ApplyAny("mul", op.Convert(left, sum.type),
                  op.Convert(op.Convert(right, x.element), sum.type), 0);
  return op.Yield({op.ApplyAny("add", sum, product, bound)})[0];
}

Value Convolution(Builder& builder, const Value& x) {
  if (x.element == kIndex) return Reduction(builder, x);
  std::vector<WindowOp> fitting;
  for (const WindowOp& op : kWindowOps) {
    if (op.input.size() == x.dims.size()) fitting.push_back(op);
  }
  const WindowOp op = builder.random().From(fitting);
  Window window(builder, op, x);
  const Value& filter = window.filter();
  const double bound = x.bound * filter.bound * CountOf(filter.dims) + 2;
  Value out =
      builder.Accumulator(SumType(builder, x.element, bound), window.Output());
  out.bound = bound;
  return builder.Update(
      absl::Substitute("linalg.$0 $1 ins($2) outs($3)", op.name,
                       window.Attributes(), builder.Typed({x, filter}),
                       builder.Typed({out})),
      out);
}

Value Reduction(Builder& builder, const Value& x) {
  return Reduce(builder, x).value;
}

// A reduction and then an op on the same rows, as in a softmax or a layer norm.
Value Normalization(Builder& builder, const Value& x) {
  const Indexed reduced = Reduce(builder, x);
  const std::vector<int> all = Iota(x.dims.size());
  Generic op(builder, std::vector<bool>(all.size()));
  const Scalar element = op.Input({x, all});
  const Scalar total = op.Input(reduced);
  op.Output({builder.Destination(total.type, x.dims), all});
  return op.Yield({op.ApplyAny("sub", op.Convert(element, total.type), total,
                               element.bound + total.bound)})[0];
}

Value Argmax(Builder& builder, const Value& x) {
  const int along = builder.random().Between(0, std::ssize(x.dims) - 1);
  std::vector<bool> reduces(x.dims.size());
  reduces[along] = true;
  const std::vector<int> kept =
      Loops(builder, reduces.size(), [&](int loop) { return loop != along; });
  const Dims dims = Picked(x.dims, kept);
  Generic op(builder, reduces);
  const Scalar element = op.Input({x, Iota(reduces.size())});
  const Scalar most = op.Output({builder.Accumulator(x.element, dims), kept});
  const Scalar place = op.Output(
      {builder.Accumulator(builder.random().Pick({kI32, kI64, kIndex}), dims),
       kept});
  const Scalar wins = op.Greater(element, most);
  const std::vector<Value> results = op.Yield(
      {op.Select(wins, element, most),
       op.Select(wins, op.Convert(op.Position(along), place.type), place)});
  if (builder.random().OneIn(2)) builder.Output(results[0]);
  return results[1];
}

}  // namespace tileproof::kernel_fuzz
