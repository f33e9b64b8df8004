#include "codegen/amdgpu/lower.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "codegen/amdgpu/hardware_ops.h"
#include "codegen/amdgpu/thread.h"
#include "codegen/op_error.h"
#include "ir/kernel/access_width.h"
#include "ir/kernel/tpk_ops.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "support/status_macros.h"

namespace tileproof::amdgpu {
namespace {

namespace arith = ::mlir::arith;
namespace intrinsic = ::llvm::Intrinsic;
using ::tileproof::tpk::Level;

constexpr std::array kWorkgroupIds = {intrinsic::amdgcn_workgroup_id_x,
                                      intrinsic::amdgcn_workgroup_id_y,
                                      intrinsic::amdgcn_workgroup_id_z};
constexpr std::array kThreadIds = {intrinsic::amdgcn_workitem_id_x,
                                   intrinsic::amdgcn_workitem_id_y,
                                   intrinsic::amdgcn_workitem_id_z};
// In the order of arith::CmpIPredicate.
constexpr std::array kPredicates = {
    llvm::CmpInst::ICMP_EQ,  llvm::CmpInst::ICMP_NE,  llvm::CmpInst::ICMP_SLT,
    llvm::CmpInst::ICMP_SLE, llvm::CmpInst::ICMP_SGT, llvm::CmpInst::ICMP_SGE,
    llvm::CmpInst::ICMP_ULT, llvm::CmpInst::ICMP_ULE, llvm::CmpInst::ICMP_UGT,
    llvm::CmpInst::ICMP_UGE};

size_t RegisterCount(mlir::Value value) {
  const tpk::LayoutAttr layout = tpk::LayoutOf(value.getType());
  return layout ? layout.getValue().Count(Level::kRegister) : 1;
}

class KernelLowering {
 public:
  KernelLowering(mlir::func::FuncOp kernel, const tpk::Target& target,
                 llvm::Module& module)
      : kernel_(kernel),
        module_(module),
        workgroup_size_(kernel->getAttrOfType<mlir::DenseI64ArrayAttr>(
            tpk::TpkDialect::kWorkgroupSize)),
        threads_(workgroup_size_[0] * workgroup_size_[1] * workgroup_size_[2]),
        thread_(target, module.getContext()) {}

  absl::Status Run() {
    DeclareFunction();
    DeclareSharedMemory();
    NumberThreads();
    TP_RETURN_IF_ERROR(Lower(kernel_.front()));
    b_.CreateRetVoid();
    return absl::OkStatus();
  }

 private:
  void DeclareFunction() {
    auto parameter_type = [&](mlir::Type type) -> llvm::Type* {
      if (!llvm::isa<mlir::MemRefType>(type)) return thread_.ElementType(type);
      return b_.getPtrTy(kGlobalAddressSpace);
    };
    function_ = llvm::Function::Create(
        llvm::FunctionType::get(
            b_.getVoidTy(),
            llvm::map_to_vector(kernel_.getArgumentTypes(), parameter_type),
            /*isVarArg=*/false),
        llvm::Function::ExternalLinkage, kernel_.getName(), module_);
    function_->setCallingConv(llvm::CallingConv::AMDGPU_KERNEL);
    DescribeResources();
    b_.SetInsertPoint(NewBlock());
    for (auto [argument, parameter] :
         llvm::zip_equal(kernel_.getArguments(), function_->args())) {
      thread_.values[argument] = {parameter.getType()->isPointerTy()
                                      ? MakeBufferResource(thread_, &parameter)
                                      : &parameter};
    }
  }

