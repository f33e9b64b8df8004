// RDNA 3's names for the opcodes that it shares with CDNA, and its own
// arithmetic and control.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/lanewise.h"
#include "runtime/sim/opcodes.h"
#include "runtime/sim/wave.h"

namespace tileproof::sim {
namespace {

using U16 = uint16_t;
using U32 = uint32_t;

constexpr std::pair<std::string_view, std::string_view> kRenamed[] = {
    {"s_and_not1_b32", "s_andn2_b32"},
    {"s_and_not1_b64", "s_andn2_b64"},
    {"s_and_not1_saveexec_b32", "s_andn2_saveexec_b32"},
    {"s_or_not1_b32", "s_orn2_b32"},
    {"s_or_not1_b64", "s_orn2_b64"},
    {"s_or_not1_saveexec_b32", "s_orn2_saveexec_b32"},
    {"s_cls_i32", "s_flbit_i32"},
    {"s_cls_i32_i64", "s_flbit_i32_i64"},
    {"s_clz_i32_u32", "s_flbit_i32_b32"},
    {"s_clz_i32_u64", "s_flbit_i32_b64"},
    {"s_ctz_i32_b32", "s_ff1_i32_b32"},
    {"s_ctz_i32_b64", "s_ff1_i32_b64"},
    {"s_load_b32", "s_load_dword"},
    {"s_load_b64", "s_load_dwordx2"},
    {"s_load_b128", "s_load_dwordx4"},
    {"s_load_b256", "s_load_dwordx8"},
    {"s_load_b512", "s_load_dwordx16"},
    {"v_add_nc_i16", "v_add_i16"},
    {"v_add_nc_i32", "v_add_i32"},
    {"v_add_nc_u16", "v_add_u16"},
    {"v_add_nc_u32", "v_add_u32"},
    {"v_sub_nc_i16", "v_sub_i16"},
    {"v_sub_nc_i32", "v_sub_i32"},
    {"v_sub_nc_u16", "v_sub_u16"},
    {"v_sub_nc_u32", "v_sub_u32"},
    {"v_subrev_nc_u32", "v_subrev_u32"},
    {"v_add_co_ci_u32", "v_addc_co_u32"},
    {"v_sub_co_ci_u32", "v_subb_co_u32"},
    {"v_subrev_co_ci_u32", "v_subbrev_co_u32"},
    {"v_cls_i32", "v_ffbh_i32"},
    {"v_clz_i32_u32", "v_ffbh_u32"},
    {"v_ctz_i32_b32", "v_ffbl_b32"},
    {"v_cvt_floor_i32_f32", "v_cvt_flr_i32_f32"},
    {"v_cvt_nearest_i32_f32", "v_cvt_rpi_i32_f32"},
    {"v_cvt_pk_rtz_f16_f32", "v_cvt_pkrtz_f16_f32"},
    {"v_fmaak_f16", "v_fma_f16"},
    {"v_fmamk_f16", "v_fma_f16"},
};

template <typename T>
void AddClamps(OpcodeTable& table, std::string_view type) {
  table.Add(absl::StrCat("v_minmax_", type), Lanewise([](T a, T b, T c) {
              return std::max(std::min(a, b), c);
            }));
  table.Add(absl::StrCat("v_maxmin_", type), Lanewise([](T a, T b, T c) {
              return std::min(std::max(a, b), c);
            }));
}

void AddArithmetic(OpcodeTable& table) {
  auto add = [&](std::string_view name, auto function) {
    table.Add(name, Lanewise(function));
  };
  add("v_xor3_b32", [](U32 a, U32 b, U32 c) { return a ^ b ^ c; });
  add("v_mov_b16", [](U16 a) { return a; });
  add("v_not_b16", [](U16 a) -> U16 { return ~a; });
  add("v_and_b16", [](U16 a, U16 b) -> U16 { return a & b; });
  add("v_or_b16", [](U16 a, U16 b) -> U16 { return a | b; });
  add("v_xor_b16", [](U16 a, U16 b) -> U16 { return a ^ b; });
  add("v_cndmask_b16",
      [](U16 a, U16 b, bool second) { return second ? b : a; });
  add("v_cvt_i32_i16", [](int16_t a) -> int32_t { return a; });
  add("v_cvt_u32_u16", [](U16 a) -> U32 { return a; });
  AddClamps<int32_t>(table, "i32");
  AddClamps<U32>(table, "u32");
  table.Add("v_fmac_f16", Accumulating(*table.Find("v_fma_f16")));
}

// Giving up the registers early is the only message of a compute kernel.
void RunSendMessage(Wave& wave, const Instruction& instruction) {
  if (!instruction.text.ends_with("(MSG_DEALLOC_VGPRS)")) {
    wave.StopOn(Fault{Check::kUnsupported, "this message is not modelled"});
  }
}

void AddControl(OpcodeTable& table) {
  // Hints on timing, the caches of a memory that here has none, and waits that
  // guard no register against a load.
  for (std::string_view name :
       {"s_clause", "s_delay_alu", "s_set_inst_prefetch_distance", "v_nop",
        "buffer_gl0_inv", "buffer_gl1_inv", "s_waitcnt_depctr",
        "s_waitcnt_vscnt"}) {
    table.Add(name,
              {.run = [](Wave&, const Instruction&) {},
               .counted_as = name.starts_with("s_wait") ? &Counts::waits
                                                        : &Counts::control,
               .ignores_operands = true});
  }
  table.Add("s_sendmsg", {.run = RunSendMessage,
                          .counted_as = &Counts::control,
                          .ignores_operands = true});
}

// Either half of a pair that is issued together.
void AddHalves(OpcodeTable& table) {
  for (std::string_view name :
       {"fmac_f32", "fmaak_f32", "fmamk_f32", "mul_f32", "add_f32", "sub_f32",
        "subrev_f32", "max_f32", "min_f32", "mov_b32", "add_nc_u32",
        "lshlrev_b32", "and_b32"}) {
    table.Add(absl::StrCat("v_dual_", name),
              *table.Find(absl::StrCat("v_", name)));
  }
  table.Add("v_dual_cndmask_b32", ReadingVcc(*table.Find("v_cndmask_b32")));
}

}  // namespace

void AddRdnaOps(OpcodeTable& table) {
  for (const auto& [name, older] : kRenamed)
    table.Add(name, *table.Find(older));
  AddArithmetic(table);
  AddControl(table);
  AddHalves(table);
}

}  // namespace tileproof::sim
