load("@tileproof//:defs.bzl", "tileproof_check_test", "tileproof_kernel")

PASSES = [
    "linalg-generalize-named-ops",
    "tp-distribute",
]

# Put your own compiler in the place of tileproof-opt.
[genrule(
    name = "run_" + name,
    srcs = ["add.mlir"],
    outs = [name + ".mlir"],
    cmd = "$(location @tileproof//:tileproof-opt) $< --%s -o $@" % name,
    tools = ["@tileproof//:tileproof-opt"],
) for name in PASSES]

[tileproof_check_test(
    name = name + "_test",
    size = "small",
    src = "add.mlir",
    tgt = name + ".mlir",
) for name in PASSES]

tileproof_check_test(
    name = "wrong_test",
    size = "small",
    src = "add.mlir",
    expect = "refuted",
    tgt = "add_wrong.mlir",
)

tileproof_kernel(
    name = "add",
    src = "add.mlir",
    target = "gfx942",
)

genrule(
    name = "launch",
    srcs = [":add"],
    outs = ["sum.npy"],
    cmd = "$(location @tileproof//:tileproof-launch) $< --input=3xf32=1,2,3 --input=3xf32=10 " +
          "--expected_output=3xf32=11,12,13 --output=@$@",
    tools = ["@tileproof//:tileproof-launch"],
)