  void DescribeResources() {
    function_->addFnAttr(llvm::Attribute::NoUnwind);
    function_->addFnAttr("amdgpu-flat-work-group-size",
                         absl::StrCat(threads_, ",", threads_));
    function_->addFnAttr("uniform-work-group-size", "true");
    // Accumulators then stay in ordinary registers, with no copies to others.
    function_->addFnAttr("amdgpu-agpr-alloc", "0");
    const int64_t subgroups_per_simd = threads_ > 512 ? 4 : 2;
    function_->addFnAttr("amdgpu-waves-per-eu",
                         absl::StrCat(subgroups_per_simd));
    for (const char* unused :
         {"completion-action", "default-queue", "dispatch-id", "dispatch-ptr",
          "flat-scratch-init", "heap-ptr", "hostcall-ptr", "implicitarg-ptr",
          "lds-kernel-id", "multigrid-sync-arg", "queue-ptr"}) {
      function_->addFnAttr(absl::StrCat("amdgpu-no-", unused));
    }
    auto size = [&](int64_t threads) -> llvm::Metadata* {
      return llvm::ConstantAsMetadata::get(b_.getInt32(threads));
    };
    function_->setMetadata(
        "reqd_work_group_size",
        llvm::MDNode::get(b_.getContext(),
                          llvm::map_to_vector(workgroup_size_, size)));
  }

  // Its size is given at the launch. If LLVM saw a large one, it would give up
  // the limit on registers.
  void DeclareSharedMemory() {
    shared_ = new llvm::GlobalVariable(
        module_, llvm::ArrayType::get(b_.getInt8Ty(), 0), /*isConstant=*/false,
        llvm::GlobalValue::ExternalLinkage, nullptr, "shared.memory", nullptr,
        llvm::GlobalValue::NotThreadLocal, kSharedAddressSpace);
    shared_->setAlignment(llvm::Align(thread_.target.max_access_bytes));
  }

  // Subgroups are filled along x first.
  void NumberThreads() {
    llvm::Value* number = b_.getInt32(0);
    for (int axis = 2; axis >= 0; --axis) {
      if (workgroup_size_[axis] == 1) continue;
      llvm::Value* id = b_.CreateIntrinsic(kThreadIds[axis], {});
      number = b_.CreateAdd(
          b_.CreateMul(number, b_.getInt32(workgroup_size_[axis])), id);
    }
    thread_number_ = number;
  }

  // A copy that LLVM can neither move nor match with another, at the cost of no
  // instruction. Offsets and masks are then computed where the kernel computes
  // them, instead of being held in registers across its loops.
  llvm::Value* Pinned(llvm::Value* value) {
    auto* type = llvm::FunctionType::get(value->getType(), {value->getType()},
                                         /*isVarArg=*/false);
    return b_.CreateCall(
        llvm::InlineAsm::get(type, "", "=v,0", /*hasSideEffects=*/true), value);
  }

  llvm::BasicBlock* NewBlock() {
    return llvm::BasicBlock::Create(b_.getContext(), "", function_);
  }

  absl::Status Lower(mlir::Block& block) {
    for (mlir::Operation& op : block.without_terminator()) {
      if (!llvm::all_of(op.getResultTypes(),
                        [&](mlir::Type type) { return FitsThreads(type); })) {
        return OpError(&op, "needs a layout over the workgroup's threads");
      }
      TP_RETURN_IF_ERROR(Lower(&op));
    }
    return absl::OkStatus();
  }

  bool FitsThreads(mlir::Type type) const {
    if (!llvm::isa<mlir::TensorType>(type)) return true;
    const tpk::LayoutAttr layout = tpk::LayoutOf(type);
    const int64_t lanes = thread_.target.subgroup_size;
    return layout && layout.getValue().Count(Level::kLane) == lanes &&
           layout.getValue().Count(Level::kSubgroup) * lanes == threads_;
  }

