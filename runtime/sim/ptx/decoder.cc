#include "runtime/sim/ptx/decoder.h"

#include <algorithm>
#include <bit>

#include "absl/base/no_destructor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "runtime/sim/ptx/shared_memory.h"

namespace tileproof::sim::ptx {
namespace {

struct AllRules {
  AllRules() {
    AddFloatRules(of_floats);
    AddIntegerRules(others);
    AddBitRules(others);
    AddConversionRules(others);
    AddMemoryRules(others);
    AddWarpRules(others);
  }

  Rules of_floats;
  Rules others;
};

// A packed type is read and written as its bits.
Type Whole(Type type) { return type.count == 1 ? type : Type{Type::kBits, 32}; }

// Ranks the instructions in reverse postorder.
void Rank(std::vector<Instruction>& instructions) {
  std::vector<int> visits(instructions.size());
  std::vector<int> path = {0};
  for (int rank = std::ssize(instructions); !path.empty();) {
    const int at = path.back();
    Instruction& instruction = instructions[at];
    const bool branches = instruction.flow == Instruction::Flow::kBranch;
    const bool leaves =
        !instruction.guard &&
        (branches || instruction.flow == Instruction::Flow::kExit);
    const int visit = visits[at]++;
    if (visit == 2) {
      instruction.rank = --rank;
      path.pop_back();
    } else if (visit == 0 ? branches : !leaves) {
      const int next = visit == 0 ? instruction.target : at + 1;
      if (visits[next] == 0) path.push_back(next);
    }
  }
}

}  // namespace

Kernel Decode(const Entry& entry) {
  Kernel kernel;
  kernel.signature = entry.signature;
  Decoder decoder(entry, kernel);
  for (const Statement& statement : entry.statements) {
    kernel.instructions.push_back(decoder.Decode(statement));
  }
  Statement end;
  end.text = end.opcode = "ret";
  kernel.instructions.push_back(decoder.Decode(end));
  Rank(kernel.instructions);
  return kernel;
}

Instruction Decoder::Decode(const Statement& statement) {
  statement_ = &statement;
  next_ = 0;
  instruction_ = {};
  instruction_.line = statement.line;
  instruction_.text =
      absl::StrJoin(absl::StrSplit(statement.text, absl::ByAnyChar(" \t\r\n"),
                                   absl::SkipEmpty()),
                    " ");
  if (statement.guard) {
    instruction_.guard = Named(statement.guard->name, kPredicate, Fit::kExact);
    instruction_.is_guard_negated = statement.guard->is_negated;
  }
  modifiers_ = absl::StrSplit(statement.opcode, '.');
  const std::string_view opcode = modifiers_[0];
  modifiers_.erase(modifiers_.begin());
  ApplyRule(opcode);
  if (!modifiers_.empty()) Refuse(absl::StrCat("it has .", modifiers_[0]));
  if (HasOperand()) Refuse("it has too many operands");
  return std::move(instruction_);
}

void Decoder::ApplyRule(std::string_view opcode) {
  static const absl::NoDestructor<AllRules> all;
  const bool names_float = std::ranges::any_of(modifiers_, [](auto modifier) {
    return ParseType(modifier).value_or(kB32).is_float();
  });
  const Rules& rules = names_float && all->of_floats.contains(opcode)
                           ? all->of_floats
                           : all->others;
  if (const auto rule = rules.find(opcode); rule != rules.end()) {
    return rule->second(*this);
  }
  instruction_.refusal = {Check::kUnknownOpcode,
                          absl::StrCat(opcode, " is not modelled")};
}

void Decoder::Refuse(std::string_view why) {
  if (instruction_.refusal) return;
  instruction_.refusal = {Check::kUnsupported, std::string(why)};
}

bool Decoder::Take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<int> Decoder::TakeAny(
    std::initializer_list<std::string_view> modifiers) {
  for (int i = 0; i < std::ssize(modifiers); ++i) {
    if (Take(modifiers.begin()[i])) return i;
  }
  return std::nullopt;
}

int Decoder::TakeOne(std::initializer_list<std::string_view> modifiers) {
  const std::optional<int> taken = TakeAny(modifiers);
  if (!taken) {
    Refuse(absl::StrCat("it needs .", absl::StrJoin(modifiers, " or .")));
  }
  return taken.value_or(0);
}

void Decoder::Require(std::initializer_list<std::string_view> modifiers) {
  for (std::string_view modifier : modifiers) TakeOne({modifier});
}

Type Decoder::TakeType() {
  for (std::string_view modifier : modifiers_) {
    if (const std::optional<Type> type = ParseType(modifier)) {
      Take(modifier);
      return *type;
    }
  }
  Refuse("it needs a type that is modelled");
  return kB32;
}

const Operand& Decoder::NextOperand() {
  static const absl::NoDestructor<Operand> missing;
  if (HasOperand()) return statement_->operands[next_++];
  Refuse("it has too few operands");
  return *missing;
}

int Decoder::NextCount() const {
  if (!HasOperand()) return 1;
  return std::max<int>(statement_->operands[next_].elements.size(), 1);
}

std::span<const Operand> Decoder::NextElements(int count) {
  const Operand& operand = NextOperand();
  const std::span<const Operand> elements =
      operand.kind == Operand::kVector || operand.kind == Operand::kPair
          ? std::span(operand.elements)
          : std::span(&operand, 1);
  if (std::ssize(elements) != count) {
    Refuse(absl::StrCat("operand ", next_, " needs ", count, " element(s)"));
  }
  return elements;
}

void Decoder::AddResult(Type type, int count, Fit fit) {
  for (const Operand& element : NextElements(count)) {
    instruction_.results.push_back(Result(element, Whole(type), fit));
  }
}

void Decoder::AddSource(Type type, int count, Fit fit) {
  for (const Operand& element : NextElements(count)) {
    instruction_.sources.push_back(Source(element, Whole(type), fit));
  }
}

void Decoder::AddResultAndPredicate(Type type) {
  for (const Operand& element : NextElements(std::min(NextCount(), 2))) {
    instruction_.results.push_back(
        Result(element, instruction_.results.empty() ? type : kPredicate,
               Fit::kExact));
  }
}

void Decoder::AddOperands(Type type, int count) {
  AddResult(type);
  for (int i = 0; i < count; ++i) AddSource(type);
}

uint64_t Decoder::AddAddress() {
  const Operand& address = NextOperand();
  if (address.kind != Operand::kAddress || address.elements.size() != 1) {
    Refuse(absl::StrCat("operand ", next_, " is not an address"));
    return 0;
  }
  Operand base = address.elements[0];
  const uint64_t offset = std::exchange(base.value, 0);
  const Symbol* symbol = Find(base.name).first;
  const bool is_narrow = symbol != nullptr &&
                         symbol->kind == Symbol::kRegister &&
                         symbol->value == 32;
  instruction_.sources.push_back(
      Source(base, is_narrow ? kB32 : kB64, Fit::kExact));
  return offset;
}

uint64_t Decoder::TakeInteger() {
  const Operand& operand = NextOperand();
  if (operand.kind != Operand::kInteger) {
    Refuse(absl::StrCat("operand ", next_, " is not a constant"));
  }
  return operand.value;
}

int Decoder::TakeLabel() {
  const Symbol* symbol = Find(NextOperand().name).first;
  if (symbol != nullptr && symbol->kind == Symbol::kLabel) return symbol->value;
  Refuse("its label is not defined");
  return 0;
}

std::pair<const Symbol*, int> Decoder::Find(std::string_view name) const {
  const std::string_view stem =
      name.substr(0, name.find_last_not_of("0123456789") + 1);
  uint64_t number = 0;
  const bool has_number = absl::SimpleAtoi(name.substr(stem.size()), &number);
  for (int scope = statement_->scope; scope >= 0;
       scope = entry_.scopes[scope].parent) {
    const auto& symbols = entry_.scopes[scope].symbols;
    if (const auto found = symbols.find(name);
        found != symbols.end() && found->second.count == 0) {
      return {&found->second, scope};
    }
    if (const auto found = symbols.find(stem);
        has_number && found != symbols.end() && number < found->second.count) {
      return {&found->second, scope};
    }
  }
  return {nullptr, 0};
}

uint32_t Decoder::NewSlots(int count) {
  return std::exchange(kernel_.slots, kernel_.slots + count);
}

Register Decoder::Constant(uint64_t value, Type type) {
  const auto [known, is_new] = constants_.try_emplace(value);
  if (is_new) {
    known->second = NewSlots(2);
    kernel_.constants.emplace_back(known->second, value);
    kernel_.constants.emplace_back(known->second + 1, value >> 32);
  }
  return {known->second, type, true};
}

std::optional<Register> Decoder::Special(std::string_view name, Type type) {
  constexpr std::pair<std::string_view, Dim3 Place::*> kFields[] = {
      {"%tid.", &Place::thread},
      {"%ntid.", &Place::block_size},
      {"%ctaid.", &Place::block},
      {"%nctaid.", &Place::grid_size}};
  std::optional<Kernel::Special> special;
  if (name == "%laneid") special = {0, nullptr, 0};
  for (const auto& [prefix, field] : kFields) {
    if (name.starts_with(prefix) && name.size() == prefix.size() + 1 &&
        name.back() >= 'x' && name.back() <= 'z') {
      special = {0, field, name.back() - 'x'};
    }
  }
  if (!special || type.bits > 32) return std::nullopt;
  special->slot = NewSlots(1);
  kernel_.specials.push_back(*special);
  return Register{special->slot, type, false};
}

Register Decoder::Named(std::string_view name, Type type, Fit fit) {
  const auto [symbol, scope] = Find(name);
  if (symbol == nullptr || symbol->kind != Symbol::kRegister) {
    Refuse(absl::StrCat("'", name, "' is no register that is modelled"));
    return {NewSlots(2), type, true};
  }
  const int bits = symbol->value;
  if (fit == Fit::kExact ? bits != type.bits : bits < type.bits) {
    Refuse(absl::StrCat(name, " has ", bits, " bits, not ", int{type.bits}));
  }
  const auto [known, is_new] = registers_.try_emplace({scope, name});
  if (is_new) known->second = NewSlots(bits == 64 ? 2 : 1);
  return {known->second, type, bits == 64};
}

Register Decoder::Result(const Operand& operand, Type type, Fit fit) {
  if (operand.name == "_") return {NewSlots(2), type, type.bits == 64};
  if (operand.is_negated || operand.value != 0) {
    Refuse("a result is not a plain register");
  }
  return Named(operand.name, type, fit);
}

Register Decoder::Source(const Operand& operand, Type type, Fit fit) {
  uint64_t value = operand.value;
  switch (operand.kind) {
    case Operand::kInteger:
      if (type.is_float()) Refuse("it gives an integer for a float");
      return Constant(type == kPredicate ? value != 0 : value, type);
    case Operand::kFloat:
      if (type.bits != 32) Refuse("it gives an f32 for another type");
      return Constant(value, type);
    case Operand::kDouble:
      if (type.bits < 32) Refuse("it gives an f64 for another type");
      if (type.bits == 32) {
        value = std::bit_cast<uint32_t>(
            static_cast<float>(std::bit_cast<double>(value)));
      }
      return Constant(value, type);
    default:
      break;
  }
  if (auto special = Special(operand.name, type)) return *special;
  const Symbol* symbol = Find(operand.name).first;
  switch (symbol == nullptr ? Symbol::kOther : symbol->kind) {
    case Symbol::kParameter:
      return Constant(symbol->value + value, type);
    case Symbol::kShared:
      return Constant(SharedMemory::kFirstAddress + symbol->value + value,
                      type);
    case Symbol::kDynamicShared:
      return Constant(SharedMemory::kFirstAddress +
                          entry_.signature.static_shared_bytes + value,
                      type);
    default:
      if (operand.is_negated || value != 0) {
        Refuse("a source is not a plain register");
      }
      return Named(operand.name, type, fit);
  }
}

void Decoder::WriteResults(const Instruction& instruction, const Values& values,
                           Slot* file, LaneMask lanes) {
  int shift = 0;
  for (Register result : instruction.results) {
    Write(file, result, values, lanes, shift);
    shift += result.type.bits;
  }
}

}  // namespace tileproof::sim::ptx
