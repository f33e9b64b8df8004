#include "codegen/tests/kernel_figures.h"

#include <dlfcn.h>

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "runtime/sim/counts.h"

namespace tileproof {
namespace {

bool IsMatrix(std::string_view opcode) {
  return opcode.starts_with("v_mfma") || opcode.starts_with("v_wmma");
}

bool IsScalarAlu(std::string_view opcode) {
  return opcode.starts_with("s_") &&
         absl::c_none_of(
             std::array{"s_waitcnt", "s_barrier", "s_nop", "s_branch",
                        "s_cbranch"},
             [&](const char* other) { return opcode.starts_with(other); });
}

int Field(const std::string& assembly, const std::string& name) {
  return std::stoi(assembly.substr(assembly.find(name) + name.size()));
}

void CountMainLoop(std::string_view assembly, KernelFigures& figures) {
  int run = 0;
  for (const std::string& opcode : MainLoopOf(assembly)) {
    if (IsMatrix(opcode)) {
      ++figures.matrix;
      figures.longest_matrix_run = std::max(figures.longest_matrix_run, ++run);
    } else if (opcode.starts_with("v_")) {
      ++(opcode == "v_perm_b32" ? figures.permutes : figures.vector_alu);
    } else if (opcode.starts_with("s_")) {
      figures.scalar_alu += IsScalarAlu(opcode);
    } else {
      run = 0;
      ++(!opcode.starts_with("ds_") ? figures.global_loads[opcode]
         : absl::StrContains(opcode, "_read") ||
                 absl::StrContains(opcode, "_load")
             ? figures.shared_reads
             : figures.shared_writes);
    }
  }
}

// Cuts the call down to one workgroup of its first dispatch.
LaunchedKernel RunOneWorkgroup(Emitted emitted, const Einsum& einsum) {
  Package::Function& function = emitted.package->functions[0];
  function.commands = {function.commands[0]};
  function.results.clear();
  for (auto& variant :
       std::get<Package::Dispatch>(function.commands[0]).variants) {
    variant.workgroup_counts = {1, 1, 1};
  }
  std::vector<Tensor> zeros;
  for (auto [letters, argument] :
       llvm::zip_equal(einsum.subscripts, function.arguments)) {
    std::vector<int64_t> sizes;
    for (char letter : letters) sizes.push_back(einsum.extents[letter - 'a']);
    zeros.push_back(*Tensor::Zeros(argument.type, Geometry::RowMajor(sizes)));
  }
  const absl::StatusOr<CallResult> result = RunOnEmulator(emitted, zeros);
  CHECK_OK(result.status());
  return result->kernels[0];
}

uint64_t BankConflictsOfLastLaunch(const char* emulator) {
  void* loaded = dlopen(emulator, RTLD_NOW | RTLD_NOLOAD);
  CHECK(loaded != nullptr) << emulator;
  sim::Counts counts;
  CHECK_EQ(reinterpret_cast<decltype(&tileproofSimGetCounts)>(
               dlsym(loaded, "tileproofSimGetCounts"))(&counts),
           0);
  return counts.lds_bank_conflicts;
}

}  // namespace

std::vector<std::string> MainLoopOf(std::string_view assembly) {
  std::vector<std::string> opcodes;
  std::map<std::string_view, size_t> labels;
  for (std::string_view line : absl::StrSplit(assembly, '\n')) {
    if (line.starts_with(".L"))
      labels[line.substr(0, line.find(':'))] = opcodes.size();
    if (line.size() < 2 || line[0] != '\t' || !absl::ascii_isalpha(line[1]))
      continue;
    const std::vector<std::string_view> words =
        absl::StrSplit(line.substr(1), ' ');
    opcodes.emplace_back(words[0]);
    if (!absl::StrContains(words[0], "branch") || !labels.contains(words[1]))
      continue;
    const auto start =
        opcodes.begin() + static_cast<ptrdiff_t>(labels[words[1]]);
    if (std::any_of(start, opcodes.end(), IsMatrix))
      return {start, opcodes.end()};
  }
  return {};
}

KernelFigures FiguresOf(const Einsum& einsum) {
  const absl::StatusOr<Emitted> emitted =
      EmitText(einsum.Mlir(), {.dump = true});
  CHECK_OK(emitted.status());
  CHECK(emitted->package) << emitted->steps.back().name << " was not proved";
  const LaunchedKernel kernel = RunOneWorkgroup(*emitted, einsum);
  const std::string& assembly =
      absl::c_find_if(emitted->listings, [&](const Listing& listing) {
        return listing.file_name == kernel.symbol + ".s";
      })->text;
  KernelFigures figures;
  figures.symbol = kernel.symbol;
  figures.threads = kernel.workgroup_size[0];
  CountMainLoop(assembly, figures);
  figures.registers = Field(assembly, ".vgpr_count:");
  figures.spills = Field(assembly, ".vgpr_spill_count:") +
                   Field(assembly, ".sgpr_spill_count:");
  figures.bank_conflicts = BankConflictsOfLastLaunch("libtileproof_sim.so");
  return figures;
}

uint64_t BankConflictsOnSm90(const Einsum& einsum) {
  RunOneWorkgroup(EmitText(einsum.Mlir(), {.target = "sm_90"}).value(), einsum);
  return BankConflictsOfLastLaunch("libtileproof_sim_cuda.so");
}

}  // namespace tileproof
