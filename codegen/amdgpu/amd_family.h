// AMD's own instructions, for the lowering.

#ifndef TILEPROOF_CODEGEN_AMDGPU_AMD_FAMILY_H_
#define TILEPROOF_CODEGEN_AMDGPU_AMD_FAMILY_H_

#include <memory>

#include "codegen/lowering/family.h"
#include "ir/kernel/target.h"

namespace tileproof::amdgpu {

std::unique_ptr<lowering::Family> MakeFamily(const tpk::Target& target);

}  // namespace tileproof::amdgpu

#endif  // TILEPROOF_CODEGEN_AMDGPU_AMD_FAMILY_H_
