cc_library(
    name = "status_macros",
    hdrs = ["status_macros.h"],
    visibility = ["//:__subpackages__"],
    deps = ["@env//:absl"],
)

cc_library(
    name = "deadline",
    hdrs = ["deadline.h"],
    visibility = ["//:__subpackages__"],
    deps = ["@env//:absl"],
)

cc_library(
    name = "file",
    srcs = [
        "drafts.cc",
        "file.cc",
    ],
    hdrs = [
        "drafts.h",
        "file.h",
    ],
    visibility = ["//:__subpackages__"],
    deps = [
        ":memory",
        ":status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "memory",
    srcs = ["memory.cc"],
    hdrs = ["memory.h"],
    visibility = ["//:__subpackages__"],
    deps = ["@env//:absl"],
)

cc_library(
    name = "task",
    srcs = [
        "stack.cc",
        "task.cc",
    ],
    hdrs = [
        "stack.h",
        "task.h",
    ],
    visibility = ["//:__subpackages__"],
    deps = [
        ":memory",
        "@env//:absl",
    ],
)

cc_test(
    name = "support_test",
    size = "small",
    srcs = [
        "deadline_test.cc",
        "drafts_test.cc",
        "task_test.cc",
    ],
    deps = [
        ":deadline",
        ":file",
        ":memory",
        ":task",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)
