#include "runtime/launch_expr.h"

#include <algorithm>
#include <array>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

using enum LaunchExpr::Op;

struct Signature {
  std::string_view name;
  size_t operands = 2;
};

// In the order of LaunchExpr::Op. Packages hold these names.
constexpr std::array<Signature, kSelect + 1> kSignatures = {{
    {"constant", 0}, {"size"}, {"stride"},    {"offset", 1}, {"address", 1},
    {"scalar", 1},   {"+"},    {"-"},         {"*"},         {"floordiv"},
    {"ceildiv"},     {"mod"},  {"truncdiv"},  {"rem"},       {"min"},
    {"max"},         {"=="},   {"!="},        {"<"},         {"<="},
    {"&&"},          {"||"},   {"select", 3},
}};

absl::Status Malformed(const LaunchExpr& expr) {
  return absl::InvalidArgumentError(
      absl::StrCat("the package has a malformed formula, ", ToString(expr, 0)));
}

absl::StatusOr<int64_t> ReadFact(const LaunchExpr& expr,
                                 std::span<const BufferFacts> buffers) {
  auto is_index_into = [](const LaunchExpr& number, const auto& list) {
    return number.op == kConstant && number.value >= 0 &&
           number.value < std::ssize(list);
  };
  if (!is_index_into(expr.operands[0], buffers)) return Malformed(expr);
  const BufferFacts& buffer = buffers[expr.operands[0].value];
  if (expr.op == kOffset) return buffer.offset;
  if (expr.op == kAddress) return buffer.address;
  if (expr.op == kScalar) return buffer.scalar;
  const auto& list = expr.op == kSize ? buffer.sizes : buffer.strides;
  if (!is_index_into(expr.operands[1], list)) return Malformed(expr);
  return list[expr.operands[1].value];
}

// No op on two 64-bit numbers overflows 128 bits. Nothing for a division by 0.
std::optional<__int128> Combine(LaunchExpr::Op op, __int128 a, __int128 b) {
  if (op >= kFloorDiv && op <= kRem && b == 0) return std::nullopt;
  auto floor = [b](__int128 n) {
    return n / b - (n % b != 0 && (n < 0) != (b < 0));
  };
  switch (op) {
    case kAdd:
      return a + b;
    case kSub:
      return a - b;
    case kMul:
      return a * b;
    case kFloorDiv:
      return floor(a);
    case kCeilDiv:
      return -floor(-a);
    case kMod:
      return a - floor(a) * b;
    case kTruncDiv:
      return a / b;
    case kRem:
      return a % b;
    case kMin:
      return std::min(a, b);
    case kMax:
      return std::max(a, b);
    case kEq:
      return a == b;
    case kNe:
      return a != b;
    case kLt:
      return a < b;
    case kLe:
      return a <= b;
    default:
      return b != 0;  // kAnd or kOr, which `a` did not settle.
  }
}

bool IsInfix(const LaunchExpr& expr) {
  return !absl::ascii_isalpha(NameOf(expr.op)[0]);
}

}  // namespace

std::string_view NameOf(LaunchExpr::Op op) { return kSignatures[op].name; }

std::optional<LaunchExpr::Op> ParseLaunchOp(std::string_view name) {
  const auto* found = std::ranges::find(kSignatures, name, &Signature::name);
  if (found == kSignatures.end()) return std::nullopt;
  return static_cast<LaunchExpr::Op>(found - kSignatures.begin());
}

absl::StatusOr<int64_t> Evaluate(const LaunchExpr& expr,
                                 std::span<const BufferFacts> buffers) {
  if (expr.operands.size() != kSignatures[expr.op].operands) {
    return Malformed(expr);
  }
  if (expr.op == kConstant) return expr.value;
  if (expr.IsFact()) return ReadFact(expr, buffers);
  TP_ASSIGN_OR_RETURN(const int64_t a, Evaluate(expr.operands[0], buffers));
  if (expr.op == kSelect) return Evaluate(expr.operands[a ? 1 : 2], buffers);
  if (expr.op == kAnd && a == 0) return 0;
  if (expr.op == kOr && a != 0) return 1;
  TP_ASSIGN_OR_RETURN(const int64_t b, Evaluate(expr.operands[1], buffers));
  const std::optional<__int128> result = Combine(expr.op, a, b);
  if (result && *result == static_cast<int64_t>(*result)) return *result;
  return absl::OutOfRangeError(
      absl::StrCat(ToString(LaunchExpr::Apply(expr.op, {a, b}), 0),
                   result ? " overflows 64 bits" : " divides by zero"));
}

std::string ToString(const LaunchExpr& expr, int arguments) {
  if (expr.op == kConstant) return absl::StrCat(expr.value);
  std::vector<std::string> operands;
  for (const LaunchExpr& operand : expr.operands) {
    std::string text = ToString(operand, arguments);
    if (expr.IsFact() && operands.empty()) {
      text.insert(0, operand.value < arguments ? "%arg" : "%buffer");
    } else if (IsInfix(expr) && IsInfix(operand)) {
      text = absl::StrCat("(", text, ")");
    }
    operands.push_back(std::move(text));
  }
  const std::string_view name = NameOf(expr.op);
  return IsInfix(expr)
             ? absl::StrJoin(operands, absl::StrCat(" ", name, " "))
             : absl::StrCat(name, "(", absl::StrJoin(operands, ", "), ")");
}

}  // namespace tileproof
