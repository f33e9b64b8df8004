"""Exposes conda environments as Bazel repositories."""

def _environment_repository(ctx):
    prefix = ctx.os.environ.get("CONDA_PREFIX")
    if not prefix:
        fail("CONDA_PREFIX is not set: run Bazel through tools/bazel")
    for folder in ["bin", "include", "lib", "libexec"]:
        ctx.symlink(prefix + "/" + folder, folder)
    ctx.template("BUILD", ctx.attr.build_file, {"%PREFIX%": prefix})

environment_repository = repository_rule(
    implementation = _environment_repository,
    attrs = {"build_file": attr.label(mandatory = True)},
    environ = ["CONDA_PREFIX"],
)

def _extra_environment(ctx):
    ctx.watch(ctx.attr.recipe)
    created = ctx.execute(
        [ctx.path(Label("//tools:environment")), ctx.path(ctx.attr.recipe)],
        quiet = False,
        timeout = 3600,
    )
    if created.return_code != 0:
        fail("cannot create the environment of %s" % ctx.attr.recipe)
    ctx.symlink(created.stdout.strip() + "/bin", "bin")
    ctx.file("BUILD", "exports_files(%s)\n" % ["bin/" + name for name in ctx.attr.programs])

extra_environment = repository_rule(
    doc = "Programs that only some targets need, downloaded when the first of those is built.",
    implementation = _extra_environment,
    attrs = {
        "programs": attr.string_list(doc = "Each becomes the label `@NAME//:bin/PROGRAM`."),
        "recipe": attr.label(mandatory = True),
    },
    environ = ["TILEPROOF_CACHE"],
)
