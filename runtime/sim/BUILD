# An emulator of AMD GPUs behind HIP's C interface, and what it shares with the
# one of PTX in ptx/. See docs/emulator.md.

load(":copts.bzl", "COPTS")

config_setting(
    name = "x86_64",
    values = {"cpu": "k8"},
    visibility = [":__subpackages__"],
)

cc_library(
    name = "counts",
    hdrs = ["counts.h"],
    visibility = [
        ":__subpackages__",
        "//codegen/tests:__pkg__",
        "//e2e_tests:__subpackages__",
    ],
)

cc_library(
    name = "memory",
    srcs = [
        "global_memory.cc",
        "transfer_costs.cc",
    ],
    hdrs = [
        "fault.h",
        "global_memory.h",
        "instruction_limit.h",
        "lanes.h",
        "transfer_costs.h",
    ],
    copts = COPTS,
    visibility = [":__subpackages__"],
    deps = [
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "machine",
    srcs = [
        "lds.cc",
        "scoreboard.cc",
    ],
    hdrs = [
        "architecture.h",
        "instruction.h",
        "lds.h",
        "scoreboard.h",
        "wave.h",
    ],
    copts = COPTS,
    deps = [
        ":counts",
        ":memory",
        "@env//:absl",
    ],
)

cc_library(
    name = "opcodes",
    srcs = [
        "bit_ops.h",
        "compare_ops.cc",
        "cross_lane_ops.cc",
        "float_ops.cc",
        "integer_ops.cc",
        "lanewise.cc",
        "lanewise.h",
        "matrix_ops.cc",
        "memory_ops.cc",
        "opcodes.cc",
        "packed_ops.cc",
        "rdna_ops.cc",
        "scalar_ops.cc",
    ],
    hdrs = ["opcodes.h"],
    copts = COPTS,
    deps = [
        ":counts",
        ":machine",
        "@env//:absl",
    ],
)

cc_library(
    name = "code_object",
    srcs = [
        "code_object.cc",
        "decode.cc",
        "decode.h",
        "disassembler.cc",
        "disassembler.h",
        "metadata.cc",
        "metadata.h",
        "syntax.cc",
        "syntax.h",
    ],
    hdrs = [
        "code_object.h",
        "kernel.h",
    ],
    deps = [
        ":machine",
        ":opcodes",
        "//support:status_macros",
        "@env//:absl",
        "@env//:llvm",
    ],
)

cc_library(
    name = "launch",
    srcs = [
        "kernel_arguments.cc",
        "kernel_arguments.h",
        "launch.cc",
    ],
    hdrs = ["launch.h"],
    copts = COPTS,
    deps = [
        ":code_object",
        ":counts",
        ":machine",
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "hip_headers",
    hdrs = [
        "hip_api.h",
        "hip_errors.h",
    ],
    deps = ["//runtime/hip:abi"],
)

cc_library(
    name = "hip_api",
    srcs = [
        "hip_api.cc",
        "hip_errors.cc",
    ],
    deps = [
        ":code_object",
        ":counts",
        ":hip_headers",
        ":launch",
        ":machine",
        "//runtime/hip:abi",
        "@env//:absl",
    ],
    alwayslink = True,
)

[cc_binary(
    name = name,
    linkopts = [
        "-Wl,--version-script=$(location :exports.lds)",
        "-Wl,-soname," + name,
        "-Wl,--gc-sections",
        "-Wl,--no-undefined",
    ],
    linkshared = True,
    visibility = [
        "//codegen:__subpackages__",
        "//e2e_tests:__subpackages__",
        "//packaging:__pkg__",
        "//runtime:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        ":exports.lds",
        api,
    ],
) for name, api in {
    "libtileproof_sim.so": ":hip_api",
    "libtileproof_sim_cuda.so": "//runtime/sim/ptx:cuda_api",
}.items()]

cc_test(
    name = "sim_test",
    size = "small",
    srcs = [
        "alu_test.cc",
        "architectures_test.cc",
        "checks_test.cc",
        "cross_lane_ops_test.cc",
        "hip_api_test.cc",
        "matrix_ops_test.cc",
        "memory_ops_test.cc",
        "test_kernel.cc",
        "test_kernel.h",
        ":libtileproof_sim.so",
    ],
    data = [
        "@env//:bin/ld.lld",
        "@env//:bin/llvm-mc",
    ],
    env = {
        "LLD": "$(rootpath @env//:bin/ld.lld)",
        "LLVM_MC": "$(rootpath @env//:bin/llvm-mc)",
    },
    deps = [
        ":counts",
        ":hip_headers",
        "//runtime/hip:abi",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)
