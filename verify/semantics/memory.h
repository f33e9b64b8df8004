// Reading and writing through memrefs. Each access is recorded, for the loops
// around it to check for races.

#ifndef TILEPROOF_VERIFY_SEMANTICS_MEMORY_H_
#define TILEPROOF_VERIFY_SEMANTICS_MEMORY_H_

#include <string>

#include "absl/status/status.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinTypes.h"
#include "verify/semantics/execution.h"
#include "verify/semantics/executor.h"

namespace tileproof::prover {

// Row-major, with no gaps.
Layout DenseLayout(Graph& graph, TermSpan shape);
// Whether a buffer is known to be so, from whatever offset.
bool IsDense(const Buffer& buffer, Facts& facts);
// What the type says, with a new variable for each part that it leaves open.
Layout UnknownLayout(Graph& graph, mlir::MemRefType type, TermSpan shape);
// The same of a buffer that is made now, perhaps in a loop.
Layout ArbitraryLayout(Executor& executor, mlir::MemRefType type,
                       TermSpan shape);
// That a memref of this shape and layout has this type's layout.
Term HasLayoutOf(mlir::MemRefType type, TermSpan shape, const Layout& layout);

// That two indices, which differ only where the strides are constants, name one
// address. With `for_certain` they do at every size.
Term Collision(TermSpan shape, const Layout& layout, bool for_certain);

// Adds a buffer that is made now, and returns a view of all of it.
View Allocate(Executor& executor, Buffer buffer);

// Whether two views are known to show the same elements with the same layout.
bool IsSameView(const View& a, const View& b, Facts& facts);

// The view's elements as an array. This alone is not an access.
Term Contents(Executor& executor, const View& view);
// Records an access at this index, which must be in bounds, of a live buffer.
void Touch(Executor& executor, const View& view, TermSpan index, bool writes);
// The same of every element.
void TouchAll(Executor& executor, const View& view, bool writes);
// Replaces the view's elements by the array's. This alone is not an access.
absl::Status Replace(Executor& executor, const View& view, Term array);

// Writes all of the view.
absl::Status CopyInto(Executor& executor, Term array, const View& to);
// In a memref of vectors, an index leaves out the vector's own dimensions.
Term Load(Executor& executor, const View& view, TermSpan index);
absl::Status Store(Executor& executor, const View& view, TermSpan index,
                   mlir::Value value);
// Of a scalar.
absl::Status Store(Executor& executor, const View& view, TermSpan index,
                   Term value);

// Frees a buffer where the condition holds. What may have been freed counts as
// freed in a target and as live in a source, which errs against a proof.
absl::Status Free(Executor& executor, const View& view, Term condition);
// Ends the life of the allocas made since there were so many buffers.
void ReleaseStack(Executor& executor, size_t older_buffers);

// What two programs' mutable globals share if they are one: the name, type and
// initial value. Empty for a constant, and for one that has no semantics here.
std::string GlobalIdentity(mlir::memref::GlobalOp global);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_MEMORY_H_
