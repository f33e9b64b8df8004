// Damages the compiler's own kernels. The prover must refute each kind of
// fault, the emulator must catch it too, and nothing that the emulator catches
// may be proved.

#include <array>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <variant>
#include <vector>

#include "absl/strings/str_replace.h"
#include "e2e_tests/editable_kernels.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Analysis/SliceAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Support/DebugStringHelper.h"
#include "tools/report/verdict_text.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::Operation;
using ::mlir::Value;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

std::string Matmul(std::string_view m, std::string_view n, std::string_view k) {
  return absl::StrReplaceAll(R"(
func.func @f(%a: tensor<$Mx$Kxf16>, %b: tensor<$Kx$Nxf16>, %c: tensor<$Mx$Nxf32>) -> tensor<$Mx$Nxf32>
    attributes {translation_info = #tp.translation_info<workgroup_size = [256, 1, 1]>} {
  %r = linalg.matmul {lowering_config = #tp.lowering_config<tile_sizes = [[32, 32, 0], [0, 0, 64]]>}
      ins(%a, %b : tensor<$Mx$Kxf16>, tensor<$Kx$Nxf16>) outs(%c : tensor<$Mx$Nxf32>) -> tensor<$Mx$Nxf32>
  return %r : tensor<$Mx$Nxf32>
})",
                             {{"$M", m}, {"$N", n}, {"$K", k}});
}

constexpr std::string_view kSoftmax = R"(
func.func @f(%a: tensor<9x700xf32>) -> tensor<9x700xf32> {
  %e = tensor.empty() : tensor<9x700xf32>
  %r = linalg.softmax dimension(1) ins(%a : tensor<9x700xf32>) outs(%e : tensor<9x700xf32>) -> tensor<9x700xf32>
  return %r : tensor<9x700xf32>
})";

constexpr std::string_view kPaddedConvolution = R"(
func.func @f(%x: tensor<1x6x7x24xf16>, %w: tensor<3x3x24x8xf16>, %y: tensor<1x6x7x8xf32>) -> tensor<1x6x7x8xf32> {
  %zero = arith.constant 0.0 : f16
  %p = tensor.pad %x low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %v: index, %c: index):
    tensor.yield %zero : f16
  } : tensor<1x6x7x24xf16> to tensor<1x8x9x24xf16>
  %r = linalg.conv_2d_nhwc_hwcf ins(%p, %w : tensor<1x8x9x24xf16>, tensor<3x3x24x8xf16>)
      outs(%y : tensor<1x6x7x8xf32>) -> tensor<1x6x7x8xf32>
  return %r : tensor<1x6x7x8xf32>
})";

constexpr std::string_view kInPlace = R"(
func.func @f(%a: memref<37x50xi32>, %b: memref<37x50xi32>) {
  linalg.add ins(%a, %b : memref<37x50xi32>, memref<37x50xi32>) outs(%b : memref<37x50xi32>)
  return
})";

// Damages one op, or returns false if it is not of its kind.
using Fault = std::function<bool(Operation*)>;

void AddTo(mlir::OpOperand& operand, int64_t amount) {
  Operation* user = operand.getOwner();
  mlir::ImplicitLocOpBuilder b(user->getLoc(), user);
  operand.set(b.create<arith::AddIOp>(
      operand.get(), b.create<arith::ConstantOp>(
                         b.getIntegerAttr(operand.get().getType(), amount))));
}

template <typename Op>
std::vector<Op> Feeding(Value value) {
  llvm::SetVector<Operation*> slice;
  mlir::BackwardSliceOptions options;
  options.inclusive = true;
  std::ignore = getBackwardSlice(value, &slice, options);
  std::vector<Op> ops;
  for (Operation* op : slice) {
    if (auto wanted = llvm::dyn_cast<Op>(op)) ops.push_back(wanted);
  }
  return ops;
}

bool RemoveBarrier(Operation* op) {
  if (!llvm::isa<tpk::BarrierOp>(op)) return false;
  op->erase();
  return true;
}

bool DropSwizzleOfStore(Operation* op) {
  auto store = llvm::dyn_cast<tpk::SharedStoreOp>(op);
  if (!store) return false;
  const auto swizzles = Feeding<arith::XOrIOp>(store.getOffsets());
  for (arith::XOrIOp swizzle : swizzles)
    swizzle.replaceAllUsesWith(swizzle.getLhs());
  return !swizzles.empty();
}

bool TransposeFragment(Operation* op) {
  auto load = llvm::dyn_cast<tpk::SharedLoadOp>(op);
  if (!load) return false;
  auto axes = Feeding<tpk::BroadcastOp>(load.getOffsets());
  if (axes.size() != 2) return false;
  const Value rows = axes[0].getSource();
  for (tpk::BroadcastOp axis : axes) {
    axis.getSource().getDefiningOp()->moveBefore(&axis->getBlock()->front());
  }
  axes[0]->setOperand(0, axes[1].getSource());
  axes[1]->setOperand(0, rows);
  return true;
}

