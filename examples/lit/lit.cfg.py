"""Runs the `RUN:` lines of this folder, with mlir-opt and tileproof from PATH."""

import lit.formats

config = globals()["config"]  # lit provides it.
config.name = "proofs"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
