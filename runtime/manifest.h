// All of a package but its code objects, as JSON.

#ifndef TILEPROOF_RUNTIME_MANIFEST_H_
#define TILEPROOF_RUNTIME_MANIFEST_H_

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "runtime/package.h"

namespace tileproof {

std::string EncodeManifest(const Package& package);
absl::StatusOr<Package> DecodeManifest(std::string_view text);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_MANIFEST_H_
