# Builds the conda package, and installs it for a test where no toolchain is.
name: tileproof-conda-tools
channels: [conda-forge]
dependencies:
  - bubblewrap=0.11
  - micromamba=2
  - rattler-build=0.63
