#include "tools/version.h"

#include "absl/strings/str_format.h"
#include "llvm/Config/llvm-config.h"
#include "z3_version.h"

namespace tileproof {

std::string VersionLine() {
  return absl::StrFormat("tileproof %s (MLIR %s, Z3 %d.%d.%d)\n",
                         TILEPROOF_VERSION, LLVM_VERSION_STRING,
                         Z3_MAJOR_VERSION, Z3_MINOR_VERSION, Z3_BUILD_NUMBER);
}

}  // namespace tileproof
