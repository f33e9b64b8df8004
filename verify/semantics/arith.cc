// The arith dialect, with index and ub, which only repeat or add to it.

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <cstdint>
#include <string>
#include <utility>

#include "absl/algorithm/container.h"
#include "llvm/Support/MathExtras.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "support/status_macros.h"
#include "verify/semantics/control.h"
#include "verify/semantics/masks.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/scalar_ops.h"
#include "verify/semantics/types.h"
#include "verify/terms/condition.h"
#include "verify/terms/functions.h"
#include "verify/terms/index.h"
#include "verify/terms/integer_ops.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

namespace arith = mlir::arith;

absl::Status RunConstant(Executor& executor, arith::ConstantOp op) {
  if (mlir::isa<mlir::MemRefType>(op.getType())) {
    return Unsupported("it has no semantics on memrefs here");
  }
  TP_ASSIGN_OR_RETURN(Term constant,
                      ConstantOf(executor.graph(), op.getValue()));
  executor.Bind(op, constant);
  return absl::OkStatus();
}

Term IndexConstant(Executor& executor, mlir::index::ConstantOp op) {
  return executor.graph().Constant(Sort::Index(), op.getValue().getSExtValue());
}

Term BoolConstant(Executor& executor, mlir::index::BoolConstantOp op) {
  return FromCondition(executor.graph().Bool(op.getValue()));
}

absl::Status RunPoison(Executor& executor, mlir::ub::PoisonOp op) {
  Term poison = executor.graph().Poison(SortOf(op.getType()));
  if (auto shaped = mlir::dyn_cast<mlir::ShapedType>(op.getType())) {
    if (!shaped.hasStaticShape() || mlir::isa<mlir::MemRefType>(shaped)) {
      return Unsupported("its shape or address is poison");
    }
    poison = Splat(poison, Constants(executor.graph(), shaped.getShape()));
  }
  executor.Bind(op, poison);
  return absl::OkStatus();
}

// --lower-affine spells a modulus as a choice between a remainder and the next
// one up. Null unless `choice` is such a modulus.
Term AsModulus(Executor& executor, mlir::Operation* select, Term choice) {
  auto remainder = select->getOperand(2).getDefiningOp<arith::RemSIOp>();
  if (!remainder) return {};
  const Term modulus =
      Mod(executor.UnlessPoison(executor.TermOf(remainder.getLhs())),
          executor.UnlessPoison(executor.TermOf(remainder.getRhs())));
  return executor.facts().Implies(Equal(AsInt(choice), modulus))
             ? FromInt(Sort::Index(), modulus)
             : Term();
}

// Lowered divisions choose between two formulas by a sign. Where one of them is
// right on both sides, it alone is kept, as later reasoning needs no cases.
Term Choose(Executor& executor, mlir::Operation* op, TermSpan operands) {
  const Term choice = Plain(ScalarOp::kSelect)(executor, op, operands);
  if (choice.sort() != Sort::Index() || !choice.Is(Kind::kIte) ||
      choice.MayBePoison() ||
      mlir::isa<mlir::ShapedType>(op->getResult(0).getType())) {
    return choice;
  }
  if (const Term modulus = AsModulus(executor, op, choice)) return modulus;
  const Term a = AsInt(choice[1]), b = AsInt(choice[2]);
  for (const bool is_least : {true, false}) {
    const Term margin = is_least ? b - a : a - b;
    if (choice[0] == Positive(margin) || choice[0] == NonNegative(margin)) {
      return FromInt(Sort::Index(), is_least ? Min(a, b) : Max(a, b));
    }
  }
  Facts& taken = executor.facts().With(choice[0]);
  Facts& not_taken = executor.facts().With(Not(choice[0]));
  const Term then = taken.Simplify(a);
  const Term otherwise = not_taken.Simplify(b);
  const Term same = Equal(then, otherwise);
  if (taken.Implies(same)) return FromInt(Sort::Index(), otherwise);
  return not_taken.Implies(same) ? FromInt(Sort::Index(), then) : choice;
}

