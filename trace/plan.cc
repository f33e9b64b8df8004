#include "trace/plan.h"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "support/status_macros.h"
#include "trace/dump_parser.h"

namespace tileproof {
namespace {

using When = Dump::When;

// Takes the dumps of one vector in order, so their addresses order them too.
class Planner {
 public:
  Planner(const std::string& function, mlir::MLIRContext& context)
      : function_(function), context_(context), program_(function) {}

  void Add(const Dump& dump) {
    View view = Read(dump);
    if (dump.when == When::kBefore) {
      AddBefore(dump, std::move(view));
      started_[dump.scope] = {&dump};
    } else {
      any_after_ = true;
      prints_unchanged_ |= std::holds_alternative<Unchanged>(view.change);
      started_.erase(dump.scope);
      if (dump.scope.empty()) started_.clear();
      AddStep(dump.pass, dump.scope, dump, std::move(view));
    }
  }

  absl::StatusOr<std::vector<PlannedStep>> Finish() && {
    if (!any_read_) TP_RETURN_IF_ERROR(first_error_);
    if (!function_.empty() && !function_seen_) {
      return absl::InvalidArgumentError(
          absl::StrCat("no dump has a function @", function_));
    }
    for (const auto& [scope, started] : started_) {
      if (started.has_step) continue;
      const Dump& dump = *started.dump;
      Change change = FirstSeen{};
      if (any_after_ && (prints_unchanged_ || !any_without_after_)) {
        change = Unknown{"the log breaks off before the pass's result",
                         {"", dump.file, dump.line, 1}};
      }
      AddStep(dump.pass, scope, dump, {std::move(change)});
    }
    return std::move(steps_);
  }

  std::vector<PlannedStep> StopAt(const Dump& dump, std::string reason) && {
    AddStep("the rest of the log", "", dump,
            Unreadable(dump, std::move(reason)));
    return std::move(steps_);
  }

 private:
  // What a dump shows.
  struct View {
    Change change;
    bool is_module = false;
    // Whether it is a function that has no callers or callees to change with.
    bool stands_alone = false;
    bool follows_unreadable = false;
  };

  // A pass with a dump before it, and none after it so far.
  struct Started {
    const Dump* dump = nullptr;
    bool has_step = false;
  };

  View Read(const Dump& dump) {
    if (dump.when == When::kAfterFailure)
      return Unreadable(dump, "the pass failed");
    if (dump.when == When::kDamagedHeader)
      return Unreadable(dump, "the dump's header is damaged");
    // The dump before a pass mostly repeats the one after the last.
    if (previous_ != nullptr && previous_->text == dump.text &&
        (previous_ != unreadable_ || dump.when == When::kBefore)) {
      return {Unchanged{}, previous_is_module_};
    }
    absl::StatusOr<Shown> parsed = ParseDump(dump, context_);
    if (!parsed.ok()) {
      first_error_.Update(parsed.status());
      return Unreadable(dump, absl::StrCat("the dump cannot be read (",
                                           parsed.status().message(), ")"));
    }
    for (const Unread& unread : parsed->unread)
      first_error_.Update(unread.error);
    mlir::Operation* op = *parsed->op;
    any_read_ |=
        op != nullptr && (parsed->unread.empty() || HoldsAFunction(op));
    View view;
    view.is_module = program_.IsWhole(*parsed);
    view.stands_alone = op != nullptr && !view.is_module && StandsAlone(op);
    const std::string shown = view.is_module ? "" : dump.scope;
    view.follows_unreadable =
        unreadable_ > std::max(last_seen_[""], last_seen_[shown]);
    view.change = program_.Update(*std::move(parsed));
    auto* rewritten = std::get_if<Rewritten>(&view.change);
    Unknown* unknown = rewritten && rewritten->rest
                           ? &*rewritten->rest
                           : std::get_if<Unknown>(&view.change);
    if (unknown != nullptr && unknown->site.line == 0) {
      unknown->site = {"", dump.file, dump.line, 1};
    }
    function_seen_ |= program_.Has(function_);
    last_seen_[shown] = previous_ = &dump;
    previous_is_module_ = view.is_module;
    return view;
  }

  View Unreadable(const Dump& dump, std::string reason) {
    unreadable_ = previous_ = &dump;
    previous_is_module_ = dump.scope.empty();
    return {Unknown{std::move(reason), {"", dump.file, dump.line, 1}},
            previous_is_module_};
  }

  static bool HoldsAFunction(mlir::Operation* op) {
    return op
        ->walk([](mlir::FunctionOpInterface) {
          return mlir::WalkResult::interrupt();
        })
        .wasInterrupted();
  }

