"""The version that the programs print and the release's files are named after."""

VERSION = "0.1.0"
