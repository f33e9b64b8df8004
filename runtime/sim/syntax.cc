#include "runtime/sim/syntax.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "runtime/sim/instruction.h"

namespace tileproof::sim {
namespace {

Modifier SplitModifier(std::string_view word) {
  size_t end = word.find_first_of(":(");
  if (end == word.npos) return {word, ""};
  std::string_view value = word.substr(end + 1);
  if (word[end] == '(') value = absl::StripSuffix(value, ")");
  return {word.substr(0, end), value};
}

bool Unwrap(std::string_view& text, std::string_view open,
            std::string_view close) {
  return absl::ConsumePrefix(&text, open) && absl::ConsumeSuffix(&text, close);
}

struct RegisterRange {
  int first;
  int count;
};

std::optional<RegisterRange> ParseRegisters(std::string_view text) {
  constexpr std::pair<std::string_view, RegisterRange> kNamed[] = {
      {"vcc", {kVcc, 2}},        {"vcc_lo", {kVcc, 1}},
      {"vcc_hi", {kVcc + 1, 1}}, {"exec", {kExec, 2}},
      {"exec_lo", {kExec, 1}},   {"exec_hi", {kExec + 1, 1}},
      {"m0", {kM0, 1}}};
  for (const auto& [name, range] : kNamed) {
    if (text == name) return range;
  }
  int base = 0;
  if (absl::ConsumePrefix(&text, "v")) {
    base = kFirstVgpr;
  } else if (absl::ConsumePrefix(&text, "a")) {
    base = kFirstAgpr;
  } else if (!absl::ConsumePrefix(&text, "s")) {
    return std::nullopt;
  }
  std::pair<std::string_view, std::string_view> ends = {text, text};
  if (Unwrap(text, "[", "]")) ends = absl::StrSplit(text, ':');
  int first, last;
  if (!absl::SimpleAtoi(ends.first, &first) ||
      !absl::SimpleAtoi(ends.second, &last)) {
    return std::nullopt;
  }
  return RegisterRange{base + first, last - first + 1};
}

// An inline float constant is a float even where the opcode wants an integer.
uint64_t InlineFloatBits(double value, Type type) {
  // The hardware's 1/(2 pi) is one unit below the nearest double.
  constexpr uint64_t kInverseTwoPi = 0x3fc45f306dc9c882;
  if (Is64Bit(type)) {
    return value > 0 && value < 0.5 ? kInverseTwoPi
                                    : std::bit_cast<uint64_t>(value);
  }
  if (type == Type::kF16)
    return std::bit_cast<uint16_t>(static_cast<_Float16>(value));
  return std::bit_cast<uint32_t>(static_cast<float>(value));
}

std::optional<uint64_t> ParseConstant(std::string_view text, Type type) {
  if (double value;
      absl::StrContains(text, '.') && absl::SimpleAtod(text, &value)) {
    return InlineFloatBits(value, type);
  }
  std::optional<int64_t> value = ParseInteger(text);
  // Inline integers are printed in decimal, and 32-bit literals in hex.
  if (!value || !text.starts_with("0x")) return value;
  if (type == Type::kF64) return static_cast<uint64_t>(*value) << 32;
  if (type == Type::kI64) return static_cast<int32_t>(*value);
  return value;
}

}  // namespace

Syntax SplitInstruction(std::string_view text) {
  std::vector<std::string_view> words =
      absl::StrSplit(text, ' ', absl::SkipEmpty());
  Syntax syntax;
  syntax.mnemonic = words[0];
  for (std::string_view encoding : {"_dpp", "_sdwa", "_e32", "_e64"}) {
    absl::ConsumeSuffix(&syntax.mnemonic, encoding);
  }
  // Commas join the operands. The words after them are modifiers.
  bool is_operand = syntax.mnemonic != "s_waitcnt";
  for (size_t i = 1; i < words.size(); ++i) {
    if (is_operand) {
      is_operand = absl::ConsumeSuffix(&words[i], ",");
      syntax.operands.push_back(words[i]);
    } else {
      syntax.modifiers.push_back(SplitModifier(words[i]));
    }
  }
  return syntax;
}

absl::StatusOr<Operand> ParseOperand(std::string_view text, Type type) {
  Operand operand{.type = type};
  if (text == "off") return operand;
  if (text == "null") {
    operand.kind = Operand::Kind::kConstant;
    operand.first = kNull;
    return operand;
  }
  operand.sign_extend = Unwrap(text, "sext(", ")");
  bool is_number = text.size() > 1 && absl::ascii_isdigit(text[1]);
  operand.negate = Unwrap(text, "neg(", ")") ||
                   (!is_number && absl::ConsumePrefix(&text, "-"));
  operand.absolute = Unwrap(text, "|", "|");
  if (absl::ConsumeSuffix(&text, ".h")) operand.shift = 16;
  if (operand.shift > 0 || absl::ConsumeSuffix(&text, ".l")) operand.bits = 16;

  if (std::optional<RegisterRange> range = ParseRegisters(text)) {
    operand.kind = range->first < kFirstVgpr ? Operand::Kind::kScalar
                                             : Operand::Kind::kVector;
    operand.first = range->first;
    operand.count = range->count;
  } else if (std::optional<uint64_t> constant = ParseConstant(text, type)) {
    operand.kind = Operand::Kind::kConstant;
    operand.constant = *constant;
  } else {
    return absl::UnimplementedError(
        absl::StrCat("the operand '", text, "' is not modelled"));
  }
  return operand;
}

std::optional<int64_t> ParseInteger(std::string_view text) {
  int64_t value;
  bool parsed = absl::StrContains(text, "0x")
                    ? absl::SimpleHexAtoi(text, &value)
                    : absl::SimpleAtoi(text, &value);
  return parsed ? std::optional(value) : std::nullopt;
}

DigitList ParseDigitList(std::string_view text) {
  DigitList digits = {};
  for (size_t i = 0; i < digits.size() && 2 * i + 1 < text.size(); ++i) {
    digits[i] = text[2 * i + 1] - '0';
  }
  return digits;
}

}  // namespace tileproof::sim
