#include "runtime/sim/scoreboard.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "runtime/sim/fault.h"
#include "runtime/sim/instruction.h"

namespace tileproof::sim {
namespace {

std::string RegisterName(int number) {
  if (number >= kFirstAgpr) return absl::StrCat("a", number - kFirstAgpr);
  if (number >= kFirstVgpr) return absl::StrCat("v", number - kFirstVgpr);
  return number == kVcc || number == kVcc + 1 ? "vcc"
                                              : absl::StrCat("s", number);
}

}  // namespace

std::optional<Fault> Scoreboard::Issue(Queue queue,
                                       const Instruction& instruction) {
  const uint64_t number = ++issued_[static_cast<int>(queue)];
  const Operand& result = instruction.result;
  for (int r = result.first; r < result.first + result.count; ++r) {
    if (!awaited_[r]) {
      awaited_.set(r);
      awaited_list_.push_back(r);
    } else if (loads_[r].queue != queue || queue == Queue::kScalarMemory) {
      return Describe(r);
    }
    loads_[r] = {queue, number, &instruction};
  }
  return std::nullopt;
}

void Scoreboard::Wait(const Instruction& instruction) {
  if (instruction.vmcnt)
    LeaveInFlight(Queue::kVectorMemory, *instruction.vmcnt);
  if (instruction.lgkmcnt) LeaveInFlight(Queue::kLds, *instruction.lgkmcnt);
  if (instruction.lgkmcnt == 0) LeaveInFlight(Queue::kScalarMemory, 0);
  std::erase_if(awaited_list_, [&](int r) {
    awaited_[r] = loads_[r].number > completed(loads_[r].queue);
    return !awaited_[r];
  });
}

void Scoreboard::LeaveInFlight(Queue queue, uint64_t count) {
  const uint64_t in_flight = std::min(count, issued(queue) - completed(queue));
  completed_[static_cast<int>(queue)] = issued(queue) - in_flight;
}

Fault Scoreboard::DescribeFirst(const RegisterSet& early) const {
  return Describe(
      *std::ranges::find_if(awaited_list_, [&](int r) { return early[r]; }));
}

Fault Scoreboard::Describe(int early) const {
  const Load& load = loads_[early];
  const uint64_t later =
      load.queue == Queue::kScalarMemory ? 0 : issued(load.queue) - load.number;
  return {Check::kMissingWait,
          absl::StrFormat(
              "%s awaits '%s' at pc 0x%x, which needs s_waitcnt %s(%d)",
              RegisterName(early), load.instruction->text,
              load.instruction->address,
              load.queue == Queue::kVectorMemory ? "vmcnt" : "lgkmcnt", later)};
}

}  // namespace tileproof::sim
