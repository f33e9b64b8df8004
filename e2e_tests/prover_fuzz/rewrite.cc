#include "e2e_tests/prover_fuzz/rewrite.h"

#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "e2e_tests/prover_fuzz/modules.h"
#include "e2e_tests/prover_fuzz/steps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"

namespace tileproof::fuzz {
namespace {

using mlir::utils::IteratorType;
using Numbers = std::vector<int64_t>;

bool Meets(mlir::Operation* op, std::string_view need) {
  if (need == "structured") return mlir::isa<mlir::linalg::LinalgOp>(op);
  if (need == "tensors") {
    return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<mlir::TensorType>);
  }
  return op->getName().getStringRef().starts_with(need);
}

// The innermost first, so that choices may nest.
std::string MakeChoices(std::string text, Random& random) {
  for (size_t end; (end = text.find('\'')) != std::string::npos;) {
    const size_t begin = text.rfind('`', end);
    const std::vector<std::string> choices =
        absl::StrSplit(text.substr(begin + 1, end - begin - 1), '|');
    text.replace(begin, end - begin + 1, random.Among(choices));
  }
  return text;
}

// Nonzero for at least one loop of `kind`, and for none of another.
Numbers Tiles(llvm::ArrayRef<IteratorType> loops,
              std::optional<IteratorType> kind, Random& random) {
  Numbers tiles(loops.size());
  bool is_first = true;
  for (int64_t d : random.Permutation(std::ssize(loops))) {
    if (loops[d] != kind.value_or(loops[d])) continue;
    if (std::exchange(is_first, false) ||
        (kind != IteratorType::reduction &&
         random.Chance(loops.size() > 3 ? 25 : 55))) {
      tiles[d] = random.Among({1, 2, 2, 3, 4, 4, 5, 8});
    }
  }
  return tiles;
}

// Vector sizes that are no less than the op's static extents.
Numbers Covering(mlir::Operation* op, Random& random) {
  auto structured = mlir::dyn_cast<mlir::linalg::LinalgOp>(op);
  const llvm::SmallVector<int64_t> extents =
      structured ? structured.getStaticLoopRanges()
                 : llvm::to_vector(
                       mlir::cast<mlir::ShapedType>(op->getResultTypes()[0])
                           .getShape());
  Numbers sizes;
  for (int64_t extent : extents) {
    sizes.push_back(
        extent < 0 ? 4 : std::max<int64_t>(1, extent + random.Chance(40)));
  }
  return sizes;
}

std::string Zeros(mlir::Operation* op) {
  return absl::StrJoin(
      op->getOperandTypes(), ", ", [](std::string* out, mlir::Type type) {
        type = mlir::getElementTypeOrSelf(type);
        absl::StrAppend(out, type.isIntOrIndex() ? "0 : " : "0.0 : ",
                        mlir::debugString(type));
      });
}

std::string FillNumbers(const std::string& text, mlir::Operation* op,
                        Random& random) {
  if (!absl::StrContains(text, '$')) return text;
  const auto loops =
      mlir::cast<mlir::TilingInterface>(op).getLoopIteratorTypes();
  const auto list = [](const Numbers& numbers) {
    return absl::StrJoin(numbers, ", ");
  };
  const Numbers tiles = Tiles(loops, std::nullopt, random);
  std::string handles;
  Numbers all, sizes;
  for (int64_t tile : tiles) {
    if (tile != 0) handles += ", !op";
    all.push_back(std::ssize(all));
    sizes.push_back(std::max<int64_t>(tile, 1));
  }
  return absl::StrReplaceAll(
      text,
      {{"$tiles", list(tiles)},
       {"$loops", handles},
       {"$parallel_tiles", list(Tiles(loops, IteratorType::parallel, random))},
       {"$reduction_tiles",
        list(Tiles(loops, IteratorType::reduction, random))},
       {"$order", list(random.Permutation(std::ssize(loops)))},
       {"$dimension", absl::StrCat(all.empty() ? 0 : random.Among(all))},
       {"$all", list(all)},
       {"$sizes", list(sizes)},
       {"$zeros", Zeros(op)},
       {"$covering", absl::StrContains(text, "$covering")
                         ? list(Covering(op, random))
                         : ""}});
}

}  // namespace

bool Rewrite::Apply() const {
  if (text.starts_with('.')) {
    return RunScript(module, Entry(module),
                     absl::StrCat("transform.apply_patterns to %op {\n"
                                  "transform.apply_patterns",
                                  text, "\n} : !op"));
  }
  return absl::StrContains(text, "%op") ? RunScript(module, op, text)
                                        : RunPasses(module, text);
}

Rewrite ChooseRewrite(mlir::ModuleOp module, Random& random) {
  const std::vector<mlir::Operation*> ops = VisibleOps(module);
  while (true) {
    const Step step = random.Weighted(Steps());
    std::vector<mlir::Operation*> suited;
    for (std::string_view need : absl::StrSplit(step.needs, ' ')) {
      llvm::copy_if(ops, std::back_inserter(suited),
                    [&](mlir::Operation* op) { return Meets(op, need); });
    }
    if (suited.empty()) continue;
    mlir::Operation* op = random.Among(suited);
    return {
        module, op,
        FillNumbers(MakeChoices(std::string(step.text), random), op, random)};
  }
}

}  // namespace tileproof::fuzz
