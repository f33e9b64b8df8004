#include "verify/replay/tests/harness.h"

#include <cstring>
#include <set>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "ir/input/load.h"
#include "llvm/Support/Regex.h"
#include "verify/replay/evaluate.h"
#include "verify/replay/machine/scalar.h"
#include "verify/replay/refute.h"

namespace tileproof::replay {
namespace {

std::string Constants(llvm::StringRef body) {
  std::set<std::string> definitions;
  const llvm::Regex pattern("%c([0-9]+)");
  for (llvm::SmallVector<llvm::StringRef> match; pattern.match(body, &match);
       body = body.drop_front(match[0].end() - body.begin())) {
    definitions.insert(absl::StrCat(match[0].str(), " = arith.constant ",
                                    match[1].str(), " : index "));
  }
  return absl::StrJoin(definitions, "");
}

// Makes the function return the results of its last op.
void ReturnResult(mlir::func::FuncOp function) {
  mlir::Operation* exit = function.front().getTerminator();
  mlir::Operation* last = exit->getPrevNode();
  exit->setOperands(last->getResults());
  function.setType(mlir::FunctionType::get(function.getContext(),
                                           function.getArgumentTypes(),
                                           last->getResultTypes()));
}

}  // namespace

mlir::func::FuncOp Function(std::string_view arguments, std::string_view body) {
  static auto* const kContext = MakeContext().release();
  const std::string text = absl::StrCat("func.func @f(", arguments, ") { ",
                                        Constants(body), body, "\nreturn }");
  auto module = ParseModule(text, *kContext);
  CHECK_OK(module) << text;
  auto function = module->release().lookupSymbol<mlir::func::FuncOp>("f");
  ReturnResult(function);
  return function;
}

std::string Values(std::string_view body) {
  mlir::func::FuncOp function = Function("", body);
  const absl::StatusOr<Evaluation> evaluation = Evaluate(function, {});
  if (!evaluation.ok()) return std::string(evaluation.status().message());
  std::vector<std::string> values;
  for (auto [result, type] :
       llvm::zip(evaluation->results, function.getResultTypes())) {
    const ElementType element = *ElementType::Of(type);
    for (size_t i = 0; i < result.unspecified.size(); ++i) {
      uint64_t bits = 0;
      std::memcpy(&bits, &result.array.bytes[i * element.bytes()],
                  element.bytes());
      values.push_back(
          result.unspecified[i] ? "?" : element.Print(element.Decode(bits)));
    }
  }
  return absl::StrJoin(values, " ");
}

std::optional<Refuted> Search(std::string_view arguments,
                              std::string_view source, std::string_view target,
                              const Allowances& allow,
                              const std::vector<Lead>& leads) {
  return Refute(Function(arguments, source), Function(arguments, target), allow,
                leads, absl::InfiniteFuture());
}

std::string With(std::string_view text, std::string_view value) {
  return absl::StrReplaceAll(text, {{"$0", value}});
}

}  // namespace tileproof::replay
