# An emulator of PTX behind the CUDA driver's C interface. See docs/emulator.md.

load("//runtime/sim:copts.bzl", "COPTS")

cc_library(
    name = "syntax",
    srcs = [
        "syntax.cc",
        "tokens.cc",
        "tokens.h",
        "type.cc",
    ],
    hdrs = [
        "syntax.h",
        "type.h",
    ],
    # absl's hashes depend on these flags, and the decoder reads these tables.
    copts = COPTS,
    deps = [
        "//runtime/sim:memory",
        "@env//:absl",
    ],
)

cc_library(
    name = "machine",
    srcs = [
        "launch.cc",
        "registers.cc",
        "shared_memory.cc",
        "warp_runner.cc",
        "warp_runner.h",
    ],
    hdrs = [
        "instruction.h",
        "launch.h",
        "registers.h",
        "shared_memory.h",
        "warp.h",
    ],
    copts = COPTS,
    deps = [
        ":syntax",
        "//runtime/sim:counts",
        "//runtime/sim:memory",
        "@env//:absl",
    ],
)

cc_library(
    name = "decoder",
    srcs = [
        "bit_ops.cc",
        "convert_ops.cc",
        "decoder.cc",
        "float_ops.cc",
        "floats.cc",
        "floats.h",
        "integer_ops.cc",
        "memory_ops.cc",
        "warp_ops.cc",
    ],
    hdrs = ["decoder.h"],
    copts = COPTS,
    deps = [
        ":machine",
        ":syntax",
        "//runtime/sim:memory",
        "@env//:absl",
    ],
)

cc_library(
    name = "cuda_api",
    srcs = [
        "cuda_api.cc",
        "cuda_errors.cc",
        "cuda_errors.h",
    ],
    visibility = ["//runtime/sim:__pkg__"],
    deps = [
        ":decoder",
        ":machine",
        ":syntax",
        "//runtime/cuda:abi",
        "//runtime/sim:counts",
        "//runtime/sim:memory",
        "@env//:absl",
    ],
    alwayslink = True,
)

cc_test(
    name = "ptx_test",
    size = "small",
    srcs = [
        "checks_test.cc",
        "lanewise_test.cc",
        "test_kernel.cc",
        "test_kernel.h",
        "warp_test.cc",
    ],
    data = ["//runtime/sim:libtileproof_sim_cuda.so"],
    deps = [
        "//runtime:shared_library",
        "//runtime/cuda:driver",
        "//runtime/sim:counts",
        "//support:status_macros",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)
