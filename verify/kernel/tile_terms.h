// The elements of a kernel's tiles, as terms of the index algebra.

#ifndef TILEPROOF_VERIFY_KERNEL_TILE_TERMS_H_
#define TILEPROOF_VERIFY_KERNEL_TILE_TERMS_H_

#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "ir/kernel/tpk_ops.h"
#include "llvm/ADT/DenseMap.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "verify/solver/solver.h"
#include "verify/terms/index.h"
#include "verify/terms/term.h"

namespace tileproof::tpk {

using prover::Graph;
using prover::Term;
using prover::Terms;

// One coordinate of an element, which lies from `first` to `last`.
struct Coordinate {
  Term term;
  int64_t first;
  int64_t last;

  // first + step * n, for any n in [0, count).
  static Coordinate Any(Graph& graph, int64_t first, int64_t step,
                        int64_t count);
  Coordinate operator+(int64_t shift) const {
    return {term + shift, first + shift, last + shift};
  }
};
// Empty for a scalar.
using Place = llvm::SmallVector<Coordinate, 2>;

Place Shifted(Place place, llvm::ArrayRef<int64_t> shift);

// An i32 is an integer that counts modulo 2^32, an i64 one that counts modulo
// 2^64, and an i1 is a condition. What is not modelled, such as a float or what
// a load gives, is an unknown function of its operands or its place, so that
// proofs hold whatever it is.
class TileTerms {
 public:
  // kOpaque models no elementwise op at all.
  enum class Arithmetic { kOpaque, kInterpreted };

  TileTerms(absl::Time deadline, Arithmetic arithmetic)
      : arithmetic_(arithmetic), solver_(deadline) {}

  Graph& graph() { return graph_; }

  // Takes `piece`, of another kernel, to be the part of `whole` from `origin`
  // on.
  void Identify(mlir::Value piece, mlir::Value whole, Coordinates origin);

  Term At(mlir::Value value, const Place& place);

  // Both are one-sided, and hold for all the coordinates of `place`.
  // `a` and `b` are compared as elements of `like`.
  bool ProvesEqual(Term a, Term b, mlir::Value like, const Place& place);
  bool ProvesMultiple(Term a, int64_t factor, const Place& place);

 private:
  using Key = std::pair<const void*, Terms>;

  bool Proves(Term condition, const Place& place);
  // The same for the same `name` and operands.
  Term Unknown(const void* name, Terms operands, mlir::Type type);
  Term Opaque(mlir::Value value, const Place& place);
  Term Translate(mlir::Value value, const Place& place);
  Term OfOp(mlir::Operation* op, const Place& place);
  Term OfConstant(mlir::Attribute constant, mlir::Type type);
  Term OfJoin(JoinOp join, const Place& place);
  Term OfElementwise(mlir::Operation* op, const Place& place);
  Term OfCarried(mlir::Value value, mlir::scf::ForOp loop, int number,
                 const Place& place);
  Term Exact(Term integer, bool is_signed, mlir::Type type);
  Term Xor(Term a, Term b, mlir::Type type);

  Arithmetic arithmetic_;
  Graph graph_;
  prover::Solver solver_;
  llvm::DenseMap<mlir::Value, std::pair<mlir::Value, Coordinates>> identified_;
  absl::flat_hash_map<Key, Term> elements_;
  absl::flat_hash_map<Key, Term> unknowns_;
  int depth_ = 0;
};

// The coordinates along `dim` at which `value` passes from one piece of a
// tpk.join to the next. At sees through a join only between them.
std::set<int64_t> Seams(mlir::Value value, int dim);

// Whether `op` only computes values, which At reads through.
bool IsTransparent(mlir::Operation* op);

}  // namespace tileproof::tpk

#endif  // TILEPROOF_VERIFY_KERNEL_TILE_TERMS_H_
