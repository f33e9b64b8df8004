// What running a function on symbolic arguments leaves behind.

#ifndef TILEPROOF_VERIFY_SEMANTICS_EXECUTION_H_
#define TILEPROOF_VERIFY_SEMANTICS_EXECUTION_H_

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "mlir/IR/Operation.h"
#include "mlir/IR/Value.h"
#include "verify/index/facts.h"
#include "verify/semantics/window.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// Where a memref's elements lie, as its type and metadata tell a program.
struct Layout {
  Term offset;
  Terms strides;
};

// An allocation, or the memory behind an argument.
struct Buffer {
  Term name = {};     // A variable that stands for it among accesses.
  Term address = {};  // Any integer, and in a loop one for each iteration.
  Term contents;      // A lambda.
  Layout layout = {};
  std::optional<int> argument = {};
  enum class Storage { kOutside, kHeap, kStack } storage = Storage::kOutside;
  bool written = false;
  bool freed = false;

  // It is a constant, or a tensor or a clone stands for it too.
  bool read_only = false;
  bool backs_tensor = false;
  std::optional<size_t> clone_of = {};  // The number of a caller's buffer.
  std::string global = {};  // Of a mutable global: see GlobalIdentity.

  // Whether it was there before the call.
  bool IsCallers() const { return argument || !global.empty(); }
};

struct View {
  size_t buffer;
  Window window;
  Layout layout;
  // Whether it is certain to be what was allocated, and so may be freed.
  bool is_allocation = false;
};

// A memref that a branch or a select chose. Exactly one condition holds.
struct Alternative {
  Term condition;
  View view;
};
using Alternatives = std::vector<Alternative>;

// A scalar, the lambda of a tensor or vector, or a memref.
using Datum = std::variant<Term, View, Alternatives>;

// The views that a datum may be: none for a term, and one for a view.
Alternatives AlternativesOf(const Datum& datum);
// How many of the data may be views of this buffer.
int CountViews(const std::vector<Datum>& data, size_t buffer);

// A loop, or a dimension that an op runs over.
struct Counter {
  Term variable;
  Term count;
};

// What must hold for an op to be defined, for all values of its variables.
struct Obligation {
  mlir::Operation* op;
  std::string_view what;  // Completes "could not prove that ...".
  Facts* facts;
  Term condition = {};
  Term not_poison = {};  // A value, in place of a condition.
  // Whether breaking it is undefined for certain, so that a source may be
  // assumed not to. Otherwise it is only what the semantics here can vouch for.
  bool assumable = false;
  Facts* outermost = nullptr;  // The facts outside all loops and branches.
  std::vector<Counter> counters = {};
};

// The loops that an op ran, for the checkers of rewrites.
struct LoopRecord {
  mlir::Operation* op = nullptr;
  Facts* facts = nullptr;
  Terms counts;  // A structured op's extents; a forall's or dispatch's trips.
  // For most structured ops: a variable for each loop, and the inputs' values
  // there.
  Terms point = {};
  Terms inputs = {};
};

struct Execution {
  std::vector<Datum> results;
  std::vector<Buffer> buffers;
  // The facts at the start, and for a source all that it assumed outside loops.
  Facts* facts = nullptr;
  std::vector<Obligation> obligations;
  std::vector<LoopRecord> loops;
  // An op that rounds a float reduction in an order that it leaves open.
  mlir::Operation* unordered = nullptr;
  bool follows_addresses = false;  // See Executor::FollowAddresses.
};

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_EXECUTION_H_
