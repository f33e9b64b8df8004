// The math dialect. A function without an exact definition is opaque: it equals
// only itself, on equal operands.

#include <string>

#include "verify/semantics/op_table.h"
#include "verify/semantics/scalar_ops.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {

void AddMathOps(OpTable& table) {
  table.AddScalar("math.fma", Plain(ScalarOp::kFma));
  table.AddScalar("math.copysign", Opaque(kSeesNanBits));
  table.AddScalar("math.absf", Plain(ScalarOp::kAbsF));
  table.AddScalar(
      "math.absi", [](Executor& executor, mlir::Operation*, TermSpan x) {
        const Term zero = executor.graph().Constant(x[0].sort(), 0);
        return Compute({ScalarOp::kMaxS},
                       {x[0], Compute({ScalarOp::kSub}, {zero, x[0]})});
      });
  for (const char* name :
       {"acos",  "acosh",    "asin",  "asinh", "atan",      "atan2", "atanh",
        "cbrt",  "ceil",     "cos",   "cosh",  "ctlz",      "ctpop", "cttz",
        "erf",   "erfc",     "exp",   "exp2",  "expm1",     "floor", "fpowi",
        "ipowi", "isfinite", "isinf", "isnan", "isnormal",  "log",   "log10",
        "log1p", "log2",     "powf",  "round", "roundeven", "rsqrt", "sin",
        "sinh",  "sqrt",     "tan",   "tanh",  "trunc"}) {
    table.AddScalar(std::string("math.") + name, Opaque());
  }
}

}  // namespace tileproof::prover
