// The table of the opcodes that the emulator implements.

#ifndef TILEPROOF_RUNTIME_SIM_OPCODES_H_
#define TILEPROOF_RUNTIME_SIM_OPCODES_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "absl/container/flat_hash_map.h"
#include "runtime/sim/instruction.h"

namespace tileproof::sim {

// Null if `mnemonic` is not implemented. The GPUs share one table, as the
// disassembler gives only the mnemonics that each has.
const Opcode* FindOpcode(std::string_view mnemonic);

class OpcodeTable {
 public:
  void Add(std::string_view mnemonic, Opcode opcode);
  const Opcode* Find(std::string_view mnemonic) const;

 private:
  absl::flat_hash_map<std::string, Opcode> opcodes_;
};

// Each family is in the file of its name.
void AddScalarOps(OpcodeTable& table);
void AddIntegerOps(OpcodeTable& table);
void AddFloatOps(OpcodeTable& table);
void AddCompareOps(OpcodeTable& table);
void AddPackedOps(OpcodeTable& table);  // After the integer and float ones.
void AddCrossLaneOps(OpcodeTable& table);
void AddMatrixOps(OpcodeTable& table);
void AddMemoryOps(OpcodeTable& table);
void AddRdnaOps(OpcodeTable& table);  // After all the others.

// Most opcodes are written as a lambda, whose signature gives the operand
// types.
using Half = _Float16;

template <typename T>
constexpr Type TypeOf() {
  if (std::is_same_v<T, bool>) return Type::kMask;
  if (std::is_same_v<T, Half>) return Type::kF16;
  if (std::is_same_v<T, float>) return Type::kF32;
  if (std::is_same_v<T, double>) return Type::kF64;
  if (std::is_same_v<T, int64_t>) return Type::kI64;
  if (std::is_same_v<T, uint64_t>) return Type::kU64;
  return sizeof(T) == 2 ? Type::kInt16 : Type::kInt32;
}

// The result's old value is the last source.
inline Opcode Accumulating(Opcode opcode) {
  opcode.implicit = Opcode::Implicit::kResult;
  return opcode;
}

// VCC is the last source.
inline Opcode ReadingVcc(Opcode opcode) {
  opcode.implicit = Opcode::Implicit::kVcc;
  return opcode;
}

}  // namespace tileproof::sim

#endif  // TILEPROOF_RUNTIME_SIM_OPCODES_H_
