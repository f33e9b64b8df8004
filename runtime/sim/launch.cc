#include "runtime/sim/launch.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/log/check.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "runtime/sim/counts.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/global_memory.h"
#include "runtime/sim/instruction.h"
#include "runtime/sim/instruction_limit.h"
#include "runtime/sim/kernel.h"
#include "runtime/sim/kernel_arguments.h"
#include "runtime/sim/lanes.h"
#include "runtime/sim/lds.h"
#include "runtime/sim/wave.h"
#include "support/status_macros.h"

namespace tileproof::sim {
namespace {

class GridRunner {
 public:
  GridRunner(const Kernel& kernel, const Launch& launch, GlobalMemory& memory,
             uint64_t kernarg_address, uint64_t packet_address)
      : kernel_(kernel),
        launch_(launch),
        memory_(memory),
        kernarg_address_(kernarg_address),
        packet_address_(packet_address),
        work_items_(launch.workgroup[0] * launch.workgroup[1] *
                    launch.workgroup[2]) {
    for (int index = 0; index * lanes_ < work_items_; ++index) {
      waves_.push_back(std::make_unique<Wave>(*kernel.architecture, index,
                                              memory, lds_, counts_));
    }
  }

  std::variant<Counts, Stopped> Run() {
    memory_.Begin(GlobalMemory::Level::kLaunch);
    for (id_[2] = 0; id_[2] < launch_.grid[2]; ++id_[2]) {
      for (id_[1] = 0; id_[1] < launch_.grid[1]; ++id_[1]) {
        for (id_[0] = 0; id_[0] < launch_.grid[0]; ++id_[0]) {
          if (const Wave* stopped = RunWorkgroup()) return Diagnose(*stopped);
        }
      }
    }
    return counts_;
  }

 private:
  // Returns the wave that was stopped, if one was.
  const Wave* RunWorkgroup() {
    memory_.Begin(GlobalMemory::Level::kWorkgroup);
    lds_.Reset(kernel_.static_lds_bytes + launch_.dynamic_lds_bytes);
    instructions_left_ = launch_.max_instructions;
    for (auto& wave : waves_) Start(*wave);
    while (true) {
      for (auto& wave : waves_) {
        RunToBarrier(*wave);
        if (wave->fault) return wave.get();
      }
      Wave* waiting = FirstWave(Wave::State::kAtBarrier);
      if (waiting == nullptr) return nullptr;
      if (const Wave* ended = FirstWave(Wave::State::kEnded)) {
        waiting->StopOn(
            Fault{Check::kBarrierDeadlock,
                  absl::StrFormat("wave %d ended without reaching the barrier",
                                  ended->index)});
        return waiting;
      }
      for (auto& wave : waves_) wave->state = Wave::State::kRunning;
      lds_.PassBarrier();
      memory_.Begin(GlobalMemory::Level::kBarrierInterval);
    }
  }

  Wave* FirstWave(Wave::State state) {
    auto found = std::ranges::find(waves_, state, &Wave::state);
    return found == waves_.end() ? nullptr : found->get();
  }

  void Start(Wave& wave) {
    ++counts_.waves;
    wave.state = Wave::State::kRunning;
    wave.pc = launch_.image_address + kernel_.entry_address;
    wave.last = nullptr;
    wave.scoreboard = {};
    wave.scratch.assign(size_t{kLanes} * kernel_.scratch_bytes, 0xff);
    for (int r = 0; r < kFirstVgpr; ++r) wave.scalar(r) = kJunk;
    for (int r = 0; r < kernel_.vgprs; ++r)
      wave.vector(kFirstVgpr + r).fill(kJunk);
    for (int r = 0; r < kernel_.agprs; ++r)
      wave.vector(kFirstAgpr + r).fill(kJunk);
    wave.set_scalar_pair(
        kExec, LowBits(std::min(lanes_, work_items_ - wave.index * lanes_)));
    for (int lane : LanesOf(wave.exec())) {
      wave.vector(kFirstVgpr)[lane] =
          PackedWorkItemId(wave.index * lanes_ + lane);
    }
    SetUpScalars(wave);
  }

  uint32_t PackedWorkItemId(uint32_t flat) const {
    const auto [x, y, z] = launch_.workgroup;
    const uint32_t packed =
        flat % x | (flat / x % y) << 10 | (flat / x / y) << 20;
    return packed & LowBits(10 * kernel_.initial.workitem_id_axes);
  }

