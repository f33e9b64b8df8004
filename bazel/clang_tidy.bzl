"""Runs clang-tidy as one cached action a source file: `--config=tidy`."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "use_cpp_toolchain")
load(":compile_flags.bzl", "TOOLCHAIN_ATTRS", "compile_flags", "target_flags")

def _clang_tidy(target, ctx):
    if CcInfo not in target or not hasattr(ctx.rule.files, "srcs"):
        return []
    context = target[CcInfo].compilation_context
    _, flags = compile_flags(ctx)
    headers = context.headers.to_list()
    tools = [ctx.file._clang_tidy, ctx.file._config, ctx.file._plugin]
    reports = []
    for source in ctx.rule.files.srcs:
        if not source.is_source or source.extension != "cc":
            continue
        report = ctx.actions.declare_file("%s.tidy/%s.txt" % (ctx.label.name, source.short_path))
        args = ctx.actions.args()
        args.add_all([report, ctx.file._clang_tidy, "--quiet", "--config-file", ctx.file._config])
        args.add_all(["--load", ctx.file._plugin, source, "--"]).add_all(flags)
        args.add_all([flag for flag in getattr(ctx.rule.attr, "copts", []) if flag.startswith("-W")])
        args.add_all(target_flags(context))
        ctx.actions.run_shell(
            command = 'out=$1; shift; "$(realpath "$1")" "${@:2}" >"$out" 2>&1 || { cat "$out"; exit 1; }',
            arguments = [args],
            inputs = [source] + tools + headers,
            outputs = [report],
            mnemonic = "ClangTidy",
            progress_message = "Linting " + source.short_path,
            use_default_shell_env = True,
        )
        reports.append(report)
    return [OutputGroupInfo(clang_tidy = depset(reports))]

clang_tidy = aspect(
    implementation = _clang_tidy,
    attrs = {
        "_clang_tidy": attr.label(default = "@env//:bin/clang-tidy", allow_single_file = True),
        "_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
        "_plugin": attr.label(default = "//bazel:tidy_scope_plugin.so", allow_single_file = True),
    } | TOOLCHAIN_ATTRS,
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
