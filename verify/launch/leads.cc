#include "verify/launch/leads.h"

#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "verify/semantics/memory.h"
#include "verify/terms/condition.h"
#include "verify/terms/index.h"

namespace tileproof::launch {
namespace {

constexpr std::array<std::pair<int64_t, int64_t>, kLeads> kSizes = {
    {{1, 8}, {9, 80}, {140, 300}, {0, 300}, {1, int64_t{1} << 32}}};

// Calls `value_of` on each term of a lead.
PlanLead MakeLead(Inquiry& inquiry, Host& host, int arguments,
                  absl::FunctionRef<int64_t(Term)> value_of) {
  PlanLead lead;
  for (int i = 0; i < arguments; ++i) {
    const Memory& memory = host.buffers()[i];
    BufferFacts& facts = lead.arguments.emplace_back();
    if (!memory.address) {
      facts.scalar = value_of(host.ScalarBits(i));
      continue;
    }
    for (Term size : memory.shape) facts.sizes.push_back(value_of(size));
    for (Term stride : memory.strides)
      facts.strides.push_back(value_of(stride));
    facts.offset = value_of(memory.offset);
    facts.address = value_of(memory.address);
  }
  if (const std::optional<Launch>& launch = inquiry.launch()) {
    lead.kernel = launch->kernel;
    for (auto [to, id] : llvm::zip(lead.workgroup, launch->workgroup_id)) {
      to = value_of(id);
    }
  }
  return lead;
}

// Row-major, or else with any gaps.
Term LiesPlainly(const Memory& memory, bool is_dense) {
  Graph& graph = memory.address.graph();
  Terms conditions = {
      IsZero(Mod(memory.address, graph.Int(memory.element_bytes))),
      InRange(memory.address, graph.Int(256))};
  Term least = graph.Int(1);
  for (size_t d = memory.shape.size(); d-- > 0;) {
    if (memory.steps[d] != memory.strides[d]) {
      conditions.push_back(is_dense ? Equal(least, memory.strides[d])
                                    : LessEqual(least, memory.strides[d]));
    }
    least = memory.strides[d] * memory.shape[d];
  }
  return All(graph, conditions);
}

}  // namespace

std::optional<PlanLead> FindLead(Inquiry& inquiry, Host& host, int arguments,
                                 int attempt) {
  Graph& graph = inquiry.graph();
  Terms wanted;
  MakeLead(inquiry, host, arguments, [&](Term term) {
    wanted.push_back(term);
    return 0;
  });
  const auto [least, most] = kSizes[attempt];
  for (const bool is_dense : {true, false}) {
    Terms conditions =
        inquiry.WithEverything(*inquiry.doubt()->facts).Conditions();
    if (inquiry.launch()) conditions.push_back(inquiry.launch()->is_chosen);
    for (const Memory& memory : std::span(host.buffers()).first(arguments)) {
      if (!memory.address) continue;
      conditions.push_back(LiesPlainly(memory, is_dense));
      for (Term size : memory.shape) {
        if (size.AsConstant()) continue;
        conditions.push_back(
            InRange(size - least, graph.Int(most - least + 1)));
      }
    }
    if (auto model =
            inquiry.solver().FindModel(All(graph, conditions), wanted)) {
      return MakeLead(inquiry, host, arguments,
                      [&](Term term) { return model->at(term); });
    }
  }
  return std::nullopt;
}

}  // namespace tileproof::launch
