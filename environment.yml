name: tileproof
channels: [conda-forge]
dependencies:
  - bazel=7.7.1
  - clangxx=21
  - lld=21
  - llvmdev=21
  - mlir=21
  - libz3=5.1
  - libabseil=20260107
  - nlohmann_json=3.12
  - zlib=1.3
  - gtest=1.17
  - gmock=1.17
  - benchmark=1.9
  # Linters and developer tools.
  - buildifier=8
  - clang-tools=21
  - clangdev=21
  - jq=1
  - shellcheck=0.11
