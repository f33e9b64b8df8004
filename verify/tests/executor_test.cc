// What the executor refuses of its own rules, and of constants that Check would
// have prepared.

#include "verify/semantics/executor.h"

#include <string_view>

#include "absl/strings/substitute.h"
#include "gtest/gtest.h"
#include "ir/input/load.h"
#include "verify/semantics/types.h"
#include "verify/semantics/window.h"

namespace tileproof::prover {
namespace {

class ExecutorTest : public testing::Test {
 protected:
  bool Runs(std::string_view type, std::string_view op, Term argument) {
    const auto module =
        ParseModule(absl::Substitute("!t = $0\n"
                                     "func.func @f(%x: !t) { %y = $1 return }",
                                     type, op),
                    *context_)
            .value();
    return Executor(Role::kTarget, solver_, facts_, {})
        .Run(*module.get().getOps<mlir::func::FuncOp>().begin(), {argument})
        .ok();
  }

  Term Zeros(unsigned width, llvm::ArrayRef<int64_t> shape) {
    return Splat(graph_.Constant(Sort::Bits(width), 0),
                 Constants(graph_, shape));
  }

  std::unique_ptr<mlir::MLIRContext> context_ = MakeContext();
  Graph graph_;
  Facts facts_{graph_};
  Solver solver_;
};

TEST_F(ExecutorTest, AResultMustFitItsType) {
  constexpr std::string_view kPasses =
      "scf.execute_region -> !t { scf.yield %x : !t }";
  const Term zero = graph_.Constant(Sort::Bits(8), 0);
  EXPECT_TRUE(Runs("tensor<2xi8>", kPasses, Zeros(8, {2})));
  EXPECT_FALSE(Runs("tensor<2xi8>", kPasses, Zeros(16, {2})));
  EXPECT_FALSE(Runs("tensor<2xi8>", kPasses, Zeros(8, {3})));
  EXPECT_FALSE(Runs("tensor<2xi8>", kPasses, Zeros(8, {2, 1})));
  EXPECT_FALSE(Runs("tensor<2xi8>", kPasses, zero));
  EXPECT_TRUE(Runs("i8", kPasses, zero));
  EXPECT_FALSE(Runs("i8", kPasses, Zeros(8, {})));
}

TEST_F(ExecutorTest, AnElidedConstantHasNoIdentity) {
  const Term any = Zeros(8, {2});
  EXPECT_TRUE(
      Runs("tensor<2xi8>", "arith.constant dense_resource<w> : !t", any));
  EXPECT_FALSE(Runs("tensor<2xi8>",
                    "arith.constant dense_resource<__elided__> : !t", any));
}

}  // namespace
}  // namespace tileproof::prover
