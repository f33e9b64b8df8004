"""Instruments each source of a library, as one cached action a file."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load("//bazel:compile_flags.bzl", "TOOLCHAIN_ATTRS", "compile_flags", "target_flags")

# No proof rests on these: they print terms, read plans, guess or refute.
_UNTRUSTED = ["counterexample.cc", "invert.cc", "leads.cc", "plan_function.cc", "print.cc"]

def _instrument(target, ctx):
    context = target[CcInfo].compilation_context
    compiler, flags = compile_flags(ctx)
    plugin = ctx.file._plugin
    outputs = []
    for source in ctx.rule.files.srcs:
        if source.extension != "cc" or source.basename in _UNTRUSTED:
            continue
        own = [ctx.actions.declare_file(source.basename + end) for end in [".weakened", ".sites"]]
        args = ctx.actions.args().add_all(flags + target_flags(context))
        args.add_all(["-fsyntax-only", "-w", source])
        args.add_all(["-load", plugin, "-plugin", "weaken"], before_each = "-Xclang")
        for output in own:
            args.add_all(["-plugin-arg-weaken", output], before_each = "-Xclang")
        ctx.actions.run(
            executable = compiler,
            arguments = [args],
            inputs = depset([source, plugin], transitive = [context.headers]),
            outputs = own,
            mnemonic = "Instrument",
            use_default_shell_env = True,
        )
        outputs += own
    return [OutputGroupInfo(instrumented = depset(outputs))]

instrument = aspect(
    implementation = _instrument,
    attrs = {"_plugin": attr.label(default = ":plugin.so", allow_single_file = True)} | TOOLCHAIN_ATTRS,
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
