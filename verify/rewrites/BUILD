load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "rewrites",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__pkg__"],
    deps = [
        "//ir:tp",
        "//verify:site",
        "//verify:verdict",
        "//verify/equality",
        "//verify/proof",
        "//verify/semantics",
        "//verify/terms",
    ],
)
