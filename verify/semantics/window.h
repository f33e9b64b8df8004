// A part of an array seen under another shape: what slices, reshapes and
// transposes have in common, on tensors, memrefs and vectors alike.

#ifndef TILEPROOF_VERIFY_SEMANTICS_WINDOW_H_
#define TILEPROOF_VERIFY_SEMANTICS_WINDOW_H_

#include <cstdint>
#include <functional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

struct Preimage {
  Term inside;  // Whether the window shows that element at all,
  Terms index;  // and if so, where.
};

struct Window {
  Terms shape;
  std::function<Terms(TermSpan index)> to_base;
  std::function<Preimage(TermSpan base_index)> from_base;
  // Null if no element of the base is ever shown twice. Otherwise a condition
  // under which none is, and without which from_base means nothing.
  Term distinct = {};
  // Whether to_base may give an index outside the base, for an address that is
  // no element's. Each access then has to rule that out.
  bool may_stray = false;
  // Whether it may do so even for an address that is an element's.
  bool guesses = false;
};

struct Slice {
  Terms offsets;
  Terms sizes;
  Terms strides;
  std::vector<bool>
      dropped;          // Dimensions of size 1 that the window leaves out.
  bool ascends = true;  // Whether the strides are known to be positive.
};

// Consecutive dimensions of the finer shape, for each of the coarser one.
using Groups = std::vector<std::vector<int64_t>>;

Window Whole(Graph& graph, TermSpan shape);
Window Sliced(Graph& graph, const Slice& slice);
Window Collapsed(Graph& graph, TermSpan base_shape, const Groups& groups);
Window Expanded(Graph& graph, TermSpan shape, const Groups& groups);
// The same elements in the same row-major order.
Window Reshaped(Graph& graph, TermSpan base_shape, TermSpan shape);
// Dimension i of the window is dimension permutation[i] of the base.
Window Transposed(Graph& graph, TermSpan base_shape,
                  absl::Span<const int64_t> permutation);
// `inner` is a window on `outer`.
Window Compose(const Window& outer, const Window& inner);

Term Extract(Term base, const Window& window);
// `base`, with the window's elements replaced by those of `part`.
Term Insert(Term part, Term base, const Window& window);
// `base`, with each element for which `locate` finds a place taken from `part`.
Term Overwrite(Term part, Term base,
               absl::FunctionRef<Preimage(TermSpan base_index)> locate);

// The window that shows one element, with rank 0.
Window Point(Graph& graph, TermSpan index);
// The array of rank 0 that holds a value.
Term Singleton(Term value);
Term Splat(Term value, TermSpan shape);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_WINDOW_H_
