# A package of its own, so that only its users need rules_cc.
load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "tileproof",
    srcs = [
        "//:libtileproof",
        "//:needed",
    ],
    hdrs = ["//:headers"],
    strip_include_prefix = "/include",
    visibility = ["//visibility:public"],
)
