"""The compiler's flags for the emulators' inner loops."""

# The loops over lanes need AVX2, FMA and F16C to be quick.
COPTS = ["-fno-math-errno"] + select({
    "//runtime/sim:x86_64": ["-march=x86-64-v3"],
    "//conditions:default": [],
})
