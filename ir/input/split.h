// Cuts a file of test cases into its parts, as --split-input-file does.

#ifndef TILEPROOF_IR_INPUT_SPLIT_H_
#define TILEPROOF_IR_INPUT_SPLIT_H_

#include <string_view>
#include <vector>

namespace tileproof {

inline constexpr std::string_view kSplitMarker = "// -----";

struct InputPart {
  std::string_view text;
  int first_line = 1;
};

// What lies between the lines that hold only kSplitMarker.
std::vector<InputPart> SplitInput(std::string_view text);

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_SPLIT_H_