  absl::Status Lower(mlir::Operation* op) {
    auto define = [&](const Registers& registers) {
      thread_.values[op->getResult(0)] = registers;
      return absl::OkStatus();
    };
    auto repeat = [&](llvm::Value* value) {
      return define(Registers(RegisterCount(op->getResult(0)), value));
    };
    if (llvm::APInt value; matchPattern(op, mlir::m_ConstantInt(&value))) {
      return repeat(b_.getInt(value));
    }
    if (llvm::APFloat x(0.0); matchPattern(op, mlir::m_ConstantFloat(&x))) {
      return repeat(llvm::ConstantFP::get(b_.getContext(), x));
    }
    return llvm::TypeSwitch<mlir::Operation*, absl::Status>(op)
        .Case([&](tpk::WorkgroupIdOp id) {
          return repeat(b_.CreateIntrinsic(kWorkgroupIds[id.getAxis()], {}));
        })
        .Case([&](tpk::SplatOp splat) {
          return repeat(thread_.Scalar(splat.getScalar()));
        })
        .Case([&](tpk::SharedBufferOp buffer) {
          return repeat(
              b_.CreatePtrAdd(shared_, b_.getInt32(buffer.getAddress())));
        })
        .Case([&](tpk::BroadcastOp broadcast) {
          return define(thread_.Of(broadcast.getSource()));
        })
        .Case([&](tpk::RangeOp range) { return define(Range(range)); })
        .Case([&](tpk::SliceOp slice) { return LowerSlice(slice); })
        .Case([&](tpk::JoinOp join) { return LowerJoin(join); })
        .Case([&](tpk::MmaOp mma) { return LowerMma(thread_, mma); })
        .Case([&](tpk::AccessOpInterface access) {
          LowerAccess(thread_, access);
          return absl::OkStatus();
        })
        .Case([&](tpk::BarrierOp) {
          LowerBarrier(thread_);
          return absl::OkStatus();
        })
        .Case([&](mlir::scf::ForOp loop) { return LowerLoop(loop); })
        .Default([&](auto) { return LowerElementwise(op); });
  }

  // The coordinate along `dim` of the element in this thread's first register.
  llvm::Value* Coordinate(const tpk::Layout& layout, int dim) {
    llvm::Value* number = Pinned(thread_number_);
    llvm::Value* sum = b_.getInt32(0);
    for (Level level : {Level::kLane, Level::kSubgroup}) {
      for (const tpk::Layout::Digit& digit : layout.Digits(level)) {
        llvm::Value* size = b_.getInt32(digit.size);
        if (digit.dim == dim) {
          sum = b_.CreateAdd(sum, b_.CreateMul(b_.CreateURem(number, size),
                                               b_.getInt32(digit.stride)));
        }
        number = b_.CreateUDiv(number, size);
      }
    }
    return sum;
  }

  Registers Range(tpk::RangeOp range) {
    const llvm::ArrayRef<int64_t> shape = range.getType().getShape();
    const int dim = llvm::max_element(shape) - shape.begin();
    if (shape[dim] == 1) return Registers(RegisterCount(range), b_.getInt32(0));
    llvm::Value* first =
        Coordinate(tpk::LayoutOf(range.getType()).getValue(), dim);
    std::map<int64_t, llvm::Value*> made;
    return llvm::map_to_vector(RegisterPositions(range), [&](const auto& at) {
      llvm::Value*& value = made[at[dim]];
      if (!value) value = b_.CreateAdd(first, b_.getInt32(at[dim]));
      return value;
    });
  }

  static absl::StatusOr<llvm::SmallVector<int>> Locate(
      mlir::Operation* op, mlir::Value piece, mlir::Value whole,
      llvm::ArrayRef<int64_t> origin) {
    auto group =
        tpk::RegistersOfPiece(whole.getType(), piece.getType(), origin);
    if (group) return *std::move(group);
    return OpError(op, "would move elements between threads");
  }

  absl::Status LowerSlice(tpk::SliceOp slice) {
    TP_ASSIGN_OR_RETURN(
        const auto group,
        Locate(slice, slice, slice.getSource(), slice.getOffsets()));
    Registers piece = Gather(thread_.Of(slice.getSource()), group);
    thread_.values[slice] = std::move(piece);
    return absl::OkStatus();
  }

