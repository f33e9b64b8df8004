cc_library(
    name = "terms",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//support:task",
        "@env//:absl",
        "@env//:llvm",
    ],
)
