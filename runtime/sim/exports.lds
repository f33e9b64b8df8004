/* Nothing else is visible, so this LLVM cannot clash with the host program's. */
{
  global: hip*; cu[A-Z]*; tileproofSim*;
  local: *;
};
