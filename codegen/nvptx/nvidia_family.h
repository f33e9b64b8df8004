// NVIDIA's own instructions, for the lowering.

#ifndef TILEPROOF_CODEGEN_NVPTX_NVIDIA_FAMILY_H_
#define TILEPROOF_CODEGEN_NVPTX_NVIDIA_FAMILY_H_

#include <memory>

#include "codegen/lowering/family.h"

namespace tileproof::nvptx {

std::unique_ptr<lowering::Family> MakeFamily();

}  // namespace tileproof::nvptx

#endif  // TILEPROOF_CODEGEN_NVPTX_NVIDIA_FAMILY_H_
