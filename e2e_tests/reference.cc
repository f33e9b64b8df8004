#include "e2e_tests/reference.h"

#include <array>
#include <random>
#include <string>

namespace tileproof {

Tensor SmallIntegers(ElementType type, const Geometry& geometry, int salt) {
  Tensor tensor =
      Tensor::FromBytes(
          type, geometry,
          std::string(geometry.Extent().value() * ByteWidth(type), '\xff'))
          .value();
  std::mt19937 random(geometry.ElementCount() * 16 + salt);
  geometry.ForEachIndex([&](Index index) {
    tensor.Set(index, static_cast<int>(random() % 7) - 3);
  });
  return tensor;
}

Tensor F16(const std::vector<int64_t>& sizes, int salt) {
  return SmallIntegers(ElementType::kF16, Geometry::RowMajor(sizes), salt);
}

Tensor F32(const std::vector<int64_t>& sizes, int salt) {
  return SmallIntegers(ElementType::kF32, Geometry::RowMajor(sizes), salt);
}

Tensor ZerosF32(const std::vector<int64_t>& sizes) {
  return Tensor::Zeros(ElementType::kF32, Geometry::RowMajor(sizes)).value();
}

Tensor View(const Tensor& tensor, const Geometry& geometry) {
  return Tensor::FromBytes(tensor.type(), geometry, tensor.bytes()).value();
}

Tensor Matmul(const Tensor& a, const Tensor& b, const Tensor& c) {
  auto flatten = [](const Tensor& tensor) {
    std::vector<double> values;
    tensor.geometry().ForEachIndex(
        [&](Index index) { values.push_back(tensor.At(index)); });
    return values;
  };
  const std::vector<double> left = flatten(a);
  const std::vector<double> right = flatten(b);
  const int64_t rows = a.sizes().end()[-2];
  const int64_t depth = a.sizes().back();
  const int64_t columns = b.sizes().back();
  Tensor result = c.ToRowMajor().value();
  result.geometry().ForEachIndex([&](Index index) {
    const int64_t row = result.geometry().Position(index) / columns;
    const int64_t batch = row / rows;
    double sum = c.At(index);
    for (int64_t k = 0; k < depth; ++k) {
      sum += left[row * depth + k] *
             right[(batch * depth + k) * columns + index.back()];
    }
    result.Set(index, sum);
  });
  return result;
}

Tensor Convolution(const Tensor& images, const Tensor& filter,
                   const Tensor& acc, int stride_h, int stride_w) {
  const Geometry window =
      Geometry::RowMajor({filter.sizes().begin(), filter.sizes().end() - 1});
  Tensor result = acc.ToRowMajor().value();
  result.geometry().ForEachIndex([&](Index out) {
    double sum = acc.At(out);
    window.ForEachIndex([&](Index tap) {
      sum += images.At(std::array{out[0], out[1] * stride_h + tap[0],
                                  out[2] * stride_w + tap[1], tap[2]}) *
             filter.At(std::array{tap[0], tap[1], tap[2], out[3]});
    });
    result.Set(out, sum);
  });
  return result;
}

Tensor Permute(const Tensor& tensor, const std::vector<int>& order) {
  Geometry permuted = {{}, {}, tensor.geometry().offset};
  for (int dimension : order) {
    permuted.sizes.push_back(tensor.sizes()[dimension]);
    permuted.strides.push_back(tensor.geometry().strides[dimension]);
  }
  return View(tensor, permuted);
}

}  // namespace tileproof
