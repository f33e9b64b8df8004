# Python's linters, and what the tests of the lit example and of JUnit run.
name: tileproof-python
channels: [conda-forge]
dependencies:
  - python=3.11
  - junitparser=4
  - lit=22
  - mypy=2
  - numpy=2
  - ruff=0.16
