// Static counts of a contraction's kernel, for a benchmark and for tests. They
// are not speeds.

#ifndef TILEPROOF_CODEGEN_TESTS_KERNEL_FIGURES_H_
#define TILEPROOF_CODEGEN_TESTS_KERNEL_FIGURES_H_

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/tests/einsum.h"

namespace tileproof {

// The opcodes of the innermost loop that has a matrix instruction, in order.
std::vector<std::string> MainLoopOf(std::string_view assembly);

struct KernelFigures {
  std::string symbol;
  int threads = 0;
  // In one iteration of the main loop, for one subgroup.
  int matrix = 0;
  int vector_alu = 0;  // Without the permutes.
  int permutes = 0;
  int scalar_alu = 0;  // Without waits, barriers, branches and no-ops.
  int shared_reads = 0;
  int shared_writes = 0;
  std::map<std::string, int> global_loads;  // By opcode.
  int longest_matrix_run = 0;               // With no access in between.
  // In the whole kernel.
  int registers = 0;
  int spills = 0;
  uint64_t bank_conflicts = 0;  // Of one workgroup, on the emulator.
};

// Of the first kernel that a call with row-major inputs launches.
KernelFigures FiguresOf(const Einsum& einsum);
// Of that kernel too. PTX says nothing of the other figures.
uint64_t BankConflictsOnSm90(const Einsum& einsum);

}  // namespace tileproof

#endif  // TILEPROOF_CODEGEN_TESTS_KERNEL_FIGURES_H_
