cc_library(
    name = "index",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//support:task",
        "//verify/terms",
        "@env//:absl",
        "@env//:llvm",
    ],
)

cc_test(
    name = "normaliser_test",
    srcs = ["normaliser_test.cc"],
    deps = [
        ":index",
        "//verify/solver",
        "//verify/terms",
        "@env//:gtest_main",
        "@env//:llvm",
        "@env//:z3",
    ],
)
