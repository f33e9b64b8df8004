load("//bazel:mlir.bzl", "mlir_cc_test")
load(":fuzzer.bzl", "fuzzer")

package(default_testonly = True)

cc_library(
    name = "mutate",
    srcs = ["mutate.cc"],
    hdrs = ["mutate.h"],
    deps = ["@env//:absl"],
)

cc_library(
    name = "hooks",
    srcs = ["hooks.cc"],
    deps = [":mutate"],
    alwayslink = True,
)

cc_library(
    name = "scarce_memory",
    srcs = ["scarce_memory.cc"],
    hdrs = ["scarce_memory.h"],
    deps = ["@env//:absl"],
)

fuzzer(
    name = "npy_fuzzer",
    deps = ["//runtime:tensor"],
)

fuzzer(
    name = "package_fuzzer",
    deps = [
        ":scarce_memory",
        "//runtime:arguments",
        "//runtime:fake_driver",
        "//runtime:launcher",
        "//runtime:package_file",
        "//runtime:tensor",
        "//runtime/hip:driver",
    ],
)

fuzzer(
    name = "log_fuzzer",
    deps = [
        "//ir/input:text",
        "//trace:dump_text",
    ],
)

fuzzer(
    name = "flags_fuzzer",
    deps = [
        ":scarce_memory",
        "//runtime:tensor",
        "//tools:flags",
        "//verify:verdict",
    ],
)

FUZZING = glob(["seeds/**"]) + [
    ":flags_fuzzer",
    ":log_fuzzer",
    ":npy_fuzzer",
    ":package_fuzzer",
    "//e2e_tests:testdata",
    "//runtime:testdata",
    "//runtime/hip:libfake_hip.so",
]

sh_binary(
    name = "fuzz",
    srcs = ["fuzz.sh"],
    data = FUZZING,
)

sh_test(
    name = "fuzz_test",
    srcs = ["fuzz.sh"],
    args = ["2"],
    data = FUZZING,
    env = {"SEED": "1"},
)

mlir_cc_test(
    name = "iree_mutants_test",
    srcs = ["iree_mutants_test.cc"],
    data = ["//verify/tests:iree.mlir"],
    deps = [
        ":mutate",
        "//ir/input",
        "//support:file",
        "//verify:check",
    ],
)