  absl::Status LowerJoin(tpk::JoinOp join) {
    Registers whole(RegisterCount(join));
    for (auto [piece, origin] :
         llvm::zip_equal(join.getPieces(), join.getOrigins())) {
      TP_ASSIGN_OR_RETURN(const auto group, Locate(join, piece, join, origin));
      Scatter(thread_.Of(piece), group, whole);
    }
    thread_.values[join] = whole;
    return absl::OkStatus();
  }

  absl::Status LowerElementwise(mlir::Operation* op) {
    if (!op->hasTrait<mlir::OpTrait::Elementwise>()) {
      return OpError(op, "has no lowering in a kernel");
    }
    const auto operands = llvm::map_to_vector(
        op->getOperands(), [&](mlir::Value x) { return thread_.Of(x); });
    // Broadcast tiles repeat their registers.
    std::map<Registers, llvm::Value*> made;
    Registers result(RegisterCount(op->getResult(0)));
    for (auto [i, value] : llvm::enumerate(result)) {
      const Registers inputs = llvm::map_to_vector(
          operands, [i](const Registers& x) { return x[i % x.size()]; });
      if (!made.contains(inputs)) made[inputs] = Apply(op, inputs);
      value = made[inputs];
      if (!value) return OpError(op, "has no lowering in a kernel");
    }
    thread_.values[op->getResult(0)] = result;
    return absl::OkStatus();
  }

  // Null for an unknown op.
  llvm::Value* Apply(mlir::Operation* op, const Registers& x) {
    llvm::Type* type = thread_.ElementType(op->getResult(0).getType());
    auto call = [&](intrinsic::ID id) {
      return b_.CreateBinaryIntrinsic(id, x[0], x[1]);
    };
    return llvm::TypeSwitch<mlir::Operation*, llvm::Value*>(op)
        .Case([&](arith::AddIOp) { return b_.CreateAdd(x[0], x[1]); })
        .Case([&](arith::SubIOp) { return b_.CreateSub(x[0], x[1]); })
        .Case([&](arith::MulIOp) { return b_.CreateMul(x[0], x[1]); })
        .Case([&](arith::DivUIOp) { return b_.CreateUDiv(x[0], x[1]); })
        .Case([&](arith::RemUIOp) { return b_.CreateURem(x[0], x[1]); })
        .Case([&](arith::AndIOp) { return b_.CreateAnd(x[0], x[1]); })
        .Case([&](arith::XOrIOp) { return b_.CreateXor(x[0], x[1]); })
        .Case([&](arith::MinSIOp) { return call(intrinsic::smin); })
        .Case([&](arith::MaxSIOp) { return call(intrinsic::smax); })
        .Case(
            [&](arith::SelectOp) { return b_.CreateSelect(x[0], x[1], x[2]); })
        .Case([&](arith::TruncIOp) { return b_.CreateTrunc(x[0], type); })
        .Case([&](arith::BitcastOp) { return b_.CreateBitCast(x[0], type); })
        .Case([&](arith::ExtFOp) { return b_.CreateFPExt(x[0], type); })
        .Case([&](arith::TruncFOp) { return b_.CreateFPTrunc(x[0], type); })
        .Case([&](arith::CmpIOp compare) {
          return b_.CreateICmp(
              kPredicates[static_cast<int>(compare.getPredicate())], x[0],
              x[1]);
        })
        .Default([](auto) { return nullptr; });
  }

  // A loop carries a tile as the vectors in which it is loaded, or else as
  // those that a matrix instruction takes.
  std::vector<llvm::SmallVector<int>> CarriedGroups(mlir::Value yielded) const {
    const tpk::LayoutAttr layout = tpk::LayoutOf(yielded.getType());
    if (!layout) return {{0}};
    auto join = yielded.getDefiningOp<tpk::JoinOp>();
    if (auto load = (join ? join.getPieces()[0] : yielded)
                        .getDefiningOp<tpk::AccessOpInterface>()) {
      const auto [dim, width] = WidthOf(load, thread_.target.max_access_bytes);
      return RegisterGroups(yielded, dim, width);
    }
    return RegisterGroups(yielded, 0,
                          llvm::MinAlign(layout.getValue().Run(0), 4));
  }

