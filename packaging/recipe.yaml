# The conda package: the release in opt/tileproof, and links to it. It brings its
# own libraries, so it pins nothing in the user's environment.
package:
  name: tileproof
  version: ${{ env.get("TILEPROOF_VERSION") }}

build:
  string: "0"
  script:
    env:
      RELEASE: ${{ env.get("TILEPROOF_RELEASE") }}
    content: |
      mkdir -p "$PREFIX/opt"
      cp -R "$RELEASE" "$PREFIX/opt/tileproof"
      for folder in bin include lib; do
        mkdir -p "$PREFIX/$folder"
        ln -sr "$PREFIX/opt/tileproof/$folder"/* "$PREFIX/$folder"
      done
  dynamic_linking:
    binary_relocation: false
  prefix_detection:
    ignore: true

requirements:
  run:
    - __glibc >=2.34

about:
  summary: Proves rewrites of MLIR tensor programs right, and compiles linalg to GPU kernels with proofs
  license: Apache-2.0 WITH LLVM-exception
