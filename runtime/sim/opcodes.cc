#include "runtime/sim/opcodes.h"

#include <string_view>

#include "absl/log/check.h"
#include "runtime/sim/instruction.h"

namespace tileproof::sim {
namespace {

OpcodeTable BuildTable() {
  OpcodeTable table;
  AddScalarOps(table);
  AddIntegerOps(table);
  AddFloatOps(table);
  AddCompareOps(table);
  AddPackedOps(table);
  AddCrossLaneOps(table);
  AddMatrixOps(table);
  AddMemoryOps(table);
  AddRdnaOps(table);
  return table;
}

}  // namespace

void OpcodeTable::Add(std::string_view mnemonic, Opcode opcode) {
  CHECK(opcodes_.emplace(mnemonic, opcode).second) << mnemonic;
}

const Opcode* OpcodeTable::Find(std::string_view mnemonic) const {
  auto found = opcodes_.find(mnemonic);
  return found == opcodes_.end() ? nullptr : &found->second;
}

const Opcode* FindOpcode(std::string_view mnemonic) {
  static const OpcodeTable* const table = new OpcodeTable(BuildTable());
  return table->Find(mnemonic);
}

}  // namespace tileproof::sim
