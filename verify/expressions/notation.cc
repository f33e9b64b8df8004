#include "verify/expressions/notation.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <string_view>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::prover {
namespace {

constexpr int kMostParts = 80;

// A summand as text, with its coefficient apart.
struct Part {
  int64_t coefficient;
  std::string text;  // Empty for the constant.
};

std::string JoinParts(std::vector<Part> parts) {
  std::ranges::stable_sort(parts, std::greater(), [](const Part& part) {
    return std::tuple(part.coefficient > 0, !part.text.empty(),
                      part.coefficient);
  });
  std::string sum;
  for (const auto& [coefficient, text] : parts) {
    if (coefficient == 0) continue;
    if (!sum.empty()) sum += coefficient < 0 ? " - " : " + ";
    if (sum.empty() && coefficient < 0) sum += "-";
    const int64_t size = std::abs(coefficient);
    if (size != 1 || text.empty())
      absl::StrAppend(&sum, size, text.empty() ? "" : "*");
    sum += text;
  }
  return sum.empty() ? "0" : sum;
}

size_t Length(Term sum) { return Polynomial(sum).summands.size(); }

// Each dividend and divisor of which the sum may hold a remainder.
std::vector<std::array<Term, 2>> Divisions(Term sum) {
  Terms quotients;
  for (const auto& [monomial, coefficient] : Polynomial(sum).summands) {
    for (Term factor : Factors(monomial)) {
      if (factor.Is(Kind::kDiv)) quotients.push_back(factor);
    }
  }
  std::vector<std::array<Term, 2>> divisions;
  for (Term a : quotients) {
    divisions.push_back({a[0], a[1]});
    // The normal form of (x div 4) div 3 is x div 12.
    for (Term b : quotients) {
      const auto [ratio, rest] = DivideExactly(a[1], b[1]);
      if (a != b && a[0] == b[0] && rest.IsConstant(0))
        divisions.push_back({b, ratio});
    }
  }
  return divisions;
}

class Notation {
 public:
  explicit Notation(const TermMap<std::string>& names) : names_(names) {}

  bool failed() const { return failed_; }

  std::string Write(Term term) {
    if (failed_ || ++parts_ > kMostParts) return Fail();
    switch (term.kind()) {
      case Kind::kConstant:
        return absl::StrCat(term.value());
      case Kind::kVariable:
        return names_.contains(term) ? names_.at(term) : Fail();
      case Kind::kSum:
      case Kind::kNegativePart:
        return Sum(term);
      case Kind::kProduct:
        return Join(term.operands(), "*", &Notation::Factor);
      case Kind::kDiv:
        return Join(term.operands(), " floordiv ", &Notation::Operand);
      case Kind::kAsInt:
        return Data(term[0]);
      case Kind::kNonNegative:
      case Kind::kZero:
      case Kind::kNonZero:
        return Comparison(term);
      case Kind::kAnd:
        return Bracket(Join(term.operands(), " and ", &Notation::Write));
      case Kind::kOr:
        return Bracket(Join(term.operands(), " or ", &Notation::Write));
      default:
        return Fail();
    }
  }

 private:
  static std::string Bracket(std::string_view text) {
    return absl::StrCat("(", text, ")");
  }

  std::string Fail() {
    failed_ = true;
    return "";
  }

  std::string Join(TermSpan terms, std::string_view sign,
                   std::string (Notation::*write)(Term)) {
    return absl::StrJoin(terms, sign, [&](std::string* out, Term term) {
      *out += (this->*write)(term);
    });
  }

  std::string Factor(Term term) {
    return term.Is(Kind::kDiv) || term.Is(Kind::kSum) ? Bracket(Write(term))
                                                      : Write(term);
  }
  std::string Operand(Term term) {
    return term.Is(Kind::kProduct) ? Bracket(Write(term)) : Factor(term);
  }

