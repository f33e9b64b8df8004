// A package as a file; docs/packages.md describes the bytes.

#ifndef TILEPROOF_RUNTIME_PACKAGE_FILE_H_
#define TILEPROOF_RUNTIME_PACKAGE_FILE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "runtime/package.h"

namespace tileproof {

// Raise it for any addition that an older launcher must not ignore, and keep
// reading every earlier format.
inline constexpr uint32_t kPackageFormat = 2;

// Equal packages give equal bytes.
std::string EncodePackage(const Package& package);

// Refuses bytes that are damaged, or of a newer format.
absl::StatusOr<Package> DecodePackage(std::string_view bytes);
absl::StatusOr<Package> ReadPackage(const std::string& path);

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_PACKAGE_FILE_H_
