// lld sets up every one of LLVM's targets, in case it is to link bitcode, which
// we never give it. These stand-ins keep the back ends that we do not use out
// of the program: they would double its size, and their static initialisers
// would run at every start.

#define TP_LEAVE_OUT(name)                              \
  extern "C" void LLVMInitialize##name##AsmParser() {}  \
  extern "C" void LLVMInitialize##name##AsmPrinter() {} \
  extern "C" void LLVMInitialize##name##Target() {}     \
  extern "C" void LLVMInitialize##name##TargetInfo() {} \
  extern "C" void LLVMInitialize##name##TargetMC() {}

TP_LEAVE_OUT(AArch64)
TP_LEAVE_OUT(ARM)
TP_LEAVE_OUT(AVR)
TP_LEAVE_OUT(BPF)
TP_LEAVE_OUT(Hexagon)
TP_LEAVE_OUT(Lanai)
TP_LEAVE_OUT(LoongArch)
TP_LEAVE_OUT(Mips)
TP_LEAVE_OUT(MSP430)
TP_LEAVE_OUT(PowerPC)
TP_LEAVE_OUT(RISCV)
TP_LEAVE_OUT(Sparc)
TP_LEAVE_OUT(SPIRV)
TP_LEAVE_OUT(SystemZ)
TP_LEAVE_OUT(VE)
TP_LEAVE_OUT(WebAssembly)
TP_LEAVE_OUT(X86)
TP_LEAVE_OUT(XCore)
