load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

mlir_cc_library(
    name = "harness",
    testonly = True,
    srcs = ["harness.cc"],
    hdrs = ["harness.h"],
    deps = [
        "//codegen:pipeline",
        "//codegen/nvptx:assembler",
        "//e2e_tests/bundle:launch_case",
        "//ir/input",
        "//runtime:compare",
        "//runtime:launcher",
        "//runtime:open_device",
        "//support:status_macros",
        "//tools:seeded_trial",
        "//tools/report:verdict_text",
        "@env//:gtest_main",
    ],
)

cc_library(
    name = "reference",
    testonly = True,
    srcs = ["reference.cc"],
    hdrs = ["reference.h"],
    deps = ["//runtime:tensor"],
)

cc_library(
    name = "kernels_suite",
    testonly = True,
    srcs = [
        "convolution_test.cc",
        "distribution_test.cc",
        "matmul_test.cc",
        "programs_test.cc",
        "views_test.cc",
    ],
    data = [":programs"],
    deps = [
        ":harness",
        ":reference",
        "//support:file",
    ],
    alwayslink = True,
)

[cc_test(
    name = name,
    env = {"TILEPROOF_TEST_TARGET": target},
    shard_count = 4,
    visibility = ["//e2e_tests/bundle:__pkg__"],
    deps = [":kernels_suite"],
) for name, target in {
    "kernels_test": "gfx942",
    "kernels_gfx90a_test": "gfx90a",
    "kernels_gfx1100_test": "gfx1100",
    "kernels_sm_90_test": "sm_90",
}.items()]

cc_library(
    name = "shell",
    testonly = True,
    srcs = ["shell.cc"],
    hdrs = ["shell.h"],
    data = [
        "//tools:tileproof",
        "@env//:bin/mlir-opt",
        "@env//:bin/mlir-runner",
    ],
    visibility = [
        "//docs:__pkg__",
        "//e2e_tests:__subpackages__",
    ],
    deps = ["@env//:absl"],
)

cc_library(
    name = "workspace",
    testonly = True,
    hdrs = ["workspace.h"],
    visibility = ["//e2e_tests:__subpackages__"],
    deps = [
        ":shell",
        "//support:file",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)

cc_test(
    name = "command_line_test",
    srcs = ["command_line_test.cc"],
    data = [
        ":testdata",
        "//examples",
        "//runtime/cuda:libfake_cuda.so",
        "//runtime/hip:libfake_hip.so",
        "//tools:tileproof",
        "//tools:tileproof-launch",
        "//tools:tileproof-opt",
    ],
    deps = [
        ":workspace",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)

mlir_cc_test(
    name = "kernel_faults_test",
    srcs = [
        "editable_kernels.cc",
        "editable_kernels.h",
        "kernel_faults_test.cc",
    ],
    shard_count = 2,
    deps = [
        "//codegen:machine_code",
        "//codegen:pipeline",
        "//ir/input",
        "//ir/kernel:axis_info",
        "//ir/kernel:tpk",
        "//runtime:compare",
        "//runtime:launcher",
        "//runtime:open_device",
        "//support:status_macros",
        "//tools:seeded_trial",
        "//tools/report:verdict_text",
        "//verify:check",
    ],
)

filegroup(
    name = "testdata",
    srcs = glob(["testdata/*"]),
    visibility = [
        "//docs:__pkg__",
        "//e2e_tests:__subpackages__",
    ],
)

filegroup(
    name = "programs",
    srcs = glob(["programs/*"]),
    visibility = ["//docs:__pkg__"],
)

sh_test(
    name = "pytorch_test",
    srcs = ["//tools:tileproof"],
    args = [
        "run examples/pytorch/captioner.mlir",
        "--input=@examples/pytorch/images.npy",
        "--input=@examples/pytorch/tokens.npy",
        "--expected_output=@examples/pytorch/expected.npy",
        "--tolerance=1e-5",
    ],
    data = ["//examples"],
)
