#include "runtime/c/runtime.h"

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "runtime/launcher.h"
#include "runtime/open_device.h"
#include "runtime/package_file.h"
#include "support/status_macros.h"

struct tileproof_error {
  std::string message;
};

struct tileproof_package {
  tileproof_package(tileproof::Package package, tileproof::OpenedDevice opened)
      : package(std::move(package)), opened(std::move(opened)) {}

  const tileproof::Package package;
  const tileproof::OpenedDevice opened;
  std::mutex mutex;
  tileproof::LoadedPackage loaded{opened.device, package};
};

struct tileproof_outputs {
  std::vector<tileproof::Tensor> tensors;
  std::vector<tileproof_tensor> views;
};

namespace tileproof {
namespace {

constexpr int kMaxRank = 64;

// In the order of tileproof_type, from TILEPROOF_I1.
constexpr std::array kTypes = {ElementType::kI1,  ElementType::kI8,
                               ElementType::kI16, ElementType::kI32,
                               ElementType::kI64, ElementType::kIndex,
                               ElementType::kF16, ElementType::kBF16,
                               ElementType::kF32, ElementType::kF64};

absl::Status Invalid(const auto&... parts) {
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

template <typename T>
using Made = absl::StatusOr<std::unique_ptr<T>>;

// No exception may reach a caller in C.
template <typename T>
tileproof_error* Give(T** place, absl::FunctionRef<Made<T>()> make) {
  if (place == nullptr) return new tileproof_error{"the last argument is NULL"};
  *place = nullptr;
  try {
    Made<T> made = make();
    if (!made.ok()) {
      return new tileproof_error{std::string(made.status().message())};
    }
    *place = made->release();
    return nullptr;
  } catch (const std::bad_alloc&) {
    return new tileproof_error{"out of memory"};
  }
}

Made<tileproof_package> Open(absl::StatusOr<Package> package,
                             const char* device) {
  TP_RETURN_IF_ERROR(package.status());
  if (device == nullptr) return Invalid("the device is NULL");
  TP_ASSIGN_OR_RETURN(const DeviceKind kind, ParseDeviceKind(device));
  TP_ASSIGN_OR_RETURN(OpenedDevice opened, OpenDevice(kind, package->target));
  return std::make_unique<tileproof_package>(*std::move(package),
                                             std::move(opened));
}

absl::StatusOr<Tensor> ReadTensor(const tileproof_tensor& given) {
  if (given.type < TILEPROOF_I1 || given.type > TILEPROOF_F64) {
    return Invalid(given.type, " is not a tileproof_type");
  }
  if (given.rank < 0 || given.rank > kMaxRank) {
    return Invalid("its rank is ", given.rank, ", not from 0 to ", kMaxRank);
  }
  if (given.rank > 0 && given.sizes == nullptr) {
    return Invalid("its sizes are NULL");
  }
  const ElementType type = kTypes[given.type - TILEPROOF_I1];
  Geometry geometry =
      Geometry::RowMajor({given.sizes, given.sizes + given.rank});
  if (given.strides != nullptr) {
    geometry.strides.assign(given.strides, given.strides + given.rank);
  }
  TP_ASSIGN_OR_RETURN(const int64_t extent, geometry.Extent());
  if (extent > 0 && given.data == nullptr) return Invalid("its data is NULL");
  const auto* data = static_cast<const char*>(given.data);
  return Tensor::FromBytes(type, std::move(geometry),
                           {data, data + extent * ByteWidth(type)});
}

Made<tileproof_outputs> MakeOutputs(std::vector<Tensor> tensors) {
  auto outputs = std::make_unique<tileproof_outputs>(std::move(tensors));
  for (Tensor& tensor : outputs->tensors) {
    if (tensor.geometry() != Geometry::RowMajor(tensor.sizes())) {
      TP_ASSIGN_OR_RETURN(tensor, tensor.ToRowMajor());
    }
    outputs->views.emplace_back(
        TILEPROOF_I1 + std::ranges::find(kTypes, tensor.type()) -
            kTypes.begin(),
        tensor.sizes().size(), tensor.sizes().data(),
        tensor.geometry().strides.data(), tensor.bytes().data());
  }
  return outputs;
}

Made<tileproof_outputs> CallByName(tileproof_package& package, const char* name,
                                   std::span<const tileproof_tensor> given) {
  TP_ASSIGN_OR_RETURN(
      const Package::Function* function,
      FindFunction(package.package, name ? name : "", "`function`"));
  std::vector<Tensor> inputs;
  for (const tileproof_tensor& input : given) {
    absl::StatusOr<Tensor> tensor = ReadTensor(input);
    if (!tensor.ok()) {
      return Invalid("input ", inputs.size(), ": ", tensor.status().message());
    }
    inputs.push_back(*std::move(tensor));
  }
  const std::lock_guard lock(package.mutex);
  TP_ASSIGN_OR_RETURN(CallResult result,
                      package.loaded.Call(*function, inputs));
  return MakeOutputs(std::move(result.outputs));
}

}  // namespace
}  // namespace tileproof

using tileproof::Give;
using tileproof::Invalid;
using tileproof::Made;

const char* tileproof_error_message(const tileproof_error* error) {
  return error == nullptr ? "no error" : error->message.c_str();
}

void tileproof_error_free(tileproof_error* error) { delete error; }

tileproof_error* tileproof_package_open(const char* path, const char* device,
                                        tileproof_package** package) {
  return Give<tileproof_package>(package, [&]() -> Made<tileproof_package> {
    if (path == nullptr) return Invalid("the path is NULL");
    return tileproof::Open(tileproof::ReadPackage(path), device);
  });
}

tileproof_error* tileproof_package_open_bytes(const void* bytes, size_t size,
                                              const char* device,
                                              tileproof_package** package) {
  return Give<tileproof_package>(package, [&]() -> Made<tileproof_package> {
    if (bytes == nullptr) return Invalid("the bytes are NULL");
    return tileproof::Open(
        tileproof::DecodePackage({static_cast<const char*>(bytes), size}),
        device);
  });
}

const char* tileproof_package_device(const tileproof_package* package) {
  return package == nullptr ? "" : package->opened.device.name().c_str();
}

int tileproof_package_is_emulated(const tileproof_package* package) {
  return package != nullptr && package->opened.emulated;
}

void tileproof_package_close(tileproof_package* package) { delete package; }

tileproof_error* tileproof_call(tileproof_package* package,
                                const char* function,
                                const tileproof_tensor* inputs,
                                size_t input_count,
                                tileproof_outputs** outputs) {
  return Give<tileproof_outputs>(outputs, [&]() -> Made<tileproof_outputs> {
    if (package == nullptr) return Invalid("the package is NULL");
    if (inputs == nullptr && input_count > 0) {
      return Invalid("the inputs are NULL");
    }
    return tileproof::CallByName(*package, function, {inputs, input_count});
  });
}

size_t tileproof_outputs_count(const tileproof_outputs* outputs) {
  return outputs == nullptr ? 0 : outputs->views.size();
}

const tileproof_tensor* tileproof_outputs_get(const tileproof_outputs* outputs,
                                              size_t index) {
  return index < tileproof_outputs_count(outputs) ? &outputs->views[index]
                                                  : nullptr;
}

void tileproof_outputs_free(tileproof_outputs* outputs) { delete outputs; }
