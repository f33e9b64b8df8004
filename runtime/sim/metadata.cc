#include "runtime/sim/metadata.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "llvm/BinaryFormat/AMDGPUMetadataVerifier.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/BinaryFormat/MsgPackReader.h"
#include "llvm/Support/Error.h"
#include "runtime/sim/kernel.h"

namespace tileproof::sim {
namespace {

using llvm::msgpack::DocNode;
using llvm::msgpack::MapDocNode;

constexpr uint32_t kMaxKernargBytes = 1 << 20;

// LLVM's document reader crashes on a map whose key is an array or a map.
bool HasOnlyStringKeys(std::string_view note) {
  using llvm::msgpack::Type;
  struct Container {
    bool is_map;
    uint64_t items_left;
  };
  std::vector<Container> open = {{false, 1}};
  llvm::msgpack::Reader reader(note);
  while (!open.empty()) {
    llvm::msgpack::Object item;
    if (!llvm::expectedToOptional(reader.read(item)).value_or(false))
      return false;
    const bool is_key = open.back().is_map && open.back().items_left % 2 == 0;
    if (is_key && item.Kind != Type::String) return false;
    --open.back().items_left;
    if (item.Kind == Type::Array) open.push_back({false, item.Length});
    if (item.Kind == Type::Map) open.push_back({true, 2 * item.Length});
    while (!open.empty() && open.back().items_left == 0) open.pop_back();
  }
  return true;
}

uint32_t Number(const DocNode& node) {
  return node.getKind() == llvm::msgpack::Type::UInt ? node.getUInt()
                                                     : node.getInt();
}

Signature ReadSignature(MapDocNode& kernel) {
  Signature signature;
  signature.name = kernel[".name"].getString();
  signature.descriptor_symbol = kernel[".symbol"].getString();
  signature.kernarg_bytes = Number(kernel[".kernarg_segment_size"]);
  signature.max_workgroup_size = Number(kernel[".max_flat_workgroup_size"]);
  for (DocNode& node : kernel[".args"].getArray(/*Convert=*/true)) {
    MapDocNode& argument = node.getMap();
    signature.arguments.push_back({argument[".value_kind"].getString().str(),
                                   Number(argument[".offset"]),
                                   Number(argument[".size"])});
  }
  if (auto found = kernel.find(".reqd_workgroup_size"); found != kernel.end()) {
    auto& size = found->second.getArray();
    signature.required_workgroup_size = {Number(size[0]), Number(size[1]),
                                         Number(size[2])};
  }
  return signature;
}

bool ArgumentsFit(const Signature& signature) {
  return signature.kernarg_bytes <= kMaxKernargBytes &&
         std::ranges::all_of(
             signature.arguments, [&](const Signature::Argument& argument) {
               return uint64_t{argument.offset} + argument.size <=
                      signature.kernarg_bytes;
             });
}

}  // namespace

absl::StatusOr<std::vector<Signature>> ParseMetadata(std::string_view note) {
  llvm::msgpack::Document document;
  // The verifier vouches for the presence and the type of every field read
  // here.
  llvm::AMDGPU::HSAMD::V3::MetadataVerifier verifier(/*Strict=*/true);
  if (!HasOnlyStringKeys(note) ||
      !document.readFromBlob(note, /*Multi=*/false) ||
      !verifier.verify(document.getRoot())) {
    return absl::InvalidArgumentError(
        "its metadata note is missing or malformed");
  }
  std::vector<Signature> signatures;
  for (DocNode& kernel :
       document.getRoot().getMap()["amdhsa.kernels"].getArray()) {
    const Signature& signature =
        signatures.emplace_back(ReadSignature(kernel.getMap()));
    if (!ArgumentsFit(signature)) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the arguments of '", signature.name, "' do not fit their segment"));
    }
  }
  return signatures;
}

}  // namespace tileproof::sim