  std::string Data(Term value) {
    if (IsOp(value, ScalarOp::kResizeS) &&
        value[0].sort().width <= value.sort().width) {
      return Data(value[0]);
    }
    if (!value.Is(Kind::kRead) || !value[0].Is(Kind::kInput)) return Fail();
    const TermSpan index = value.operands().subspan(1);
    std::string name = absl::StrCat("%arg", value[0].value());
    if (index.empty()) return name;
    return absl::StrCat(name, "[", Join(index, ", ", &Notation::Write), "]");
  }

  // Takes a multiple of `x mod d` out of the sum, where that shortens it.
  std::optional<Part> TakeRemainder(Term& sum, bool alone) {
    for (const auto& [x, d] : Divisions(sum)) {
      const Term times = -DivideExactly(sum, FloorDiv(x, d) * d).quotient;
      const Term rest = sum - times * Mod(x, d);
      if (Length(rest) + 1 >= Length(sum)) continue;
      sum = rest;
      std::string text = Join({x, d}, " mod ", &Notation::Operand);
      if (!alone || !rest.IsConstant(0) || !times.IsConstant(1))
        text = Bracket(text);
      if (times.AsConstant()) return Part{times.value(), text};
      return Part{1, absl::StrCat(Factor(times), "*", text)};
    }
    return std::nullopt;
  }

  // rest + min(x, 0) is min(rest + x, rest), and so for a maximum.
  std::optional<std::string> Extremum(Term sum) {
    for (const auto& [monomial, coefficient] : Polynomial(sum).summands) {
      if (!monomial.Is(Kind::kNegativePart)) continue;
      const Term rest = sum - monomial * coefficient;
      const Term other = rest + monomial[0] * coefficient;
      if (Length(rest) + Length(other) > Length(sum) + Length(monomial[0]))
        continue;
      return (coefficient > 0 ? "min" : "max") +
             Bracket(Join({other, rest}, ", ", &Notation::Write));
    }
    return std::nullopt;
  }

  std::string Sum(Term sum) {
    if (auto text = Extremum(sum)) return *text;
    std::vector<Part> remainders;
    while (auto part = TakeRemainder(sum, remainders.empty()))
      remainders.push_back(*part);
    const Polynomial rest(sum);
    std::vector<Part> parts;
    for (const auto& [monomial, coefficient] : rest.summands)
      parts.push_back({coefficient, Factor(monomial)});
    parts.insert(parts.end(), remainders.begin(), remainders.end());
    parts.push_back({rest.constant, ""});
    return JoinParts(parts);
  }

  // The newest summand, which tends to hold a loop's variable, is on the left.
  std::string Comparison(Term condition) {
    const Polynomial whole(condition[0]);
    Polynomial positive(condition.graph(), 0);
    for (const auto& [monomial, coefficient] : whole.summands) {
      if (coefficient > 0) positive.Add(monomial, coefficient);
    }
    Term greater = positive.Build();
    Term less = greater - condition[0];
    if (!condition.Is(Kind::kNonNegative)) {
      // A remainder has summands of both signs.
      for (const auto& [x, d] : Divisions(condition[0])) {
        for (Term other :
             {Mod(x, d) - condition[0], Mod(x, d) + condition[0]}) {
          if (!other.AsConstant()) continue;
          greater = Mod(x, d);
          less = other;
        }
      }
      return Join({greater, less}, condition.Is(Kind::kZero) ? " == " : " != ",
                  &Notation::Write);
    }
    if (whole.summands.back().coefficient > 0)
      return Join({greater, less}, " >= ", &Notation::Write);
    return Join({less + whole.constant, greater + whole.constant + 1}, " < ",
                &Notation::Write);
  }

  const TermMap<std::string>& names_;
  int parts_ = 0;
  bool failed_ = false;
};

}  // namespace

std::optional<std::string> Notate(Term term,
                                  const TermMap<std::string>& names) {
  Notation notation(names);
  std::string text = notation.Write(term);
  if (notation.failed()) return std::nullopt;
  return text;
}

}  // namespace tileproof::prover
