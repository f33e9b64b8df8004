#include "ir/input/read.h"

#include <algorithm>

#include "ir/input/load.h"
#include "llvm/Support/MemoryBufferRef.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "support/file.h"
#include "support/status_macros.h"

namespace tileproof {

absl::StatusOr<std::string> ReadInput(const std::string& path) {
  TP_ASSIGN_OR_RETURN(std::string contents, ReadFile(path, kMaxInputBytes));
  if (contents.find('\n') == std::string::npos &&
      !mlir::isBytecode(llvm::MemoryBufferRef(contents, path))) {
    std::ranges::replace(contents, '\r', '\n');
  }
  return contents;
}

}  // namespace tileproof