  static bool StandsAlone(mlir::Operation* function) {
    const auto uses = mlir::SymbolTable::getSymbolUses(function);
    return uses && uses->empty() &&
           mlir::SymbolTable::getSymbolVisibility(function) ==
               mlir::SymbolTable::Visibility::Public;
  }

  // A dump before a pass shows the result of the last pass that started on the
  // same IR, unless a dump after that one has shown it.
  void AddBefore(const Dump& dump, View view) {
    const auto cause = LastStarted(view.is_module ? "" : dump.scope);
    if (cause == started_.end()) {
      if (std::holds_alternative<Rewritten>(view.change) ||
          std::holds_alternative<Unknown>(view.change)) {
        AddStep(absl::StrCat("a pass before ", dump.pass), dump.scope, dump,
                std::move(view));
      }
      return;
    }
    const bool in_part = cause->first.empty() && !view.is_module;
    if (in_part && !view.stands_alone &&
        std::holds_alternative<Rewritten>(view.change)) {
      view.change = Unknown{
          "no dump shows this function's callers and callees after the pass; "
          "print with --mlir-print-ir-after-all",
          {"", dump.file, dump.line, 1}};
    }
    any_without_after_ = true;
    Started& started = cause->second;
    const bool is_module = view.is_module;
    std::string scope = in_part ? dump.scope : cause->first;
    // A module shows at once how the pass ended on each of its functions.
    if (is_module && started_.size() - started_.count("") > 1) scope.clear();
    if (!started.has_step || !std::holds_alternative<Unchanged>(view.change)) {
      AddStep(started.dump->pass, scope, dump, std::move(view));
    }
    started.has_step = true;
    if (is_module) started_.erase(started_.upper_bound(""), started_.end());
  }

  std::map<std::string, Started>::iterator LastStarted(
      const std::string& scope) {
    if (scope.empty()) {
      return std::ranges::max_element(
          started_, {}, [](const auto& entry) { return entry.second.dump; });
    }
    return started_.find(started_.contains(scope) ? scope : "");
  }

  void AddStep(std::string pass, const std::string& scope, const Dump& dump,
               View view) {
    auto* rewritten = std::get_if<Rewritten>(&view.change);
    if (!function_.empty() && !scope.empty() && scope != function_ &&
        !rewritten)
      return;
    PlannedStep planned = {{std::move(pass), scope, dump.file, dump.line}, {}};
    if (rewritten) {
      if (view.follows_unreadable || rewritten->spans_unread)
        planned.step.pass += " or an earlier pass";
      planned.to_check = std::move(*rewritten);
    } else if (const auto* unknown = std::get_if<Unknown>(&view.change)) {
      planned.step.verdict = *unknown;
    } else {
      planned.step.kind = std::holds_alternative<Unchanged>(view.change)
                              ? TraceStep::Kind::kUnchanged
                              : TraceStep::Kind::kNotShown;
      if (planned.step.kind == TraceStep::Kind::kUnchanged &&
          absl::StrContains(dump.text, "dense_resource<__elided__>")) {
        planned.step.verdict = Proved{
            {"a pass that changes no text changes no elided constant"}, {}};
      }
    }
    steps_.push_back(std::move(planned));
  }

  std::string function_;
  mlir::MLIRContext& context_;
  Program program_;
  std::vector<PlannedStep> steps_;
  // These two go by scope, where "" is the module.
  std::map<std::string, Started> started_;
  std::map<std::string, const Dump*> last_seen_;
  const Dump* previous_ = nullptr;  // The last that was parsed.
  bool previous_is_module_ = false;
  const Dump* unreadable_ = nullptr;  // The last such.
  absl::Status first_error_;
  // Whether each pass should have a dump after it goes by these three.
  bool any_after_ = false;
  bool any_without_after_ = false;
  bool prints_unchanged_ = false;
  bool any_read_ = false;
  bool function_seen_ = false;
};

}  // namespace

absl::StatusOr<std::vector<PlannedStep>> PlanSteps(
    const std::vector<Dump>& dumps, const std::string& function,
    const Deadline& deadline, mlir::MLIRContext& context) {
  Planner planner(function, context);
  for (const Dump& dump : dumps) {
    if (deadline.Passed())
      return std::move(planner).StopAt(dump, deadline.Reason());
    if (!dump.IsOnlyAScript()) planner.Add(dump);
  }
  return std::move(planner).Finish();
}

}  // namespace tileproof
