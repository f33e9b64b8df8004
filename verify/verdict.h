// The three answers to "is the target a correct rewrite of the source?".
// A verdict is a value: a bad status means that the question could not be
// asked.

#ifndef TILEPROOF_VERIFY_VERDICT_H_
#define TILEPROOF_VERIFY_VERDICT_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "absl/time/time.h"
#include "verify/allowances.h"

namespace tileproof {

// An op and where it stands. Line 0 means that it has no place in a file.
struct Site {
  std::string op;
  std::string file;
  int line = 0;
  int column = 0;
};

struct Unknown {
  std::string reason;
  Site site;
};

struct Proved {
  std::vector<std::string> assumptions;
  Allowances used;
};

// One element of an argument, such as %arg0[3, 1].
struct InputElement {
  int argument = 0;
  std::vector<int64_t> index;
  std::string value = {};  // What it holds in the counterexample.
};

// What one of the two programs gives for an element.
struct ElementValue {
  std::string value;  // As MLIR prints it, or "poison".
  // The first few input elements that it was computed from, starting where the
  // two programs' reads part.
  std::vector<InputElement> reads;
};

// A result, or the final contents of a memref argument.
struct Output {
  enum class Kind { kResult, kArgument };
  Kind kind = Kind::kResult;
  int number = 0;
};

// Where one program reads an argument on its way to a wrong element.
struct IndexedRead {
  // The element in dispute. None if this side only lacks the other's.
  std::optional<std::vector<int64_t>> index = {};
  std::vector<std::string> expressions = {};  // One a dimension: "i", "k + 1".
  // The ranges of its loops and the branches that lead to it: "k < 64".
  std::vector<std::string> conditions = {};
};

// The two programs read one argument in different places.
struct IndexMismatch {
  int argument = 0;
  IndexedRead source;
  IndexedRead target;
  // What the expressions call the wrong element's index: "i", "j".
  std::vector<std::string> names = {};
};

struct WrongElement {
  Output output;
  std::vector<int64_t> index;
  ElementValue source;
  ElementValue target;
  std::optional<IndexMismatch> mismatch = {};
};

struct WrongShape {
  Output output;
  std::vector<int64_t> source;
  std::vector<int64_t> target;
};

// The target does something undefined on an input where the source does not.
struct UndefinedOperation {
  std::string what;  // Such as "rows 448 to 511 lie outside a tensor of 457".
  std::vector<int64_t> iteration;  // Enclosing loops' variables, outer first.
};

struct Access {
  Site site;
  bool writes = false;
  std::vector<int64_t> iteration;
};

// Two parallel iterations touch one element, and at least one writes it.
struct Race {
  std::vector<int64_t> index;
  Access first;
  Access second;
};

// The target breaks a fact that it declares, or an obligation of a rewrite.
struct BrokenObligation {
  std::string what;
};

using Witness = std::variant<WrongElement, WrongShape, UndefinedOperation, Race,
                             BrokenObligation>;

// One argument of a counterexample. A scalar has no sizes, and all but a memref
// lie in row-major order.
struct ArgumentValue {
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;
  int64_t offset = 0;
  // The bits at an address, counted in elements, also between a memref's own.
  std::function<uint64_t(int64_t)> bits;
};

struct Refuted {
  // Each argument at the sizes of the counterexample: "3x4xf16", "index = 7".
  std::vector<std::string> arguments;
  Site site;  // The op of the target that is at fault.
  Witness witness;
  // Set when the rewrite is proved once these are allowed too.
  std::optional<Allowances> missing;
  // Set if both programs were run to find the witness.
  std::optional<std::vector<ArgumentValue>> values = {};
};

// Unknown comes first so that a default-constructed verdict proves nothing.
using Verdict = std::variant<Unknown, Proved, Refuted>;

struct FunctionVerdict {
  std::string function;
  Verdict verdict;
  absl::Duration time = {};
};

// The op that a refutation or an unknown names.
Site SiteOf(const Verdict& verdict);

// The verdict on a whole module: its first refutation, else its first unknown,
// else proved, with all that any function assumed or used.
Verdict Overall(const std::vector<FunctionVerdict>& verdicts);

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_VERDICT_H_
