#include "codegen/kernel/build_kernel.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/log/check.h"
#include "codegen/kernel/block.h"
#include "codegen/kernel/parameters.h"
#include "codegen/kernel/tile_access.h"
#include "codegen/op_error.h"
#include "ir/kernel/tpk_ops.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Support/DebugStringHelper.h"
#include "mlir/Transforms/RegionUtils.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::Value;
using ::tileproof::tpk::Layout;
using enum ::tileproof::tpk::Level;
using enum TileProgram::Role;
using Operand = TileProgram::Operand;
using Role = TileProgram::Role;

int64_t BytesOf(mlir::Type element) {
  return element.getIntOrFloatBitWidth() / 8;
}

absl::StatusOr<const tpk::MatrixInstruction*> InstructionFor(
    const TileProgram& program, const tpk::Target& target) {
  const mlir::Type output = program.output.element;
  const mlir::Type input =
      program.inputs.empty() ? output : program.inputs[0].element;
  const auto* instruction = target.InstructionFor(mlir::debugString(input));
  if (instruction && (output == input || output.isF32()) &&
      (program.inputs.empty() || program.inputs[1].element == input)) {
    return instruction;
  }
  return OpError(program.op,
                 "needs inputs that are both f16, bf16 or f32, and an output "
                 "of their type or of f32");
}

// The layout in which threads load a rows x K input, `width` neighbours at a
// time along `fast`. If that is not K, a thread takes several columns too, so
// that it can write runs along K to shared memory.
Layout LoadLayout(std::array<int64_t, 2> shape, int fast, int64_t width,
                  int64_t widest, int64_t lanes, int64_t subgroups) {
  for (;; width /= 2) {
    CHECK_GT(width, 0) << "the block's padding gives each thread an equal part";
    const std::array<int, 2> order =
        fast == 1 || width > 1 ? std::array{1, 0} : std::array{0, 1};
    for (int64_t run = fast == 1 ? 1 : widest; run > 0; run /= 2) {
      std::optional<Layout> layout =
          (Layout(kRegister, fast, width) * Layout(kRegister, 1, run))
              .Spread(kLane, lanes, order, shape);
      if (layout) layout = layout->Spread(kSubgroup, subgroups, order, shape);
      if (layout) return layout->RepeatedTo(shape);
    }
  }
}

// Hoists what a reduction loop does not change, and removes what is unused. No
// division in a kernel is by zero, so all arithmetic may move. Nothing else is
// hoisted or shared, as it would take up registers during those loops.
void Tidy(mlir::func::FuncOp function) {
  function.walk([](mlir::scf::ForOp loop) {
    if (loop.getNumResults() == 0) return;
    for (mlir::Operation& op :
         llvm::make_early_inc_range(loop.getBody()->without_terminator())) {
      if (mlir::isMemoryEffectFree(&op) &&
          llvm::all_of(op.getOperands(), [&](Value operand) {
            return loop.isDefinedOutsideOfLoop(operand);
          })) {
        op.moveBefore(loop);
      }
    }
  });
  mlir::IRRewriter rewriter(function.getContext());
  std::ignore = mlir::runRegionDCE(rewriter, function->getRegions());
}

class KernelBuilder {
 public:
  KernelBuilder(TileProgram program, const tpk::Target& target,
                const tpk::MatrixInstruction& instruction,
                const KernelOptions& options, Kernel& kernel)
      : program_(std::move(program)),
        target_(target),
        instruction_(instruction),
        options_(options),
        threads_(options.workgroup_size[0] * options.workgroup_size[1] *
                 options.workgroup_size[2]),
        kernel_(kernel),
        b_(mlir::ImplicitLocOpBuilder::atBlockEnd(program_.op->getLoc(),
                                                  &kernel.function->front())),
        parameters_(*kernel.function, b_, kernel.conditions) {}

  absl::Status Build() {
    ChooseBlock();
    for (int axis = 0; axis < 3; ++axis) {
      parameters_.BindCounter(
          axis, b_.create<tpk::WorkgroupIdOp>(b_.getI32Type(), axis));
    }
    BuildLoops(program_.parallel_loops, nullptr, [&](Value) {
      StoreSums(BuildLoops(program_.reduction_loops, InitialSums(),
                           [&](Value sums) { return AddProducts(sums); }));
      return Value();
    });
    b_.create<mlir::func::ReturnOp>();
    kernel_.arguments = parameters_.Finish();
    Tidy(*kernel_.function);
    if (!parameters_.failed()) return absl::OkStatus();
    return OpError(program_.op,
                   "has an offset or size that a kernel cannot "
                   "compute; it divides only natural numbers");
  }

