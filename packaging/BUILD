load(":relocatable.bzl", "relocatable")

exports_files(["gather.sh"])

filegroup(
    name = "licenses",
    srcs = glob(["licenses/*"]),
    visibility = ["//visibility:public"],
)

relocatable(
    name = "tileproof",
    files = {
        "//runtime/sim:libtileproof_sim.so": "lib/tileproof/",
        "//tools:tileproof": "bin/",
        "//tools:tileproof-launch": "bin/",
        "//tools:tileproof-opt": "bin/",
    },
)
