#include "verify/replay/mismatch.h"

#include <algorithm>
#include <array>
#include <compare>
#include <set>
#include <utility>

namespace tileproof::replay {
namespace {

struct Element {
  int argument = 0;
  int64_t position = 0;
  auto operator<=>(const Element&) const = default;
};

// Each side's row-major position in one argument.
struct Dispute {
  int argument = 0;
  std::optional<int64_t> source;
  std::optional<int64_t> target;
};

// The first element of `argument` that `a` reads and `b` does not.
std::optional<int64_t> OnlyIn(const Cone& a, const Cone& b, int argument) {
  for (uint32_t read : a.reads()) {
    if (a[read].argument == argument && !b.Reads(a[read]))
      return a[read].payload;
  }
  return std::nullopt;
}

// The element of which a value is a copy, or a function of nothing else.
std::optional<Element> SoleInput(const Cone& cone, uint32_t number) {
  for (; number != 0; number = cone[number].parents[0]) {
    const Origin& origin = cone[number];
    if (origin.kind == Origin::kInput)
      return Element{origin.argument, origin.payload};
    if (origin.parents[1] != 0) break;
  }
  return std::nullopt;
}

// Elements of two arguments that meet in one op, as the factors of a product.
using Partners = std::array<Element, 2>;

std::vector<Partners> PartnersIn(const Cone& cone) {
  std::vector<Partners> all;
  for (uint32_t number : cone.computed()) {
    const auto a = SoleInput(cone, cone[number].parents[0]);
    const auto b = SoleInput(cone, cone[number].parents[1]);
    if (a && b && a->argument != b->argument)
      all.push_back({std::min(*a, *b), std::max(*a, *b)});
  }
  return all;
}

std::optional<Dispute> FindOtherPartner(const Cone& source,
                                        const Cone& target) {
  const std::vector<Partners> before = PartnersIn(source);
  const std::vector<Partners> after = PartnersIn(target);
  // A lone pair may be a sum's initial value with whichever term comes first.
  if (before.size() < 2 || before.size() != after.size()) return std::nullopt;
  // Unless one side of the pairs keeps its order, either may be to blame.
  auto keeps_order = [&](int side) {
    return std::ranges::equal(before, after, [&](const auto& a, const auto& b) {
      return a[side] == b[side];
    });
  };
  const int kept = keeps_order(0) ? 0 : 1;
  if (!keeps_order(kept)) return std::nullopt;
  const std::set<Partners> known(before.begin(), before.end());
  for (auto [right, stray] : llvm::zip(before, after)) {
    const Element wanted = right[1 - kept];
    const Element read = stray[1 - kept];
    if (!known.contains(stray) && wanted.argument == read.argument)
      return Dispute{read.argument, wanted.position, read.position};
  }
  return std::nullopt;
}

std::optional<Dispute> FindDispute(int argument_count, const Cone& source,
                                   const Cone& target) {
  std::optional<Dispute> one_sided;
  for (int argument = 0; argument < argument_count; ++argument) {
    const Dispute dispute{argument, OnlyIn(source, target, argument),
                          OnlyIn(target, source, argument)};
    if (dispute.source && dispute.target) return dispute;
    if (!one_sided && (dispute.source || dispute.target)) one_sided = dispute;
  }
  return one_sided ? one_sided : FindOtherPartner(source, target);
}

}  // namespace

std::optional<IndexMismatch> FindMismatch(
    const std::vector<Argument>& arguments, const Cone& source,
    const Cone& target) {
  if (!source.complete() || !target.complete()) return std::nullopt;
  const auto dispute = FindDispute(std::ssize(arguments), source, target);
  if (!dispute) return std::nullopt;
  const Layout& layout = arguments[dispute->argument].layout;
  // What lies between a memref's elements has no index.
  if (std::max(dispute->source, dispute->target) >= layout.count())
    return std::nullopt;
  auto read = [&](std::optional<int64_t> position) -> IndexedRead {
    if (!position) return {};
    return {IndexSpan(Delinearize(*position, layout.sizes)).vec()};
  };
  return IndexMismatch{dispute->argument, read(dispute->source),
                       read(dispute->target)};
}

}  // namespace tileproof::replay
