// Views of memory, accesses to it, and allocations.

#include <string>

#include "e2e_tests/prover_fuzz/generator/expressions.h"
#include "e2e_tests/prover_fuzz/generator/operands.h"
#include "e2e_tests/prover_fuzz/generator/statements.h"

namespace tileproof::fuzz {
namespace {

Value AnyMemRef(Builder& b, int64_t least_rank = 0) {
  return Any(b, Kind::kMemRef, least_rank);
}

Value AnyDense(Builder& b) {
  const Value any = AnyMemRef(b, 1);
  return any.type.layout ? b.Argument(any.type.As(Kind::kMemRef)) : any;
}

void KeepView(Builder& b, Value view, const Value& of) {
  view.buffer = of.buffer;
  b.Keep(view);
}

void Copy(Builder& b, const Value& from, const Value& to) {
  b.Line("memref.copy $0, $1 : ^0 to ^1", {from, to});
}

void CopyOut(Builder& b, const Value& from) {
  Copy(b, from, Destination(b, from.type, {from}));
}

void AddSubview(Builder& b) {
  const Value whole = AnyMemRef(b, 1);
  b.Keep(TakeSlice(b, whole, SomeSlice(b, whole.type.shape)));
}

void AddTranspose(Builder& b) {
  const Value from = AnyMemRef(b, 2);
  const Numbers order = b.Permutation(from.type.rank());
  Type type = from.type.With(Select(from.type.shape, order));
  type.layout = from.type.strides();
  type.layout->steps = Select(type.layout->steps, order);
  KeepView(b,
           b.Op(type, "memref.transpose $0 ($1) -> ($2) : ^0 to ^R",
                {from, Dimensions(Iota(type.rank())), Dimensions(order)}),
           from);
}

void AddCast(Builder& b) {
  const Value from = AnyMemRef(b, 1);
  Type type = from.type;
  if (b.Chance(50)) {
    type.layout = {kDynamic, Numbers(type.rank(), kDynamic)};
  } else {
    Size& size = type.shape[b.Below(type.rank())];
    size = size.dynamic() ? Size{b.Between(1, 4)} : b.Index(size).size();
  }
  KeepView(b, b.Op(type, "memref.cast $0 : ^0 to ^R", {from}), from);
}

void AddSpaceCast(Builder& b) {
  const Value from = AnyMemRef(b);
  Type type = from.type;
  type.space = 1;
  const Value there =
      b.Op(type, "memref.memory_space_cast $0 : ^0 to ^R", {from});
  KeepView(b,
           b.Op(from.type, "memref.memory_space_cast $0 : ^0 to ^R", {there}),
           from);
}

// The same view, rebuilt from its parts.
void AddMetadata(Builder& b) {
  const Value from = AnyMemRef(b, 1);
  const Value base = b.Declare(from.type.With({})), offset = b.Declare({});
  Values sizes, strides;
  Type type = from.type;
  for (Size& size : type.shape) {
    sizes.push_back(b.Declare({}));
    strides.push_back(b.Declare({}));
    size = sizes.back().size();
  }
  type.layout = {kDynamic, Numbers(type.rank(), kDynamic)};
  b.Line(
      "$0, $1, $2, $3 = memref.extract_strided_metadata $4 : ^4 -> ^0, ^1, ^2, "
      "^3",
      {base, offset, sizes, strides, from});
  KeepView(b,
           b.Op(type,
                "memref.reinterpret_cast $0 to offset: [$1], sizes: [$2], "
                "strides: [$3] : ^0 to ^R",
                {base, offset, sizes, strides}),
           from);
}

void AddReinterpret(Builder& b) {
  const int64_t rows = b.Between(1, 3), columns = b.Between(1, 4);
  const Strides layout = {b.Below(3), {columns + b.Below(2), 1}};
  const Value from = b.Argument({Kind::kMemRef,
                                 SomeElement(b),
                                 {{layout.offset + rows * layout.steps[0]}}});
  const Type type = {
      Kind::kMemRef, from.type.element, {{rows}, {columns}}, layout};
  KeepView(b,
           b.Op(type,
                "memref.reinterpret_cast $0 to offset: [$1], sizes: [$2], "
                "strides: [$3] : ^0 to ^R",
                {from, layout.offset, type.shape, layout.steps}),
           from);
}

void AddReshapeByExtents(Builder& b) {
  const Value from = AnyDense(b);
  const Shape shape = Select(from.type.shape, b.Permutation(from.type.rank()));
  const Value extents =
      Empty(b, {Kind::kMemRef, "index", {{from.type.rank()}}});
  for (int64_t d = 0; d < from.type.rank(); ++d) {
    Store(b, b.Index(shape[d]), extents, {b.Index(d)});
  }
  KeepView(b,
           b.Op(from.type.With(shape), "memref.reshape $0($1) : (^0, ^1) -> ^R",
                {from, extents}),
           from);
}

void AddAlignment(Builder& b) {
  const Value from = AnyMemRef(b);
  KeepView(b,
           b.Op(from.type, "memref.assume_alignment $0, $1 : ^R",
                {from, b.Among({1, 4, 16})}),
           from);
}

void AddLoad(Builder& b) {
  const Value from = AnyMemRef(b);
  b.Keep(Load(b, from, IndicesInto(b, from.type.shape)));
}

void AddStore(Builder& b) {
  const Value to = AnyMemRef(b);
  const Value element = Expression(b, to.type.scalar(), 1);
  Store(b, element, to, IndicesInto(b, to.type.shape));
}

void AddAtomic(Builder& b) {
  const Value to =
      Operand(b, {Kind::kMemRef, b.Among({"f32", "i32"}), SomeShape(b, 1)});
  const Value element = Expression(b, to.type.scalar(), 0);
  b.Keep(b.Op(element.type, "memref.atomic_rmw $0 $1, $2[$3] : (^1, ^2) -> ^1",
              {to.type.is_float()
                   ? b.Among({"addf", "assign"})
                   : b.Among({"addi", "maxs", "minu", "ori", "andi", "assign"}),
               element, to, IndicesInto(b, to.type.shape)}));
}

void AddCopy(Builder& b) { CopyOut(b, AnyMemRef(b)); }

void AddQuery(Builder& b) {
  const Value of = AnyMemRef(b, 1);
  b.Keep(b.Chance(20) ? b.Op({}, "memref.rank $0 : ^0", {of})
                      : b.Op({}, "memref.dim $0, $1 : ^0",
                             {of, IndexBelow(b, {of.type.rank()})}));
}

void AddGlobal(Builder& b) {
  const Type type = {Kind::kMemRef, b.theme().element,
                     SomeVectorShape(b, b.Between(1, 2))};
  const std::string name = b.name() + b.Declare(type).name.substr(1);
  b.Define(Format("memref.global \"private\" constant @$0 : $1 = $2\n",
                  {name, type, Literal(b, type)}));
  const Value global = b.Op(type, "memref.get_global @$0 : ^R", {name});
  if (b.Chance(50)) return CopyOut(b, global);
  b.Keep(Load(b, global, IndicesInto(b, type.shape)));
}

// Works on a copy of `from` in `scratch`, and copies that out.
void UseScratch(Builder& b, const Value& from, const Value& scratch) {
  b.Enter();
  if (b.Chance(95)) {
    b.Chance(50) ? Copy(b, from, scratch) : void(Pointwise(b, {from}, scratch));
  }
  b.Keep(scratch);
  if (b.depth() < 3) AddStatement(b);
  CopyOut(b, scratch);
  b.Leave();
}

// To write to a clone or its original is undefined, so neither is offered.
void AddClone(Builder& b) {
  const Type type = AnyMemRef(b).type.As(Kind::kMemRef);
  b.Enter();
  const Value original = b.Argument(type);
  b.Leave();
  CopyOut(b, b.Op(type, "bufferization.clone $0 : ^0 to ^R", {original}));
}

void AddHeapScratch(Builder& b) {
  const Value from = AnyMemRef(b);
  const Value scratch = Empty(b, from.type);
  UseScratch(b, from, scratch);
  if (b.Chance(15)) {
    b.Line("bufferization.dealloc ($0 : ^0) if ($1)",
           {scratch, Expression(b, Type::Scalar("i1"), 0)});
  } else if (b.Chance(50)) {
    b.Line("memref.dealloc $0 : ^0", {scratch});
  }
}

void AddStackScratch(Builder& b) {
  const Value from = AnyMemRef(b);
  const bool is_scoped = b.Chance(40);
  if (is_scoped) b.Line("memref.alloca_scope {");
  UseScratch(b, from,
             b.Op(from.type.As(Kind::kMemRef), "memref.alloca($0) : ^R",
                  {DynamicSizes(from.type.shape)}));
  if (is_scoped) b.Line("}");
}

void AddByteScratch(Builder& b) {
  const Value from =
      Fresh(b, {Kind::kMemRef, b.theme().element, SomeShape(b, 2)});
  const Size count = Times(b, from.type.shape[0], from.type.shape[1]);
  const Value bytes = Empty(
      b, {Kind::kMemRef, "i8", {Times(b, count, {from.type.width() / 8})}});
  UseScratch(
      b, from,
      b.Op(from.type.As(Kind::kMemRef), "memref.view $0[$1][$2] : ^0 to ^R",
           {bytes, b.Index(0), DynamicSizes(from.type.shape)}));
}

// As the lowering of bufferization.dealloc tells allocations apart.
void AddAddressTest(Builder& b) {
  const Type type = {Kind::kMemRef, b.theme().element, {{2}}};
  const Values buffers = {Empty(b, type), Empty(b, type)};
  Values addresses;
  while (addresses.size() < 2) {
    addresses.push_back(
        b.Op({}, "memref.extract_aligned_pointer_as_index $0 : ^0 -> index",
             {b.Among(buffers)}));
  }
  b.Keep(b.Op(Type::Scalar("i1"), "arith.cmpi $0, $1 : index",
              {b.Among({"eq", "ne"}), addresses}));
}

}  // namespace

void AddMemRef(Builder& b) {
  constexpr Statement kStatements[] = {
      {22, AddSubview},     {14, AddReshape},
      {5, AddTranspose},    {5, AddCast},
      {1, AddSpaceCast},    {3, AddMetadata},
      {3, AddReinterpret},  {1, AddReshapeByExtents},
      {1, AddAlignment},    {9, AddLoad},
      {10, AddStore},       {2, AddAtomic},
      {6, AddCopy},         {2, AddQuery},
      {3, AddGlobal},       {8, AddHeapScratch},
      {4, AddStackScratch}, {2, AddByteScratch},
      {1, AddAddressTest},  {2, AddClone}};
  b.Weighted(kStatements).add(b);
}

}  // namespace tileproof::fuzz
