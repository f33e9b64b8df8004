cc_library(
    name = "status_macros",
    hdrs = ["status_macros.h"],
    visibility = ["//:__subpackages__"],
    deps = ["@env//:absl"],
)

cc_library(
    name = "file",
    srcs = ["file.cc"],
    hdrs = ["file.h"],
    visibility = ["//:__subpackages__"],
    deps = ["@env//:absl"],
)
