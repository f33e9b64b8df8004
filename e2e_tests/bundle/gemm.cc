#include "e2e_tests/bundle/gemm.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

constexpr int kPatterns = 1 << 16;
constexpr int kSamples = 2000;

int64_t ElementCount(const Package::Argument& argument) {
  return Geometry::RowMajor(argument.sizes).ElementCount();
}

}  // namespace

absl::StatusOr<GemmShape> GemmShape::Of(const Package::Function& function) {
  const std::vector<Package::Argument>& arguments = function.arguments;
  auto fits = [](const Package::Argument& argument) {
    return IsFloat(argument.type) && ByteWidth(argument.type) == 2 &&
           !argument.sizes.empty() && std::ranges::min(argument.sizes) > 0;
  };
  if (arguments.size() < 2 || !std::ranges::all_of(arguments, fits)) {
    return absl::InvalidArgumentError(
        "it is no product of static f16 or bf16 matrices");
  }
  const int64_t k = arguments[0].sizes.back();
  const int64_t n = arguments[1].sizes.back();
  const int64_t batch = ElementCount(arguments[1]) / (k * n);
  return GemmShape{arguments[0].type, batch,
                   ElementCount(arguments[0]) / (batch * k), n, k};
}

Gemm::Gemm(const GemmShape& shape)
    : shape_(shape), value_of_bits_(kPatterns), epsilon_(Epsilon(shape.type)) {
  for (int bits = 0; bits < kPatterns; ++bits) {
    value_of_bits_[bits] = BitsToDouble(shape.type, static_cast<int16_t>(bits));
  }
}

absl::StatusOr<Gemm> Gemm::WithRandomInputs(const Package::Function& function) {
  TP_ASSIGN_OR_RETURN(const GemmShape shape, GemmShape::Of(function));
  Gemm gemm(shape);
  std::vector<uint16_t> uniform(kPatterns);
  for (int i = 0; i < kPatterns; ++i) {
    uniform[i] = DoubleToBits(shape.type, 2.0 * i / (kPatterns - 1) - 1);
  }
  std::mt19937 random(1);
  for (const Package::Argument& argument : function.arguments) {
    std::string bytes(2 * ElementCount(argument), '\0');
    for (size_t at = 0; at < bytes.size(); at += 2) {
      std::memcpy(&bytes[at], &uniform[random() % kPatterns], 2);
    }
    TP_ASSIGN_OR_RETURN(
        Tensor input,
        Tensor::FromBytes(shape.type, Geometry::RowMajor(argument.sizes),
                          std::move(bytes)));
    gemm.inputs_.push_back(std::move(input));
  }
  return gemm;
}

double Gemm::At(std::string_view bytes, int64_t position) const {
  uint16_t bits = 0;
  std::memcpy(&bits, &bytes[2 * position], 2);
  return value_of_bits_[bits];
}

double Gemm::Product(int64_t position) const {
  const auto [type, batch, m, n, k] = shape_;
  const int64_t row = position / n;
  double sum = 0;
  for (int64_t i = 0; i < k; ++i) {
    sum += At(inputs_[0].bytes(), row * k + i) *
           At(inputs_[1].bytes(), (row / m * k + i) * n + position % n);
  }
  return sum;
}

// Each side may round twice, and cuBLAS may round partial sums, which are about
// as large as a typical element.
absl::Status Gemm::CheckElement(std::string_view result, int64_t position,
                                double product) const {
  const double expected =
      inputs_.size() == 2
          ? product
          : std::max(product + At(inputs_[2].bytes(), position % shape_.n),
                     0.0);
  const double typical = std::sqrt(shape_.k) / 3;
  const double actual = At(result, position);
  if (std::abs(actual - expected) <=
      2 * epsilon_ * (std::abs(product) + typical)) {
    return absl::OkStatus();
  }
  return absl::DataLossError(
      absl::StrCat("element ", position, " is ", actual, ", not ", expected));
}

absl::Status Gemm::CheckSamples(std::string_view result) const {
  const int64_t count = result.size() / 2;
  std::vector<int64_t> positions = {0, shape_.n - 1, count - shape_.n,
                                    count - 1};
  for (int64_t position = 0; position < count; ++position) {
    if (std::isfinite(At(result, position))) continue;
    positions.push_back(position);
    break;
  }
  for (std::mt19937_64 random(1); positions.size() < kSamples;) {
    positions.push_back(random() % count);
  }
  for (int64_t position : positions) {
    TP_RETURN_IF_ERROR(CheckElement(result, position, Product(position)));
  }
  return absl::OkStatus();
}

absl::Status Gemm::CheckAgainst(std::string_view result,
                                std::string_view product) const {
  for (size_t position = 0; position < result.size() / 2; ++position) {
    TP_RETURN_IF_ERROR(CheckElement(result, position, At(product, position)));
  }
  return absl::OkStatus();
}

}  // namespace tileproof
