#include "runtime/tensor_text.h"

#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "runtime/npy.h"
#include "support/file.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

constexpr int64_t kMaxNpyBytes = int64_t{1} << 35;

absl::StatusOr<Tensor> ReadNpy(const std::string& path) {
  TP_ASSIGN_OR_RETURN(std::string file, ReadFile(path, kMaxNpyBytes));
  absl::StatusOr<Tensor> tensor = DecodeNpy(std::move(file));
  if (!tensor.ok()) return FileError(path, tensor.status().message());
  return tensor;
}

// Nothing if the text is no number, or one that the type cannot hold.
std::optional<int64_t> ParseBits(ElementType type, std::string_view text) {
  if (IsFloat(type)) {
    double value = 0;
    if (!absl::SimpleAtod(text, &value)) return std::nullopt;
    const int64_t bits = DoubleToBits(type, value);
    if (std::isinf(BitsToDouble(type, bits)) != std::isinf(value)) {
      return std::nullopt;
    }
    return bits;
  }
  int64_t value = 0;
  if (!absl::SimpleAtoi(text, &value)) return std::nullopt;
  if (type == ElementType::kI1) {
    return value == 0 || value == 1 ? std::optional(value) : std::nullopt;
  }
  // Integers are signless, so both readings of the bits are allowed.
  const __int128 range = __int128{1} << (8 * ByteWidth(type));
  if (value < -range / 2 || value >= range) return std::nullopt;
  return value;
}

absl::StatusOr<std::pair<ElementType, Geometry>> ParseType(
    std::string_view text) {
  std::vector<int64_t> sizes;
  while (!text.empty() && absl::ascii_isdigit(text[0])) {
    const size_t end = text.find('x');
    if (end == text.npos ||
        !absl::SimpleAtoi(text.substr(0, end), &sizes.emplace_back())) {
      break;
    }
    text.remove_prefix(end + 1);
  }
  const std::optional<ElementType> type = ParseElementType(text);
  if (!type) {
    return absl::InvalidArgumentError(
        "write @FILE.npy, or a type and values such as 4x8xf16=1");
  }
  Geometry geometry = Geometry::RowMajor(std::move(sizes));
  TP_RETURN_IF_ERROR(geometry.Extent().status());
  return std::pair(*type, std::move(geometry));
}

absl::StatusOr<std::vector<int64_t>> ParseValues(ElementType type,
                                                 std::string_view text) {
  std::vector<int64_t> values;
  for (std::string_view value :
       absl::StrSplit(text, absl::ByAnyChar(", "), absl::SkipEmpty())) {
    const std::optional<int64_t> bits = ParseBits(type, value);
    if (!bits) {
      return absl::InvalidArgumentError(
          absl::StrCat("'", value, "' is not a value of ", NameOf(type)));
    }
    values.push_back(*bits);
  }
  return values;
}

absl::StatusOr<Tensor> ParseLiteral(std::string_view text) {
  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits('=', 1));
  TP_ASSIGN_OR_RETURN(const auto shape, ParseType(parts.first));
  const auto& [type, geometry] = shape;
  TP_ASSIGN_OR_RETURN(const std::vector<int64_t> values,
                      ParseValues(type, parts.second));
  const int64_t count = geometry.ElementCount();
  if (values.size() != 1 && std::ssize(values) != count) {
    return absl::InvalidArgumentError(
        absl::StrCat("it has ", values.size(),
                     " values, but needs one for all or one for each of its ",
                     count, " elements"));
  }
  TP_ASSIGN_OR_RETURN(Tensor tensor, Tensor::Zeros(type, geometry));
  size_t next = 0;
  geometry.ForEachIndex([&](Index index) {
    tensor.SetBits(index, values[values.size() == 1 ? 0 : next++]);
  });
  return tensor;
}

}  // namespace

absl::StatusOr<Tensor> ParseTensor(std::string_view text) {
  if (absl::ConsumePrefix(&text, "@")) return ReadNpy(std::string(text));
  absl::StatusOr<Tensor> tensor = ParseLiteral(text);
  if (tensor.ok()) return tensor;
  return absl::InvalidArgumentError(absl::StrCat(
      "'", text, "' is not a tensor: ", tensor.status().message()));
}

std::string FormatTensor(const Tensor& tensor, int max_elements) {
  std::vector<std::string> values;
  const int64_t count = tensor.geometry().ElementCount();
  std::vector<int64_t> index(tensor.sizes().size());
  for (int64_t number = 0; number < count && number < max_elements; ++number) {
    int64_t rest = number;
    for (int d = std::ssize(index) - 1; d >= 0; --d) {
      index[d] = rest % tensor.sizes()[d];
      rest /= tensor.sizes()[d];
    }
    values.push_back(tensor.ElementText(index));
  }
  if (count > max_elements) values.emplace_back("...");
  return absl::StrCat(tensor.TypeName(), "=", absl::StrJoin(values, ","));
}

}  // namespace tileproof
