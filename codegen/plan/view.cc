#include "codegen/plan/view.h"

#include <utility>

#include "llvm/ADT/STLExtras.h"

namespace tileproof {

View View::RowMajor(Contents contents, llvm::ArrayRef<Formula> sizes) {
  View view;
  view.contents = contents;
  view.dims.resize(sizes.size());
  Formula stride = 1;
  for (size_t i = sizes.size(); i-- > 0;) {
    view.dims[i] = {sizes[i], stride};
    stride = stride * sizes[i];
  }
  return view;
}

std::vector<Formula> View::sizes() const {
  std::vector<Formula> sizes;
  sizes.reserve(dims.size());
  for (const Dim& dim : dims) sizes.push_back(dim.size);
  return sizes;
}

bool View::IsPadded() const {
  return llvm::any_of(
      axes, [](const Axis& axis) { return axis.padded_size.has_value(); });
}

View View::Filled(const Formula& bits) const {
  View result = RowMajor(kFilled, sizes());
  result.fill_bits = bits;
  return result;
}

View View::Sliced(const Slice& slice) const {
  View result = *this;
  result.dims.clear();
  for (auto [i, dim] : llvm::enumerate(dims)) {
    Formula& offset = result.axes[dim.axis].offset;
    offset = offset + slice.offsets[i] * dim.stride;
    if (slice.dropped[i]) continue;
    result.dims.push_back(
        {slice.sizes[i], dim.stride * slice.steps[i], dim.axis});
  }
  return result;
}

View View::Padded(llvm::ArrayRef<Formula> low, llvm::ArrayRef<Formula> high,
                  const Formula& bits) const {
  View result = *this;
  result.padding_bits = bits;
  for (auto [dim, before, after] : llvm::zip_equal(result.dims, low, high)) {
    if (before == 0 && after == 0) continue;
    const Formula size = before + dim.size + after;
    result.axes.push_back({0 - before, {dim}, size});
    dim = {size, 1, static_cast<int>(result.axes.size()) - 1};
  }
  return result;
}

View View::Collapsed(llvm::ArrayRef<mlir::ReassociationIndices> groups) const {
  View result = *this;
  result.dims.clear();
  for (const mlir::ReassociationIndices& group : groups) {
    std::vector<Dim> digits;
    Formula size = 1;
    for (int64_t i : group) {
      Dim dim = dims[i];
      if (dim.size == 1) continue;
      size = size * dim.size;
      if (!digits.empty() && digits.back().axis == dim.axis &&
          digits.back().stride == dim.stride * dim.size) {
        dim.size = dim.size * digits.back().size;
        digits.pop_back();
      }
      digits.push_back(std::move(dim));
    }
    if (digits.size() <= 1) {
      result.dims.push_back(digits.empty() ? Dim{1, 0} : digits[0]);
      continue;
    }
    result.dims.push_back({size, 1, static_cast<int>(result.axes.size())});
    result.axes.push_back({0, std::move(digits)});
  }
  return result;
}

View View::Expanded(llvm::ArrayRef<mlir::ReassociationIndices> groups,
                    llvm::ArrayRef<Formula> sizes) const {
  View result = *this;
  result.dims.assign(sizes.size(), {1, 0});
  for (auto [group, dim] : llvm::zip_equal(groups, dims)) {
    Formula stride = dim.stride;
    for (int64_t i : llvm::reverse(group)) {
      result.dims[i] = {sizes[i], stride, dim.axis};
      stride = stride * sizes[i];
    }
  }
  return result;
}

}  // namespace tileproof
