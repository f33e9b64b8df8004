#include "verify/semantics/executor.h"

#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "support/status_macros.h"
#include "verify/semantics/control.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/op_table.h"
#include "verify/semantics/types.h"
#include "verify/semantics/vector_elements.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"
#include "verify/terms/integer_ops.h"
#include "verify/terms/promises.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

// Only unrolled loops and inlined calls run an op more than once.
constexpr int64_t kMostOpsRun = 1'000'000;

bool FitsShape(TermSpan shape, mlir::Type type) {
  auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  return shaped && std::cmp_equal(shape.size(), shaped.getRank()) &&
         llvm::all_of(llvm::zip(shape, shaped.getShape()), [](auto sizes) {
           const auto [size, wanted] = sizes;
           return !size.AsConstant() || mlir::ShapedType::isDynamic(wanted) ||
                  size.value() == wanted;
         });
}

bool FitsType(const Datum& datum, mlir::Type type) {
  if (const View* view = std::get_if<View>(&datum)) {
    return FitsShape(view->window.shape, type);
  }
  const Term* term = std::get_if<Term>(&datum);
  if (term == nullptr) {
    return absl::c_all_of(AlternativesOf(datum), [&](const Alternative& one) {
      return FitsShape(one.view.window.shape, type);
    });
  }
  return term->sort() == SortOf(type) &&
         (term->Is(Kind::kLambda) ? FitsShape(ShapeOf(*term), type)
                                  : !mlir::isa<mlir::ShapedType>(type));
}

}  // namespace

Executor::Scope::Scope(Executor& executor, Term condition)
    : executor_(executor),
      facts_(executor.facts_),
      counters_(executor.counters_.size()) {
  executor.facts_ = &facts_->With(condition);
  ++executor.scopes_;
}

Executor::Scope::Scope(Executor& executor, TermSpan variables, TermSpan counts)
    : Scope(executor, AllInRange(executor.graph(), variables, counts)) {
  for (size_t i = 0; i < variables.size(); ++i) {
    executor.counters_.push_back({variables[i], counts[i]});
  }
}

Executor::Scope::~Scope() {
  executor_.facts_ = facts_;
  executor_.counters_.resize(counters_);

  --executor_.scopes_;
}

Executor::Executor(Role role, Solver& solver, Facts& facts,
                   std::vector<Buffer> buffers)
    : role_(role),
      solver_(solver),
      facts_(&facts),
      outermost_(&facts),
      buffers_(std::move(buffers)) {}

absl::StatusOr<Execution> Executor::Run(mlir::func::FuncOp function,
                                        std::vector<Datum> arguments) {
  op_ = function;
  TP_ASSIGN_OR_RETURN(std::vector<Datum> results,
                      Call(function, std::move(arguments)));
  return Execution{std::move(results),      buffers_.all(),    facts_,
                   std::move(obligations_), std::move(loops_), unordered_,
                   follows_addresses_};
}

absl::StatusOr<std::vector<Datum>> Executor::Call(
    mlir::func::FuncOp function, std::vector<Datum> arguments) {
  if (function.isExternal()) return Unsupported("the function has no body");
  if (!callers_.insert(function).second) {
    return Unsupported("the call is recursive");
  }
  const size_t older_buffers = buffers_.size();
  auto results = RunRegion(*this, function.getBody(), std::move(arguments));
  callers_.erase(function);
  ReleaseStack(*this, older_buffers);
  return results;
}

