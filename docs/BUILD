exports_files(
    ["ops.md"],
    visibility = ["//verify/op_page:__pkg__"],
)
