#include "runtime/npy.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

using enum ElementType;

constexpr std::string_view kMagic = "\x93NUMPY";

struct TypeCode {
  std::string_view code;
  ElementType type;
};

// Reading takes the first entry for a code, and writing the first for a type.
constexpr std::array<TypeCode, 14> kTypeCodes = {{
    {"b1", kI1},
    {"i1", kI8},
    {"i2", kI16},
    {"i4", kI32},
    {"i8", kI64},
    {"i8", kIndex},
    {"u1", kI8},
    {"u2", kI16},
    {"u4", kI32},
    {"u8", kI64},
    {"f2", kF16},
    {"V2", kBF16},
    {"f4", kF32},
    {"f8", kF64},
}};

struct Header {
  ElementType type = kF32;
  bool big_endian = false;
  Geometry geometry;
};

absl::Status Malformed(std::string_view key) {
  return absl::InvalidArgumentError(
      absl::StrCat("the .npy header has no valid '", key, "'"));
}

absl::Status Unsupported(std::string_view dtype) {
  return absl::InvalidArgumentError(absl::StrCat(
      "the dtype ", dtype,
      " is not a bool, an integer, or a float of 16, 32 or 64 bits"));
}

// `dict` has no spaces, and single quotes only. Gives what follows a key.
std::string_view After(std::string_view dict, std::string_view key) {
  const std::string label = absl::StrCat("'", key, "':");
  const size_t at = dict.find(label);
  return at == dict.npos ? "" : dict.substr(at + label.size());
}

absl::StatusOr<std::string_view> Enclosed(std::string_view dict,
                                          std::string_view key, char open,
                                          char close) {
  const std::string_view value = After(dict, key);
  const size_t end = value.find(close, 1);
  if (!value.starts_with(open) || end == value.npos) return Malformed(key);
  return value.substr(1, end - 1);
}

absl::StatusOr<Geometry> ParseGeometry(std::string_view dict) {
  TP_ASSIGN_OR_RETURN(const std::string_view shape,
                      Enclosed(dict, "shape", '(', ')'));
  std::vector<int64_t> sizes;
  for (std::string_view size : absl::StrSplit(shape, ',', absl::SkipEmpty())) {
    // Python 2 wrote 3L.
    if (!absl::SimpleAtoi(absl::StripSuffix(size, "L"),
                          &sizes.emplace_back())) {
      return Malformed("shape");
    }
  }
  const std::string_view fortran = After(dict, "fortran_order");
  if (fortran.starts_with("True")) return Geometry::ColumnMajor(sizes);
  if (fortran.starts_with("False")) return Geometry::RowMajor(sizes);
  return Malformed("fortran_order");
}

absl::StatusOr<Header> ParseHeader(std::string dict) {
  std::erase_if(dict, absl::ascii_isspace);
  std::ranges::replace(dict, '"', '\'');
  if (After(dict, "descr").starts_with('[')) return Unsupported("with fields");
  TP_ASSIGN_OR_RETURN(const std::string_view descr,
                      Enclosed(dict, "descr", '\'', '\''));
  const bool has_order = descr.find_first_of("<>|=") == 0;
  const auto* known =
      std::ranges::find(kTypeCodes, descr.substr(has_order), &TypeCode::code);
  if (known == kTypeCodes.end()) {
    return Unsupported(absl::StrCat("'", absl::CHexEscape(descr), "'"));
  }
  TP_ASSIGN_OR_RETURN(Geometry geometry, ParseGeometry(dict));
  return Header{known->type, descr.starts_with('>'), std::move(geometry)};
}

// Removes all that comes before the data, and returns the header's text.
absl::StatusOr<std::string> TakeHeader(std::string& file) {
  constexpr size_t kLengthAt = kMagic.size() + 2;
  if (!file.starts_with(kMagic) || file.size() < kLengthAt + 4) {
    return absl::InvalidArgumentError("this is not a .npy file");
  }
  const int version = static_cast<unsigned char>(file[kMagic.size()]);
  if (version < 1 || version > 3) {
    return absl::InvalidArgumentError(absl::StrCat(
        "this is .npy version ", version, "; versions 1 to 3 are read"));
  }
  const size_t length_bytes = version == 1 ? 2 : 4;
  uint32_t length = 0;
  std::memcpy(&length, &file[kLengthAt], length_bytes);
  if (length > kMaxNpyHeaderBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("the .npy header has ", length,
                     " bytes, past the limit of ", kMaxNpyHeaderBytes));
  }
  std::string header = file.substr(kLengthAt + length_bytes, length);
  if (header.size() < length) {
    return absl::InvalidArgumentError("the .npy header is cut short");
  }
  file.erase(0, kLengthAt + length_bytes + length);
  return header;
}

}  // namespace

absl::StatusOr<Tensor> DecodeNpy(std::string file) {
  TP_ASSIGN_OR_RETURN(std::string text, TakeHeader(file));
  TP_ASSIGN_OR_RETURN(Header header, ParseHeader(std::move(text)));
  TP_ASSIGN_OR_RETURN(const int64_t elements, header.geometry.Extent());
  const int width = ByteWidth(header.type);
  if (elements * width != std::ssize(file)) {
    return absl::InvalidArgumentError(absl::StrCat(
        TypeName(header.type, header.geometry.sizes), " takes ",
        elements * width, " bytes, but the file's data has ", file.size()));
  }
  if (header.big_endian) {
    for (auto at = file.begin(); at != file.end(); at += width) {
      std::reverse(at, at + width);
    }
  }
  // To NumPy any byte but 0 is true.
  if (header.type == kI1) {
    for (char& byte : file) byte = byte != 0;
  }
  return Tensor::FromBytes(header.type, std::move(header.geometry),
                           std::move(file));
}

absl::StatusOr<std::string> EncodeNpy(const Tensor& tensor) {
  TP_ASSIGN_OR_RETURN(const Tensor packed, tensor.ToRowMajor());
  std::string header = absl::StrCat(
      "{'descr': '", ByteWidth(tensor.type()) == 1 ? "|" : "<",
      std::ranges::find(kTypeCodes, tensor.type(), &TypeCode::type)->code,
      "', 'fortran_order': False, 'shape': (",
      absl::StrJoin(tensor.sizes(), ", "),
      tensor.sizes().size() == 1 ? "," : "", "), }");
  // Spaces and a newline bring the data to a multiple of 64 bytes.
  header.append(63 - (kMagic.size() + 4 + header.size()) % 64, ' ');
  header += '\n';
  const std::string version_and_length = {
      1, 0, static_cast<char>(header.size()),
      static_cast<char>(header.size() >> 8)};
  return absl::StrCat(kMagic, version_and_length, header, packed.bytes());
}

}  // namespace tileproof
