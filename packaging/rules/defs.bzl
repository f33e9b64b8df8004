"""Tileproof's rules. They run the programs of this release, and build nothing of it."""

_EXIT_CODES = {"proved": 0, "refuted": 1}

def _quote(word):
    return "'%s'" % word.replace("'", "'\\''")

# The page is kept only when there is something to look into.
_TEST = """#!/usr/bin/env bash
page=$TEST_UNDECLARED_OUTPUTS_DIR/report.html
{program} check {flags} --report="$page" "$@" -- {src} {tgt}
code=$?
((code == {code})) && exec rm -f "$page"
echo "Expected exit code {code} ({expect}), but got $code."
exit 1
"""

def _check_test(ctx):
    flags = [_quote("--%s=%s" % (name, value)) for name, value in {
        "allow": ",".join(ctx.attr.allow),
        "function": ctx.attr.function,
    }.items() if value]
    if ctx.attr.expect == "proved":
        flags.append('--junit="$XML_OUTPUT_FILE"')
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, is_executable = True, content = _TEST.format(
        program = _quote(ctx.executable._tileproof.short_path),
        flags = " ".join(flags),
        src = _quote(ctx.file.src.short_path),
        tgt = _quote(ctx.file.tgt.short_path),
        code = _EXIT_CODES[ctx.attr.expect],
        expect = ctx.attr.expect,
    ))
    runfiles = ctx.runfiles([ctx.file.src, ctx.file.tgt])
    return [DefaultInfo(
        executable = script,
        runfiles = runfiles.merge(ctx.attr._tileproof[DefaultInfo].default_runfiles),
    )]

tileproof_check_test = rule(
    doc = "Passes if `tgt` is proved a correct rewrite of `src`. `args` takes more flags of `tileproof check`.",
    implementation = _check_test,
    attrs = {
        "allow": attr.string_list(doc = "How floats may change: reassoc, nsz, contract, widen."),
        "expect": attr.string(
            doc = "With `refuted`, it passes only on a counterexample.",
            default = "proved",
            values = _EXIT_CODES.keys(),
        ),
        "function": attr.string(doc = "The only function to check."),
        "src": attr.label(doc = "The program before.", allow_single_file = True, mandatory = True),
        "tgt": attr.label(doc = "The program after.", allow_single_file = True, mandatory = True),
        "_tileproof": attr.label(default = "//:tileproof", executable = True, cfg = "target"),
    },
    test = True,
)

def _kernel(ctx):
    package = ctx.actions.declare_file(ctx.label.name + ".tpkg")
    steps = ctx.actions.declare_file(ctx.label.name + ".steps.txt")
    args = ctx.actions.args().add_all([steps, ctx.executable._tileproof, "compile", "-o", package])
    args.add("--target", ctx.attr.target).add_all(ctx.attr.flags).add("--", ctx.file.src)
    ctx.actions.run_shell(
        command = '"${@:2}" >"$1" || { cat "$1"; exit 1; }',
        arguments = [args],
        inputs = [ctx.file.src],
        tools = [ctx.executable._tileproof],
        outputs = [package, steps],
        mnemonic = "TileproofCompile",
        progress_message = "Compiling and proving %{label}",
    )
    return [
        DefaultInfo(files = depset([package]), runfiles = ctx.runfiles([package])),
        OutputGroupInfo(steps = depset([steps])),
    ]

tileproof_kernel = rule(
    doc = "Compiles `src` into NAME.tpkg, and fails if a proof does. The output group `steps` lists the proofs.",
    implementation = _kernel,
    attrs = {
        "flags": attr.string_list(doc = "More flags of `tileproof compile`."),
        "src": attr.label(doc = "A linalg program.", allow_single_file = True, mandatory = True),
        "target": attr.string(doc = "The GPU's architecture.", default = "gfx942"),
        "_tileproof": attr.label(default = "//:tileproof", executable = True, cfg = "exec"),
    },
)
