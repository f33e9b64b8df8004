#include "verify/semantics/memory.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_format.h"
#include "support/status_macros.h"
#include "verify/semantics/masks.h"
#include "verify/semantics/shapes.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"
#include "verify/terms/substitute.h"

namespace tileproof::prover {
namespace {

Layout LayoutWith(Graph& graph, mlir::MemRefType type, TermSpan shape,
                  absl::FunctionRef<Term()> unknown) {
  if (type.getLayout().isIdentity()) return DenseLayout(graph, shape);
  const auto part = [&](int64_t declared) {
    return mlir::ShapedType::isDynamic(declared) ? unknown()
                                                 : graph.Int(declared);
  };
  const auto [strides, offset] = type.getStridesAndOffset();
  Layout layout{part(offset), {}};
  for (int64_t stride : strides) layout.strides.push_back(part(stride));
  return layout;
}

// Whether two unknowns are multiplied or divided in it.
bool MultipliesUnknowns(TermSpan index) {
  bool found = false;
  for (Term position : index) {
    Walk(position, [&](Term part) {
      found |= part.Is(Kind::kProduct) ||
               (part.Is(Kind::kDiv) && !part[1].AsConstant());
      return !found && !part.sort().IsValue();
    });
  }
  return found;
}

// One vector of a memref of vectors.
View VectorAt(Executor& executor, const View& view, TermSpan index) {
  const TermSpan shape = view.window.shape;
  RequireInBounds(executor, index, shape);
  return {view.buffer,
          Compose(view.window,
                  PartAt(executor.graph(), shape, {index.begin(), index.end()},
                         shape.subspan(index.size()))),
          {}};
}

// Past the last element of a buffer without gaps, there is no memory. Before
// its offset and in its gaps there may be, so a source is not assumed to keep
// out of those.
void RequireElement(Executor& executor, const Buffer& buffer,
                    const Window& window, TermSpan element) {
  constexpr std::string_view kWhat = "the address is that of an element";
  Graph& graph = executor.graph();
  const Term inside = AllInRange(graph, element, ShapeOf(buffer.contents));
  if (element.empty() || window.guesses || !IsDense(buffer, executor.facts())) {
    return executor.Insist(inside, kWhat);
  }
  if (!buffer.layout.offset.IsConstant(0)) {
    executor.Insist(AllNonNegative(graph, element), kWhat);
  }
  executor.Require(inside, kWhat);
}

}  // namespace

bool IsDense(const Buffer& buffer, Facts& facts) {
  Graph& graph = facts.graph();
  return facts.Implies(
      AllEqual(graph, buffer.layout.strides,
               DenseLayout(graph, ShapeOf(buffer.contents)).strides));
}

Layout DenseLayout(Graph& graph, TermSpan shape) {
  Layout layout{graph.Int(0), {}};
  for (size_t i = 0; i < shape.size(); ++i) {
    layout.strides.push_back(Product(graph, shape.subspan(i + 1)));
  }
  return layout;
}

Layout UnknownLayout(Graph& graph, mlir::MemRefType type, TermSpan shape) {
  return LayoutWith(graph, type, shape, [&] { return graph.Variable(); });
}

Layout ArbitraryLayout(Executor& executor, mlir::MemRefType type,
                       TermSpan shape) {
  return LayoutWith(executor.graph(), type, shape,
                    [&] { return executor.Arbitrary(); });
}

Term HasLayoutOf(mlir::MemRefType type, TermSpan shape, const Layout& layout) {
  Graph& graph = layout.offset.graph();
  Layout wanted = DenseLayout(graph, shape);
  Terms conditions;
  if (!type.getLayout().isIdentity()) {
    const auto [strides, offset] = type.getStridesAndOffset();
    wanted.offset = FillDynamic(graph, offset, {layout.offset})[0];
    for (auto [i, stride] : llvm::enumerate(strides)) {
      wanted.strides[i] = FillDynamic(graph, stride, {layout.strides[i]})[0];
    }
  }
  conditions.push_back(Equal(layout.offset, wanted.offset));
  for (size_t i = 0; i < shape.size(); ++i) {
    // No address depends on the stride of a dimension of size 1.
    conditions.push_back(Or(LessEqual(shape[i], graph.Int(1)),
                            Equal(layout.strides[i], wanted.strides[i])));
  }
  return All(graph, conditions);
}

Term Collision(TermSpan shape, const Layout& layout, bool for_certain) {
  Graph& graph = layout.offset.graph();
  Terms conditions;
  Terms apart;
  Term distance = graph.Int(0);
  for (auto [size, stride] : llvm::zip(shape, layout.strides)) {
    if (!stride.AsConstant() || (for_certain && !size.AsConstant())) continue;
    const Term difference = graph.Variable();
    conditions.push_back(And(Less(difference, size), Less(-difference, size)));
    apart.push_back(Not(IsZero(difference)));
    distance = distance + difference * stride;
  }
  return All(graph,
             {All(graph, conditions), Any(graph, apart), IsZero(distance)});
}

View Allocate(Executor& executor, Buffer buffer) {
  buffer.address = executor.Arbitrary();
  return executor.buffers().Add(std::move(buffer));
}

bool IsSameView(const View& a, const View& b, Facts& facts) {
  Graph& graph = facts.graph();
  if (a.buffer != b.buffer || a.window.distinct != b.window.distinct ||
      a.window.may_stray != b.window.may_stray ||
      a.window.guesses != b.window.guesses ||
      !facts.Implies(
          All(graph, {AllEqual(graph, a.window.shape, b.window.shape),
                      AllEqual(graph, a.layout.strides, b.layout.strides),
                      Equal(a.layout.offset, b.layout.offset)}))) {
    return false;
  }
  const Terms index = FreshIndex(graph, a.window.shape.size());
  return facts.With(AllInRange(graph, index, a.window.shape))
      .Implies(
          AllEqual(graph, a.window.to_base(index), b.window.to_base(index)));
}

Term Contents(Executor& executor, const View& view) {
  return Extract(executor.buffers()[view.buffer].contents, view.window);
}

void Touch(Executor& executor, const View& view, TermSpan index, bool writes) {
  const Buffer& buffer = executor.buffers()[view.buffer];
  executor.Require(executor.graph().Bool(!buffer.freed),
                   "the memory is not freed");
  const Terms element = view.window.to_base(index);
  if (view.window.may_stray)
    RequireElement(executor, buffer, view.window, element);
  executor.RecordAccess(buffer.name, element, writes);
}

void TouchAll(Executor& executor, const View& view, bool writes) {
  const Terms index = FreshIndex(executor.graph(), view.window.shape.size());
  const Executor::Scope each_element(executor, index, view.window.shape);
  Touch(executor, view, index, writes);
}

absl::Status Replace(Executor& executor, const View& view, Term array) {
  Buffer& buffer = executor.buffers().Edit(view.buffer);
  if (buffer.read_only) {
    return Unsupported(
        "it writes memory that a constant, a tensor or a clone also stands "
        "for");
  }
  TP_RETURN_IF_ERROR(VouchDistinct(executor, view.window));
  buffer.written = true;
  buffer.contents = Insert(array, buffer.contents, view.window);
  return absl::OkStatus();
}

absl::Status CopyInto(Executor& executor, Term array, const View& to) {
  executor.Require(AllEqual(executor.graph(), ShapeOf(array), to.window.shape),
                   "its operands' shapes agree");
  TouchAll(executor, to, /*writes=*/true);
  return Replace(executor, to, array);
}

Term Load(Executor& executor, const View& view, TermSpan index) {
  if (index.size() < view.window.shape.size()) {
    const View vector = VectorAt(executor, view, index);
    TouchAll(executor, vector, /*writes=*/false);
    return Contents(executor, vector);
  }
  RequireInBounds(executor, index, view.window.shape);
  Touch(executor, view, index, /*writes=*/false);
  return executor.facts().Simplify(Read(
      executor.buffers()[view.buffer].contents, view.window.to_base(index)));
}

absl::Status Store(Executor& executor, const View& view, TermSpan index,
                   mlir::Value value) {
  if (index.size() == view.window.shape.size()) {
    return Store(executor, view, index, executor.TermOf(value));
  }
  return CopyInto(executor, LanesOf(executor, value),
                  VectorAt(executor, view, index));
}

absl::Status Store(Executor& executor, const View& view, TermSpan index,
                   Term value) {
  RequireInBounds(executor, index, view.window.shape);
  Touch(executor, view, index, /*writes=*/true);
  Graph& graph = executor.graph();
  const Terms element = view.window.to_base(index);
  // Loops are summarised by solving for the index, which this keeps linear.
  const bool by_index =
      !view.window.distinct && !view.window.may_stray &&
      MultipliesUnknowns(executor.facts().Simplify(element)) &&
      !MultipliesUnknowns(index);
  const Window point = by_index ? Compose(view.window, Point(graph, index))
                                : Point(graph, element);
  return Replace(executor, {view.buffer, point, {}}, Singleton(value));
}

absl::Status Free(Executor& executor, const View& view, Term condition) {
  if (condition.IsFalse()) return absl::OkStatus();
  if (!view.is_allocation) return Unsupported("it may free a view");
  Buffer& buffer = executor.buffers().Edit(view.buffer);
  if ((buffer.storage != Buffer::Storage::kHeap && !buffer.argument) ||
      buffer.backs_tensor) {
    return Unsupported("it frees memory that this function does not own");
  }
  if (buffer.freed) executor.Require(Not(condition), "the memory is not freed");
  buffer.freed |= condition.IsTrue() || executor.role() == Role::kTarget;
  // Freeing an argument must not reach another one either.
  buffer.written = true;
  return absl::OkStatus();
}

void ReleaseStack(Executor& executor, size_t older_buffers) {
  Buffers& buffers = executor.buffers();
  for (size_t i = older_buffers; i < buffers.size(); ++i) {
    if (buffers[i].storage == Buffer::Storage::kStack)
      buffers.Edit(i).freed = true;
  }
}

std::string GlobalIdentity(mlir::memref::GlobalOp global) {
  const mlir::Attribute initial = global.getInitialValueAttr();
  if (global.getConstant() ||
      mlir::isa_and_present<mlir::DenseResourceElementsAttr>(initial) ||
      !CheckSupported(global.getType()).ok() ||
      !global.getType().getLayout().isIdentity()) {
    return "";
  }
  return absl::StrFormat("%s %p %p", global.getName().str(),
                         global.getType().getAsOpaquePointer(),
                         initial.getAsOpaquePointer());
}

}  // namespace tileproof::prover