bool WidenMask(Operation* op) {
  auto compare = llvm::dyn_cast<arith::CmpIOp>(op);
  if (!compare || compare.getPredicate() != arith::CmpIPredicate::slt)
    return false;
  compare.setPredicate(arith::CmpIPredicate::sle);
  return true;
}

// The loop then starts with the second of its prefetched tiles twice.
bool RepeatTileInPrologue(Operation* op) {
  auto loop = llvm::dyn_cast<mlir::scf::ForOp>(op);
  if (!loop) return false;
  for (mlir::OpOperand& initial : loop.getInitArgsMutable()) {
    auto second = initial.get().getDefiningOp<tpk::BufferLoadOp>();
    if (!second) continue;
    for (auto first : loop->getBlock()->getOps<tpk::BufferLoadOp>()) {
      if (first != second && first.getBuffer() == second.getBuffer() &&
          first->isBeforeInBlock(second)) {
        initial.set(first);
        return true;
      }
    }
  }
  return false;
}

bool ShortenLoop(Operation* op) {
  auto loop = llvm::dyn_cast<mlir::scf::ForOp>(op);
  if (loop) AddTo(loop.getUpperBoundMutable(), -1);
  return loop != nullptr;
}

bool DropMaskOfStore(Operation* op) {
  auto store = llvm::dyn_cast<tpk::BufferStoreOp>(op);
  if (!store || !store.getMask()) return false;
  store.getMaskMutable().clear();
  return true;
}

bool IgnoreWorkgroupId(Operation* op) {
  if (!llvm::isa<tpk::WorkgroupIdOp>(op) || op->use_empty()) return false;
  mlir::OpBuilder b(op);
  op->replaceAllUsesWith(b.create<arith::ConstantIntOp>(op->getLoc(), 0, 32));
  return true;
}

bool WaitForOneCopyLess(Operation* op) {
  auto barrier = llvm::dyn_cast<tpk::BarrierOp>(op);
  if (!barrier || !barrier.getPending()) return false;
  barrier.setPending(barrier.getPending().value_or(0) + 1);
  return true;
}

bool WaitForNoCopy(Operation* op) {
  auto barrier = llvm::dyn_cast<tpk::BarrierOp>(op);
  return barrier && barrier.removePendingAttr();
}

bool CopyToTheNextSlot(Operation* op) {
  auto store = llvm::dyn_cast<tpk::SharedStoreOp>(op);
  if (!store || !store.getBase()) return false;
  mlir::ImplicitLocOpBuilder b(op->getLoc(), op);
  AddTo(store.getBaseMutable()[0], store.getValue().getType().getNumElements());
  store.getBaseMutable().assign(b.create<arith::RemUIOp>(
      store.getBase(), b.create<arith::ConstantIntOp>(
                           store.getBuffer().getType().getNumElements(), 32)));
  return true;
}

std::vector<Operation*> OpsOf(EditableKernels& program) {
  std::vector<Operation*> ops;
  program.kernels().walk([&](Operation* op) { ops.push_back(op); });
  return ops;
}

struct Case {
  std::string name;
  Fault fault;
  std::string witness;
  std::string target = "gfx942";
};

void PrintTo(const Case& fault, std::ostream* out) { *out << fault.name; }

class KernelFault : public testing::TestWithParam<Case> {};

// Some places take a fault without harm: a mask may also be implied by another.
TEST_P(KernelFault, IsRefutedWhereverTheEmulatorCatchesIt) {
  static auto& programs = *new std::map<std::string, EditableKernels>;
  const std::string& target = GetParam().target;
  EditableKernels& program =
      programs.try_emplace(target, Matmul("45", "72", "200"), target)
          .first->second;
  program.Reset();
  ASSERT_TRUE(std::holds_alternative<Proved>(program.Prove()));
  ASSERT_TRUE(program.Emulate().ok());
  int caught = 0;
  for (size_t place = 0, count = OpsOf(program).size(); place < count;
       ++place) {
    if (!GetParam().fault(OpsOf(program)[place])) continue;
    const Verdict verdict = program.Prove();
    const absl::Status emulated = program.Emulate();
    program.Reset();
    SCOPED_TRACE(mlir::debugString(*OpsOf(program)[place]));
    const std::string text = FormatVerdict("it", verdict);
    EXPECT_EQ(std::holds_alternative<Refuted>(verdict), !emulated.ok())
        << text << emulated;
    if (emulated.ok()) continue;
    EXPECT_THAT(text, ContainsRegex(GetParam().witness));
    ++caught;
  }
  EXPECT_GT(caught, 0);
}

