// What --version prints.

#ifndef TILEPROOF_TOOLS_VERSION_H_
#define TILEPROOF_TOOLS_VERSION_H_

#include <string>

namespace tileproof {

// "tileproof 0.1.0 (MLIR 21.1.8, Z3 5.1.0)" and a newline.
std::string VersionLine();

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_VERSION_H_
