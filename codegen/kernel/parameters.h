// A kernel's scalars: those that the launcher passes, the arithmetic on
// them in i32 or i64, and the conditions under which that arithmetic is right.

#ifndef TILEPROOF_CODEGEN_KERNEL_PARAMETERS_H_
#define TILEPROOF_CODEGEN_KERNEL_PARAMETERS_H_

#include <cstdint>
#include <map>
#include <vector>

#include "codegen/plan/conditions.h"
#include "codegen/plan/formula.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "runtime/package.h"

namespace tileproof {

// Each part of a formula that has no counter becomes an argument of the kernel.
class Parameters {
 public:
  Parameters(mlir::func::FuncOp kernel, mlir::ImplicitLocOpBuilder& builder,
             Conditions& conditions, mlir::IntegerType index_type)
      : kernel_(kernel),
        b_(builder),
        conditions_(conditions),
        index_type_(index_type) {}

  mlir::IntegerType index_type() const { return index_type_; }
  bool is_wide() const { return index_type_.getWidth() == 64; }
  // For a scalar or tile of i32 that is not negative.
  mlir::Value AsIndex(mlir::Value natural);

  void BindCounter(int number, mlir::Value value) { counters_[number] = value; }

  mlir::Value Buffer(int buffer, mlir::Type element);
  // The value modulo the index type's range, which is enough for a term of an
  // offset.
  mlir::Value Wrapped(const Formula& formula);
  // The value itself: adds the condition that it fits, with `margin` to spare.
  mlir::Value Exact(const Formula& formula, int64_t margin = 0);
  // The integer or float of `type` that has these bits.
  mlir::Value Bits(const Formula& formula, mlir::Type type);
  void RequireFit(const Formula& formula, int64_t margin = 0);

  // Adds conditions under which the kernel can see that `factor`, a power of
  // two, divides each formula. False, with none added, if no conditions would
  // do.
  bool AssumeMultiples(llvm::ArrayRef<Formula> formulas, int64_t factor);
  void AssumeAligned(int buffer, mlir::Type element, int64_t elements);

  // Writes the assumptions on the kernel's arguments, and says what to pass.
  std::vector<Package::KernelArgument> Finish();

  // Whether some formula had an op that a kernel cannot compute.
  bool failed() const { return failed_; }

 private:
  mlir::Value Argument(const Formula& formula, mlir::Type type);
  mlir::Value Constant(int64_t value);
  mlir::Value Emit(const Formula::Atom& atom);

  mlir::func::FuncOp kernel_;
  mlir::ImplicitLocOpBuilder& b_;
  Conditions& conditions_;
  mlir::IntegerType index_type_;
  std::map<int, mlir::Value> counters_;
  std::map<int64_t, mlir::Value> constants_;
  std::vector<Formula> arguments_;
  std::map<Formula, int64_t> multiples_;
  bool failed_ = false;
};

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_KERNEL_PARAMETERS_H_
