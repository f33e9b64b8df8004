cc_library(
    name = "index",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//verify/terms",
        "@env//:absl",
        "@env//:llvm",
    ],
)
