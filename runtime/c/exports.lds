/* Only the C functions, so that nothing clashes with the host program's C++. */
{
  global: tileproof_*;
  local: *;
};
