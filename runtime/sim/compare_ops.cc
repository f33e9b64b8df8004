// Vector comparisons.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanewise.h"
#include "runtime/sim/opcodes.h"

namespace tileproof::sim {
namespace {

// A condition's position in these lists is the set of outcomes that satisfy it.
enum Outcome { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };
constexpr std::string_view kIntegerConditions[] = {"f",  "lt", "eq", "le",
                                                   "gt", "ne", "ge", "t"};
constexpr std::string_view kFloatConditions[] = {
    "f", "lt",  "eq",  "le",  "gt",  "lg",  "ge",  "o",
    "u", "nge", "nlg", "ngt", "nle", "neq", "nlt", "tru"};

template <typename T, size_t kOutcomes>
Opcode Compare() {
  return Lanewise([](T a, T b) {
    const Outcome outcome = a < b    ? kLess
                            : a == b ? kEqual
                            : a > b  ? kGreater
                                     : kUnordered;
    return (kOutcomes & outcome) != 0;
  });
}

// The bit of v_cmp_class's mask: the two NaNs, then from -infinity to infinity.
template <typename T>
int ClassOf(T value) {
  if (__builtin_isnan(value)) return __builtin_issignaling(value) ? 0 : 1;
  const int magnitude = __builtin_isinf(value)      ? 3
                        : __builtin_isnormal(value) ? 2
                                                    : value != 0;
  return std::signbit(double{value}) ? 5 - magnitude : 6 + magnitude;
}

void AddBothForms(OpcodeTable& table, std::string_view condition,
                  std::string_view type, Opcode opcode) {
  table.Add(absl::StrCat("v_cmp_", condition, "_", type), opcode);
  opcode.writes_exec = true;
  table.Add(absl::StrCat("v_cmpx_", condition, "_", type), opcode);
}

template <typename T, size_t kCount>
void AddConditions(OpcodeTable& table,
                   const std::string_view (&conditions)[kCount],
                   std::string_view type) {
  [&]<size_t... kOutcomes>(std::index_sequence<kOutcomes...>) {
    (AddBothForms(table, conditions[kOutcomes], type, Compare<T, kOutcomes>()),
     ...);
  }(std::make_index_sequence<kCount>{});
}

template <typename T>
void AddFloatCompares(OpcodeTable& table, std::string_view type) {
  AddConditions<T>(table, kFloatConditions, type);
  AddBothForms(table, "class", type, Lanewise([](T a, uint32_t mask) {
                 return (mask >> ClassOf(a) & 1) != 0;
               }));
}

}  // namespace

void AddCompareOps(OpcodeTable& table) {
  AddConditions<int16_t>(table, kIntegerConditions, "i16");
  AddConditions<uint16_t>(table, kIntegerConditions, "u16");
  AddConditions<int32_t>(table, kIntegerConditions, "i32");
  AddConditions<uint32_t>(table, kIntegerConditions, "u32");
  AddConditions<int64_t>(table, kIntegerConditions, "i64");
  AddConditions<uint64_t>(table, kIntegerConditions, "u64");
  AddFloatCompares<Half>(table, "f16");
  AddFloatCompares<float>(table, "f32");
  AddFloatCompares<double>(table, "f64");
}

}  // namespace tileproof::sim
