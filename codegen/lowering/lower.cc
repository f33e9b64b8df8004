#include "codegen/lowering/lower.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "codegen/lowering/control_flow.h"
#include "codegen/lowering/elementwise.h"
#include "codegen/lowering/math_functions.h"
#include "codegen/lowering/thread.h"
#include "codegen/lowering/tile_ops.h"
#include "codegen/op_error.h"
#include "ir/kernel/issues.h"
#include "ir/kernel/tpk_ops.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/IR/Module.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Support/DebugStringHelper.h"
#include "support/status_macros.h"

namespace tileproof::lowering {
namespace {

using ::tileproof::tpk::Level;

bool HasMachineType(mlir::Type type) {
  const mlir::Type element = mlir::getElementTypeOrSelf(type);
  return llvm::isa<mlir::Float16Type, mlir::BFloat16Type, mlir::Float32Type,
                   mlir::Float64Type>(element) ||
         (element.isInteger() && element.getIntOrFloatBitWidth() <= 64);
}

class KernelLowering {
 public:
  KernelLowering(mlir::func::FuncOp kernel, const tpk::Target& target,
                 const Family& family, llvm::Module& module)
      : kernel_(kernel),
        module_(module),
        workgroup_size_(kernel->getAttrOfType<mlir::DenseI64ArrayAttr>(
            tpk::TpkDialect::kWorkgroupSize)),
        threads_(workgroup_size_[0] * workgroup_size_[1] * workgroup_size_[2]),
        thread_(target, family, module.getContext()) {}

  absl::Status Run() {
    DeclareFunction();
    DeclareSharedMemory();
    NumberThreads();
    TP_RETURN_IF_ERROR(Lower(kernel_.front()));
    // The workgroup's shared memory must outlive its copies.
    if (family_.staging() && tpk::HasAsyncStore(kernel_)) {
      family_.staging()->Wait(b_, 0);
    }
    b_.CreateRetVoid();
    return absl::OkStatus();
  }

 private:
  void DeclareFunction() {
    auto parameter_type = [&](mlir::Type type) -> llvm::Type* {
      if (!llvm::isa<mlir::MemRefType>(type)) return thread_.ElementType(type);
      return b_.getPtrTy(kGlobalAddressSpace);
    };
    llvm::Function* function = llvm::Function::Create(
        llvm::FunctionType::get(
            b_.getVoidTy(),
            llvm::map_to_vector(kernel_.getArgumentTypes(), parameter_type),
            /*isVarArg=*/false),
        llvm::Function::ExternalLinkage, kernel_.getName(), module_);
    function->addFnAttr(llvm::Attribute::NoUnwind);
    family_.DescribeKernel(*function, workgroup_size_);
    b_.SetInsertPoint(llvm::BasicBlock::Create(b_.getContext(), "", function));
    for (auto [argument, parameter] :
         llvm::zip_equal(kernel_.getArguments(), function->args())) {
      thread_.values[argument] = {&parameter};
    }
  }

  // Its size is given at the launch. If LLVM saw a large one, it would give up
  // the limit on registers.
  void DeclareSharedMemory() {
    shared_ = new llvm::GlobalVariable(
        module_, llvm::ArrayType::get(b_.getInt8Ty(), 0), /*isConstant=*/false,
        llvm::GlobalValue::ExternalLinkage, nullptr, "shared_memory", nullptr,
        llvm::GlobalValue::NotThreadLocal, kSharedAddressSpace);
    shared_->setAlignment(llvm::Align(thread_.target.max_access_bytes));
  }

  // Subgroups are filled along x first.
  void NumberThreads() {
    llvm::Value* number = b_.getInt32(0);
    for (int axis = 2; axis >= 0; --axis) {
      if (workgroup_size_[axis] == 1) continue;
      llvm::Value* id = family_.ThreadId(b_, axis);
      number = b_.CreateAdd(
          b_.CreateMul(number, b_.getInt32(workgroup_size_[axis])), id);
    }
    thread_.number = number;
  }

