// Computes one element of a structured op's result.

#include <array>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "verify/replay/machine/tensors.h"
#include "verify/replay/ops/floats.h"
#include "verify/replay/ops/structured.h"

namespace tileproof::replay {
namespace {

constexpr int64_t kShortestDot = 4;

// The elements of one operand along the innermost reduction loop.
struct Stream {
  Scalar Next(Machine& machine) {
    return ReadAt(machine, *tensor, std::exchange(address, address + stride));
  }

  Slot argument;
  const Shaped* tensor;
  int64_t address;
  int64_t stride;
};

// The rows of a product's operand, each of which serves many elements.
class RowCache {
 public:
  // Valid until the next call.
  llvm::ArrayRef<Scalar> Get(Machine& machine, Stream stream, int64_t length) {
    // A search reads a few scattered elements, which share little.
    const bool keeps = ++requests_ > kRequestsBeforeKeeping;
    if (!keeps || std::ssize(rows_) * length > kMaxElements) rows_.clear();
    std::vector<Scalar>& row = rows_[stream.address];
    row.reserve(length);
    while (std::ssize(row) < length && machine.Spend(1)) {
      row.push_back(stream.Next(machine));
    }
    return row;
  }

  static constexpr int64_t kMaxElements = 1 << 21;

 private:
  static constexpr int kRequestsBeforeKeeping = 64;

  int64_t requests_ = 0;
  absl::flat_hash_map<int64_t, std::vector<Scalar>> rows_;
};

class StructuredResult : public Memoized {
 public:
  StructuredResult(Frame& frame, const Structured& op, Registers operands,
                   IndexSpan ranges, size_t output)
      : Memoized(operands[output].shaped->layout.count()),
        op_(op),
        closure_(*op.body, frame.Capture(*op.body)),
        operands_(std::move(operands)),
        ranges_(ranges),
        output_(output) {}

 private:
  Scalar Compute(Machine& machine, int64_t address) override {
    std::optional<Closure::Resumption> resumption;
    if (!op_.body->harmless) resumption.emplace(machine, closure_);
    if (layouts_.empty()) Prepare();
    Indices point(op_.loop_count, 0);
    const Indices index =
        Delinearize(address, operands_[output_].shaped->sizes());
    for (auto [loop, i] : llvm::zip(op_.operands[output_].loops, index)) {
      if (loop >= 0) point[loop] = i;
    }
    Frame frame(machine, *op_.body, closure_.captured());
    SetInitialValues(frame, point);
    const auto outer =
        llvm::ArrayRef(reductions_).drop_back(!reductions_.empty());
    Indices counters(outer.size(), 0);
    Indices limits;
    for (int loop : outer) limits.push_back(ranges_[loop]);
    do {
      for (auto [loop, value] : llvm::zip(outer, counters)) point[loop] = value;
      RunRow(frame, point);
    } while (Advance(counters, limits) && !machine.stopped());
    return machine.Passed(Origin::kWritten, op_.op,
                          frame.scalar(static_cast<Slot>(output_)));
  }

  void Prepare() {
    for (auto [operand, value] : llvm::zip(op_.operands, operands_)) {
      layouts_.push_back(operand.is_shaped
                             ? operand.OverLoops(value.shaped->layout, ranges_)
                             : std::nullopt);
    }
    reductions_ = ReductionsOf(output_);
    for (size_t i = op_.inputs; i < operands_.size(); ++i) {
      if (ReductionsOf(i) == reductions_)
        carried_.push_back(static_cast<Slot>(i));
    }
  }

  llvm::SmallVector<int, 3> ReductionsOf(size_t output) const {
    llvm::SmallVector<int, 3> loops;
    for (int loop = 0; loop < op_.loop_count; ++loop) {
      if (ranges_[loop] > 1 &&
          !llvm::is_contained(op_.operands[output].loops, loop)) {
        loops.push_back(loop);
      }
    }
    return loops;
  }

  // An output that is reduced over other loops than this one's is left open.
  void SetInitialValues(Frame& frame, IndexSpan point) const {
    for (Slot i = 0; i < std::ssize(operands_); ++i) {
      const StructuredOperand& operand = op_.operands[i];
      const bool is_fixed =
          !operand.is_shaped || llvm::is_contained(carried_, i);
      frame.Set(
          i, operand.is_read && is_fixed
                 ? operand.Element(frame.machine, op_.op, operands_[i], point)
                 : Scalar::Open());
    }
  }

