#include "verify/terms/print.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tileproof::prover {
namespace {

constexpr int kDeepest = 16;

std::string Print(Term term, int depth) {
  if (depth > kDeepest) return "...";
  std::vector<std::string> parts;
  for (Term operand : term.operands()) {
    const bool is_array = term.Is(Kind::kRead) && parts.empty();
    parts.push_back(is_array && !operand.operands().empty()
                        ? absl::StrCat("array", operand.id())
                        : Print(operand, depth + 1));
  }
  const auto infix = [&](std::string_view sign) {
    return absl::StrCat("(", absl::StrJoin(parts, sign), ")");
  };
  switch (term.kind()) {
    case Kind::kConstant:
      return absl::StrCat(term.value());
    case Kind::kVariable:
      return absl::StrCat("v", term.value());
    case Kind::kIte:
      return "if" + infix(", ");
    case Kind::kSum:
      for (size_t i = 0; i < parts.size(); ++i) {
        if (term.numbers()[i] == 1) continue;
        parts[i] = absl::StrCat(term.numbers()[i], "*", parts[i]);
      }
      if (term.value() != 0) parts.push_back(absl::StrCat(term.value()));
      return infix(" + ");
    case Kind::kProduct:
      return absl::StrJoin(parts, "*");
    case Kind::kDiv:
      return infix(" div ");
    case Kind::kNegativePart:
      return absl::StrCat("min(", parts[0], ", 0)");
    case Kind::kAsInt:
      return "int" + infix("");
    case Kind::kNonNegative:
      return parts[0] + " >= 0";
    case Kind::kZero:
      return parts[0] + " == 0";
    case Kind::kNonZero:
      return parts[0] + " != 0";
    case Kind::kAnd:
      return infix(" and ");
    case Kind::kOr:
      return infix(" or ");
    case Kind::kPoison:
      return "poison";
    case Kind::kFromInt:
      return "value" + infix("");
    case Kind::kOp:
      return absl::StrCat("op", term.value(), infix(", "));
    case Kind::kRead:
      return "read" + infix(", ");
    case Kind::kFold:
      return "fold" + infix(", ");
    case Kind::kInput:
      return absl::StrCat("arg", term.value());
    case Kind::kTable:
      return absl::StrCat("table", term.id());
    case Kind::kLambda:
      return "lambda" + infix(", ");
    case Kind::kRecurrence:
      return "recurrence" + infix(", ");
    case Kind::kFinalState:
      return absl::StrCat(parts[0], "#", term.value());
  }
  return "";
}

}  // namespace

std::string ToString(Term term) { return term ? Print(term, 0) : "null"; }

}  // namespace tileproof::prover
