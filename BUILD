exports_files([
    ".clang-tidy",
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
])