 private:
  // A block is first cut for wide loads, and cut again if they prove narrow.
  void ChooseBlock() {
    const TileProgram whole = program_;
    block_ = CutIntoBlocks(program_, target_, instruction_, {threads_, false});
    if (llvm::any_of(program_.inputs, [&](const Operand& input) {
          return AssumeWidth(input, Widest(input)) < Widest(input) / 2;
        })) {
      program_ = whole;
      block_ = CutIntoBlocks(program_, target_, instruction_, {threads_, true});
    }
    mma_ = target_.TileMma(instruction_, block_.subgroups, block_.shape());
  }

  int64_t Widest(const Operand& operand) const {
    return target_.max_access_bytes / BytesOf(operand.element);
  }

  // The most neighbours, up to `width`, that conditions on the call can make
  // one aligned access. Adds those conditions.
  int64_t AssumeWidth(const Operand& operand, int64_t width) {
    const std::optional<int> fast = FastDimension(program_, operand);
    if (!options_.aligned || !fast || operand.strides[*fast][0] != 1 ||
        block_.sizes[*fast] == 1) {
      return 1;
    }
    const auto& [role, size] = program_.dimensions[*fast];
    if (block_.sides[role].dimensions[0] != *fast) return 1;
    std::vector<Formula> multiples = {size, operand.view.axes[0].offset};
    if (block_.sides[role].dimensions.size() > 1) {
      multiples.emplace_back(block_.sizes[*fast]);
    }
    for (auto [dimension, strides] : llvm::enumerate(operand.strides)) {
      if (std::cmp_equal(dimension, *fast) || block_.sizes[dimension] == 1)
        continue;
      multiples.push_back(strides[0]);
    }
    for (const View::Axis& axis : operand.view.axes) {
      for (const View::Dim& digit : axis.digits)
        multiples.push_back(digit.stride);
    }
    while (!parameters_.AssumeMultiples(multiples, width)) width /= 2;
    parameters_.AssumeAligned(operand.view.buffer, operand.element, width);
    kernel_.has_wide_access |= width > 1;
    return width;
  }

  TileAccess Access(Role rows, Role columns, const Layout& layout) {
    return {b_, parameters_, program_, block_, {rows, columns}, layout};
  }

  // `carried` may be null.
  Value BuildLoops(llvm::ArrayRef<TileProgram::Loop> loops, Value carried,
                   llvm::function_ref<Value(Value)> body) {
    if (loops.empty()) return body(carried);
    const TileProgram::Loop& loop = loops.front();
    const Value lower = parameters_.Exact(loop.lower);
    const Value upper = parameters_.Exact(loop.upper, *loop.step.AsConstant());
    auto as_list = [](Value value) {
      return value ? mlir::scf::ValueVector{value} : mlir::scf::ValueVector{};
    };
    const mlir::scf::LoopNest nest = mlir::scf::buildLoopNest(
        b_, b_.getLoc(), lower, upper, parameters_.Exact(loop.step),
        as_list(carried),
        [&](mlir::OpBuilder&, mlir::Location, mlir::ValueRange counters,
            mlir::ValueRange values) {
          parameters_.BindCounter(loop.number, counters[0]);
          return as_list(BuildLoops(loops.drop_front(),
                                    carried ? values[0] : nullptr, body));
        });
    return carried ? nest.results[0] : nullptr;
  }

  TileAccess AccessSums(const Operand& operand) {
    const std::optional<int> fast = FastDimension(program_, operand);
    if (fast && program_.dimensions[*fast].role == kM) {
      AssumeWidth(operand, mma_.accumulator.Run(0));
    }
    return Access(kM, kN, mma_.accumulator);
  }

  Value InitialSums() {
    const Operand& initial = program_.initial;
    const Value sums = initial.view.contents == View::kBuffer
                           ? AccessSums(initial).Load(initial)
                           : AccessSums(initial).Filled(initial);
    if (initial.element.isF32() || program_.inputs.empty()) return sums;
    return b_.create<arith::ExtFOp>(
        TileType(mma_.accumulator, 2, b_.getF32Type()), sums);
  }

