# Sets where the released programs look for their libraries.
name: tileproof-patchelf
channels: [conda-forge]
dependencies:
  - patchelf=0.19
