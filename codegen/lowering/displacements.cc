#include "codegen/lowering/displacements.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

namespace tileproof::lowering {
namespace {

// A value in each thread. Empty if it is not known.
using Table = std::vector<uint32_t>;

Table Apply(unsigned opcode, Table a, const Table& b) {
  auto each = [&](auto function) {
    std::ranges::transform(a, b, a.begin(), function);
    return a;
  };
  if (a.empty() || b.empty()) return {};
  if (opcode == llvm::Instruction::Add) return each(std::plus());
  if (opcode == llvm::Instruction::Mul) return each(std::multiplies());
  if (opcode == llvm::Instruction::Xor) return each(std::bit_xor());
  if (llvm::is_contained(b, 0U)) return {};
  if (opcode == llvm::Instruction::UDiv) return each(std::divides());
  if (opcode == llvm::Instruction::URem) return each(std::modulus());
  return {};
}

class Tables {
 public:
  Tables(llvm::Value* thread_number, int64_t threads)
      : thread_number_(thread_number), threads_(threads) {}

  const Table& Of(llvm::Value* value) {
    if (!known_.contains(value)) known_.emplace(value, Compute(value));
    return known_.at(value);
  }

 private:
  Table Compute(llvm::Value* value) {
    if (!value->getType()->isIntegerTy(32)) return {};
    Table table(threads_);
    // The only assembly that takes the number is the copy of Family::Pinned.
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(value);
        call && call->isInlineAsm() && call->arg_size() == 1 &&
        call->getArgOperand(0) == thread_number_) {
      std::iota(table.begin(), table.end(), 0);
      return table;
    }
    if (auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value)) {
      std::ranges::fill(table, constant->getZExtValue());
      return table;
    }
    // A division's guard against zero.
    if (auto* select = llvm::dyn_cast<llvm::SelectInst>(value)) {
      auto* holds = llvm::dyn_cast<llvm::ConstantInt>(select->getCondition());
      return holds ? Of(select->getOperand(holds->isOne() ? 1 : 2)) : Table();
    }
    auto* op = llvm::dyn_cast<llvm::BinaryOperator>(value);
    if (!op) return {};
    return Apply(op->getOpcode(), Of(op->getOperand(0)), Of(op->getOperand(1)));
  }

  llvm::Value* thread_number_;
  int64_t threads_;
  std::map<llvm::Value*, Table> known_;
};

Table FromFirstThread(Table table) {
  const uint32_t first = table[0];
  for (uint32_t& value : table) value -= first;
  return table;
}

}  // namespace

std::vector<Displaced> FindDisplacements(llvm::ArrayRef<llvm::Value*> offsets,
                                         llvm::Value* thread_number,
                                         int64_t threads) {
  Tables tables(thread_number, threads);
  std::map<Table, llvm::Value*> least;
  for (llvm::Value* offset : offsets) {
    const Table& table = tables.Of(offset);
    if (table.empty()) continue;
    llvm::Value*& other = least[FromFirstThread(table)];
    if (!other || table[0] < tables.Of(other)[0]) other = offset;
  }
  std::vector<Displaced> displaced;
  for (llvm::Value* offset : offsets) {
    const Table& table = tables.Of(offset);
    llvm::Value* from =
        table.empty() ? offset : least.at(FromFirstThread(table));
    displaced.push_back(
        {from, from == offset ? 0 : table[0] - tables.Of(from)[0]});
  }
  return displaced;
}

}  // namespace tileproof::lowering
