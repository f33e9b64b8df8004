#include "runtime/package_file.h"

#include <cstring>
#include <vector>

#include "absl/crc/crc32c.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "runtime/manifest.h"
#include "support/file.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

// The first byte is not text, and a change of line endings breaks the rest.
constexpr std::string_view kMagic = "\x89TPKG\r\n\n";
constexpr int64_t kMaxPackageBytes = int64_t{1} << 30;

absl::Status Damaged(std::string_view cause) {
  return absl::DataLossError(absl::StrCat("the package is damaged: ", cause));
}

std::string Word(uint32_t value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

absl::StatusOr<uint32_t> TakeWord(std::string_view& bytes) {
  uint32_t value = 0;
  if (bytes.size() < sizeof value) return Damaged("it is cut short");
  std::memcpy(&value, bytes.data(), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

absl::StatusOr<std::string_view> TakeSection(std::string_view& bytes) {
  TP_ASSIGN_OR_RETURN(const uint32_t size, TakeWord(bytes));
  if (bytes.size() < size) return Damaged("it is cut short");
  const std::string_view section = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return section;
}

uint32_t Checksum(std::string_view bytes) {
  return static_cast<uint32_t>(absl::ComputeCrc32c(bytes));
}

// The contents of each constant, in the order of their sections.
auto ConstantsOf(auto& package) {
  std::vector<decltype(&*package.functions[0].allocations[0].contents)> all;
  for (auto& function : package.functions) {
    for (auto& allocation : function.allocations) {
      if (allocation.contents) all.push_back(&*allocation.contents);
    }
  }
  return all;
}

// The oldest format that will do, so that older launchers read it.
uint32_t FormatOf(const Package& package) {
  return ConstantsOf(package).empty() ? 1 : kPackageFormat;
}

}  // namespace

std::string EncodePackage(const Package& package) {
  const std::string manifest = EncodeManifest(package);
  std::string sections = Word(manifest.size()) + manifest;
  for (const std::string* constant : ConstantsOf(package)) {
    absl::StrAppend(&sections, Word(constant->size()), *constant);
  }
  for (const std::string& code_object : package.code_objects) {
    absl::StrAppend(&sections, Word(code_object.size()), code_object);
  }
  return absl::StrCat(kMagic, Word(FormatOf(package)), Word(Checksum(sections)),
                      sections);
}

absl::StatusOr<Package> DecodePackage(std::string_view bytes) {
  if (!absl::ConsumePrefix(&bytes, kMagic)) {
    return absl::InvalidArgumentError(
        "this is not a package; `tileproof compile` makes one");
  }
  TP_ASSIGN_OR_RETURN(const uint32_t format, TakeWord(bytes));
  if (format > kPackageFormat) {
    return absl::UnimplementedError(absl::StrCat(
        "the package has format ", format, ", and this program reads up to ",
        kPackageFormat, "; use a newer Tileproof"));
  }
  TP_ASSIGN_OR_RETURN(const uint32_t checksum, TakeWord(bytes));
  if (checksum != Checksum(bytes)) return Damaged("its checksum is wrong");

  TP_ASSIGN_OR_RETURN(const std::string_view manifest, TakeSection(bytes));
  absl::StatusOr<Package> package = DecodeManifest(manifest);
  if (!package.ok()) return Damaged(package.status().message());
  // The checksum leaves the format out.
  if (format != FormatOf(*package)) {
    return Damaged(absl::StrCat("its contents are not of format ", format));
  }
  for (std::string* constant : ConstantsOf(*package)) {
    TP_ASSIGN_OR_RETURN(*constant, TakeSection(bytes));
  }
  while (!bytes.empty()) {
    TP_ASSIGN_OR_RETURN(package->code_objects.emplace_back(),
                        TakeSection(bytes));
  }
  return package;
}

absl::StatusOr<Package> ReadPackage(const std::string& path) {
  TP_ASSIGN_OR_RETURN(const std::string bytes,
                      ReadFile(path, kMaxPackageBytes));
  absl::StatusOr<Package> package = DecodePackage(bytes);
  if (!package.ok()) return FileError(path, package.status().message());
  return package;
}

}  // namespace tileproof
