load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "amdgpu",
    srcs = [
        "amd_family.cc",
        "amd_family.h",
        "code_object.cc",
        "exact_floats.cc",
        "exact_floats.h",
        "interleave.cc",
        "interleave.h",
    ],
    hdrs = ["code_object.h"],
    visibility = ["//codegen:__pkg__"],
    deps = [
        "//codegen/lowering",
        "//ir/kernel:tpk",
        "//support:file",
        "//support:status_macros",
        "@env//:lld",
        "@env//:llvm",
    ],
)
