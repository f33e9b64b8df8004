// Arrays as functions of an index, and the terms that loops become. Nothing
// here depends on how many elements or iterations there are.

#ifndef TILEPROOF_VERIFY_TERMS_ARRAY_H_
#define TILEPROOF_VERIFY_TERMS_ARRAY_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "verify/terms/term.h"

namespace tileproof::prover {

// The array whose element at `index` is `element`, for indices within `shape`.
// Outside the shape it means nothing.
struct LambdaView {
  explicit LambdaView(Term lambda);
  TermSpan index;
  TermSpan shape;
  Term element;
};
Term Lambda(TermSpan index, TermSpan shape, Term element);
Term Tabulate(Graph& graph, TermSpan shape,
              absl::FunctionRef<Term(TermSpan index)> element);
// Any array as a lambda.
Term WithShape(Term array, TermSpan shape);
inline TermSpan ShapeOf(Term lambda) { return LambdaView(lambda).shape; }
Terms FreshIndex(Graph& graph, size_t rank);

// The contents of a function's argument.
Term Input(Graph& graph, Sort sort, int argument);
Term Table(Graph& graph, Sort sort, absl::Span<const int64_t> bits);

// One element. A cheap lambda is applied at once; a costly one only by Expand,
// so that a deep program stays a graph of its own size.
Term Read(Term array, TermSpan index);
bool IsExpandable(Term term);
Term Expand(Term read);

// accumulator = initial; for counter in [0, count): accumulator = step.
struct FoldView {
  explicit FoldView(Term fold)
      : counter(fold[0]),
        accumulator(fold[1]),
        count(fold[2]),
        initial(fold[3]),
        step(fold[4]) {}
  Term counter, accumulator, count, initial, step;
};
Term Fold(Term counter, Term accumulator, Term count, Term initial, Term step);

// Nested folds over those of `counters`, outermost first, that are not `kept`.
Term FoldOver(TermSpan counters, TermSpan counts, TermSpan kept,
              Term accumulator, Term initial, Term step);

// A fold over several arrays at once, whose steps may read any element.
struct RecurrenceView {
  explicit RecurrenceView(Term recurrence);
  Term counter;
  TermSpan states;  // Variables that stand for arrays.
  Term count;
  TermSpan initial;  // Lambdas, as are the steps.
  TermSpan steps;
};
Term Recurrence(Term counter, TermSpan states, Term count, TermSpan initial,
                TermSpan steps);
Term FinalState(Term recurrence, int64_t state);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_TERMS_ARRAY_H_
