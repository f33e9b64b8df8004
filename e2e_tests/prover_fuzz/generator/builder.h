// Writes the text of one function, and knows which values are in scope.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_BUILDER_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_BUILDER_H_

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "e2e_tests/prover_fuzz/generator/random.h"
#include "e2e_tests/prover_fuzz/generator/types.h"

namespace tileproof::fuzz {

using Texts = std::vector<std::string>;

// What Format puts in. A list is joined with commas.
struct Piece {
  // NOLINTBEGIN(google-explicit-constructor)
  Piece(const char* text);
  Piece(std::string text);
  Piece(int64_t number);
  Piece(int number);
  Piece(const Size& size);
  Piece(const Type& type);
  Piece(const Value& value);
  Piece(const Texts& texts);
  Piece(const Numbers& numbers);
  Piece(const Shape& shape);
  Piece(const Values& values);
  // NOLINTEND(google-explicit-constructor)

  std::string text;
  std::string type;
};

using Pieces = std::initializer_list<Piece>;

// In `format`, $0 stands for the first piece and ^0 for its type.
std::string Format(std::string_view format, Pieces pieces);

// What a program is mostly made of, so that its ops can feed each other.
struct Theme {
  Kind container = Kind::kTensor;  // Or a memref.
  std::string element;
  int dynamic = 0;  // The percentage of sizes.
  int flags = 0;    // The percentage of ops with fastmath or overflow flags.
};

class Builder : public Random {
 public:
  Builder(uint64_t seed, Theme theme, std::string name);

  const Theme& theme() const { return theme_; }
  const std::string& name() const { return name_; }
  const Values& arguments() const { return arguments_; }
  int depth() const { return static_cast<int>(scopes_.size()) - 1; }

  void Line(std::string_view format, Pieces pieces = {});
  // Adds an op with one result, for whose type ^R stands.
  Value Op(const Type& type, std::string_view format, Pieces pieces = {});
  // A name for a block argument, or for one of several results.
  Value Declare(const Type& type);
  void Enter() { scopes_.emplace_back(); }
  void Leave() { scopes_.pop_back(); }

  // Offers `value` to later ops of this scope.
  Value Keep(const Value& value);
  // A value in scope that passes `test`. Late ones are likelier.
  std::optional<Value> Find(const std::function<bool(const Value&)>& test);
  // Those of the innermost scope.
  Values Kept() const { return scopes_.back(); }
  bool IsUsed(const Value& value) const;

  Value Argument(const Type& type);
  bool IsArgument(const std::string& name) const;
  Value Index(const Size& size);
  Value Index(int64_t number) { return Index(Size{number}); }
  // A size that the caller chooses.
  Size Symbol();
  // Whether an argument can have `shape` without the caller computing a size.
  static bool IsPlain(const Shape& shape);

  // Adds a global or a function to the module.
  void Define(const std::string& text) { definitions_ += text; }
  std::string Finish(std::string_view visibility, const Values& results);

 private:
  std::string DefineSymbol(const std::string& name);

  Theme theme_;
  std::string name_;
  Values arguments_;
  std::vector<Values> scopes_ = {{}};
  std::set<int64_t> constants_;
  std::set<std::string> symbols_;
  std::string definitions_;
  std::string body_;
  int count_ = 0;
};

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_GENERATOR_BUILDER_H_
