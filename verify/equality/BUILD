cc_library(
    name = "equality",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//verify:verdict",
        "//verify/index",
        "//verify/loops",
        "//verify/solver",
        "//verify/terms",
        "@env//:absl",
        "@env//:llvm",
    ],
)
