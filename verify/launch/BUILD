load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

HEADERS = [
    "check_plan.h",
    "plan_function.h",
]

mlir_cc_library(
    name = "launch",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = HEADERS + ["*_test.*"],
    ),
    hdrs = HEADERS,
    visibility = [
        "//codegen:__pkg__",
        "//verify:__subpackages__",
    ],
    deps = [
        "//ir:stands_for",
        "//ir:tp",
        "//ir/kernel:tpk",
        "//runtime:manifest",
        "//runtime:package",
        "//support:status_macros",
        "//verify:site",
        "//verify:verdict",
        "//verify/equality",
        "//verify/index",
        "//verify/loops",
        "//verify/replay/kernel",
        "//verify/semantics",
        "//verify/solver",
        "//verify/terms",
    ],
)

mlir_cc_test(
    name = "launch_test",
    size = "small",
    srcs = glob(["*_test.*"]),
    deps = [
        ":launch",
        "//ir/input",
        "//verify/tests:terms_test",
    ],
)
