// A PTX module as it is written. It points into the text.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_SYNTAX_H_
#define TILEPROOF_RUNTIME_SIM_PTX_SYNTAX_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"

namespace tileproof::sim::ptx {

using Dim3 = std::array<uint32_t, 3>;

struct Operand {
  enum Kind {
    kName,     // %r1, smem+16
    kInteger,  // -3
    kFloat,    // 0f3F800000, by its bits
    kDouble,   // 0d3FF0000000000000 or 1.0, by its bits
    kAddress,  // [%rd1+8], whose one element is what the brackets hold
    kVector,   // {%r1, %r2}
    kPair,     // %r1|%p1
  };

  Kind kind = kName;
  std::string_view name;
  uint64_t value = 0;  // For a name, what is added to it.
  bool is_negated = false;
  std::vector<Operand> elements;
};

struct Statement {
  std::string_view text;
  int line = 0;
  int scope = 0;
  std::optional<Operand> guard;
  std::string_view opcode;  // With its modifiers: "ld.global.b32".
  std::vector<Operand> operands;
};

struct Symbol {
  enum Kind {
    kRegister,       // `value` is its bits.
    kLabel,          // `value` is the statement that follows it.
    kParameter,      // `value` is its offset.
    kShared,         // `value` is its offset.
    kDynamicShared,  // It follows the static shared memory.
    kOther,          // In a state space that is not modelled.
  };

  Kind kind = kOther;
  uint64_t value = 0;
  uint64_t count = 0;  // 5 for %r<5>, which declares %r0 to %r4.
};

struct Scope {
  int parent = -1;
  absl::flat_hash_map<std::string_view, Symbol> symbols;
};

struct Signature {
  struct Parameter {
    uint32_t offset;
    uint32_t size;
  };

  uint32_t parameter_bytes() const {
    return parameters.empty()
               ? 0
               : parameters.back().offset + parameters.back().size;
  }

  std::string name;
  std::vector<Parameter> parameters;
  std::optional<Dim3> required_block;  // .reqntid
  std::optional<Dim3> largest_block;   // .maxntid, of which the product counts.
  // Padded to the alignment of the dynamic shared memory.
  uint32_t static_shared_bytes = 0;
};

struct Entry {
  Signature signature;
  std::vector<Scope> scopes;  // The first is the module's.
  std::vector<Statement> statements;
};

// An error starts with "line N: ".
absl::StatusOr<std::vector<Entry>> ParseModule(std::string_view text);

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_SYNTAX_H_
