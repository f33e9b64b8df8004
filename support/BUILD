cc_library(
    name = "status_macros",
    hdrs = ["status_macros.h"],
    visibility = ["//:__subpackages__"],
    deps = ["@env//:absl"],
)
