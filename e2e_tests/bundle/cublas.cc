#include "e2e_tests/bundle/cublas.h"

#include <memory>

#include "absl/strings/str_cat.h"
#include "runtime/measure.h"
#include "runtime/shared_library.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

// The values and signatures of cublas_api.h, with int for each enumeration.
constexpr int CUBLAS_OP_N = 0;
constexpr int CUDA_R_16F = 2;
constexpr int CUDA_R_16BF = 14;
constexpr int CUBLAS_COMPUTE_32F = 68;
constexpr int CUBLAS_GEMM_DEFAULT = -1;

struct Api {
  absl::Status Bind(SharedLibrary library) {
    library.Bind(status_name, "cublasGetStatusName");
    library.Bind(create, "cublasCreate_v2");
    library.Bind(destroy, "cublasDestroy_v2");
    library.Bind(gemm, "cublasGemmStridedBatchedEx");
    return library.status();
  }

  absl::Status ToStatus(int status) const {
    if (status == 0) return absl::OkStatus();
    return absl::InternalError(status_name(status));
  }

  const char* (*status_name)(int status);
  int (*create)(void** handle);
  int (*destroy)(void* handle);
  int (*gemm)(void* handle, int operation_a, int operation_b, int m, int n,
              int k, const void* alpha, const void* a, int type_a, int lda,
              long long stride_a, const void* b, int type_b, int ldb,
              long long stride_b, const void* beta, void* c, int type_c,
              int ldc, long long stride_c, int batch, int compute_type,
              int algorithm);
};

absl::StatusOr<Device::Memory> Upload(const Device& device,
                                      const std::string& bytes) {
  TP_ASSIGN_OR_RETURN(Device::Memory memory, device.Allocate(bytes.size()));
  TP_RETURN_IF_ERROR(device.Copy(memory.get(), bytes.data(), bytes.size(),
                                 CopyKind::kToDevice));
  return memory;
}

// cuBLAS is column-major, so it is asked for the transposes: c' = b' * a'.
absl::Status Multiply(const Api& api, void* handle, const GemmShape& shape,
                      const void* a, const void* b, void* c) {
  const auto [element, batch, m, n, k] = shape;
  const int type = element == ElementType::kF16 ? CUDA_R_16F : CUDA_R_16BF;
  const float one = 1;
  const float zero = 0;
  return api.ToStatus(api.gemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                               b, type, n, k * n, a, type, k, m * k, &zero, c,
                               type, n, m * n, batch, CUBLAS_COMPUTE_32F,
                               CUBLAS_GEMM_DEFAULT));
}

}  // namespace

absl::StatusOr<TimedProduct> TimeCublas(const std::string& library,
                                        const Device& device,
                                        const Gemm& gemm) {
  Api api = {};
  TP_RETURN_IF_ERROR(api.Bind(SharedLibrary(library)));
  const GemmShape& shape = gemm.shape();
  // It starts as NaN, so that what is not written shows.
  TimedProduct timed = {
      std::string(2 * shape.batch * shape.m * shape.n, '\xff'), {}};
  TP_ASSIGN_OR_RETURN(const auto a, Upload(device, gemm.inputs()[0].bytes()));
  TP_ASSIGN_OR_RETURN(const auto b, Upload(device, gemm.inputs()[1].bytes()));
  TP_ASSIGN_OR_RETURN(const auto c, Upload(device, timed.product));
  TP_RETURN_IF_ERROR(device.WhileCurrent([&] {
    void* handle = nullptr;
    TP_RETURN_IF_ERROR(api.ToStatus(api.create(&handle)));
    const std::unique_ptr<void, int (*)(void*)> owner(handle, api.destroy);
    auto enqueue = [&] {
      return Multiply(api, handle, shape, a.get(), b.get(), c.get());
    };
    TP_ASSIGN_OR_RETURN(timed.time, MeasureLaunch([&](int count) {
                          return device.Time(enqueue, count);
                        }));
    return absl::OkStatus();
  }));
  TP_RETURN_IF_ERROR(device.Copy(timed.product.data(), c.get(),
                                 timed.product.size(), CopyKind::kToHost));
  return timed;
}

}  // namespace tileproof
