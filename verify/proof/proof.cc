#include "verify/proof/proof.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "verify/equality/matcher.h"
#include "verify/proof/choices.h"
#include "verify/proof/excuses.h"
#include "verify/proof/leads.h"
#include "verify/semantics/memory.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

constexpr int64_t kLeastPatience = 24;
constexpr int64_t kFullPatience = 2000;
constexpr int kMostChoices = 256;

// A condition under which the choices in a value lead to no poison.
Term AvoidsPoison(Term value, int& budget) {
  Graph& graph = value.graph();
  if (!value.MayBePoison()) return graph.Bool(true);
  if (--budget < 0) return graph.Bool(false);
  if (IsExpandable(value)) return AvoidsPoison(Expand(value), budget);
  if (value.Is(Kind::kIte)) {
    const Term then = AvoidsPoison(value[1], budget);
    return Ite(value[0], then, AvoidsPoison(value[2], budget));
  }
  const bool only_passes_it_on =
      value.Is(Kind::kOp) && (OperationOf(value).flags & kPoisonFlags) == 0 &&
      !IsOp(value, ScalarOp::kShl) && !IsOp(value, ScalarOp::kShrS) &&
      !IsOp(value, ScalarOp::kShrU);
  if (!only_passes_it_on) return graph.Bool(false);
  Terms conditions;
  for (Term operand : value.operands()) {
    conditions.push_back(AvoidsPoison(operand, budget));
  }
  return All(graph, conditions);
}

bool WritesAnArgument(const Execution& execution) {
  return absl::c_any_of(execution.buffers, [](const Buffer& buffer) {
    return buffer.IsCallers() && buffer.written;
  });
}

bool ReturnsAClone(const Execution& execution) {
  return llvm::any_of(llvm::enumerate(execution.buffers), [&](auto buffer) {
    return buffer.value().clone_of &&
           CountViews(execution.results, buffer.index()) > 0;
  });
}

// Failures add up along a chain of ops, and a long program is slow to search
// for a witness in vain.
int64_t FirstPatience(mlir::func::FuncOp source) {
  constexpr int64_t kOpsPerFailure = 8;
  int64_t ops = 0;
  source.walk([&](mlir::Operation*) { ++ops; });
  return std::min(kLeastPatience + ops / kOpsPerFailure, kFullPatience - 1);
}

}  // namespace

Proof::Proof(mlir::func::FuncOp source, mlir::func::FuncOp target,
             absl::Time deadline)
    : solver_(deadline),
      source_{source, {}},
      target_{target, {}},
      patience_(FirstPatience(source)) {}

std::variant<Doubt, Proved> Proof::Run(const Allowances& allowed) {
  if (std::optional<Doubt> doubt = Execute()) return *std::move(doubt);
  if (std::optional<Doubt> doubt = CheckLayouts()) return *std::move(doubt);
  for (const Obligation& obligation : target_.execution.obligations) {
    if (std::optional<Doubt> doubt = Discharge(obligation))
      return *std::move(doubt);
  }
  // A hard question to Z3 is mostly one about programs that differ.
  solver_.SetBrief(true);
  return Conclude(allowed);
}

std::variant<Doubt, Proved> Proof::Persist(const Allowances& allowed) {
  solver_.SetBrief(false);
  patience_ = kFullPatience;
  std::variant<Doubt, Proved> outcome = Conclude(allowed);
  if (std::holds_alternative<Proved>(outcome)) return outcome;
  // What the source needs in its loops and branches slows each step down, and
  // is seldom needed.
  Facts*& facts = source_.execution.facts;
  Facts* const stronger = &facts->With(assumptions_.OnArguments());
  return std::exchange(facts, stronger) == stronger ? outcome
                                                    : Conclude(allowed);
}

std::variant<Doubt, Proved> Proof::Conclude(const Allowances& allowed) {
  // An exact proof comes first, so that no allowance is reported in vain. Most
  // ask Z3 only on ways that lead nowhere, and starting it takes longer than
  // they.
  std::variant<Doubt, Allowances> compared;
  if (solver_.WithoutProofs([&] { compared = Compare({}); }) &&
      std::holds_alternative<Doubt>(compared)) {
    // Z3 takes seconds to fail on the order of a sum that was reordered.
    if (wants_allowances_ && allowed.Any()) {
      solver_.WithoutProofs([&] { compared = Compare(allowed); });
    }
    if (std::holds_alternative<Doubt>(compared)) compared = Compare({});
  }
  if (std::holds_alternative<Doubt>(compared) &&
      (wants_allowances_ || gave_up_) && allowed.Any()) {
    compared = Compare(allowed);
  }
  if (Doubt* doubt = std::get_if<Doubt>(&compared)) return std::move(*doubt);
  return Proved{Assumed(), std::get<Allowances>(compared)};
}

std::optional<Doubt> Proof::Execute() {
  if (absl::Status status = CheckSignatures(source_.function, target_.function);
      !status.ok()) {
    return Doubt{std::string(status.message()), target_.function};
  }
  arguments_ = MakeArguments(graph_, source_.function, target_.function);
  if (auto doubt = Execute(Role::kSource, source_, root_)) return doubt;
  return Execute(Role::kTarget, target_, *source_.execution.facts);
}

