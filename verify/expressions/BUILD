load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "expressions",
    srcs = [
        "find_reads.cc",
        "find_reads.h",
        "mismatch.cc",
        "notation.cc",
        "notation.h",
    ],
    hdrs = ["mismatch.h"],
    visibility = ["//verify:__pkg__"],
    deps = [
        "//verify:verdict",
        "//verify/index",
        "//verify/proof",
        "//verify/terms",
    ],
)