INSTANTIATE_TEST_SUITE_P(
    Each, KernelFault,
    testing::Values(
        Case{"MissingBarrier", RemoveBarrier, "race"},
        Case{"WrongSwizzle", DropSwizzleOfStore, "differs"},
        Case{"TransposedFragment", TransposeFragment, "differs"},
        Case{"MaskOffByOne", WidenMask, "differs|outside a buffer|race"},
        Case{"WrongPrologue", RepeatTileInPrologue, "differs"},
        Case{"ShortLoop", ShortenLoop, "differs"},
        Case{"UnmaskedStore", DropMaskOfStore, "outside a buffer|race"},
        Case{"TwoWriters", IgnoreWorkgroupId, "race"}),
    [](const auto& info) { return info.param.name; });

INSTANTIATE_TEST_SUITE_P(
    OfCopies, KernelFault,
    testing::Values(
        Case{"MissingBarrier", RemoveBarrier, "race", "sm_90"},
        Case{"ShortWait", WaitForOneCopyLess, "race", "sm_90"},
        Case{"NoWait", WaitForNoCopy, "race", "sm_90"},
        Case{"SlotInUse", CopyToTheNextSlot, "race|differs", "sm_90"},
        Case{"WrongSwizzle", DropSwizzleOfStore, "differs", "sm_90"},
        Case{"MaskOffByOne", WidenMask, "differs|outside a buffer|race",
             "sm_90"},
        Case{"ShortLoop", ShortenLoop, "differs", "sm_90"}),
    [](const auto& info) { return info.param.name; });

std::string Judge(EditableKernels& program) {
  return FormatVerdict("it", program.Prove());
}

TEST(PlanFault, AMissingWorkgroupIsRefutedAtSomeSize) {
  EditableKernels program(Matmul("?", "?", "?"));
  EXPECT_THAT(Judge(program), HasSubstr("is proved"));
  LaunchExpr& count = program.variant().workgroup_counts[0];
  count = LaunchExpr::Apply(LaunchExpr::kMin, {count, 2});
  EXPECT_THAT(Judge(program), HasSubstr("target: poison"));
}

// Without its mask, only the number of tiles bounds the store.
TEST(PlanFault, AStorePastWholeTilesIsRefuted) {
  EditableKernels program(R"(
func.func @f(%a: tensor<2048x?xi8>) -> tensor<?xi8> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2048x?xi8> into tensor<?xi8>
  %r = arith.addi %flat, %flat : tensor<?xi8>
  return %r : tensor<?xi8>
})");
  program.kernels().walk([](Operation* op) { DropMaskOfStore(op); });
  EXPECT_THAT(Judge(program), HasSubstr("is proved"));
  LaunchExpr& count = program.variant().workgroup_counts[0];
  count = count * 2;
  EXPECT_THAT(Judge(program), HasSubstr("is refuted"));
  program.Reset();
  program.kernels().walk([](tpk::BufferStoreOp store) {
    DropMaskOfStore(store);
    AddTo(store->getOpOperand(2), 2048);
  });
  EXPECT_THAT(Judge(program), HasSubstr("outside a buffer"));
}

TEST(PlanFault, AnOffsetThatOverflowsIsRefutedWithoutItsCondition) {
  EditableKernels program(R"(
func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  linalg.copy ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
})");
  EXPECT_THAT(Judge(program), HasSubstr("is proved"));
  std::erase_if(program.variant().conditions, [](const Package::Condition& x) {
    return x.reason.find("2 GiB") != std::string::npos;
  });
  EXPECT_THAT(Judge(program), HasSubstr("32-bit offsets do not reach"));
}

TEST(PlanFault, AnAlignmentThatIsNotCheckedIsNotProved) {
  EditableKernels program(Matmul("?", "?", "?"));
  std::erase_if(program.variant().conditions, [](const Package::Condition& x) {
    return x.reason.find("alignment") != std::string::npos;
  });
  EXPECT_THAT(Judge(program), HasSubstr("the multiple that it declares"));
}

TEST(PlanFault, ADispatchThatChangesNothingMustStoreWhatIsThere) {
  EditableKernels program(R"(
func.func @f(%a: memref<i32>) {
  linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%a : memref<i32>) outs(%a : memref<i32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  }
  return
})");
  EXPECT_THAT(Judge(program), HasSubstr("is proved"));
  program.kernels().walk([](tpk::BufferStoreOp store) {
    mlir::ImplicitLocOpBuilder b(store.getLoc(), store);
    store.getValueMutable().set(
        b.create<arith::AddIOp>(store.getValue(), store.getValue()));
  });
  EXPECT_THAT(Judge(program), HasSubstr("differs"));
}

