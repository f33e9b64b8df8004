// What the launcher knows during any call: its buffers, and the values of the
// plan's formulas.

#ifndef TILEPROOF_VERIFY_LAUNCH_HOST_H_
#define TILEPROOF_VERIFY_LAUNCH_HOST_H_

#include <cstdint>
#include <span>
#include <vector>

#include "mlir/IR/Types.h"
#include "runtime/package.h"
#include "verify/launch/inquiry.h"
#include "verify/launch/memory.h"

namespace tileproof::launch {

class Host {
 public:
  // Makes the arguments and the allocations.
  Host(Inquiry& inquiry, const Package::Function& plan, mlir::Operation* site);

  // What the launcher has checked before the first command.
  Facts& facts() const { return *facts_; }

  // By number. A scalar has neither an address nor contents.
  std::vector<Memory>& buffers() { return buffers_; }
  // Null, with a doubt, if the plan names no buffer.
  Memory* Find(int64_t number);
  // A scalar argument, as the source sees it.
  Term ScalarArgument(int number) const { return scalars_[number].value; }
  // Null for an argument that is no scalar.
  Term ScalarBits(int number) const { return scalars_[number].bits; }
  const prover::TermMap<Term>& floats() const { return floats_; }

  // An array whose elements are unknown, and unrelated to any other's.
  Term NewArray(Sort sort);

  // A malformed formula is a doubt.
  Term Value(const LaunchExpr& formula);
  Terms Values(std::span<const LaunchExpr> formulas);
  Terms Tests(std::span<const Package::Condition> conditions);

 private:
  struct Scalar {
    Term value;
    Term bits;
  };

  void AddArgument(const Package::Argument& argument);
  void AddScalar(Sort sort);
  void AddAllocation(const Package::Allocation& allocation);
  Term Extent(int64_t extent);
  Term Holds(const LaunchExpr& formula);
  Term Fact(const LaunchExpr& formula);
  Term Malformed();

  Inquiry& inquiry_;
  Graph& graph_;
  mlir::Operation* site_;
  Facts* facts_;
  std::vector<Memory> buffers_;
  std::vector<Scalar> scalars_;  // One for each argument.
  prover::TermMap<Term> floats_;
  int arrays_ = 0;
};

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_HOST_H_
