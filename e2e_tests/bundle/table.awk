# Turns lines of SHAPE, WHO and microseconds or a remark into a table.
BEGIN { FS = "\t"; row = "%-14s %10s %8s %8s %8s %8s\n" }
!($1 in seen) { seen[$1]; shapes[++count] = $1 }
{ cell[$1, $2] = $3 }

function ratio(shape, who, ours,    theirs) {
  theirs = cell[shape, who]
  if (theirs == "") return "-"
  if (theirs + 0 == 0) return theirs
  return ours + 0 > 0 ? sprintf("%.2fx", theirs / ours) : theirs "us"
}

END {
  print "Tileproof's time, and its speed as a multiple of each other's:"
  printf row, "shape", "us", "TFLOP/s", "cuBLAS", "Triton", "PyTorch"
  for (i = 1; i <= count; i++) {
    shape = shapes[i]
    ours = cell[shape, "Tileproof"]
    rate = ours + 0 > 0 ? sprintf("%.1f", cell[shape, "operations"] / ours / 1e6) : "-"
    printf row, shape, ours, rate, ratio(shape, "cuBLAS", ours), ratio(shape, "Triton", ours), ratio(shape, "PyTorch", ours)
  }
}
