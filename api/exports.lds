/* Nothing else is visible, so this MLIR cannot clash with the host program's. */
{
  global: _ZN9tileproof3api5Check*; _ZN9tileproof3api5Trace*;
  local: *;
};
