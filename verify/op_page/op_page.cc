#include "verify/op_page/op_page.h"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "verify/replay/ops/program.h"
#include "verify/semantics/op_table.h"

namespace tileproof {
namespace {

using Names = std::set<std::string>;

constexpr std::string_view kIntroduction = R"(# Supported ops

<!-- tools/bazel run //verify/op_page:print > docs/ops.md -->

These ops have semantics on scalars of up to 64 bits, and on ranked tensors, fixed vectors and strided memrefs of
them. Their terminators come with them, as do `cf.br`, `cf.cond_br` and `cf.switch`. Any other op gives unknown, and
so do [some forms](prover.md#when-it-answers-unknown) of these.

)";

Names ProverOps() {
  const std::vector<std::string> names = prover::OpTable::Get().Names();
  return {names.begin(), names.end()};
}

Names InterpreterOps() {
  const std::vector<std::string> names = replay::OpNames();
  return {names.begin(), names.end()};
}

Names Without(Names names, const Names& others) {
  for (const std::string& other : others) names.erase(other);
  return names;
}

Names StructuredOps() {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<mlir::linalg::LinalgDialect>();
  Names names;
  for (mlir::RegisteredOperationName op : context.getRegisteredOperations()) {
    if (op.hasInterface<mlir::linalg::LinalgOp>()) {
      names.insert(op.getStringRef().str());
    }
  }
  return names;
}

std::string TableOf(const Names& names) {
  std::map<std::string, std::vector<std::string>> dialects;
  for (const std::string& name : names) {
    const std::pair<std::string, std::string> parts =
        absl::StrSplit(name, absl::MaxSplits('.', 1));
    dialects[parts.first].push_back(parts.second);
  }
  std::string table = "| dialect | ops |\n| --- | --- |\n";
  for (const auto& [dialect, ops] : dialects) {
    absl::StrAppend(&table, "| `", dialect, "` | `", absl::StrJoin(ops, "`, `"),
                    "` |\n");
  }
  return table;
}

}  // namespace

std::set<std::string> OpsOnlyTheProverKnows() {
  return Without(ProverOps(), InterpreterOps());
}

std::string OpPage() {
  Names proved = ProverOps();
  proved.merge(StructuredOps());
  proved.insert(
      "tensor.parallel_insert_slice");  // A part of scf.forall's rule.
  return absl::StrCat(kIntroduction, TableOf(proved));
}

}  // namespace tileproof