  absl::Status Lower(mlir::Block& block) {
    for (mlir::Operation& op : block.without_terminator()) {
      for (mlir::Type type : op.getResultTypes()) {
        if (!HasMachineType(type)) return NoLowering(&op, type);
        if (FitsThreads(type)) continue;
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
    auto repeats_registers = [](const tpk::Layout::Digit& digit) {
      return digit.dim == tpk::Layout::kCopy;
    };
    return layout &&
           llvm::none_of(layout.getValue().Digits(Level::kRegister),
                         repeats_registers) &&
           layout.getValue().Count(Level::kLane) == lanes &&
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
    auto lower_block = [&](mlir::Block& block) { return Lower(block); };
    if (llvm::APInt value; matchPattern(op, mlir::m_ConstantInt(&value))) {
      return repeat(b_.getInt(value));
    }
    if (llvm::APFloat x(0.0); matchPattern(op, mlir::m_ConstantFloat(&x))) {
      return repeat(llvm::ConstantFP::get(b_.getContext(), x));
    }
    return llvm::TypeSwitch<mlir::Operation*, absl::Status>(op)
        .Case([&](tpk::WorkgroupIdOp id) {
          return repeat(family_.WorkgroupId(b_, id.getAxis()));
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
          return LowerAccess(thread_, access);
        })
        .Case([&](tpk::BarrierOp barrier) {
          LowerBarrier(thread_, barrier);
          return absl::OkStatus();
        })
        .Case([&](tpk::ReduceOp reduce) {
          LowerReduce(thread_, reduce);
          return absl::OkStatus();
        })
        .Case([&](mlir::scf::ForOp loop) {
          return LowerLoop(thread_, loop, lower_block);
        })
        .Case([&](mlir::scf::IfOp branch) {
          return LowerBranch(thread_, branch, lower_block);
        })
        .Default([&](auto) { return LowerElementwise(op); });
  }

  // The coordinate along `dim` of the element in this thread's first register.
  llvm::Value* Coordinate(const tpk::Layout& layout, int dim) {
    llvm::Value* sum = b_.getInt32(0);
    thread_.ForEachDigit(layout, [&](auto digit, llvm::Value* value) {
      if (digit.dim != dim) return;
      sum = b_.CreateAdd(sum, b_.CreateMul(value, b_.getInt32(digit.stride)));
    });
    return sum;
  }

  Registers Range(tpk::RangeOp range) {
    const llvm::ArrayRef<int64_t> shape = range.getType().getShape();
    const int dim = llvm::max_element(shape) - shape.begin();
    if (shape[dim] == 1) return Registers(RegisterCount(range), b_.getInt32(0));
    llvm::Value* first =
        Coordinate(tpk::LayoutOf(range.getType()).getValue(), dim);
    std::map<int64_t, llvm::Value*> made;
    return llvm::map_to_vector(
        tpk::RegisterPositions(range), [&](const auto& at) {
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
    std::map<Registers, Registers> made;
    for (size_t i = 0; i < RegisterCount(op->getResult(0)); ++i) {
      const Registers inputs = llvm::map_to_vector(
          operands, [i](const Registers& x) { return x[i % x.size()]; });
      Registers& outputs = made[inputs];
      if (outputs.empty()) outputs = Apply(thread_, op, inputs);
      if (outputs.empty()) return NoLowering(op, op->getOperand(0).getType());
      for (auto [result, output] : llvm::zip_equal(op->getResults(), outputs)) {
        thread_.values[result].push_back(output);
      }
    }
    return absl::OkStatus();
  }

  static absl::Status NoLowering(mlir::Operation* op, mlir::Type type) {
    return OpError(
        op, absl::StrCat("has no lowering in a kernel for ",
                         mlir::debugString(mlir::getElementTypeOrSelf(type))));
  }

  mlir::func::FuncOp kernel_;
  llvm::Module& module_;
  llvm::ArrayRef<int64_t> workgroup_size_;
  int64_t threads_;
  Thread thread_;
  const Family& family_ = thread_.family;
  Builder& b_ = thread_.builder;
  llvm::GlobalVariable* shared_ = nullptr;
};

}  // namespace

absl::Status LowerKernel(mlir::func::FuncOp kernel, const tpk::Target& target,
                         const Family& family, llvm::Module& module) {
  return KernelLowering(kernel, target, family, module).Run();
}

std::vector<std::string> ApproximationsIn(mlir::Operation* root,
                                          const tpk::Target& target) {
  std::set<std::string> found;
  root->walk([&](mlir::Operation* op) {
    const std::string_view name = op->getName().getStringRef();
    if (const int bound = ErrorBound(name)) {
      found.insert(absl::StrCat(name, " to ", bound, " ulp"));
    }
  });
  root->walk([&](tpk::MmaOp mma) {
    const tpk::MatrixInstruction* instruction = InstructionOf(mma, target);
    if (instruction && instruction->flushes_denormals) {
      found.insert("denormals flushed in matrix products");
    }
  });
  return {found.begin(), found.end()};
}

}  // namespace tileproof::lowering
