// Has NVIDIA's own assembler judge a kernel, for tests.

#ifndef TILEPROOF_CODEGEN_NVPTX_ASSEMBLER_H_
#define TILEPROOF_CODEGEN_NVPTX_ASSEMBLER_H_

#include <string>

#include "gtest/gtest.h"

namespace tileproof::nvptx {

testing::AssertionResult AssemblesWithoutSpills(const std::string& ptx);

}  // namespace tileproof::nvptx

#endif  // TILEPROOF_CODEGEN_NVPTX_ASSEMBLER_H_
