// Whatever loads as a .npy file is written and read back with the same values.

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/log/check.h"
#include "runtime/npy.h"
#include "runtime/tensor_text.h"

namespace tileproof {

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::StatusOr<Tensor> tensor = DecodeNpy({data, data + size});
  if (!tensor.ok()) return 0;
  const Tensor again = DecodeNpy(EncodeNpy(*tensor).value()).value();
  CHECK_EQ(FormatTensor(*tensor, 8), FormatTensor(again, 8));
  tensor->geometry().ForEachIndex(
      [&](Index index) { CHECK_EQ(tensor->Bits(index), again.Bits(index)); });
  return 0;
}

}  // namespace tileproof
