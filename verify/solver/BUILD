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
