#include "verify/solver/solver.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "verify/solver/integer_encoding.h"
#include "verify/solver/query_log.h"
#include "verify/solver/scalar_encoding.h"
#include "verify/terms/condition.h"
#include "verify/terms/substitute.h"
#include "z3++.h"

namespace tileproof::prover {
namespace {

constexpr unsigned kIntegerWork = 300'000;
constexpr unsigned kScalarWork = 4'000'000;
// An expression that is too hard is asked about again as part of each larger
// one.
constexpr int kMostScalarMisses = 2;
// Non-linear search is erratic, and often quick from another start.
constexpr unsigned kSeeds = 2;

z3::check_result Check(z3::solver& solver, unsigned work, absl::Time deadline) {
  const absl::Duration left = deadline - absl::Now();
  if (left <= absl::ZeroDuration()) return z3::unknown;
  solver.set("rlimit", work);
  solver.set("ctrl_c", false);  // Interrupts are the program's to handle.
  solver.set(
      "timeout",
      static_cast<unsigned>(
          absl::ToInt64Milliseconds(std::min(left, absl::Hours(1))) + 1));
  const z3::check_result result = solver.check();
  if (QueryLog* log = QueryLog::Current()) {
    log->Add("(set-logic ALL)\n" + solver.to_smt2(result == z3::unsat ? "unsat"
                                                  : result == z3::sat
                                                      ? "sat"
                                                      : "unknown"));
  }
  return result;
}

// Returns the model too, if there is one.
z3::check_result CheckIntegers(const z3::expr& formula, absl::Time deadline,
                               std::optional<z3::model>& model) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    z3::solver solver(formula.ctx(), z3::solver::simple());
    solver.set("random_seed", seed);
    solver.add(formula);
    const z3::check_result result = Check(solver, kIntegerWork, deadline);
    if (result == z3::sat) model = solver.get_model();
    if (result != z3::unknown) return result;
  }
  return z3::unknown;
}

// The condition of a choice within a product or a quotient, or null.
Term ChoiceInProduct(Term condition) {
  Term choice;
  Walk(condition, [&](Term outer) {
    if (outer.Is(Kind::kProduct) ||
        (outer.Is(Kind::kDiv) && !outer[1].AsConstant())) {
      Walk(outer, [&](Term inner) {
        if (!choice && inner.Is(Kind::kIte)) choice = inner[0];
        return !choice && !inner.sort().IsValue();
      });
    }
    return !choice && !outer.sort().IsValue();
  });
  return choice;
}

// Signed division is a choice among quotients, and Z3 is lost in products of
// those. In each case they cancel by normal form.
bool FollowsByCases(Facts& facts, Term condition, int depth) {
  constexpr int kDeepest = 5;
  const Term choice = ChoiceInProduct(facts.Simplify(condition));
  return choice && depth < kDeepest &&
         absl::c_all_of(
             Terms{choice, Not(choice)},
             [&](Term assumed) {
               Facts& here = facts.With(assumed);
               return here.Implies(condition) ||
                      FollowsByCases(here, condition, depth + 1);
             });
}

}  // namespace

Solver::Solver(absl::Time deadline) : deadline_(deadline) {}
Solver::~Solver() = default;

z3::context& Solver::Context() {
  if (!context_) context_ = std::make_unique<z3::context>();
  return *context_;
}

bool Solver::WithoutProofs(absl::FunctionRef<void()> work) {
  declining_ = true;
  work();
  declining_ = false;
  return std::exchange(declined_, false);
}

void Solver::SetBrief(bool is_brief) {
  is_brief_ = is_brief;
  scalar_misses_ = 0;
}

bool Solver::Declines() {
  declined_ |= declining_;
  return declining_;
}

bool Solver::Proves(Facts& facts, Term condition) {
  return absl::c_all_of(Conjuncts(condition), [&](Term conjunct) {
    if (facts.Implies(conjunct) || FollowsByCases(facts, conjunct, 0))
      return true;
    const Term counter = Not(facts.Simplify(conjunct));
    Terms query =
        counter.IsTrue() ? facts.Conditions() : facts.ConditionsAround(counter);
    query.push_back(counter);
    return ProvesImpossible(All(facts.graph(), query));
  });
}

bool Solver::ProvesImpossible(Term condition) {
  if (condition.AsConstant()) return condition.IsFalse();
  if (Declines()) return false;
  const auto [known, is_new] = impossible_.try_emplace(condition, false);
  if (!is_new) return known->second;
  try {
    std::optional<z3::model> model;
    known->second = CheckIntegers(IntegerEncoding(Context()).Formula(condition),
                                  deadline_, model) == z3::unsat;
  } catch (const z3::exception&) {
    return false;
  }
  return known->second;
}

std::optional<Solver::Model> Solver::FindModel(Term condition,
                                               TermSpan wanted) {
  try {
    IntegerEncoding encoding(Context());
    for (Term term : wanted) encoding.Encode(term);
    std::optional<z3::model> found;
    CheckIntegers(encoding.Formula(condition), deadline_, found);
    if (!found) return std::nullopt;
    Model model;
    for (Term term : wanted) {
      if (!found->eval(encoding.Encode(term), true)
               .is_numeral_i64(model[term])) {
        return std::nullopt;
      }
    }
    return model;
  } catch (const z3::exception&) {
    return std::nullopt;
  }
}

bool Solver::ProvesRefinement(Term source, Term target) {
  if (scalar_misses_ >= kMostScalarMisses || Declines()) return false;
  try {
    ScalarEncoding encoding(Context());
    const EncodedScalar before = encoding.Encode(source);
    const EncodedScalar after = encoding.Encode(target);
    z3::solver solver =
        (z3::tactic(Context(), "simplify") & z3::tactic(Context(), "qffp"))
            .mk_solver();
    solver.add(encoding.known());
    solver.add(!before.poison && (after.poison || before.value != after.value));
    const z3::check_result result =
        Check(solver, kScalarWork / (is_brief_ ? 10 : 1), deadline_);
    if (result == z3::unknown) ++scalar_misses_;
    return result == z3::unsat;
  } catch (const z3::exception&) {
    return false;
  }
}

bool Solver::IsInterpreted(Term term) {
  return ScalarEncoding::Interprets(term);
}

}  // namespace tileproof::prover