// The promises of a sum, difference or product that ranges show to be kept.
int64_t KeptPromises(Executor& executor, ScalarOp scalar, TermSpan operands) {
  const Sort sort = operands[0].sort();
  const bool is_index = sort == Sort::Index();
  if (!absl::c_all_of(operands, [&](Term operand) {
        return !operand.MayBePoison() &&
               (is_index || (sort.width <= 32 && (operand.AsConstant() ||
                                                  operand.Is(Kind::kFromInt))));
      })) {
    return 0;
  }
  Facts& facts = executor.facts();
  const Term a = facts.Simplify(AsInt(operands[0]));
  const Term b = facts.Simplify(AsInt(operands[1]));
  if (scalar == ScalarOp::kMul && !is_index && !IsSafeToMultiply(a, b))
    return 0;
  const Term exact = scalar == ScalarOp::kAdd   ? a + b
                     : scalar == ScalarOp::kSub ? a - b
                                                : a * b;
  // An index is assumed not to overflow.
  const auto is_below = [&](int bits, Term number) {
    return is_index || facts.Implies(InRange(
                           number, facts.graph().Int(int64_t{1} << bits)));
  };
  const bool as_unsigned =
      facts.Implies(AllNonNegative(facts.graph(), {a, b})) &&
      (scalar != ScalarOp::kSub || facts.Implies(NonNegative(exact))) &&
      is_below(sort.width, exact);
  const bool as_signed =
      !is_index && is_below(sort.width, exact - llvm::minIntN(sort.width));
  return (as_unsigned ? kNoUnsignedWrap : 0) | (as_signed ? kNoSignedWrap : 0);
}

// Without such promises, it can take part in index arithmetic.
OpTable::ScalarRule Wrapping(ScalarOp scalar) {
  return [=](Executor& executor, mlir::Operation* op, TermSpan operands) {
    int64_t flags = FlagsOf(op);
    const bool is_index = operands[0].sort() == Sort::Index();
    if ((flags & ~(is_index ? kNoSignedWrap : 0)) != 0) {
      flags &= ~KeptPromises(executor, scalar, operands);
    }
    return Compute({scalar, flags}, operands);
  };
}

Term CastBits(Executor&, mlir::Operation* op, TermSpan operands) {
  return Bitcast(operands[0], SortOf(op->getResult(0).getType()));
}

Term ToInteger(Executor& executor, mlir::Operation* op, TermSpan operands) {
  // What is clamped between two constants that fit, fits.
  const Term x = operands[0];
  const bool fits = IsOp(x, ScalarOp::kMinNumF) &&
                    IsOp(x[0], ScalarOp::kMaxNumF) &&
                    ToInteger(executor, op, {x[1]}).AsConstant() &&
                    ToInteger(executor, op, {x[0][1]}).AsConstant();
  return Opaque(fits ? 0 : kPartial)(executor, op, operands);
}

Term Carry(Executor&, mlir::Operation*, TermSpan x) {
  return Compute({ScalarOp::kLessU}, Sort::Bits(1),
                 {Compute({ScalarOp::kAdd}, x), x[0]});
}

Term HighHalf(Executor& executor, mlir::Operation* op, TermSpan x) {
  const Sort sort = x[0].sort();
  if (sort.width > 32) return Opaque()(executor, op, x);
  const Sort wide = Sort::Bits(2 * sort.width);
  const ScalarOp widen = mlir::isa<arith::MulSIExtendedOp>(op)
                             ? ScalarOp::kResizeS
                             : ScalarOp::kResizeU;
  const Term product =
      Compute({ScalarOp::kMul},
              {Compute({widen}, wide, {x[0]}), Compute({widen}, wide, {x[1]})});
  return Compute(
      {ScalarOp::kResizeS}, sort,
      {Compute({ScalarOp::kShrU},
               {product, executor.graph().Constant(wide, sort.width)})});
}

// The second result is what the first one loses.
template <typename Op, ScalarOp kLow,
          Term (*kHigh)(Executor&, mlir::Operation*, TermSpan)>
absl::Status RunExtended(Executor& executor, Op op) {
  // An index may well overflow here.
  if (SortOf(op.getLhs().getType()) == Sort::Index()) {
    return Unsupported("it has no semantics on indices here");
  }
  TP_RETURN_IF_ERROR(OpTable::RunElementwise(executor, op, kHigh));
  executor.Bind(op->getResult(1), executor.TermOf(op->getResult(0)));
  return OpTable::RunElementwise(executor, op, Plain(kLow));
}

absl::Status RunSelectOfMemrefs(Executor& executor, arith::SelectOp op) {
  const auto given = [&](mlir::Value memref) {
    return executor.Get(mlir::ValueRange(memref));
  };
  TP_ASSIGN_OR_RETURN(
      std::vector<Datum> chosen,
      RunEither(
          executor, executor.Condition(executor.TermOf(op.getCondition())),
          [&] { return given(op.getTrueValue()); },
          [&] { return given(op.getFalseValue()); }));
  executor.Bind(op->getResults(), std::move(chosen));
  return absl::OkStatus();
}

