#include "verify/semantics/window.h"

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::prover {
namespace {

Terms Copy(TermSpan terms) { return {terms.begin(), terms.end()}; }

TermSpan Part(TermSpan all, const std::vector<int64_t>& group) {
  return group.empty() ? TermSpan() : all.subspan(group[0], group.size());
}

Terms Coarsen(Graph& graph, TermSpan fine_index, TermSpan fine_shape,
              const Groups& groups) {
  Terms index;
  for (const auto& group : groups) {
    index.push_back(
        Linearize(graph, Part(fine_index, group), Part(fine_shape, group)));
  }
  return index;
}

Terms Refine(Graph& graph, TermSpan index, TermSpan fine_shape,
             const Groups& groups) {
  // With no groups, every dimension of the finer shape is 1.
  Terms fine(fine_shape.size(), graph.Int(0));
  for (size_t i = 0; i < groups.size(); ++i) {
    const Terms digits = Delinearize(index[i], Part(fine_shape, groups[i]));
    for (size_t j = 0; j < digits.size(); ++j) {
      if (!fine_shape[groups[i][j]].IsConstant(1))
        fine[groups[i][j]] = digits[j];
    }
  }
  return fine;
}

Groups OneGroup(size_t rank) {
  Groups groups = {std::vector<int64_t>(rank)};
  std::iota(groups[0].begin(), groups[0].end(), 0);
  return groups;
}

}  // namespace

Window Whole(Graph& graph, TermSpan shape) {
  return {Copy(shape), Copy, [&graph](TermSpan index) {
            return Preimage{graph.Bool(true), Copy(index)};
          }};
}

Window Sliced(Graph& graph, const Slice& slice) {
  Window window;
  for (size_t i = 0; i < slice.sizes.size(); ++i) {
    if (!slice.dropped[i]) window.shape.push_back(slice.sizes[i]);
  }
  window.to_base = [slice](TermSpan index) {
    Terms base = slice.offsets;
    for (size_t i = 0, kept = 0; i < base.size(); ++i) {
      if (!slice.dropped[i])
        base[i] = base[i] + index[kept++] * slice.strides[i];
    }
    return base;
  };
  window.from_base = [slice, &graph](TermSpan base) {
    Terms conditions;
    Terms index;
    for (size_t i = 0; i < base.size(); ++i) {
      const Term distance = base[i] - slice.offsets[i];
      const Term stride =
          slice.sizes[i].IsConstant(1) ? graph.Int(1) : slice.strides[i];
      Term position = FloorDiv(distance, stride);
      if (!slice.ascends) {
        position =
            Ite(Positive(stride), position, FloorDiv(-distance, -stride));
      }
      conditions.push_back(InRange(position, slice.sizes[i]));
      conditions.push_back(Equal(position * stride, distance));
      if (!slice.dropped[i]) index.push_back(position);
    }
    return Preimage{All(graph, conditions), index};
  };
  if (slice.ascends) return window;
  window.distinct = graph.Bool(true);
  for (size_t i = 0; i < slice.sizes.size(); ++i) {
    if (slice.sizes[i].IsConstant(1)) continue;
    window.distinct = And(window.distinct, Not(IsZero(slice.strides[i])));
  }
  return window;
}

Window Collapsed(Graph& graph, TermSpan base_shape, const Groups& groups) {
  Window window;
  for (const auto& group : groups) {
    window.shape.push_back(Product(graph, Part(base_shape, group)));
  }
  window.to_base = [&graph, fine = Copy(base_shape), groups](TermSpan index) {
    return Refine(graph, index, fine, groups);
  };
  window.from_base = [&graph, fine = Copy(base_shape), groups](TermSpan base) {
    return Preimage{graph.Bool(true), Coarsen(graph, base, fine, groups)};
  };
  return window;
}

Window Expanded(Graph& graph, TermSpan shape, const Groups& groups) {
  return {Copy(shape),
          [&graph, fine = Copy(shape), groups](TermSpan index) {
            return Coarsen(graph, index, fine, groups);
          },
          [&graph, fine = Copy(shape), groups](TermSpan base) {
            return Preimage{graph.Bool(true),
                            Refine(graph, base, fine, groups)};
          }};
}

Window Reshaped(Graph& graph, TermSpan base_shape, TermSpan shape) {
  return Compose(Collapsed(graph, base_shape, OneGroup(base_shape.size())),
                 Expanded(graph, shape, OneGroup(shape.size())));
}

Window Transposed(Graph& graph, TermSpan base_shape,
                  absl::Span<const int64_t> permutation) {
  const std::vector<int64_t> order(permutation.begin(), permutation.end());
  const auto permute = [order](TermSpan base) {
    Terms index;
    for (int64_t dimension : order) index.push_back(base[dimension]);
    return index;
  };
  return {permute(base_shape),
          [order](TermSpan index) {
            Terms base(order.size());
            for (size_t i = 0; i < order.size(); ++i) base[order[i]] = index[i];
            return base;
          },
          [&graph, permute](TermSpan base) {
            return Preimage{graph.Bool(true), permute(base)};
          }};
}

Window Compose(const Window& outer, const Window& inner) {
  return {inner.shape,
          [first = inner.to_base, second = outer.to_base](TermSpan index) {
            return second(first(index));
          },
          [first = outer.from_base, second = inner.from_base](TermSpan base) {
            const Preimage middle = first(base);
            Preimage preimage = second(middle.index);
            preimage.inside = And(middle.inside, preimage.inside);
            return preimage;
          },
          outer.distinct && inner.distinct ? And(outer.distinct, inner.distinct)
          : outer.distinct                 ? outer.distinct
                                           : inner.distinct,
          outer.may_stray || inner.may_stray,
          outer.guesses || inner.guesses};
}

Term Extract(Term base, const Window& window) {
  return Tabulate(base.graph(), window.shape, [&](TermSpan index) {
    return Read(base, window.to_base(index));
  });
}

Term Insert(Term part, Term base, const Window& window) {
  return Overwrite(part, base, window.from_base);
}

Term Overwrite(Term part, Term base,
               absl::FunctionRef<Preimage(TermSpan)> locate) {
  return Tabulate(base.graph(), ShapeOf(base), [&](TermSpan index) {
    const Preimage place = locate(index);
    return Ite(place.inside, Read(part, place.index), Read(base, index));
  });
}

Window Point(Graph& graph, TermSpan index) {
  const Terms ones(index.size(), graph.Int(1));
  return Sliced(
      graph, {Copy(index), ones, ones, std::vector<bool>(index.size(), true)});
}

Term Singleton(Term value) { return Lambda({}, {}, value); }

Term Splat(Term value, TermSpan shape) {
  return Tabulate(value.graph(), shape, [&](TermSpan) { return value; });
}

}  // namespace tileproof::prover
