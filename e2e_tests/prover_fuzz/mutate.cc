#include "e2e_tests/prover_fuzz/mutate.h"

#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "e2e_tests/prover_fuzz/modules.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IntegerSet.h"

namespace tileproof::fuzz {
namespace {

namespace arith = mlir::arith;
using mlir::Attribute;
using mlir::Operation;

// Ops that are easily taken for each other.
constexpr std::string_view kSiblings[] = {
    "arith.addf arith.subf arith.mulf",
    "arith.maximumf arith.maxnumf arith.minimumf arith.minnumf",
    "arith.addi arith.subi arith.muli",
    "arith.andi arith.ori arith.xori",
    "arith.maxsi arith.maxui arith.minsi arith.minui",
    "arith.divsi arith.divui arith.floordivsi arith.ceildivsi arith.ceildivui",
    "arith.remsi arith.remui",
    "arith.shrsi arith.shrui",
    "arith.extsi arith.extui",
    "arith.sitofp arith.uitofp",
    "arith.fptosi arith.fptoui",
    "arith.index_cast arith.index_castui",
    "index.divs index.divu index.floordivs index.ceildivs index.ceildivu",
    "index.maxs index.maxu index.mins index.minu",
    "index.rems index.remu",
    "index.shrs index.shru",
    "index.casts index.castu",
    "math.round math.roundeven math.floor math.ceil math.trunc",
    "math.ctlz math.cttz math.ctpop",
    "affine.min affine.max",
    "memref.alloc memref.alloca",
};

int64_t Near(int64_t value, Random& random) {
  const auto bits = static_cast<uint64_t>(value);
  return static_cast<int64_t>(random.Among<uint64_t>(
      {bits + 1, bits + 1, bits - 1, bits - 1, bits * 2, -bits, 0}));
}

mlir::AffineExpr Change(mlir::AffineExpr expression, Random& random) {
  using Kind = mlir::AffineExprKind;
  auto binary = mlir::dyn_cast<mlir::AffineBinaryOpExpr>(expression);
  if (!binary) return expression + random.Among({1, -1});
  Kind kind = binary.getKind();
  mlir::AffineExpr left = binary.getLHS(), right = binary.getRHS();
  if (random.Chance(15)) return left;
  if (kind != Kind::Add && kind != Kind::Mul && random.Chance(50)) {
    kind = random.Among({Kind::FloorDiv, Kind::CeilDiv, Kind::Mod});
  } else if (random.Chance(50)) {
    left = Change(left, random);
  } else {
    right = Change(right, random);
  }
  return mlir::getAffineBinaryOpExpr(kind, left, right);
}

// Swaps two items, or changes one.
template <typename T>
void ChangeList(llvm::SmallVector<T>& items, Random& random,
                const auto& change) {
  if (items.empty()) return;
  T& item = items[random.Below(std::ssize(items))];
  if (items.size() > 1 && random.Chance(35)) {
    std::swap(item, items[random.Below(std::ssize(items))]);
  } else {
    item = change(item);
  }
}

Attribute Change(Attribute attribute, Random& random) {
  mlir::MLIRContext* context = attribute.getContext();
  const auto change = [&](auto part) { return Change(part, random); };
  return llvm::TypeSwitch<Attribute, Attribute>(attribute)
      .Case([&](mlir::BoolAttr flag) {
        return mlir::BoolAttr::get(context, !flag.getValue());
      })
      .Case([&](mlir::IntegerAttr number) {
        const llvm::APInt old = number.getValue();
        return mlir::IntegerAttr::get(
            number.getType(), llvm::APInt(64, Near(old.getSExtValue(), random))
                                  .trunc(old.getBitWidth()));
      })
      .Case([&](mlir::FloatAttr number) {
        const double old = number.getValueAsDouble();
        return mlir::FloatAttr::get(number.getType(),
                                    random.Among({-old, -old, 0.0, old + 1}));
      })
      .Case([&](mlir::DenseElementsAttr elements) {
        auto items =
            llvm::to_vector_of<Attribute>(elements.getValues<Attribute>());
        if (elements.isSplat() && random.Chance(70))
          items.resize(!items.empty());
        ChangeList(items, random, change);
        return mlir::DenseElementsAttr::get(elements.getType(), items);
      })
      .Case([&](mlir::DenseI64ArrayAttr array) {
        auto items = llvm::to_vector_of<int64_t>(array.asArrayRef());
        ChangeList(items, random, [&](int64_t old) {
          return mlir::ShapedType::isDynamic(old) ? old : Near(old, random);
        });
        return mlir::DenseI64ArrayAttr::get(context, items);
      })
      .Case([&](mlir::ArrayAttr array) {
        auto items = llvm::to_vector_of<Attribute>(array);
        ChangeList(items, random, change);
        return mlir::ArrayAttr::get(context, items);
      })
      .Case([&](mlir::AffineMapAttr old) {
        const mlir::AffineMap map = old.getValue();
        auto items = llvm::to_vector_of<mlir::AffineExpr>(map.getResults());
        ChangeList(items, random, change);
        return mlir::AffineMapAttr::get(mlir::AffineMap::get(
            map.getNumDims(), map.getNumSymbols(), items, context));
      })
      .Case([&](mlir::IntegerSetAttr old) {
        const mlir::IntegerSet set = old.getValue();
        auto items = llvm::to_vector_of<mlir::AffineExpr>(set.getConstraints());
        ChangeList(items, random, change);
        return mlir::IntegerSetAttr::get(mlir::IntegerSet::get(
            set.getNumDims(), set.getNumSymbols(), items, set.getEqFlags()));
      })
      .Case([&](arith::FastMathFlagsAttr old) {
        using Flags = arith::FastMathFlags;
        return arith::FastMathFlagsAttr::get(
            context, old.getValue() ^ random.Among({Flags::nnan, Flags::ninf}));
      })
      .Case([&](arith::IntegerOverflowFlagsAttr old) {
        using Flags = arith::IntegerOverflowFlags;
        return arith::IntegerOverflowFlagsAttr::get(
            context, old.getValue() ^ random.Among({Flags::nsw, Flags::nuw}));
      })
      .Case([&](mlir::vector::CombiningKindAttr) {
        using mlir::vector::CombiningKind;
        return mlir::vector::CombiningKindAttr::get(
            context, static_cast<CombiningKind>(random.Between(
                         0, mlir::vector::getMaxEnumValForCombiningKind())));
      })
      .Default(attribute);
}

bool ChangeAttribute(Operation* op, Random& random) {
  llvm::SmallVector<mlir::NamedAttribute> attributes(
      op->getAttrDictionary().getValue());
  if (attributes.empty()) return false;
  const mlir::NamedAttribute old = random.Among(attributes);
  const Attribute changed = Change(old.getValue(), random);
  op->setAttr(old.getName(), changed);
  return changed != old.getValue();
}

bool ChangeName(Operation* op, Random& random) {
  const std::string_view name = op->getName().getStringRef();
  for (std::string_view group : kSiblings) {
    const std::vector<std::string_view> names = absl::StrSplit(group, ' ');
    if (!llvm::is_contained(names, name)) continue;
    mlir::OpBuilder builder(op);
    op->replaceAllUsesWith(
        builder.create(op->getLoc(), builder.getStringAttr(random.Among(names)),
                       op->getOperands(), op->getResultTypes(),
                       op->getAttrDictionary().getValue()));
    op->erase();
    return true;
  }
  return false;
}

mlir::OpOperand* SomeOperand(Operation* op, Random& random) {
  return op->getNumOperands() == 0
             ? nullptr
             : &op->getOpOperand(random.Below(op->getNumOperands()));
}

bool ChangeOperand(Operation* op, Random& random) {
  mlir::OpOperand* operand = SomeOperand(op, random);
  if (!operand) return false;
  const std::vector<mlir::Value> others =
      ValuesAbove(op, operand->get().getType());
  if (others.empty()) return false;
  operand->set(random.Among(others));
  return true;
}

bool SwapOperands(Operation* op, Random& random) {
  mlir::OpOperand *first = SomeOperand(op, random),
                  *second = SomeOperand(op, random);
  if (first == second || first->get().getType() != second->get().getType())
    return false;
  const mlir::Value kept = first->get();
  first->set(second->get());
  second->set(kept);
  return true;
}

bool ShiftIndex(Operation* op, Random& random) {
  mlir::OpOperand* operand = SomeOperand(op, random);
  if (!operand || !operand->get().getType().isIndex()) return false;
  mlir::OpBuilder builder(op);
  operand->set(
      builder.create<arith::AddIOp>(op->getLoc(), operand->get(),
                                    builder.create<arith::ConstantIndexOp>(
                                        op->getLoc(), random.Among({1, -1}))));
  return true;
}

// Drops the op, or puts an operand for its result.
bool Skip(Operation* op, Random& random) {
  if (op->hasTrait<mlir::OpTrait::IsTerminator>()) return false;
  for (mlir::Value result : op->getResults()) {
    mlir::OpOperand* operand = SomeOperand(op, random);
    if (!operand || operand->get().getType() != result.getType()) return false;
    result.replaceAllUsesWith(operand->get());
  }
  op->erase();
  return true;
}

// Moves or repeats a write.
bool Reorder(Operation* op, Random& random) {
  if (op->hasTrait<mlir::OpTrait::IsTerminator>() ||
      mlir::isMemoryEffectFree(op))
    return false;
  if (random.Chance(25)) return mlir::OpBuilder(op).clone(*op) != nullptr;
  Operation* earlier = op->getPrevNode();
  while (earlier && mlir::isMemoryEffectFree(earlier))
    earlier = earlier->getPrevNode();
  if (!earlier) return false;
  earlier->use_empty() ? earlier->moveAfter(op) : op->moveBefore(earlier);
  return true;
}

struct Mutation {
  int weight;
  const char* name;
  bool (*apply)(Operation*, Random&);
};

constexpr Mutation kMutations[] = {{8, "an attribute", ChangeAttribute},
                                   {6, "the name", ChangeName},
                                   {3, "an operand", ChangeOperand},
                                   {5, "the operands' order", SwapOperands},
                                   {3, "an index", ShiftIndex},
                                   {2, "the presence", Skip},
                                   {3, "the place", Reorder}};

}  // namespace

std::string Mutate(mlir::ModuleOp module, Random& random) {
  constexpr int kMostTries = 30;
  const std::vector<Operation*> ops = VisibleOps(module);
  for (int i = 0; i < kMostTries; ++i) {
    Operation* op = random.Among(ops);
    // An edit of a dead op tests little.
    if (mlir::isOpTriviallyDead(op)) continue;
    const std::string name = op->getName().getStringRef().str();
    const Mutation mutation = random.Weighted(kMutations);
    if (mutation.apply(op, random))
      return absl::StrCat(mutation.name, " of ", name);
  }
  return "";
}

}  // namespace tileproof::fuzz
