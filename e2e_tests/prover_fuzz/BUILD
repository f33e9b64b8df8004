load("//bazel:mlir.bzl", "mlir_cc_binary", "mlir_cc_library", "mlir_cc_test")

cc_binary(
    name = "librunner_hook.so",
    testonly = True,
    srcs = [
        "runner_hook.cc",
        "words.h",
    ],
    linkshared = True,
)

# The parts that include nothing of MLIR, and so compile quickly.
cc_library(
    name = "plumbing",
    testonly = True,
    srcs = [
        "isolate.cc",
        "pair.cc",
        "runner.cc",
        "steps.cc",
    ],
    hdrs = [
        "isolate.h",
        "pair.h",
        "runner.h",
        "steps.h",
        "words.h",
    ],
    copts = [
        "-O0",
        "-U_FORTIFY_SOURCE",
    ],
    data = [
        ":librunner_hook.so",
        "@env//:bin/mlir-runner",
    ],
    deps = [
        "//support:file",
        "//verify:verdict",
        "@env//:absl",
    ],
)

PARTS = [
    "call",
    "campaign",
    "family",
    "judge",
    "lower",
    "lowering_faults",
    "modules",
    "mutate",
    "native",
    "rewrite",
    "shrink",
]

mlir_cc_library(
    name = "campaign",
    testonly = True,
    srcs = [part + ".cc" for part in PARTS],
    hdrs = [part + ".h" for part in PARTS],
    deps = [
        ":plumbing",
        "//e2e_tests/prover_fuzz/generator",
        "//ir/input",
        "//support:file",
        "//tools:upstream_passes",
        "//tools/report:verdict_text",
        "//verify:check",
        "//verify/replay",
    ],
)

mlir_cc_binary(
    name = "prover_fuzz",
    testonly = True,
    srcs = ["main.cc"],
    deps = [
        ":campaign",
        ":plumbing",
        "//support:file",
    ],
)

mlir_cc_test(
    name = "prover_fuzz_test",
    srcs = ["prover_fuzz_test.cc"],
    data = [
        "lowering_faults.mlir",
        "upstream_faults.mlir",
        "//docs:ops.md",
    ],
    deps = [
        ":campaign",
        ":plumbing",
        "//e2e_tests/prover_fuzz/generator",
        "//support:file",
        "//verify:check",
    ],
)
