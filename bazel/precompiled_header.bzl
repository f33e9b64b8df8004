"""Precompiles headers of the toolchain."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load(":compile_flags.bzl", "TOOLCHAIN_ATTRS", "compile_flags")

def _precompiled_header(ctx):
    compiler, flags = compile_flags(ctx)
    output = ctx.actions.declare_file(ctx.label.name + ".pch")

    # Its source is the empty standard input, so it holds no sandbox path.
    args = ctx.actions.args().add_all(flags)
    args.add_all(ctx.attr.headers, before_each = "-include")
    args.add_all(["-fpch-instantiate-templates", "-Xclang", "-fno-pch-timestamp"])
    args.add_all(["-c", "-x", "c++-header", "-", "-o", output])
    ctx.actions.run(
        executable = compiler,
        arguments = [args],
        outputs = [output],
        mnemonic = "CppPrecompile",
        use_default_shell_env = True,
    )
    return [
        DefaultInfo(files = depset([output])),
        CcInfo(compilation_context = cc_common.create_compilation_context(headers = depset([output]))),
    ]

precompiled_header = rule(
    implementation = _precompiled_header,
    attrs = {"headers": attr.string_list(mandatory = True)} | TOOLCHAIN_ATTRS,
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
