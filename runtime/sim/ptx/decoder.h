// Turns one statement into an instruction. An opcode's rule takes the modifiers
// that it knows, and the operands in their order. Whatever is left over, or
// does not fit, makes an instruction that stops the warp that reaches it.

#ifndef TILEPROOF_RUNTIME_SIM_PTX_DECODER_H_
#define TILEPROOF_RUNTIME_SIM_PTX_DECODER_H_

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "runtime/sim/ptx/instruction.h"
#include "runtime/sim/ptx/registers.h"
#include "runtime/sim/ptx/syntax.h"
#include "runtime/sim/ptx/type.h"

namespace tileproof::sim::ptx {

class Decoder;

// By the first word of the opcode.
using Rules = absl::flat_hash_map<std::string_view, void (*)(Decoder&)>;

void AddIntegerRules(Rules& rules);
void AddBitRules(Rules& rules);
// For a statement that names a float type. They come before the others.
void AddFloatRules(Rules& rules);
void AddConversionRules(Rules& rules);
void AddMemoryRules(Rules& rules);
void AddWarpRules(Rules& rules);

Kernel Decode(const Entry& entry);

class Decoder {
 public:
  // Loads, stores and conversions take registers wider than their type.
  enum class Fit { kExact, kOrWider };

  Decoder(const Entry& entry, Kernel& kernel)
      : entry_(entry), kernel_(kernel) {}

  Instruction Decode(const Statement& statement);

  bool Take(std::string_view modifier);
  // The place in the list of the one that is there.
  std::optional<int> TakeAny(std::initializer_list<std::string_view> modifiers);
  int TakeOne(std::initializer_list<std::string_view> modifiers);
  void Require(std::initializer_list<std::string_view> modifiers);
  // The first that is left.
  Type TakeType();

  // The elements of the next operand, if it is a vector or a pair; else 1.
  int NextCount() const;
  bool HasOperand() const { return next_ < statement_->operands.size(); }
  // Each takes one operand of `count` elements.
  void AddResult(Type type, int count = 1, Fit fit = Fit::kExact);
  void AddSource(Type type, int count = 1, Fit fit = Fit::kExact);
  // For "d" or "d|p".
  void AddResultAndPredicate(Type type);
  // Adds the base as a source, and returns the offset.
  uint64_t AddAddress();
  uint64_t TakeInteger();
  int TakeLabel();

  // A result and `count` sources, all of one type.
  void AddOperands(Type type, int count);

  // In each lane, gives `function` the kCount sources. The results get its bits
  // in turn, from the lowest.
  template <int kCount>
  void Lanewise(auto function) {
    Lanewise(function, std::make_index_sequence<kCount>());
  }

  void Refuse(std::string_view why);
  Instruction& instruction() { return instruction_; }

 private:
  template <size_t... kSources>
  void Lanewise(auto function, std::index_sequence<kSources...>) {
    instruction_.compute = [function](const Instruction& instruction,
                                      Slot* file, LaneMask lanes) {
      const Values sources[] = {Read(file, instruction.sources[kSources])...};
      const auto local = function;
      Values values;
      for (int lane = 0; lane < kWarpSize; ++lane) {
        values[lane] = local(sources[kSources][lane]...);
      }
      WriteResults(instruction, values, file, lanes);
    };
  }
  static void WriteResults(const Instruction& instruction, const Values& values,
                           Slot* file, LaneMask lanes);

  void ApplyRule(std::string_view opcode);
  const Operand& NextOperand();
  std::span<const Operand> NextElements(int count);
  // With the scope that declares it.
  std::pair<const Symbol*, int> Find(std::string_view name) const;
  Register Source(const Operand& operand, Type type, Fit fit);
  Register Result(const Operand& operand, Type type, Fit fit);
  Register Named(std::string_view name, Type type, Fit fit);
  std::optional<Register> Special(std::string_view name, Type type);
  Register Constant(uint64_t value, Type type);
  uint32_t NewSlots(int count);

  const Entry& entry_;
  Kernel& kernel_;
  absl::flat_hash_map<std::pair<int, std::string_view>, uint32_t> registers_;
  absl::flat_hash_map<uint64_t, uint32_t> constants_;

  const Statement* statement_ = nullptr;
  std::vector<std::string_view> modifiers_;
  size_t next_ = 0;  // Of the operands.
  Instruction instruction_;
};

}  // namespace tileproof::sim::ptx

#endif  // TILEPROOF_RUNTIME_SIM_PTX_DECODER_H_