std::optional<Doubt> Proof::Execute(Role role, FunctionRun& run, Facts& facts) {
  Call call = MakeCall(arguments_, run.function, facts);
  Executor executor(role, solver_, facts, std::move(call.buffers));
  if (source_.execution.follows_addresses) executor.FollowAddresses();
  executor.Blame(run.function);
  executor.Require(call.fits_types,
                   "it takes every argument that the source does");
  absl::StatusOr<Execution> execution =
      executor.Run(run.function, std::move(call.arguments));
  if (!execution.ok()) {
    return Doubt{std::string(execution.status().message()), executor.op()};
  }
  run.execution = *std::move(execution);
  return std::nullopt;
}

// A type must not rule out what is assumed of it: that a tensor fits the
// target's layout, and that a written memref does not overlap itself.
std::optional<Doubt> Proof::CheckLayouts() {
  for (const FunctionRun* run : {&source_, &target_}) {
    mlir::func::FuncOp function = run->function;
    for (const Buffer& buffer : run->execution.buffers) {
      if (!buffer.argument) continue;
      const int i = *buffer.argument;
      const bool was_tensor =
          mlir::isa<mlir::TensorType>(source_.function.getArgumentTypes()[i]);
      const auto type =
          mlir::cast<mlir::MemRefType>(function.getArgumentTypes()[i]);
      if (type.getLayout().isIdentity() || !(was_tensor || buffer.written) ||
          solver_.Proves(*source_.execution.facts,
                         Not(Collision(arguments_[i].shape, buffer.layout,
                                       !was_tensor)))) {
        continue;
      }
      return Doubt{absl::StrCat("the layout of argument ", i,
                                " gives two elements one address"),
                   function};
    }
  }
  return std::nullopt;
}

std::optional<Doubt> Proof::Discharge(const Obligation& obligation) {
  Facts& facts = *obligation.facts;
  int budget = kMostChoices;
  const Term condition = obligation.not_poison
                             ? AvoidsPoison(obligation.not_poison, budget)
                             : obligation.condition;
  for (Term part : Conjuncts(condition)) {
    if (assumptions_.Prove(facts, part, obligation.counters) ||
        SourceLeavesOpenToo(solver_, source_.execution, obligation, part) ||
        SourceSteersByItToo(solver_, source_.execution, obligation) ||
        facts.IsKnownEmpty()) {
      continue;
    }
    return Doubt{
        .reason = absl::StrCat("could not prove that ", obligation.what),
        .op = obligation.op,
        .suspects = {{&facts, Not(part)}}};
  }
  return std::nullopt;
}

std::variant<Doubt, Allowances> Proof::Compare(const Allowances& allowed) {
  Matcher matcher(solver_, *source_.execution.facts, allowed, patience_);
  for (const Obligation& own : source_.execution.obligations) {
    if (RulesOutPoison(own) && own.facts == own.outermost &&
        own.counters.empty()) {
      matcher.TakeAsSound(own.not_poison);
    }
  }
  FunctionRun source = source_, target = target_;
  if (patience_ == kFullPatience) {
    target = WithKnownConstants(target, matcher);
    source = WithNearestConstants(WithKnownConstants(source, matcher), target);
  }
  std::optional<Doubt> doubt;
  if (mlir::Operation* unordered = target_.execution.unordered) {
    const auto in_any_order = [&] {
      return !CompareOutputs(matcher, assumptions_,
                             WithOpaqueReordering(source),
                             WithOpaqueReordering(target));
    };
    if (!(source_.execution.unordered && matcher.Attempt(in_any_order))) {
      doubt = matcher.Use(&Allowances::reassoc, 0)
                  ? CompareOutputs(matcher, assumptions_, source, target)
                  : Doubt{"it leaves the order of a float reduction open",
                          unordered};
    }
  } else {
    doubt = CompareOutputs(matcher, assumptions_, source, target);
  }
  wants_allowances_ = matcher.wanted_more();
  gave_up_ = matcher.gave_up() || (doubt && patience_ < kFullPatience);
  if (doubt) return *std::move(doubt);
  if (!assumptions_.CanHold()) {
    return Doubt{"no input was found on which the source is defined",
                 source_.function};
  }
  if (graph_.overflowed()) {
    return Doubt{"its index arithmetic has numbers that are too large",
                 target_.function};
  }
  return matcher.used();
}

std::vector<std::string> Proof::Assumed() const {
  std::vector<std::string> assumed = {"the source's shapes are consistent"};
  if (WritesAnArgument(source_.execution) ||
      WritesAnArgument(target_.execution)) {
    assumed.emplace_back(
        "a written memref argument overlaps neither itself nor another");
  }
  if (assumed.size() > 1 &&
      absl::c_any_of(target_.execution.buffers, [](const Buffer& buffer) {
        return !buffer.global.empty();
      })) {
    assumed.emplace_back("no memref argument overlaps a mutable global");
  }
  if (ReturnsAClone(target_.execution)) {
    assumed.emplace_back(
        "the caller writes neither a returned clone nor its original");
  }
  assumed.emplace_back("64-bit index arithmetic does not overflow");
  return assumed;
}

std::vector<Lead> Proof::Leads(const Doubt& doubt) {
  if (doubt.suspects.empty()) return {};
  return FindLeads(solver_, arguments_, assumptions_.OnArguments(), doubt);
}

std::optional<Allowances> Proof::MissingAllowances(const Allowances& allowed) {
  if (!wants_allowances_) return std::nullopt;
  const std::variant<Doubt, Allowances> compared = Compare(Allowances::All());
  const Allowances* used = std::get_if<Allowances>(&compared);
  if (used == nullptr || !used->Without(allowed).Any()) return std::nullopt;
  return used->Without(allowed);
}

}  // namespace tileproof::prover
