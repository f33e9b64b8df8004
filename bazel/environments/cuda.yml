# ptxas, with which the tests assemble NVIDIA kernels.
name: tileproof-cuda
channels: [conda-forge]
dependencies:
  - cuda-nvcc-tools=12.9