  void StoreSums(Value sums) {
    const Operand& output = program_.output;
    const mlir::Type type = TileType(mma_.accumulator, 2, output.element);
    if (sums.getType() != type) sums = b_.create<arith::TruncFOp>(type, sums);
    AccessSums(output).Store(sums, output);
  }

  Layout InputLayout(Role rows) {
    const Operand& input = program_.inputs[rows];
    const std::optional<int> fast = FastDimension(program_, input);
    const bool along_rows = fast && program_.dimensions[*fast].role == rows;
    return LoadLayout({block_.shape()[rows], block_.shape()[kK]},
                      along_rows ? 0 : 1, AssumeWidth(input, Widest(input)),
                      Widest(input), target_.subgroup_size,
                      threads_ / target_.subgroup_size);
  }

  Value AllocateShared(Value tile) {
    auto type = llvm::cast<mlir::RankedTensorType>(tile.getType());
    const int64_t address = kernel_.shared_bytes;
    kernel_.shared_bytes +=
        type.getNumElements() * BytesOf(type.getElementType());
    return b_.create<tpk::SharedBufferOp>(
        mlir::MemRefType::get({type.getNumElements()}, type.getElementType(),
                              mlir::AffineMap(),
                              b_.getAttr<mlir::gpu::AddressSpaceAttr>(
                                  mlir::gpu::AddressSpace::Workgroup)),
        address);
  }

  // The first barrier lets the previous iteration finish reading.
  Value AddProducts(Value sums) {
    if (program_.inputs.empty()) return sums;
    const mlir::Type element = program_.inputs[0].element;
    const int64_t chunk = Widest(program_.inputs[0]);
    const int64_t banked = target_.shared_bank_bytes / target_.max_access_bytes;
    std::array<Value, 2> tiles, buffers, offsets;
    for (Role side : {kM, kN}) {
      TileAccess access = Access(side, kK, InputLayout(side));
      tiles[side] = access.Load(program_.inputs[side]);
      buffers[side] = AllocateShared(tiles[side]);
      offsets[side] = access.SwizzledOffsets(chunk, banked);
    }
    b_.create<tpk::BarrierOp>();
    for (Role side : {kM, kN}) {
      b_.create<tpk::SharedStoreOp>(tiles[side], buffers[side], offsets[side],
                                    nullptr);
    }
    b_.create<tpk::BarrierOp>();
    for (Role side : {kM, kN}) {
      const Layout& layout = side == kM ? mma_.lhs : mma_.rhs;
      tiles[side] = b_.create<tpk::SharedLoadOp>(
          TileType(layout, 2, element), buffers[side],
          Access(side, kK, layout).SwizzledOffsets(chunk, banked), nullptr);
    }
    return b_.create<tpk::MmaOp>(sums.getType(), tiles[kM], tiles[kN], sums);
  }

  TileProgram program_;
  const tpk::Target& target_;
  const tpk::MatrixInstruction& instruction_;
  const KernelOptions& options_;
  int64_t threads_;
  Kernel& kernel_;
  mlir::ImplicitLocOpBuilder b_;
  Parameters parameters_;
  Block block_;
  tpk::MmaLayouts mma_;
};

}  // namespace

absl::StatusOr<Kernel> BuildKernel(TileProgram program,
                                   const tpk::Target& target,
                                   const KernelOptions& options) {
  TP_ASSIGN_OR_RETURN(const auto* instruction, InstructionFor(program, target));
  mlir::Builder builder(program.op->getContext());
  builder.getContext()->loadDialect<mlir::gpu::GPUDialect, tpk::TpkDialect>();
  Kernel kernel;
  kernel.function = mlir::func::FuncOp::create(
      program.op->getLoc(), options.name, builder.getFunctionType({}, {}));
  kernel.function->addEntryBlock();
  (*kernel.function)
      ->setAttr(tpk::TpkDialect::kWorkgroupSize,
                builder.getDenseI64ArrayAttr(
                    llvm::to_vector_of<int64_t>(options.workgroup_size)));
  TP_RETURN_IF_ERROR(
      KernelBuilder(std::move(program), target, *instruction, options, kernel)
          .Build());
  return kernel;
}

}  // namespace tileproof
