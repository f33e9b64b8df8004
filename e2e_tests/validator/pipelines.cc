#include "e2e_tests/validator/pipelines.h"

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "e2e_tests/shell.h"
#include "support/file.h"

namespace tileproof {
namespace {

constexpr std::string_view kSchedules =
    "--transform-preload-library=transform-library-paths="
    "e2e_tests/validator/schedules.mlir";

std::string Schedule(std::string_view name) {
  return absl::StrCat(" --transform-interpreter=entry-point=", name);
}

}  // namespace

std::string TransformerPasses() {
  return absl::StrCat(
      kSchedules, " --canonicalize --cse", Schedule("tile_matmuls"),
      " --canonicalize --loop-invariant-code-motion --cse"
      " --linalg-generalize-named-ops --linalg-fold-unit-extent-dims"
      " --linalg-fuse-elementwise-ops --linalg-inline-scalar-operands"
      " --canonicalize --cse --scf-for-loop-peeling --canonicalize"
      " --fold-tensor-subset-ops --eliminate-empty-tensors"
      " --one-shot-bufferize=bufferize-function-boundaries --canonicalize --cse"
      " --buffer-loop-hoisting --convert-linalg-to-loops"
      " --fold-memref-alias-ops --lower-affine --loop-invariant-code-motion"
      " --canonicalize --cse");
}

std::string ResNetPasses() {
  return absl::StrCat(
      kSchedules, " --canonicalize --cse", Schedule("im2col"),
      " --canonicalize --cse --linalg-generalize-named-ops",
      Schedule("tile_and_fuse"),
      " --canonicalize --cse --linalg-fuse-elementwise-ops --canonicalize",
      Schedule("tile_epilogues"), " --canonicalize --cse",
      Schedule("vectorize"),
      " --canonicalize --cse --fold-tensor-subset-ops"
      " --loop-invariant-code-motion --loop-invariant-subset-hoisting"
      " --eliminate-empty-tensors"
      " --one-shot-bufferize=bufferize-function-boundaries --canonicalize --cse"
      " --buffer-loop-hoisting --fold-memref-alias-ops"
      " --convert-linalg-to-loops --lower-affine --canonicalize");
}

std::string BackAndForthPasses(int count) {
  std::string passes;
  for (int i = 0; i < count; i += 2)
    passes += " --linalg-generalize-named-ops --linalg-specialize-generic-ops";
  return passes;
}

void WriteLog(std::string_view program, std::string_view passes,
              const std::string& log) {
  CHECK_OK(WriteFile(log + ".mlir", program));
  CHECK_EQ(Shell(absl::StrCat("mlir-opt '", log, ".mlir' ", passes,
                              " --mlir-print-ir-before-all"
                              " --mlir-print-ir-after-all -o /dev/null 2>'",
                              log, "'"))
               .exit_code,
           0);
}

}  // namespace tileproof