// One condition for two tensors chooses a shape too.
absl::Status RunSelect(Executor& executor, arith::SelectOp op) {
  if (mlir::isa<mlir::MemRefType>(op.getType())) {
    return RunSelectOfMemrefs(executor, op);
  }
  auto tensor = mlir::dyn_cast<mlir::TensorType>(op.getType());
  if (mlir::isa<mlir::VectorType>(op.getCondition().getType())) {
    LanesOf(executor, op.getCondition());
  }
  if (!tensor || tensor.hasStaticShape() ||
      !op.getCondition().getType().isInteger()) {
    return OpTable::RunElementwise(executor, op, Choose);
  }
  executor.Bind(op,
                Merge(executor.Condition(executor.TermOf(op.getCondition())),
                      executor.TermOf(op.getTrueValue()),
                      executor.TermOf(op.getFalseValue())));
  return absl::OkStatus();
}

Term CompareIntegers(arith::CmpIPredicate predicate, Term a, Term b) {
  using enum arith::CmpIPredicate;
  const auto is = [&](auto... any) { return ((predicate == any) || ...); };
  if (is(sgt, sle, ugt, ule)) std::swap(a, b);
  const ScalarOp op = is(eq, ne)               ? ScalarOp::kEqual
                      : is(slt, sle, sgt, sge) ? ScalarOp::kLessS
                                               : ScalarOp::kLessU;
  const Term holds = Compute({op}, Sort::Bits(1), {a, b});
  if (!is(ne, sle, sge, ule, uge)) return holds;
  return Compute({ScalarOp::kXor},
                 {holds, a.graph().Constant(Sort::Bits(1), -1)});
}

int64_t OutcomesOf(arith::CmpFPredicate predicate) {
  using enum arith::CmpFPredicate;
  const auto is = [&](auto... any) { return ((predicate == any) || ...); };
  return (is(OEQ, OGE, OLE, ORD, UEQ, UGE, ULE, AlwaysTrue) ? kFloatEqual : 0) |
         (is(OGT, OGE, ONE, ORD, UGT, UGE, UNE, AlwaysTrue) ? kFloatGreater
                                                            : 0) |
         (is(OLT, OLE, ONE, ORD, ULT, ULE, UNE, AlwaysTrue) ? kFloatLess : 0) |
         (is(UEQ, UGT, UGE, ULT, ULE, UNE, UNO, AlwaysTrue) ? kFloatUnordered
                                                            : 0);
}

OpTable::ScalarRule Dividing(ScalarOp scalar, bool is_signed) {
  return [=](Executor& executor, mlir::Operation* op, TermSpan operands) {
    Graph& graph = executor.graph();
    const Term divisor = executor.Integer(operands[1]);
    executor.Require(Not(IsZero(divisor)), "it does not divide by zero");
    const Sort sort = operands[0].sort();
    const Term by_minus_one = Equal(divisor, graph.Int(-1));
    if (is_signed && sort != Sort::Index() && !by_minus_one.IsFalse()) {
      const Executor::Scope negating(executor, by_minus_one);
      const Term least = graph.Constant(sort, llvm::minIntN(sort.width));
      const Term overflows = executor.Condition(
          Compute({ScalarOp::kEqual}, Sort::Bits(1), {operands[0], least}));
      // The dialect leaves open whether this remainder is defined.
      (executor.*
       (scalar == ScalarOp::kRemS ? &Executor::Demand : &Executor::Require))(
          Not(overflows), "its quotient does not overflow");
    }
    return Plain(scalar)(executor, op, operands);
  };
}

Term TruncateFloat(Executor& executor, mlir::Operation* op, TermSpan operands) {
  const auto mode = mlir::cast<arith::TruncFOp>(op).getRoundingmode();
  const bool nearest = !mode || mode == arith::RoundingMode::to_nearest_even;
  return (nearest ? Plain(ScalarOp::kResizeF) : Opaque())(executor, op,
                                                          operands);
}

void AddIntegerOps(OpTable& table, const std::string& arith_name,
                   const std::string& index_name,
                   const OpTable::ScalarRule& rule) {
  table.AddScalar("arith." + arith_name, rule);
  table.AddScalar("index." + index_name, rule);
}

}  // namespace

