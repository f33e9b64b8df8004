// Turns a function's ops into steps, once, so that it can run many times.

#ifndef TILEPROOF_VERIFY_REPLAY_OPS_COMPILER_H_
#define TILEPROOF_VERIFY_REPLAY_OPS_COMPILER_H_

#include <concepts>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "verify/replay/machine/body.h"
#include "verify/replay/ops/program.h"

namespace tileproof::replay {

class Compiler;

// How to compile each op that has semantics, by name.
class OpTable {
 public:
  using Rule = std::function<void(Compiler&, mlir::Operation*)>;

  void Add(llvm::StringRef name, Rule rule) { rules_[name] = std::move(rule); }
  template <typename Op>
  void Add(void (*rule)(Compiler&, Op)) {
    Add(Op::getOperationName(),
        [rule](Compiler& compiler, mlir::Operation* op) {
          rule(compiler, mlir::cast<Op>(op));
        });
  }
  std::vector<std::string> Names() const;
  // Null if there is none.
  const Rule* Find(llvm::StringRef name) const;

 private:
  llvm::StringMap<Rule> rules_;
};

void AddAffineOps(OpTable& table);
void AddBufferizationOps(OpTable& table);
void AddFloatOps(OpTable& table);
void AddFuncOps(OpTable& table);
void AddIntegerOps(OpTable& table);
void AddIreeOps(OpTable& table);
void AddLinalgOps(OpTable& table);
void AddMathOps(OpTable& table);
void AddMemrefOps(OpTable& table);
void AddScfOps(OpTable& table);
void AddTensorOps(OpTable& table);
void AddValueOps(OpTable& table);
void AddVectorMemoryOps(OpTable& table);
void AddVectorOps(OpTable& table);
void AddVectorReductionOps(OpTable& table);

enum class Effect {
  kNone,
  kChecks,  // It may be undefined, or read memory.
  kWrites,  // It may also write memory.
};

class Compiler {
 public:
  explicit Compiler(Program& program) : program_(program) {}

  const Body* CompileFunction(mlir::func::FuncOp function);

  // Makes a body of what `compile` emits, which returns the results' slots. An
  // argument may be null. Other values are captured when they are first used.
  const Body* CompileBody(llvm::ArrayRef<mlir::Value> arguments,
                          llvm::function_ref<Slots()> compile);
  // The same of a block, whose terminator's operands are the results.
  const Body* CompileBody(llvm::ArrayRef<mlir::Value> arguments,
                          mlir::Block& block);
  // Compiles a region of one block, or none, to run in the current frame.
  Block CompileInline(mlir::Region& region);
  Block CompileInline(mlir::Block& block);
  // Compiles all but the terminator, whose operands' slots it returns.
  Slots CompileOps(mlir::Block& block);
  void CompileOp(mlir::Operation* op);

  // Adds a step for the op that is being compiled.
  void Emit(Effect effect, std::function<void(Frame&)> run);
  // Marks that op as one without semantics here.
  void Refuse();

  // Each gives the slot of a value, or the slots of a range of them.
  Slot Use(mlir::Value value);
  template <std::convertible_to<mlir::ValueRange> Values>
    requires(!std::convertible_to<Values, mlir::Value>)
  Slots Use(const Values& values) {
    return llvm::map_to_vector<4>(values,
                                  [&](mlir::Value v) { return Use(v); });
  }
  Slots UseMixed(llvm::ArrayRef<mlir::OpFoldResult> values);
  Slot Constant(int64_t value);
  Slot Define(mlir::Value value);
  template <std::convertible_to<mlir::ValueRange> Values>
    requires(!std::convertible_to<Values, mlir::Value>)
  Slots Define(const Values& values) {
    return llvm::map_to_vector<4>(values,
                                  [&](mlir::Value v) { return Define(v); });
  }
  // Makes each use of `value` one of `same`.
  void Alias(mlir::Value value, mlir::Value same) { aliases_[value] = same; }
  // The sizes of `type`, with `dynamic` for those that it leaves open.
  Slots UseSizes(mlir::ShapedType type, mlir::ValueRange dynamic);

  // Whether an address, a size, a branch or a divisor may depend on `value`.
  // A survey skips the scalars that do not steer.
  bool Steers(mlir::Value value) const { return steering_.contains(value); }

  Program& program() { return program_; }

 private:
  using SlotMap = llvm::DenseMap<mlir::Value, Slot>;
  struct Scope {
    Body* body;
    std::vector<Step>* steps;
    SlotMap slots;
  };

  Slot UseIn(size_t depth, mlir::Value value);
  void FindSteering(mlir::func::FuncOp function);

  Program& program_;
  std::deque<Scope> scopes_;
  mlir::Operation* op_ = nullptr;
  llvm::DenseSet<mlir::Value> steering_;
  llvm::DenseMap<mlir::Value, mlir::Value> aliases_;
  // Null while the function is being compiled.
  llvm::DenseMap<mlir::Operation*, const Body*> functions_;
};

// Compiles a region of any number of blocks, whose arguments are defined, to
// run in the current frame. Returns the slots of what it returns or yields.
Slots CompileRegion(Compiler& compiler, mlir::Region& region,
                    size_t result_count);

// Makes the buffer of each mutable global that the function names, once.
void CompileGlobals(Compiler& compiler, mlir::func::FuncOp function);

// The type of a value that the compiler has accepted, or of its elements.
inline ElementType TypeOf(mlir::Value value) {
  return *ElementType::Of(value.getType());
}

inline IndexSpan ShapeOf(mlir::Value value) {
  return mlir::cast<mlir::ShapedType>(value.getType()).getShape();
}

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_OPS_COMPILER_H_
