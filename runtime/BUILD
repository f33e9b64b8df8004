USERS = [
    "//e2e_tests:__subpackages__",
    "//runtime:__subpackages__",
    "//tools:__subpackages__",
]

cc_library(
    name = "package",
    srcs = [
        "element_type.cc",
        "launch_expr.cc",
    ],
    hdrs = [
        "element_type.h",
        "launch_expr.h",
        "package.h",
    ],
    visibility = USERS + ["//codegen:__subpackages__"],
    deps = [
        "//support:status_macros",
        "@env//:absl",
    ],
)
