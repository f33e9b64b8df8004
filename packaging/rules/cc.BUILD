# A package of its own, so that only its users need rules_cc.
load("@rules_cc//cc:defs.bzl", "cc_library")

[cc_library(
    name = name,
    srcs = [
        library,
        "//:needed",
    ],
    hdrs = ["//:headers"],
    data = ["//:emulators"],
    strip_include_prefix = "/include",
    visibility = ["//visibility:public"],
) for name, library in {
    "runtime": "//:libtileproof_runtime",
    "tileproof": "//:libtileproof",
}.items()]
