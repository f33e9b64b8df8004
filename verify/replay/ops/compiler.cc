#include "verify/replay/ops/compiler.h"

#include <memory>
#include <utility>

#include "ir/subview.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Iterators.h"
#include "support/task.h"
#include "verify/replay/ops/elementwise.h"
#include "verify/replay/ops/memref_elements.h"
#include "verify/replay/ops/structured.h"

namespace tileproof::replay {
namespace {

const OpTable& AllOps() {
  static const OpTable* const kTable = [] {
    auto* table = new OpTable;
    for (auto* add :
         {AddAffineOps, AddBufferizationOps, AddFloatOps, AddFuncOps,
          AddIntegerOps, AddIreeOps, AddLinalgOps, AddMathOps, AddMemrefOps,
          AddScfOps, AddTensorOps, AddValueOps, AddVectorMemoryOps,
          AddVectorOps, AddVectorReductionOps}) {
      add(*table);
    }
    return table;
  }();
  return *kTable;
}

bool IsSupported(mlir::Type type) {
  const mlir::VectorType lanes = VectorElementOf(type);
  if (lanes ? !IsSupported(lanes) : !ElementType::Of(type)) return false;
  auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  if (!shaped) return true;
  if (!shaped.hasRank() || !IsAddressable(shaped.getShape())) return false;
  if (auto tensor = mlir::dyn_cast<mlir::RankedTensorType>(type)) {
    return !tensor.getEncoding();
  }
  if (auto vector = mlir::dyn_cast<mlir::VectorType>(type)) {
    return !vector.isScalable();
  }
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  return memref && IsFreelyStrided(memref);
}

bool HasMemrefOfVectors(mlir::TypeRange types) {
  return llvm::any_of(
      types, [](mlir::Type type) { return VectorElementOf(type) != nullptr; });
}

bool HasSupportedTypes(mlir::Operation* op) {
  const bool may_branch =
      mlir::isa<mlir::func::FuncOp, mlir::scf::ExecuteRegionOp>(op);
  for (mlir::Region& region : op->getRegions()) {
    if (region.empty()) continue;
    if ((!region.hasOneBlock() && !may_branch) ||
        !llvm::all_of(region.getArgumentTypes(), IsSupported)) {
      return false;
    }
  }
  if (op->hasTrait<mlir::OpTrait::Elementwise>() &&
      !mlir::isa<mlir::arith::SelectOp>(op) &&
      llvm::any_of(op->getResultTypes(), llvm::IsaPred<mlir::MemRefType>)) {
    return false;
  }
  if (!TakesMemrefsOfVectors(op) &&
      (HasMemrefOfVectors(op->getOperandTypes()) ||
       HasMemrefOfVectors(op->getResultTypes()))) {
    return false;
  }
  return llvm::all_of(op->getResultTypes(), IsSupported);
}

// Whether the op only stores the operand, or passes it on as an element.
bool IsPayload(mlir::OpOperand& operand) {
  mlir::Operation* op = operand.getOwner();
  if (mlir::isa<mlir::memref::StoreOp, mlir::affine::AffineStoreOp,
                mlir::tensor::InsertOp, mlir::vector::InsertOp>(op)) {
    return operand.getOperandNumber() == 0;
  }
  return mlir::isa<mlir::linalg::YieldOp, mlir::tensor::YieldOp,
                   mlir::linalg::FillOp, mlir::vector::BroadcastOp>(op);
}

}  // namespace

const OpTable::Rule* OpTable::Find(llvm::StringRef name) const {
  const auto found = rules_.find(name);
  return found == rules_.end() ? nullptr : &found->second;
}

std::vector<std::string> OpTable::Names() const {
  std::vector<std::string> names;
  for (llvm::StringRef name : rules_.keys()) names.push_back(name.str());
  return names;
}

std::vector<std::string> OpNames() { return AllOps().Names(); }

Program Program::Compile(mlir::func::FuncOp function) {
  Program program;
  program.function = function;
  // An input or output has one scalar at each index.
  if (HasMemrefOfVectors(function.getArgumentTypes()) ||
      HasMemrefOfVectors(function.getResultTypes())) {
    program.unsupported = function;
    return program;
  }
  Compiler compiler(program);
  program.entry = compiler.CompileFunction(function);
  if (program.entry == nullptr) return program;
  for (mlir::Value argument : function.getArguments()) {
    program.steering_arguments.push_back(compiler.Steers(argument));
  }
  return program;
}

const Body* Compiler::CompileFunction(mlir::func::FuncOp function) {
  if (op_ == nullptr) op_ = function;
  const auto [known, is_new] = functions_.try_emplace(function, nullptr);
  const Body* body = known->second;
  if (is_new && !function.isExternal() && HasSupportedTypes(function)) {
    FindSteering(function);
    body = CompileBody(llvm::to_vector_of<mlir::Value>(function.getArguments()),
                       [&] {
                         if (function == program_.function)
                           CompileGlobals(*this, function);
                         return CompileRegion(*this, function.getBody(),
                                              function.getNumResults());
                       });
    functions_[function] = body;
  }
  if (body == nullptr) Refuse();
  return body;
}

void Compiler::FindSteering(mlir::func::FuncOp function) {
  function->walk<mlir::WalkOrder::PostOrder, mlir::ReverseIterator>(
      [&](mlir::Operation* op) {
        const bool only_computes =
            op->hasTrait<mlir::OpTrait::Elementwise>() &&
            llvm::none_of(op->getResults(),
                          [&](mlir::Value result) { return Steers(result); });
        for (mlir::OpOperand& operand : op->getOpOperands()) {
          if (IsDivisor(operand) || (!only_computes && !IsPayload(operand))) {
            steering_.insert(operand.get());
          }
        }
      });
}

const Body* Compiler::CompileBody(llvm::ArrayRef<mlir::Value> arguments,
                                  llvm::function_ref<Slots()> compile) {
  Body* body = program_.bodies.emplace_back(std::make_unique<Body>()).get();
  scopes_.push_back({body, &body->block.steps, SlotMap()});
  for (mlir::Value argument : arguments) Define(argument);
  body->block.results = compile();
  scopes_.pop_back();
  return body;
}

const Body* Compiler::CompileBody(llvm::ArrayRef<mlir::Value> arguments,
                                  mlir::Block& block) {
  return CompileBody(arguments, [&] { return CompileOps(block); });
}

Block Compiler::CompileInline(mlir::Region& region) {
  return region.empty() ? Block() : CompileInline(region.front());
}

Block Compiler::CompileInline(mlir::Block& block) {
  Block compiled;
  auto* outer = std::exchange(scopes_.back().steps, &compiled.steps);
  compiled.results = CompileOps(block);
  scopes_.back().steps = outer;
  return compiled;
}

Slots Compiler::CompileOps(mlir::Block& block) {
  for (mlir::Operation& op : block.without_terminator()) CompileOp(&op);
  return Use(block.getTerminator()->getOperands());
}

void Compiler::CompileOp(mlir::Operation* op) {
  CheckLimits();
  if (program_.unsupported != nullptr) return;
  mlir::Operation* outer = std::exchange(op_, op);
  program_.ops.push_back(op);
  const OpTable::Rule* rule = AllOps().Find(op->getName().getStringRef());
  auto structured = mlir::dyn_cast<mlir::linalg::LinalgOp>(op);
  if ((rule == nullptr && !structured) || !HasSupportedTypes(op)) {
    Refuse();
  } else if (rule != nullptr) {
    (*rule)(*this, op);
  } else {
    CompileStructured(*this, structured);
  }
  op_ = outer;
}

void Compiler::Emit(Effect effect, std::function<void(Frame&)> run) {
  scopes_.back().steps->push_back({op_, std::move(run)});
  for (Scope& scope : scopes_) {
    scope.body->harmless &= effect == Effect::kNone;
    scope.body->writes_memory |= effect == Effect::kWrites;
  }
}

void Compiler::Refuse() {
  if (program_.unsupported == nullptr) program_.unsupported = op_;
}

Slot Compiler::UseIn(size_t depth, mlir::Value value) {
  Scope& scope = scopes_[depth];
  if (auto found = scope.slots.find(value); found != scope.slots.end()) {
    return found->second;
  }
  if (depth == 0) {
    Refuse();
    return 0;
  }
  const Slot slot = static_cast<Slot>(scope.body->initial.size());
  scope.body->initial.emplace_back();
  scope.body->captures.push_back({value, UseIn(depth - 1, value), slot});
  return scope.slots[value] = slot;
}

Slot Compiler::Use(mlir::Value value) {
  while (mlir::Value same = aliases_.lookup(value)) value = same;
  return UseIn(scopes_.size() - 1, value);
}

Slots Compiler::UseMixed(llvm::ArrayRef<mlir::OpFoldResult> values) {
  return llvm::map_to_vector<4>(values, [&](mlir::OpFoldResult value) {
    if (auto dynamic = mlir::dyn_cast<mlir::Value>(value)) return Use(dynamic);
    const auto attribute = mlir::cast<mlir::Attribute>(value);
    return Constant(mlir::cast<mlir::IntegerAttr>(attribute).getInt());
  });
}

Slot Compiler::Constant(int64_t value) {
  const Slot slot = Define(mlir::Value());
  scopes_.back().body->initial[slot].scalar = Scalar::Integer(value);
  return slot;
}

Slot Compiler::Define(mlir::Value value) {
  Scope& scope = scopes_.back();
  const Slot slot = static_cast<Slot>(scope.body->initial.size());
  scope.body->initial.emplace_back();
  if (value) scope.slots[value] = slot;
  return slot;
}

Slots Compiler::UseSizes(mlir::ShapedType type, mlir::ValueRange dynamic) {
  Slots sizes;
  auto next = dynamic.begin();
  for (int64_t size : type.getShape()) {
    sizes.push_back(mlir::ShapedType::isDynamic(size) ? Use(*next++)
                                                      : Constant(size));
  }
  return sizes;
}

}  // namespace tileproof::replay
