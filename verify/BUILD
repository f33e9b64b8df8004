load("//bazel:mlir.bzl", "mlir_cc_library")

USERS = [
    "//api:__pkg__",
    "//codegen:__subpackages__",
    "//e2e_tests:__subpackages__",
    "//tools:__subpackages__",
    "//trace:__pkg__",
    "//verify:__subpackages__",
]

cc_library(
    name = "verdict",
    srcs = [
        "allowances.cc",
        "verdict.cc",
    ],
    hdrs = [
        "allowances.h",
        "verdict.h",
    ],
    visibility = USERS,
    deps = ["@env//:absl"],
)

cc_library(
    name = "tile_map",
    hdrs = ["tile_map.h"],
    visibility = USERS,
)

mlir_cc_library(
    name = "site",
    srcs = ["site.cc"],
    hdrs = ["site.h"],
    visibility = USERS,
    deps = [":verdict"],
)

mlir_cc_library(
    name = "check",
    srcs = [
        "check.cc",
        "elided.cc",
        "prepared_pair.cc",
    ],
    hdrs = [
        "check.h",
        "elided.h",
        "prepared_pair.h",
    ],
    visibility = USERS,
    deps = [
        ":site",
        ":verdict",
        "//ir:symbol_cache",
        "//ir:tp",
        "//ir/input",
        "//ir/iree",
        "//ir/kernel:tpk",
        "//runtime:package",
        "//support:deadline",
        "//support:status_macros",
        "//support:task",
        "//verify/expressions",
        "//verify/guards",
        "//verify/iree",
        "//verify/kernel",
        "//verify/launch",
        "//verify/proof",
        "//verify/replay",
        "//verify/rewrites",
        "//verify/solver",
    ],
)