absl::Status Executor::RunBody(mlir::Block& block) {
  for (mlir::Operation& op : block.without_terminator()) {
    TP_RETURN_IF_ERROR(RunOp(&op));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Datum>> Executor::RunBlock(
    mlir::Block& block, std::vector<Datum> arguments) {
  Bind(block.getArguments(), std::move(arguments));
  TP_RETURN_IF_ERROR(RunBody(block));
  return Get(block.back().getOperands());
}

absl::Status Executor::RunOp(mlir::Operation* op) {
  mlir::Operation* const outer = std::exchange(op_, op);
  if (++ops_run_ > kMostOpsRun) {
    return Unsupported("unrolling and inlining make too many ops");
  }
  if (solver_.OutOfTime()) return Unsupported("time ran out");
  TP_RETURN_IF_ERROR(CheckTypes(op));
  const auto chosen =
      llvm::find_if(op->getOperands(), [&](mlir::Value operand) {
        const auto bound = values_.find(operand);
        return bound != values_.end() &&
               std::holds_alternative<Alternatives>(bound->second);
      });
  TP_RETURN_IF_ERROR(chosen == op->operand_end()
                         ? OpTable::Get().Run(*this, op)
                         : RunOnEachAlternative(*this, op, *chosen));
  TP_RETURN_IF_ERROR(unvouched_);
  // Verifiers let odd forms of an op through, which a rule may not expect.
  if (!llvm::all_of(op->getResults(), [&](mlir::Value result) {
        return IsBound(result) &&
               FitsType(Get(result), AsScalars(result.getType()));
      })) {
    return Unsupported("this form of it has no semantics here");
  }
  op_ = outer;
  return absl::OkStatus();
}

void Executor::Bind(mlir::Value value, Datum datum) {
  values_.insert_or_assign(value, std::move(datum));
}

void Executor::Bind(mlir::ValueRange values, std::vector<Datum> data) {
  for (size_t i = 0; i < data.size(); ++i) Bind(values[i], std::move(data[i]));
}

void Executor::BindIndex(mlir::Value value, Term integer,
                         mlir::ValueRange operands) {
  Term result = FromInt(SortOf(value.getType()), integer);
  for (mlir::Value operand : operands) {
    const Term own = Expanded(TermOf(operand));
    if (!own.MayBePoison()) continue;
    const Term always = Compute({ScalarOp::kEqual}, Sort::Bits(1), {own, own});
    result = Compute({ScalarOp::kSelect}, {always, result, result});
  }
  Bind(value, result);
}

std::vector<Datum> Executor::Get(mlir::ValueRange values) const {
  std::vector<Datum> data;
  data.reserve(values.size());
  for (mlir::Value value : values) data.push_back(Get(value));
  return data;
}

Terms Executor::Shape(mlir::Value shaped) {
  const View* view = std::get_if<View>(&Get(shaped));
  return facts_->Simplify(view ? TermSpan(view->window.shape)
                               : ShapeOf(TermOf(shaped)));
}

Term Executor::Expanded(Term value) {
  value = facts_->Simplify(value);
  while (IsExpandable(value)) value = facts_->Simplify(Expand(value));
  return value;
}

Term Executor::UnlessPoison(Term value) {
  return facts_->Simplify(AsInt(WithoutPromises(Expanded(value))));
}

Term Executor::Integer(Term value) {
  value = Expanded(value);
  if (value.MayBePoison()) {
    Obligation obligation =
        Here("it uses no poison as an address or a condition");
    obligation.not_poison = value;
    Add(std::move(obligation));
  }
  return UnlessPoison(value);
}

Term Executor::Index(mlir::OpFoldResult value) {
  if (auto operand = mlir::dyn_cast<mlir::Value>(value)) {
    return Integer(TermOf(operand));
  }
  return graph().Int(
      mlir::cast<mlir::IntegerAttr>(mlir::cast<mlir::Attribute>(value))
          .getValue()
          .getSExtValue());
}

Terms Executor::Indices(llvm::ArrayRef<mlir::OpFoldResult> values) {
  Terms integers;
  for (mlir::OpFoldResult value : values) integers.push_back(Index(value));
  return integers;
}

Terms Executor::Indices(mlir::ValueRange values) {
  Terms integers;
  for (mlir::Value value : values) integers.push_back(Index(value));
  return integers;
}

Term Executor::Condition(Term value) {
  return facts_->Simplify(IsNonZero(Integer(value)));
}

Term Executor::Arbitrary() {
  Terms occasion = {graph().Variable()};
  if (counters_.empty()) return occasion[0];
  for (const Counter& counter : counters_) occasion.push_back(counter.variable);
  const Term choices = Input(graph(), Sort::Index(),
                             -1 - graph().NameNumber("choices within loops"));
  return AsInt(Read(choices, occasion));
}

Obligation Executor::Here(std::string_view what) const {
  return {.op = op_,
          .what = what,
          .facts = facts_,
          .outermost = outermost_,
          .counters = counters_};
}

void Executor::Require(Term condition, std::string_view what) {
  if (condition.IsTrue()) return;
  if (role_ == Role::kSource && scopes_ == 0) {
    facts_ = outermost_ = &facts_->With(facts_->Simplify(condition));
    return;
  }
  Obligation obligation = Here(what);
  obligation.condition = condition;
  obligation.assumable = true;
  Add(std::move(obligation));
}

void Executor::RequireWhere(Term premise, Term condition,
                            std::string_view what) {
  if (facts_->Simplify(premise).IsTrue()) return Require(condition, what);
  const Scope where(*this, premise);
  Require(condition, what);
}

void Executor::Demand(Term condition, std::string_view what) {
  if (condition.IsTrue()) return;
  Obligation obligation = Here(what);
  obligation.condition = condition;
  Add(std::move(obligation));
}

absl::Status Executor::Vouch(Term condition, std::string_view what) {
  if (role_ == Role::kTarget) {
    Demand(condition, what);
  } else if (!solver_.Proves(*facts_, condition)) {
    return Unsupported(absl::StrCat("could not prove that ", what));
  }
  return absl::OkStatus();
}

void Executor::Insist(Term condition, std::string_view what) {
  if (unvouched_.ok()) unvouched_ = Vouch(condition, what);
}

void Executor::Add(Obligation obligation) {
  obligations_.push_back(std::move(obligation));
}

void Executor::RecordLoops(LoopRecord record) {
  record.op = op_;
  record.facts = facts_;
  loops_.push_back(std::move(record));
}

void Executor::RecordAccess(Term object, TermSpan index, bool writes) {
  if (role_ == Role::kSource) return;
  accesses_.push_back(
      {object, {index.begin(), index.end()}, facts_, writes, op_});
}

Executor::Mark Executor::MarkState() const {
  return {buffers_.Now(), obligations_.size(), loops_.size(), accesses_.size()};
}

void Executor::Rewind(Mark mark) {
  buffers_.Rewind(mark.buffers);
  obligations_.resize(mark.obligations);
  loops_.resize(mark.loops);
  accesses_.resize(mark.accesses);
}

}  // namespace tileproof::prover