void AddArithOps(OpTable& table) {
  using enum ScalarOp;
  table.Add(RunConstant);
  table.Add(IndexConstant);
  table.Add(BoolConstant);
  table.Add(RunPoison);
  table.Add(RunSelect);
  AddIntegerOps(table, "addi", "add", Wrapping(kAdd));
  AddIntegerOps(table, "subi", "sub", Wrapping(kSub));
  AddIntegerOps(table, "muli", "mul", Wrapping(kMul));
  AddIntegerOps(table, "andi", "and", Plain(kAnd));
  AddIntegerOps(table, "ori", "or", Plain(kOr));
  AddIntegerOps(table, "xori", "xor", Plain(kXor));
  AddIntegerOps(table, "shli", "shl", Plain(kShl));
  AddIntegerOps(table, "shrsi", "shrs", Plain(kShrS));
  AddIntegerOps(table, "shrui", "shru", Plain(kShrU));
  AddIntegerOps(table, "minsi", "mins", Plain(kMinS));
  AddIntegerOps(table, "maxsi", "maxs", Plain(kMaxS));
  AddIntegerOps(table, "minui", "minu", Plain(kMinU));
  AddIntegerOps(table, "maxui", "maxu", Plain(kMaxU));
  AddIntegerOps(table, "index_cast", "casts", Plain(kResizeS));
  AddIntegerOps(table, "index_castui", "castu", Plain(kResizeU));
  AddIntegerOps(table, "divsi", "divs", Dividing(kDivS, true));
  AddIntegerOps(table, "remsi", "rems", Dividing(kRemS, true));
  AddIntegerOps(table, "ceildivsi", "ceildivs", Dividing(kCeilDivS, true));
  AddIntegerOps(table, "floordivsi", "floordivs", Dividing(kFloorDivS, true));
  AddIntegerOps(table, "divui", "divu", Dividing(kDivU, false));
  AddIntegerOps(table, "remui", "remu", Dividing(kRemU, false));
  AddIntegerOps(table, "ceildivui", "ceildivu", Dividing(kCeilDivU, false));
  for (const auto& [name, scalar] : {std::pair("arith.extsi", kResizeS),
                                     {"arith.trunci", kResizeS},
                                     {"arith.extui", kResizeU},
                                     {"arith.addf", kAddF},
                                     {"arith.subf", kSubF},
                                     {"arith.mulf", kMulF},
                                     {"arith.divf", kDivF},
                                     {"arith.negf", kNegF},
                                     {"arith.maximumf", kMaximumF},
                                     {"arith.minimumf", kMinimumF},
                                     {"arith.maxnumf", kMaxNumF},
                                     {"arith.minnumf", kMinNumF},
                                     {"arith.extf", kResizeF},
                                     {"arith.sitofp", kSignedToF},
                                     {"arith.uitofp", kUnsignedToF}}) {
    table.AddScalar(name, Plain(scalar));
  }
  table.AddScalar("arith.truncf", TruncateFloat);
  table.AddScalar("arith.remf", Opaque());
  table.AddScalar("arith.bitcast", CastBits);
  table.AddScalar("tensor.bitcast", CastBits);
  table.AddScalar("arith.fptosi", ToInteger);
  table.AddScalar("arith.fptoui", ToInteger);
  table.Add(RunExtended<arith::AddUIExtendedOp, kAdd, Carry>);
  table.Add(RunExtended<arith::MulSIExtendedOp, kMul, HighHalf>);
  table.Add(RunExtended<arith::MulUIExtendedOp, kMul, HighHalf>);
  table.AddScalar("arith.cmpi", [](Executor&, mlir::Operation* op, TermSpan x) {
    return CompareIntegers(mlir::cast<arith::CmpIOp>(op).getPredicate(), x[0],
                           x[1]);
  });
  table.AddScalar("index.cmp", [](Executor&, mlir::Operation* op, TermSpan x) {
    const auto predicate = mlir::cast<mlir::index::CmpOp>(op).getPred();
    return CompareIntegers(
        *arith::symbolizeCmpIPredicate(stringifyEnum(predicate)), x[0], x[1]);
  });
  table.AddScalar("arith.cmpf", [](Executor&, mlir::Operation* op, TermSpan x) {
    const int64_t outcomes =
        OutcomesOf(mlir::cast<arith::CmpFOp>(op).getPredicate());
    return Compute({kCompareF, FlagsOf(op), outcomes}, Sort::Bits(1), x);
  });
}

}  // namespace tileproof::prover
