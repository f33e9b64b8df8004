#include "runtime/tensor.h"

#include <bit>
#include <cstring>
#include <format>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "support/memory.h"
#include "support/status_macros.h"

namespace tileproof {

static_assert(std::endian::native == std::endian::little);

absl::StatusOr<Tensor> Tensor::Zeros(ElementType type, Geometry geometry) {
  TP_ASSIGN_OR_RETURN(const int64_t extent, geometry.Extent());
  const int64_t bytes = extent * ByteWidth(type);
  if (const absl::Status room = CheckRoomFor(bytes); !room.ok()) {
    return absl::ResourceExhaustedError(
        absl::StrCat("cannot hold ", tileproof::TypeName(type, geometry.sizes),
                     ": ", room.message()));
  }
  return Tensor(type, std::move(geometry), std::string(bytes, '\0'));
}

absl::StatusOr<Tensor> Tensor::FromBytes(ElementType type, Geometry geometry,
                                         std::string bytes) {
  TP_ASSIGN_OR_RETURN(const int64_t extent, geometry.Extent());
  if (extent * ByteWidth(type) > std::ssize(bytes)) {
    return absl::InvalidArgumentError(absl::StrCat(
        tileproof::TypeName(type, geometry.sizes), " needs ",
        extent * ByteWidth(type), " bytes, but there are only ", bytes.size()));
  }
  return Tensor(type, std::move(geometry), std::move(bytes));
}

int64_t Tensor::Bits(Index index) const {
  const int width = ByteWidth(type_);
  int64_t bits = 0;
  std::memcpy(&bits, &bytes_[geometry_.Position(index) * width], width);
  const int unused = 64 - 8 * width;
  return bits << unused >> unused;
}

int64_t Tensor::ScalarBits() const {
  const int64_t bits = Bits({});
  return type_ == ElementType::kI1 && bits != 0 ? -1 : bits;
}

void Tensor::SetBits(Index index, int64_t bits) {
  const int width = ByteWidth(type_);
  std::memcpy(&bytes_[geometry_.Position(index) * width], &bits, width);
}

void Tensor::CopyElementsFrom(const Tensor& source) {
  if (geometry_.ElementCount() == 0) return;
  if (geometry_ == source.geometry_ && geometry_.IsDense()) {
    const int width = ByteWidth(type_);
    const int64_t start = geometry_.offset * width;
    std::memmove(&bytes_[start], &source.bytes_[start],
                 geometry_.ElementCount() * width);
    return;
  }
  geometry_.ForEachIndex(
      [&](Index index) { SetBits(index, source.Bits(index)); });
}

absl::StatusOr<Tensor> Tensor::ToRowMajor() const {
  TP_ASSIGN_OR_RETURN(Tensor copy, Zeros(type_, Geometry::RowMajor(sizes())));
  copy.CopyElementsFrom(*this);
  return copy;
}

std::string Tensor::TypeName() const {
  return tileproof::TypeName(type_, sizes());
}

std::string Tensor::ElementText(Index index) const {
  if (!IsFloat(type_)) return absl::StrCat(Bits(index));
  if (type_ == ElementType::kF64) return std::format("{}", At(index));
  return std::format("{}", static_cast<float>(At(index)));
}

std::string TypeName(ElementType type, Index sizes) {
  std::string name;
  for (int64_t size : sizes) {
    absl::StrAppend(&name, size < 0 ? "?" : absl::StrCat(size), "x");
  }
  return absl::StrCat(name, NameOf(type));
}

bool Interchangeable(ElementType a, ElementType b) {
  return a == b ||
         (!IsFloat(a) && !IsFloat(b) && ByteWidth(a) == 8 && ByteWidth(b) == 8);
}

}  // namespace tileproof
