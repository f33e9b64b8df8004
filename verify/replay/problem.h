// A source and a target, and the inputs that both can take.

#ifndef TILEPROOF_VERIFY_REPLAY_PROBLEM_H_
#define TILEPROOF_VERIFY_REPLAY_PROBLEM_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "verify/allowances.h"
#include "verify/replay/data.h"
#include "verify/replay/execution.h"
#include "verify/replay/lead.h"
#include "verify/replay/ops/program.h"

namespace tileproof::replay {

// A dynamic size, or an integer argument that steers.
struct Variable {
  bool is_size() const { return dimension >= 0; }

  int argument = 0;
  int dimension = -1;
};

// All that makes up one call.
struct Input {
  // Where a memref's type leaves its layout open.
  enum class Placement { kPadded, kColumnMajor, kPacked, kMirrored };
  // A source that gathers or divides is defined only on some integers.
  enum class Integers { kAny, kWideIndices, kIndices, kNonZero, kZero };

  std::vector<int64_t> values = {};  // One for each variable.
  Data data = {};
  Placement placement = Placement::kPadded;
  Integers integers = Integers::kAny;
  bool reversed = false;  // The order of the target's unordered reductions.
  const Lead* lead = nullptr;  // Its layouts hold where they fit.
};

class Problem {
 public:
  // None if either has an op without semantics, or their types do not pair.
  static std::optional<Problem> Of(mlir::func::FuncOp source,
                                   mlir::func::FuncOp target,
                                   const Allowances& allow);

  const Program& source() const { return source_; }
  const Program& target() const { return target_; }
  // The caller's allowances, and what the source leaves open itself.
  const Allowances& allow() const { return allow_; }
  const std::vector<Variable>& variables() const { return variables_; }
  const std::vector<Output>& outputs() const { return outputs_; }
  size_t argument_count() const { return parameters_.size(); }
  const ElementType& TypeOf(int argument) const {
    return parameters_[argument].element;
  }
  ElementType TypeOf(Output output) const;
  bool has_open_layout() const;
  bool has_integer_data() const;

  // None if no call has these sizes.
  std::optional<std::vector<Argument>> Arguments(const Input& input) const;
  // Such as "3x4xf16" or "index = 7".
  std::string Describe(int number, const Argument& argument) const;

 private:
  struct Parameter {
    ElementType element;
    bool is_shaped = false;
    Indices shape = {};  // Static where either side's is.
    llvm::SmallVector<mlir::MemRefType, 2> memrefs = {};
  };

  bool AddParameter(int number);
  std::optional<Layout> Place(const Input& input, int number,
                              IndexSpan sizes) const;

  Program source_;
  Program target_;
  Allowances allow_;
  std::vector<Parameter> parameters_;
  std::vector<Variable> variables_;
  std::vector<Output> outputs_;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_PROBLEM_H_
