#include "runtime/sim/decode.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "runtime/sim/disassembler.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/opcodes.h"
#include "runtime/sim/syntax.h"
#include "support/status_macros.h"

namespace tileproof::sim {
namespace {

// The modifiers that hold one bit for each operand.
struct Selects {
  DigitList op_sel = {};
  std::optional<DigitList> op_sel_hi;
  DigitList neg_lo = {};
  DigitList neg_hi = {};
};

// The lane that `lane` reads under a DPP control. Empty if `control` is none.
std::optional<int> DppSourceLane(const Modifier& control, int lane) {
  const auto& [name, value] = control;
  const int n = ParseInteger(value).value_or(0);
  const int row = lane & ~15;
  const int column = lane & 15;
  if (name == "quad_perm") return (lane & ~3) + ParseDigitList(value)[lane & 3];
  if (name == "row_shl") return column + n < 16 ? lane + n : Dpp::kNoLane;
  if (name == "row_shr") return column >= n ? lane - n : Dpp::kNoLane;
  if (name == "row_ror") return row + ((column - n) & 15);
  if (name == "wave_shl") return lane < kLanes - 1 ? lane + 1 : Dpp::kNoLane;
  if (name == "wave_shr") return lane > 0 ? lane - 1 : Dpp::kNoLane;
  if (name == "wave_rol") return (lane + 1) % kLanes;
  if (name == "wave_ror") return (lane + kLanes - 1) % kLanes;
  if (name == "row_mirror") return lane ^ 15;
  if (name == "row_half_mirror") return lane ^ 7;
  if (name == "row_newbcast" || name == "row_share") return row + n;
  if (name == "row_xmask") return lane ^ n;
  if (name == "row_bcast" && n == 15) return row > 0 ? row - 1 : Dpp::kNoLane;
  if (name == "row_bcast") return lane >= 32 ? 31 : Dpp::kNoLane;
  return std::nullopt;
}

// Each Apply function says whether the modifier was one of its own.
bool ApplyDpp(const Modifier& modifier, Instruction& instruction) {
  if (DppSourceLane(modifier, 0)) {
    Dpp& dpp = instruction.dpp.emplace();
    for (int lane = 0; lane < kLanes; ++lane)
      dpp.source_lane[lane] = *DppSourceLane(modifier, lane);
    return true;
  }
  if (!instruction.dpp) return false;
  if (modifier.name == "fi") return instruction.dpp->reads_inactive = true;
  if (modifier.name == "bound_ctrl") {
    instruction.dpp->missing_reads_zero = true;
    return true;
  }
  if (modifier.name != "row_mask" && modifier.name != "bank_mask") return false;
  const int64_t mask = ParseInteger(modifier.value).value_or(0);
  for (int lane = 0; lane < kLanes; ++lane) {
    int group = modifier.name == "row_mask" ? lane / 16 : lane / 4 % 4;
    if (!HasLane(mask, group))
      instruction.dpp->enabled &= ~(LaneMask{1} << lane);
  }
  return true;
}

void SelectField(Operand& operand, int bits, int index) {
  operand.bits = bits;
  operand.shift = bits * index;
}

bool ApplySdwa(const Modifier& modifier, Instruction& instruction) {
  auto [name, value] = modifier;
  if (name == "dst_unused") {
    instruction.result.sign_extend = value == "UNUSED_SEXT";
    instruction.result.keep_other_bits = value == "UNUSED_PRESERVE";
    return true;
  }
  Operand* operand = name == "dst_sel"    ? &instruction.result
                     : name == "src0_sel" ? &instruction.sources[0]
                     : name == "src1_sel" ? &instruction.sources[1]
                                          : nullptr;
  if (operand == nullptr) return false;
  if (absl::ConsumePrefix(&value, "BYTE_"))
    SelectField(*operand, 8, value[0] - '0');
  if (absl::ConsumePrefix(&value, "WORD_"))
    SelectField(*operand, 16, value[0] - '0');
  return true;
}

bool ApplySelect(const Modifier& modifier, Selects& selects) {
  DigitList* list = modifier.name == "op_sel" ? &selects.op_sel
                    : modifier.name == "op_sel_hi"
                        ? &selects.op_sel_hi.emplace()
                    : modifier.name == "neg_lo" ? &selects.neg_lo
                    : modifier.name == "neg_hi" ? &selects.neg_hi
                                                : nullptr;
  if (list != nullptr) *list = ParseDigitList(modifier.value);
  return list != nullptr;
}

bool ApplyPlain(const Modifier& modifier, uint32_t first_word,
                Instruction& instruction) {
  // "offen" shows in the operands. The rest change no result in one memory.
  constexpr std::string_view kIgnored[] = {"offen", "expcnt", "glc", "slc",
                                           "dlc",   "sc0",    "sc1", "nt"};
  const auto& [name, value] = modifier;
  const int number = ParseInteger(value).value_or(0);
  if (name == "offset" || name == "offset0") {
    instruction.offsets[0] =
        value.starts_with("swizzle") ? first_word & 0xffff : number;
  } else if (name == "offset1") {
    instruction.offsets[1] = number;
  } else if (name == "vmcnt") {
    instruction.vmcnt = number;
  } else if (name == "lgkmcnt") {
    instruction.lgkmcnt = number;
  } else if (name == "clamp" && instruction.opcode->can_clamp) {
    instruction.clamp = true;
  } else {
    return absl::c_linear_search(kIgnored, name);
  }
  return true;
}

absl::Status ReadOperands(const Syntax& syntax, const Selects& selects,
                          const KernelMode& mode, Instruction& instruction) {
  const Opcode& opcode = *instruction.opcode;
  std::vector<std::string_view> operands = syntax.operands;
  // On RDNA, v_cmpx writes nothing but EXEC.
  if (mode.is_rdna && opcode.writes_exec) {
    operands.insert(operands.begin(), "null");
  }
  std::span<const std::string_view> texts = operands;
  const size_t results = opcode.result.has_value() + opcode.writes_mask;
  const bool has_implicit = opcode.implicit != Opcode::Implicit::kNone;
  if (texts.size() < results ||
      texts.size() + has_implicit > results + kMaxSources) {
    return absl::UnimplementedError("this list of operands is not modelled");
  }
  if (opcode.result) {
    TP_ASSIGN_OR_RETURN(instruction.result,
                        ParseOperand(texts[0], *opcode.result));
  }
  if (opcode.writes_mask) {
    TP_ASSIGN_OR_RETURN(instruction.mask_result,
                        ParseOperand(texts[results - 1], Type::kMask));
  }
  auto add_source = [&](std::string_view text) {
    const int i = instruction.source_count++;
    const bool is_mixed_f16 = opcode.packing == Opcode::Packing::kMixed &&
                              selects.op_sel_hi.value_or(DigitList{})[i];
    TP_ASSIGN_OR_RETURN(
        instruction.sources[i],
        ParseOperand(text, is_mixed_f16 ? Type::kF16 : opcode.sources[i]));
    instruction.sources[i].widen_to_f32 = is_mixed_f16;
    return absl::OkStatus();
  };
  for (std::string_view text : texts.subspan(results))
    TP_RETURN_IF_ERROR(add_source(text));
  if (!has_implicit) return absl::OkStatus();
  if (opcode.implicit == Opcode::Implicit::kResult) return add_source(texts[0]);
  return add_source(mode.is_rdna ? "vcc_lo" : "vcc");
}

// One element of a pair: half a register, or one register of two.
Operand PairElement(Operand pair, int index, bool negate) {
  pair.negate = negate;
  if (Is16Bit(pair.type)) {
    SelectField(pair, 16, index);
  } else if (pair.kind == Operand::Kind::kConstant) {
    pair.constant = static_cast<uint32_t>(pair.constant >> (32 * index));
  } else {
    pair.first += index;
    pair.count = 1;
  }
  return pair;
}

void SplitPairs(const Selects& selects, Instruction& instruction) {
  const DigitList op_sel_hi = selects.op_sel_hi.value_or(DigitList{1, 1, 1, 1});
  const int count = instruction.source_count;
  for (int i = 0; i < count; ++i) {
    const Operand pair = instruction.sources[i];
    instruction.sources[i] =
        PairElement(pair, selects.op_sel[i], selects.neg_lo[i]);
    instruction.sources[count + i] =
        PairElement(pair, op_sel_hi[i], selects.neg_hi[i]);
  }
}

absl::Status SelectHalves(const Selects& selects, const KernelMode& mode,
                          Instruction& instruction) {
  const Opcode& opcode = *instruction.opcode;
  const bool is_mixed = opcode.packing == Opcode::Packing::kMixed;
  absl::Status refusal =
      absl::UnimplementedError("this choice of halves is not modelled");
  if (selects.neg_lo != DigitList{} || selects.neg_hi != DigitList{})
    return refusal;
  if (selects.op_sel_hi && !is_mixed) return refusal;
  for (int i = 0; i < instruction.source_count; ++i) {
    if (!selects.op_sel[i]) continue;
    if (!Is16Bit(instruction.sources[i].type)) return refusal;
    SelectField(instruction.sources[i], 16, 1);
  }
  const bool to_high_half = opcode.half == Opcode::Half::kHigh ||
                            (mode.is_rdna && instruction.result.shift == 16) ||
                            (instruction.source_count < kMaxSources &&
                             selects.op_sel[instruction.source_count]);
  const bool keeps_other_half =
      opcode.half != Opcode::Half::kZeroExtended ||
      (mode.is_rdna && Is16Bit(instruction.result.type));
  if (!keeps_other_half) return to_high_half ? refusal : absl::OkStatus();
  SelectField(instruction.result, 16, to_high_half);
  instruction.result.keep_other_bits = true;
  return absl::OkStatus();
}

absl::Status Resolve(const Syntax& syntax, uint32_t first_word,
                     const KernelMode& mode, Instruction& instruction) {
  if (instruction.opcode->ignores_operands) return absl::OkStatus();
  // The selects come first, as they decide the types of mixed operands.
  Selects selects;
  for (const Modifier& modifier : syntax.modifiers)
    ApplySelect(modifier, selects);
  TP_RETURN_IF_ERROR(ReadOperands(syntax, selects, mode, instruction));
  for (const Modifier& modifier : syntax.modifiers) {
    if (!ApplySelect(modifier, selects) &&
        !ApplyPlain(modifier, first_word, instruction) &&
        !ApplySdwa(modifier, instruction) && !ApplyDpp(modifier, instruction)) {
      return absl::UnimplementedError(
          absl::StrCat("the modifier '", modifier.name, "' is not modelled"));
    }
  }
  if (instruction.opcode->selects_lanes) {
    instruction.dpp.emplace().reads_inactive = selects.op_sel[0];
    instruction.dpp->missing_reads_zero = selects.op_sel[1];
    return absl::OkStatus();
  }
  if (instruction.opcode->has_signed_factors) {
    for (int i : {0, 1}) {
      instruction.sources[i].sign_extend = std::exchange(selects.neg_lo[i], 0);
    }
  }
  if (instruction.opcode->packing != Opcode::Packing::kPair) {
    return SelectHalves(selects, mode, instruction);
  }
  SplitPairs(selects, instruction);
  return absl::OkStatus();
}

std::optional<Fault> CheckAllocated(const Operand& operand,
                                    const KernelMode& mode) {
  if (operand.kind != Operand::Kind::kVector) return std::nullopt;
  const bool is_agpr = operand.first >= kFirstAgpr;
  const int allocated = is_agpr ? mode.agprs : mode.vgprs;
  if (operand.first + operand.count <=
      (is_agpr ? kFirstAgpr : kFirstVgpr) + allocated) {
    return std::nullopt;
  }
  return Fault{Check::kOutOfBounds,
               absl::StrFormat("the kernel's descriptor allocates only %d %s",
                               allocated, is_agpr ? "AGPRs" : "VGPRs")};
}

void ApplyMode(const KernelMode& mode, Instruction& instruction) {
  auto use = [&](Operand& operand, bool flush_f32, bool must_be_ready) {
    if (flush_f32 && operand.type == Type::kF32) operand.flush_denormals = true;
    for (int i = 0; must_be_ready && i < operand.count; ++i) {
      instruction.touched.set(operand.first + i);
    }
    if (!instruction.refusal)
      instruction.refusal = CheckAllocated(operand, mode);
  };
  for (Operand& source : instruction.sources)
    use(source, mode.flush_f32_sources, true);
  use(instruction.mask_result, false, true);
  // Whether one load may overwrite another is for the scoreboard to say.
  use(instruction.result, mode.flush_f32_results,
      !instruction.opcode->result_needs_wait);
}

Instruction DecodeOne(const AssemblyLine& line, const KernelMode& mode) {
  Instruction instruction;
  instruction.address = line.address;
  instruction.size = line.size;
  instruction.text = line.text;
  const Syntax syntax = SplitInstruction(line.text);
  instruction.opcode = FindOpcode(syntax.mnemonic);
  if (instruction.opcode == nullptr) {
    instruction.refusal = {
        Check::kUnknownOpcode,
        absl::StrCat("'", syntax.mnemonic, "' is not implemented")};
  } else if (absl::Status status =
                 Resolve(syntax, line.first_word, mode, instruction);
             !status.ok()) {
    instruction.refusal = {Check::kUnsupported, std::string(status.message())};
  } else {
    ApplyMode(mode, instruction);
  }
  if (instruction.refusal) instruction.opcode = nullptr;
  return instruction;
}

}  // namespace

Instruction Decode(const AssemblyLine& line, const KernelMode& mode) {
  constexpr std::string_view kJoint = " :: ";
  const size_t joint = line.text.find(kJoint);
  if (joint == std::string::npos) return DecodeOne(line, mode);
  AssemblyLine half = line;
  half.text = line.text.substr(0, joint);
  Instruction pair = DecodeOne(half, mode);
  half.text = line.text.substr(joint + kJoint.size());
  pair.partner = std::make_shared<Instruction>(DecodeOne(half, mode));
  pair.text = line.text;
  pair.touched |= pair.partner->touched;
  if (pair.partner->refusal) {
    pair.refusal = pair.partner->refusal;
    pair.opcode = nullptr;
  }
  return pair;
}

}  // namespace tileproof::sim
