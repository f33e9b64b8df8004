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

cc_library(
    name = "assembler",
    testonly = True,
    srcs = ["assembler.cc"],
    hdrs = ["assembler.h"],
    data = ["@cuda//:bin/ptxas"],
    local_defines = ['PTXAS=\\"$(rootpath @cuda//:bin/ptxas)\\"'],
    visibility = [
        "//codegen:__subpackages__",
        "//e2e_tests:__subpackages__",
    ],
    deps = [
        "//support:file",
        "@env//:absl",
        "@env//:gtest_main",
        "@env//:llvm",
    ],
)