  // Runs the innermost reduction loop, or the one point if there is none.
  void RunRow(Frame& frame, Indices point) {
    Machine& machine = frame.machine;
    const int loop = reductions_.empty() ? -1 : reductions_.back();
    const int64_t length = loop < 0 ? 1 : ranges_[loop];
    llvm::SmallVector<Stream, 3> streams;
    llvm::SmallVector<Slot, 1> irregular;
    for (Slot i = 0; i < static_cast<Slot>(op_.inputs); ++i) {
      if (!op_.operands[i].is_shaped || !op_.operands[i].is_read) continue;
      if (const std::optional<Layout>& layout = layouts_[i]) {
        streams.push_back({i, operands_[i].shaped, layout->Address(point),
                           loop < 0 ? 0 : layout->strides[loop]});
      } else {
        irregular.push_back(i);
      }
    }
    if (op_.multiply_add && streams.size() == 2 && !machine.traces() &&
        length >= kShortestDot && length <= RowCache::kMaxElements) {
      const auto total = static_cast<Slot>(output_);
      const auto left = rows_[0].Get(machine, streams[0], length);
      const auto right = rows_[1].Get(machine, streams[1], length);
      return frame.Set(total, Dot(machine, frame.scalar(total), left, right));
    }
    llvm::SmallVector<Register, 2> next(carried_.size());
    for (int64_t step = 0; step < length && !machine.stopped(); ++step) {
      if (loop >= 0) point[loop] = step;
      for (Stream& stream : streams) {
        frame.Set(stream.argument, stream.Next(machine));
      }
      for (Slot i : irregular) {
        frame.Set(
            i, op_.operands[i].Element(machine, op_.op, operands_[i], point));
      }
      op_.SetIndices(frame, point);
      frame.Run();
      for (auto [value, slot] : llvm::zip(next, carried_)) {
        value = frame.result(slot - op_.inputs);
      }
      frame.Set(carried_, next);
    }
  }

  // What the body would do, without the cost of interpreting it.
  Scalar Dot(Machine& machine, Scalar total, llvm::ArrayRef<Scalar> left,
             llvm::ArrayRef<Scalar> right) const {
    const ElementType type = *op_.multiply_add;
    machine.Spend(std::ssize(left) / 2);
    for (const auto& [a, b] : llvm::zip(left, right)) {
      if (const uint32_t state = a.state | b.state | total.state) {
        total = {0, 0, state, 0};
      } else if (!type.is_float()) {
        total = Scalar::Integer(
            type.Wrap(total.bits + static_cast<uint64_t>(a.bits) * b.bits));
      } else if (!machine.options().bounds_errors) {
        total = Scalar::Real(
            type.Round(total.real() + type.Round(a.real() * b.real())));
      } else {
        const Scalar product = Multiply(machine, type, a, b);
        total = product.known() ? Add(machine, type, total, product) : product;
      }
    }
    return total;
  }

  const Structured& op_;
  Closure closure_;
  Registers operands_;
  Indices ranges_;
  size_t output_;
  // Worked out when the first element is read.
  std::vector<std::optional<Layout>> layouts_;
  llvm::SmallVector<int, 3> reductions_;
  llvm::SmallVector<Slot, 2> carried_;
  std::array<RowCache, 2> rows_;
};

}  // namespace

std::optional<Layout> StructuredOperand::OverLoops(const Layout& layout,
                                                   IndexSpan ranges) const {
  Layout over{layout.offset, Indices(ranges), Indices(ranges.size(), 0)};
  for (auto [expression, stride] : llvm::zip(map, layout.strides)) {
    if (!expression.linear()) return std::nullopt;
    over.offset += expression.linear()->constant * stride;
    for (auto [loop, factor] :
         llvm::enumerate(expression.linear()->coefficients)) {
      if (ranges[loop] > 1) over.strides[loop] += factor * stride;
    }
  }
  return over;
}

Scalar StructuredOperand::Element(Machine& machine, mlir::Operation* op,
                                  Register value, IndexSpan point) const {
  if (!is_shaped) return value.scalar;
  return Read(machine, *value.shaped, EvaluateAll(machine, op, map, point));
}

void Structured::SetIndices(Frame& frame, IndexSpan point) const {
  auto slot = static_cast<Slot>(operands.size());
  for (int loop : index_loops) frame.Set(slot++, Scalar::Integer(point[loop]));
}

Registers LazyResults(Frame& frame, const Structured& op, Registers operands,
                      IndexSpan ranges) {
  Registers results;
  for (size_t i = op.inputs; i < operands.size(); ++i) {
    Contents* contents = frame.machine.mode.surveying
                             ? Uniform(frame.machine, Scalar::Open())
                             : frame.machine.New<StructuredResult>(
                                   frame, op, operands, ranges, i);
    results.emplace_back().shaped =
        MakeTensor(frame.machine, operands[i].shaped->sizes(), contents);
  }
  return results;
}

}  // namespace tileproof::replay