  void SetUpScalars(Wave& wave) {
    const InitialRegisters& initial = kernel_.initial;
    if (initial.scratch_buffer)
      std::ranges::copy(kScratchBuffer, &wave.scalar(*initial.scratch_buffer));
    if (initial.scratch_offset)
      wave.scalar(*initial.scratch_offset) = kScratchOffset;
    if (initial.dispatch_pointer)
      wave.set_scalar_pair(*initial.dispatch_pointer, packet_address_);
    if (initial.kernarg_pointer)
      wave.set_scalar_pair(*initial.kernarg_pointer, kernarg_address_);
    if (initial.preloaded_count > 0) {
      wave.StopOn(memory_.Load(kernarg_address_ + 4 * initial.preloaded_from,
                               4 * initial.preloaded_count,
                               &wave.scalar(initial.first_preloaded)));
    }
    for (int axis = 0; axis < 3; ++axis) {
      if (initial.workgroup_id[axis])
        wave.scalar(*initial.workgroup_id[axis]) = id_[axis];
    }
  }

  void RunToBarrier(Wave& wave) {
    memory_.Begin(GlobalMemory::Level::kWave);
    while (wave.state == Wave::State::kRunning) {
      const Instruction* instruction =
          kernel_.InstructionAt(wave.pc - launch_.image_address);
      if (instruction == nullptr) {
        wave.StopOn(Fault{Check::kOutOfBounds,
                          "what follows is not an instruction of the kernel"});
        return;
      }
      wave.last = instruction;
      if (wave.StopOn(CheckCanRun(wave, *instruction))) return;
      --instructions_left_;
      ++(counts_.*instruction->opcode->counted_as);
      wave.pc += instruction->size;
      instruction->opcode->run(wave, *instruction);
    }
  }

  std::optional<Fault> CheckCanRun(const Wave& wave,
                                   const Instruction& instruction) const {
    if (instruction.opcode == nullptr) return instruction.refusal;
    if (instructions_left_ == 0) {
      return Runaway(launch_.max_instructions);
    }
    return wave.scoreboard.CheckReady(instruction);
  }

  Stopped Diagnose(const Wave& wave) const {
    const Fault& fault = *wave.fault;
    const std::string instruction =
        wave.last == nullptr
            ? "at its entry"
            : absl::StrFormat("'%s' at pc 0x%x", wave.last->text,
                              wave.last->address);
    return {fault.check,
            absl::StrFormat(
                "%s: %s (kernel %s, %s, workgroup (%s), wave %d%s)",
                NameOf(fault.check), fault.detail, kernel_.signature.name,
                instruction, absl::StrJoin(id_, ", "), wave.index,
                fault.lane ? absl::StrCat(", lane ", *fault.lane) : "")};
  }

  const Kernel& kernel_;
  const Launch& launch_;
  GlobalMemory& memory_;
  const uint64_t kernarg_address_;
  const uint64_t packet_address_;
  const int lanes_ = kernel_.architecture->lanes;
  const int work_items_;  // In a workgroup.

  Counts counts_;
  Lds lds_ = Lds(kernel_.architecture->max_lds_in_flight);
  std::vector<std::unique_ptr<Wave>> waves_;
  Dim3 id_ = {};  // Of the running workgroup.
  uint64_t instructions_left_ = 0;
};

}  // namespace

absl::StatusOr<std::variant<Counts, Stopped>> RunKernel(const Kernel& kernel,
                                                        const Launch& launch,
                                                        GlobalMemory& memory) {
  TP_ASSIGN_OR_RETURN(
      const uint64_t kernarg,
      memory.AllocateConstant(BuildKernargSegment(kernel, launch)));
  const absl::Cleanup free_kernarg = [&] { CHECK_OK(memory.Free(kernarg)); };
  TP_ASSIGN_OR_RETURN(
      const uint64_t packet,
      memory.AllocateConstant(BuildDispatchPacket(kernel, launch)));
  const absl::Cleanup free_packet = [&] { CHECK_OK(memory.Free(packet)); };
  return GridRunner(kernel, launch, memory, kernarg, packet).Run();
}

}  // namespace tileproof::sim
