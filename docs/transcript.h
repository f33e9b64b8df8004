// The commands that a page of the manual shows, with their output:
//
//   $ tileproof check a.mlir b.mlir
//   @f is proved
//   ...

#ifndef TILEPROOF_DOCS_TRANSCRIPT_H_
#define TILEPROOF_DOCS_TRANSCRIPT_H_

#include <string>
#include <string_view>
#include <vector>

namespace tileproof {

struct ShownCommand {
  int line = 0;
  std::string command;
  std::string output;
};

// Those in code blocks, indented or fenced, whose lines start with "$ ".
std::vector<ShownCommand> FindCommands(std::string_view markdown);

// In `shown`, "..." stands for any text. Times and spacing are not compared.
bool OutputMatches(std::string_view shown, std::string_view actual);

}  // namespace tileproof

#endif  // TILEPROOF_DOCS_TRANSCRIPT_H_
