// Splits PTX into words, strings and single marks, without its comments.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_TOKENS_H_
#define TILEPROOF_RUNTIME_SIM_PTX_TOKENS_H_

#include <string_view>

namespace tileproof::sim::ptx {

class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { Next(); }

  // Empty at the end of the text. "ld.shared::cta.b32" is one word.
  std::string_view Peek() const { return token_; }
  int line() const { return line_; }

  std::string_view Next();
  bool Take(std::string_view token);

 private:
  void SkipBlanks();
  size_t TokenLength() const;

  std::string_view rest_;
  std::string_view token_;
  int line_ = 1;
};

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_TOKENS_H_
