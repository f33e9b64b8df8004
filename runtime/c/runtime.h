// Calls the functions of a package that `tileproof compile` made, from C or any
// language that can call C. Link with -ltileproof_runtime.
//
// A function that can fail returns an error, which the caller frees, or NULL.
// On failure it sets what it would have given back to NULL. Any thread may call
// any function, and the calls of one package take turns.

#ifndef TILEPROOF_RUNTIME_C_RUNTIME_H_
#define TILEPROOF_RUNTIME_C_RUNTIME_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tileproof_error tileproof_error;
typedef struct tileproof_package tileproof_package;
typedef struct tileproof_outputs tileproof_outputs;

// An i1 takes a byte that is 0 or 1, and an index eight bytes.
typedef enum tileproof_type {
  TILEPROOF_I1 = 1,
  TILEPROOF_I8 = 2,
  TILEPROOF_I16 = 3,
  TILEPROOF_I32 = 4,
  TILEPROOF_I64 = 5,
  TILEPROOF_INDEX = 6,
  TILEPROOF_F16 = 7,
  TILEPROOF_BF16 = 8,
  TILEPROOF_F32 = 9,
  TILEPROOF_F64 = 10
} tileproof_type;

// A tensor in host memory. A scalar has rank 0.
typedef struct tileproof_tensor {
  int32_t type;  // A tileproof_type.
  int32_t rank;
  const int64_t* sizes;
  const int64_t* strides;  // In elements, none negative; NULL for row-major.
  const void* data;
} tileproof_tensor;

// The text lives as long as the error.
const char* tileproof_error_message(const tileproof_error* error);
void tileproof_error_free(tileproof_error* error);

// Reads a package, and opens a device for it. `device` is "hip", "cuda", "sim",
// or "auto" for a GPU that fits if there is one, and else the emulator.
tileproof_error* tileproof_package_open(const char* path, const char* device,
                                        tileproof_package** package);
// The same, for the bytes of such a file, which need not outlive the call.
tileproof_error* tileproof_package_open_bytes(const void* bytes, size_t size,
                                              const char* device,
                                              tileproof_package** package);
// The name of the GPU or the emulator. It lives as long as the package.
const char* tileproof_package_device(const tileproof_package* package);
int tileproof_package_is_emulated(const tileproof_package* package);
void tileproof_package_close(tileproof_package* package);

// Copies the inputs to the device, runs the function, and copies its outputs
// back. `function` may be NULL if the package has only one. Code and constants
// stay on the device from the first call that needs them.
tileproof_error* tileproof_call(tileproof_package* package,
                                const char* function,
                                const tileproof_tensor* inputs,
                                size_t input_count,
                                tileproof_outputs** outputs);

// The results, then the final contents of each memref that the function writes.
// The inputs themselves never change.
size_t tileproof_outputs_count(const tileproof_outputs* outputs);
// Row-major, and alive as long as `outputs`. NULL if there is no such output.
const tileproof_tensor* tileproof_outputs_get(const tileproof_outputs* outputs,
                                              size_t index);
void tileproof_outputs_free(tileproof_outputs* outputs);

#ifdef __cplusplus
}  // extern "C"
#endif

#endif  // TILEPROOF_RUNTIME_C_RUNTIME_H_