  Registers PackCarried(mlir::scf::ForOp loop, mlir::ValueRange values) {
    Registers packed;
    for (auto [value, yielded] : llvm::zip(values, loop.getYieldedValues())) {
      const Registers registers = thread_.Of(value);
      for (const auto& group : CarriedGroups(yielded)) {
        packed.push_back(thread_.Pack(Gather(registers, group)));
      }
    }
    return packed;
  }

  void UnpackCarried(mlir::scf::ForOp loop,
                     llvm::ArrayRef<llvm::PHINode*> packed,
                     mlir::ValueRange values) {
    for (auto [value, yielded] : llvm::zip(values, loop.getYieldedValues())) {
      Registers registers(RegisterCount(value));
      for (const auto& group : CarriedGroups(yielded)) {
        Scatter(thread_.Unpack(packed.consume_front()), group, registers);
      }
      thread_.values[value] = registers;
    }
  }

  // if (lower < upper) do { ... } while ((counter += step) < upper);
  absl::Status LowerLoop(mlir::scf::ForOp loop) {
    llvm::Value* lower = thread_.Scalar(loop.getLowerBound());
    llvm::Value* upper = thread_.Scalar(loop.getUpperBound());
    const Registers initial = PackCarried(loop, loop.getInitArgs());
    llvm::BasicBlock* before = b_.GetInsertBlock();
    llvm::BasicBlock* body = NewBlock();
    llvm::BasicBlock* after = NewBlock();
    b_.CreateCondBr(b_.CreateICmpSLT(lower, upper), body, after);
    auto merge = [&](llvm::Value* from_before) {
      llvm::PHINode* phi = b_.CreatePHI(from_before->getType(), 2);
      phi->addIncoming(from_before, before);
      return phi;
    };
    b_.SetInsertPoint(after);
    const auto results = llvm::map_to_vector(initial, merge);
    b_.SetInsertPoint(body);
    const auto carried = llvm::map_to_vector(initial, merge);
    llvm::PHINode* counter = merge(lower);
    thread_.values[loop.getInductionVar()] = {counter};
    UnpackCarried(loop, carried, loop.getRegionIterArgs());
    TP_RETURN_IF_ERROR(Lower(*loop.getBody()));

    const Registers yielded = PackCarried(loop, loop.getYieldedValues());
    llvm::Value* next = b_.CreateAdd(counter, thread_.Scalar(loop.getStep()));
    b_.CreateCondBr(b_.CreateICmpSLT(next, upper), body, after);
    llvm::BasicBlock* last = b_.GetInsertBlock();
    counter->addIncoming(next, last);
    for (auto [value, again, result] : llvm::zip(yielded, carried, results)) {
      again->addIncoming(value, last);
      result->addIncoming(value, last);
    }
    b_.SetInsertPoint(after);
    UnpackCarried(loop, results, loop.getResults());
    return absl::OkStatus();
  }

  mlir::func::FuncOp kernel_;
  llvm::Module& module_;
  llvm::ArrayRef<int64_t> workgroup_size_;
  int64_t threads_;
  Thread thread_;
  llvm::IRBuilder<>& b_ = thread_.builder;
  llvm::Function* function_ = nullptr;
  llvm::GlobalVariable* shared_ = nullptr;
  llvm::Value* thread_number_ = nullptr;
};

}  // namespace

absl::Status LowerKernel(mlir::func::FuncOp kernel, const tpk::Target& target,
                         llvm::Module& module) {
  return KernelLowering(kernel, target, module).Run();
}

}  // namespace tileproof::amdgpu
