// Multiplies matrices of two sizes with one compiled kernel.
//
//   tileproof compile examples/c_api/multiply.mlir -o multiply.tpkg
//   ./multiply multiply.tpkg

#include <stdio.h>
#include <stdlib.h>

#include "tileproof/runtime.h"

static void check(tileproof_error* error) {
  if (error == NULL) return;
  fprintf(stderr, "%s\n", tileproof_error_message(error));
  tileproof_error_free(error);
  exit(EXIT_FAILURE);
}

static void print_matrix(const tileproof_tensor* matrix) {
  const float* element = matrix->data;
  for (int64_t row = 0; row < matrix->sizes[0]; ++row) {
    for (int64_t column = 0; column < matrix->sizes[1]; ++column) {
      printf("%4g", *element++);
    }
    printf("\n");
  }
}

static void multiply(tileproof_package* package, tileproof_tensor a,
                     tileproof_tensor b) {
  const tileproof_tensor inputs[] = {a, b};
  tileproof_outputs* outputs = NULL;
  check(tileproof_call(package, "multiply", inputs, 2, &outputs));
  print_matrix(tileproof_outputs_get(outputs, 0));
  tileproof_outputs_free(outputs);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: %s PKG\n", argv[0]);
    return EXIT_FAILURE;
  }
  tileproof_package* package = NULL;
  check(tileproof_package_open(argv[1], "auto", &package));
  printf("on %s\n", tileproof_package_device(package));

  // A matrix, and the same memory as its transpose.
  const float data[] = {1, 2, 3, 4, 5, 6};
  const tileproof_tensor a = {TILEPROOF_F32, 2, (int64_t[]){2, 3}, NULL, data};
  const tileproof_tensor transposed = {TILEPROOF_F32, 2, (int64_t[]){3, 2},
                                       (int64_t[]){1, 3}, data};
  multiply(package, a, transposed);
  multiply(package, transposed, a);

  tileproof_package_close(package);
  return EXIT_SUCCESS;
}
