cc_library(
    name = "solver",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//verify/index",
        "//verify/terms",
        "@env//:absl",
        "@env//:llvm",
        "@env//:z3",
    ],
)

cc_test(
    name = "scalar_test",
    srcs = ["scalar_test.cc"],
    deps = [
        ":solver",
        "//verify/terms",
        "@env//:gtest_main",
        "@env//:llvm",
        "@env//:z3",
    ],
)
