load(":program.bzl", "program")

[program(
    name = name,
    src = "bin/" + name,
    libraries = glob(["lib/tileproof/*"]),
    visibility = ["//visibility:public"],
) for name in [
    "tileproof",
    "tileproof-launch",
    "tileproof-opt",
]]

[filegroup(
    name = name,
    srcs = files,
    visibility = ["//cc:__pkg__"],
) for name, files in {
    "emulators": glob(["lib/tileproof/libtileproof_*"]),
    "headers": glob(["include/tileproof/*.h"]),
    "libtileproof": ["lib/libtileproof.so"],
    "libtileproof_runtime": ["lib/libtileproof_runtime.so"],
    # Bazel links through a folder of its own, so a library's path to the
    # others leads nowhere, and the user's program has to load them.
    "needed": glob(
        ["lib/tileproof/*"],
        exclude = ["lib/tileproof/libtileproof_*"],
    ),
}.items()]
