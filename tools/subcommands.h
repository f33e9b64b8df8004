// The subcommands of `tileproof`. Each takes the words after its name.

#ifndef TILEPROOF_TOOLS_SUBCOMMANDS_H_
#define TILEPROOF_TOOLS_SUBCOMMANDS_H_

#include "tools/command.h"
#include "tools/exit_code.h"

namespace tileproof {

ExitCode CheckCommand(Words words);
ExitCode TraceCommand(Words words);
ExitCode CompileCommand(Words words);
ExitCode RunCommand(Words words);

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_SUBCOMMANDS_H_
