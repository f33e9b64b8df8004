// Tileproof's validator as a library. It takes MLIR as text and keeps its own
// MLIR private, so the caller may have any other, or none. Needs C++17. Several
// threads may call it at once.

#ifndef TILEPROOF_API_TILEPROOF_H_
#define TILEPROOF_API_TILEPROOF_H_

#include <string>
#include <string_view>

namespace tileproof::api {

struct Options {
  // How floats may change, such as "reassoc,nsz". By default, not at all.
  std::string allow;
  // For each function. Past it the outcome is unknown.
  double timeout_seconds = 60;
};

// The values are the programs' exit codes.
enum class Outcome { kProved = 0, kRefuted = 1, kBadInput = 2, kUnknown = 3 };

struct Result {
  Outcome outcome = Outcome::kUnknown;
  std::string text;  // What the command would print,
  std::string json;  // and what it would with --format=json.
};

// As `tileproof check`: is `target` a correct rewrite of `source`, for all
// inputs and sizes? Each is a module's text or bytecode.
Result Check(std::string_view source, std::string_view target,
             const Options& options = {});

// As `tileproof trace`: checks each pass of a log of IR dumps.
Result Trace(std::string_view log, const Options& options = {});

}  // namespace tileproof::api

#endif  // TILEPROOF_API_TILEPROOF_H_
