load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "nvptx",
    srcs = [
        "nvidia_family.cc",
        "nvidia_family.h",
        "ptx.cc",
    ],
    hdrs = ["ptx.h"],
    visibility = ["//codegen:__pkg__"],
    deps = [
        "//codegen/lowering",
        "//ir/kernel:tpk",
        "@env//:llvm",
    ],
)
