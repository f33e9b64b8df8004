// Finds inputs on which the source is defined, by running it and mending what
// it complains of.

#ifndef TILEPROOF_VERIFY_REPLAY_DOMAIN_H_
#define TILEPROOF_VERIFY_REPLAY_DOMAIN_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "llvm/ADT/DenseMap.h"
#include "verify/replay/budget.h"
#include "verify/replay/hints.h"
#include "verify/replay/problem.h"

namespace tileproof::replay {

class Domain {
 public:
  // Learns which variables must be equal.
  Domain(const Problem& problem, const Hints& hints, Budget& budget);

  // The variables fall into groups, each of which takes one value.
  size_t group_count() const { return groups_.size(); }
  bool IsSize(size_t group) const;
  std::vector<int64_t> ValuesOf(const Input& input) const;
  // `input` with one value for each group. The source may be undefined on it.
  Input With(Input input, IndexSpan values) const;

  // An input like `input` on which the source is defined.
  std::optional<Input> Mend(Input input, Budget& budget) const;

 private:
  // How far the source got. Later is better.
  using Progress = std::pair<size_t, int>;
  struct Attempt {
    bool defined = false;
    Progress progress = {};
    std::optional<Shortfall> shortfall = {};
  };

  Attempt Try(const Input& input, Budget& budget) const;
  bool Learn(const Shortfall& shortfall, const Input& input);
  bool Improve(Input& input, Attempt& attempt, Budget& budget) const;

  const Problem& problem_;
  llvm::DenseMap<mlir::Operation*, size_t> positions_;
  std::vector<std::vector<size_t>> groups_;
};

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_DOMAIN_H_