// The interpreter has time for all of the copy, and for part of the product.
TEST(PlanFault, WhatAnEarlierKernelLeftIsNoWitnessAgainstALaterOne) {
  EditableKernels program(R"(
!in = memref<128x1024xi8>
!out = memref<128x128xi32>
func.func @f(%a: !in, %start: !out, %c: !out) {
  linalg.copy ins(%start : !out) outs(%c : !out)
  linalg.matmul_transpose_b ins(%a, %a : !in, !in) outs(%c : !out)
  return
})");
  // The kernel stays right on an aligned call, but is no longer proved.
  auto& product = std::get<Package::Dispatch>(program.plan().commands[1]);
  product.variants[0].conditions.clear();
  EXPECT_THAT(Judge(program), HasSubstr("the multiple that it declares"));
}

TEST(PlanFault, TooLittleSharedMemoryIsRefuted) {
  EditableKernels program(Matmul("45", "72", "200"));
  program.variant().dynamic_shared_bytes -= 2;
  EXPECT_THAT(Judge(program), HasSubstr("bytes of shared memory"));
  EXPECT_FALSE(program.Emulate().ok());
}

TEST(PlanFault, AWrongViewOfTheResultIsRefuted) {
  EditableKernels program(Matmul("40", "40", "8"));
  Package::View& result = program.plan().results[0];
  std::swap(result.strides[0], result.strides[1]);
  EXPECT_THAT(Judge(program), HasSubstr("differs"));
  EXPECT_FALSE(program.Emulate().ok());
}

TEST(PlanFault, ConditionsThatNoCallMeetsProveNothing) {
  EditableKernels program(Matmul("?", "?", "?"));
  program.plan().conditions.push_back(
      {LaunchExpr::Apply(LaunchExpr::kLt, {LaunchExpr::Size(0, 0), 0}),
       "none"});
  EXPECT_THAT(Judge(program), HasSubstr("no call was found"));
}

// Changes a number, or takes another value of the same type for an operand.
bool Mutate(Operation* op, std::mt19937& random) {
  if (op->getNumOperands() == 0 || llvm::isa<mlir::scf::ForOp>(op)) {
    return (random() % 2 == 0 && WaitForOneCopyLess(op)) || RemoveBarrier(op) ||
           ShortenLoop(op);
  }
  mlir::OpOperand& operand = op->getOpOperand(random() % op->getNumOperands());
  const mlir::Type type = operand.get().getType();
  if (type.isInteger(32) && random() % 2 == 0) {
    AddTo(operand, random() % 2 == 0 ? 1 : -1);
    return true;
  }
  std::vector<Value> others;
  for (Operation* at = op; !llvm::isa<mlir::func::FuncOp>(at);
       at = at->getParentOp()) {
    llvm::append_range(others, at->getBlock()->getArguments());
    for (Operation& earlier :
         llvm::make_range(at->getBlock()->begin(), at->getIterator())) {
      llvm::append_range(others, earlier.getResults());
    }
  }
  std::erase_if(others, [&](Value x) {
    return x.getType() != type || x == operand.get();
  });
  if (others.empty()) return false;
  operand.set(others[random() % others.size()]);
  return true;
}

struct Program {
  std::string text;
  std::string target = "gfx942";
};

void PrintTo(const Program& program, std::ostream* out) {
  *out << program.target;
}

class Mutants : public testing::TestWithParam<Program> {};

TEST_P(Mutants, AreRightIfTheyAreProved) {
  const char* wanted = std::getenv("TILEPROOF_MUTANTS");
  EditableKernels program(GetParam().text, GetParam().target);
  std::mt19937 random;
  std::array<int, std::variant_size_v<Verdict>> verdicts = {};
  for (int left = wanted ? std::stoi(wanted) : 20; left > 0; program.Reset()) {
    const std::vector<Operation*> ops = OpsOf(program);
    Operation* op = ops[random() % ops.size()];
    const std::string before = mlir::debugString(*op);
    if (!Mutate(op, random)) continue;
    --left;
    const Verdict verdict = program.Prove();
    ++verdicts[verdict.index()];
    if (std::holds_alternative<Proved>(verdict)) {
      EXPECT_EQ(program.Emulate(), absl::OkStatus()) << before;
    }
  }
  const auto [unknown, proved, refuted] = verdicts;
  std::cout << proved << " proved, " << refuted << " refuted, " << unknown
            << " unknown\n";
  EXPECT_GT(refuted, unknown);
}

INSTANTIATE_TEST_SUITE_P(
    Of, Mutants,
    testing::Values(Program{Matmul("45", "72", "200")},
                    Program{Matmul("?", "72", "200")},
                    Program{std::string(kSoftmax)},
                    Program{std::string(kPaddedConvolution)},
                    Program{std::string(kInPlace)},
                    Program{Matmul("45", "72", "200"), "sm_90"},
                    Program{std::string(kPaddedConvolution), "sm_90"}),
    [](const auto& info) { return std::to_string(info.index); });

}  // namespace
}  // namespace tileproof
