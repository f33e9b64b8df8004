// The prover's one data structure: a hash-consed graph of integer expressions,
// conditions, scalar values and arrays. Terms that are built alike are the same
// node, so == is a pointer comparison and says "identical", not "equal".
//
// Terms are made by the functions of index.h, condition.h, scalar.h and
// array.h, which keep each in its normal form.

#ifndef TILEPROOF_VERIFY_TERMS_TERM_H_
#define TILEPROOF_VERIFY_TERMS_TERM_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/container/inlined_vector.h"
#include "absl/types/span.h"

namespace tileproof::prover {

// The type of a term; for an array, that of its elements.
struct Sort {
  enum class Kind : uint8_t {
    kInt,    // A mathematical integer: a size, a position. Never poison.
    kBool,   // A condition on such integers.
    kBits,   // A wrapping integer value of the program.
    kIndex,  // A 64-bit value whose arithmetic is assumed not to overflow.
    kFloat,
  };
  Kind kind = Kind::kInt;
  uint8_t width = 0;
  uint8_t float_format = 0;  // An llvm::APFloatBase::Semantics.

  static constexpr Sort Int() { return {Kind::kInt}; }
  static constexpr Sort Bool() { return {Kind::kBool}; }
  static constexpr Sort Index() { return {Kind::kIndex, 64}; }
  static constexpr Sort Bits(unsigned width) {
    return {Kind::kBits, static_cast<uint8_t>(width)};
  }

  bool IsValue() const { return kind != Kind::kInt && kind != Kind::kBool; }
  bool IsFloat() const { return kind == Kind::kFloat; }
  bool operator==(const Sort&) const = default;
};

enum class Kind : uint8_t {
  kConstant,  // value: the number, the truth, or the bits.
  kVariable,  // value: its serial number. Stands for any sort, or an array.
  kIte,       // operands: a condition, then, else.

  kSum,           // value + the sum of numbers[i] * operands[i].
  kProduct,       // Of two or more operands that are neither sums nor products.
  kDiv,           // Rounds down. Unspecified unless the divisor is positive.
  kNegativePart,  // min(operand, 0).
  kAsInt,         // A value, read as a signed number.

  kNonNegative,
  kZero,
  kNonZero,
  kAnd,
  kOr,

  kPoison,
  kFromInt,  // An integer, wrapped to the sort.
  kOp,       // value: a ScalarOp; numbers: its flags and its detail.
  kRead,     // operands: an array, then the index.
  kFold,     // See FoldView.

  kInput,       // value: the argument's number. Holds no poison.
  kTable,       // numbers: the bits of a one-dimensional constant.
  kLambda,      // See LambdaView.
  kRecurrence,  // See RecurrenceView.
  kFinalState,  // value: which state of the recurrence that is its operand.
};

class Graph;
struct Node;

// A handle that is valid as long as its Graph.
class Term {
 public:
  Term() = default;
  explicit Term(const Node* node) : node_(node) {}
  explicit operator bool() const { return node_ != nullptr; }

  Graph& graph() const;
  Kind kind() const;
  bool Is(Kind wanted) const { return kind() == wanted; }
  Sort sort() const;
  int64_t value() const;
  absl::Span<const Term> operands() const;
  Term operator[](size_t i) const { return operands()[i]; }
  absl::Span<const int64_t> numbers() const;
  // Grows with the time of creation, and orders the operands of normal forms.
  uint32_t id() const;
  const Node& node() const { return *node_; }

  std::optional<int64_t> AsConstant() const;
  bool IsConstant(int64_t wanted) const { return AsConstant() == wanted; }
  bool IsTrue() const { return IsConstant(1); }
  bool IsFalse() const { return IsConstant(0); }

  // The free variables, by increasing id.
  absl::Span<const Term> variables() const;
  bool Mentions(Term variable) const;
  bool MentionsAny(absl::Span<const Term> candidates) const;
  // Whether a variable stands for a value or an array, as loop state does.
  bool MentionsState() const;
  // One-sided: false means that the value is never poison.
  bool MayBePoison() const;

  bool operator==(const Term&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, Term term) {
    return H::combine(std::move(state), term.node_);
  }

 private:
  const Node* node_ = nullptr;
};

using Terms = absl::InlinedVector<Term, 4>;
using TermSpan = absl::Span<const Term>;
template <typename Value>
using TermMap = absl::flat_hash_map<Term, Value>;

inline bool Older(Term a, Term b) { return a.id() < b.id(); }

struct Node {
  Kind kind = Kind::kConstant;
  Sort sort;
  int64_t value = 0;
  Terms operands = {};
  absl::InlinedVector<int64_t, 4> numbers = {};
  // How many of the first operands are variables that this node binds.
  uint32_t binds = 0;
  // Whether it, or a value that it is computed from, can make poison.
  bool makes_poison = false;

  // The rest is derived by Graph::Intern.
  Graph* graph = nullptr;
  uint32_t id = 0;
  size_t hash = 0;
  Terms variables = {};
  bool mentions_state = false;
  bool reads_data = false;  // Whether it holds a kAsInt.
  // The size of a value or a condition as a tree, without the arrays it reads.
  uint32_t weight = 0;
};

class Graph {
 public:
  // No value of this weight or more is copied to where its array is read.
  static constexpr uint32_t kHeavy = 48;

  Graph() = default;
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  Term Int(int64_t value) { return Constant(Sort::Int(), value); }
  Term Bool(bool value) { return Constant(Sort::Bool(), value ? 1 : 0); }
  // An integer value is given sign-extended, a float as its bits.
  Term Constant(Sort sort, int64_t value);
  Term Poison(Sort sort);
  // A new variable, newer than every term so far.
  Term Variable(Sort sort = Sort::Int());
  // The same number for the same name.
  int64_t NameNumber(std::string_view name);

  // The one node with these fields. For the makers of normal forms only.
  Term Intern(Node node);

  // Once a coefficient has left 64 bits, terms are wrong and prove nothing.
  void NoteOverflow() { overflowed_ = true; }
  bool overflowed() const { return overflowed_; }

 private:
  struct NodeHash {
    size_t operator()(const Node* node) const { return node->hash; }
  };
  struct NodeEqual {
    bool operator()(const Node* a, const Node* b) const;
  };

  std::deque<Node> nodes_;
  // Split by the id of a node's newest operand. Most lookups are then in the
  // last few tables, which stay in the cache however long the program is.
  std::vector<absl::flat_hash_set<const Node*, NodeHash, NodeEqual>> interned_;
  absl::flat_hash_map<std::string, int64_t> names_;
  int64_t variable_count_ = 0;
  bool overflowed_ = false;
};

inline Graph& Term::graph() const { return *node_->graph; }
inline Kind Term::kind() const { return node_->kind; }
inline Sort Term::sort() const { return node_->sort; }
inline int64_t Term::value() const { return node_->value; }
inline TermSpan Term::operands() const { return node_->operands; }
inline absl::Span<const int64_t> Term::numbers() const {
  return node_->numbers;
}
inline uint32_t Term::id() const { return node_->id; }
inline TermSpan Term::variables() const { return node_->variables; }
inline bool Term::MentionsState() const { return node_->mentions_state; }
inline bool Term::MayBePoison() const {
  return node_->makes_poison || node_->mentions_state;
}
inline std::optional<int64_t> Term::AsConstant() const {
  if (!Is(Kind::kConstant)) return std::nullopt;
  return value();
}

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_TERM_H_
