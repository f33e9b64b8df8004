cc_library(
    name = "loops",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//verify/index",
        "//verify/solver",
        "//verify/terms",
        "@env//:absl",
    ],
)
