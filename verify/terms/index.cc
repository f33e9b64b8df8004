#include "verify/terms/index.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>
#include <numeric>
#include <optional>
#include <utility>

#include "absl/algorithm/container.h"
#include "llvm/Support/MathExtras.h"

namespace tileproof::prover {
namespace {

// a * b + c. The least int64_t counts as an overflow, as it has no negation.
int64_t MultiplyAdd(Graph& graph, int64_t a, int64_t b, int64_t c) {
  const __int128 exact = static_cast<__int128>(a) * b + c;
  constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();
  if (exact <= kLargest && exact >= -kLargest) {
    return static_cast<int64_t>(exact);
  }
  graph.NoteOverflow();
  return 1;
}

void AddSummand(Polynomial& sum, Term monomial, int64_t a, int64_t b) {
  auto* place = absl::c_find_if(sum.summands, [&](const auto& summand) {
    return !Older(summand.monomial, monomial);
  });
  if (place == sum.summands.end() || place->monomial != monomial) {
    place = sum.summands.insert(place, {monomial, 0});
  }
  place->coefficient = MultiplyAdd(*sum.graph, a, b, place->coefficient);
  if (place->coefficient == 0) sum.summands.erase(place);
}

Term Monomial(Graph& graph, Terms factors) {
  if (factors.empty()) return graph.Int(1);
  if (factors.size() == 1) return factors[0];
  absl::c_sort(factors, Older);
  return graph.Intern({.kind = Kind::kProduct,
                       .sort = Sort::Int(),
                       .operands = std::move(factors)});
}

Term Atom(Kind kind, Terms operands) {
  Graph& graph = operands[0].graph();
  return graph.Intern(
      {.kind = kind, .sort = Sort::Int(), .operands = std::move(operands)});
}

Term FloorDivByConstant(Term dividend, int64_t divisor) {
  Graph& graph = dividend.graph();
  const auto [quotient, remainder] =
      DivideExactly(dividend, graph.Int(divisor));
  if (remainder.AsConstant()) return quotient;

  Polynomial rest(remainder);
  if (rest.summands[0].coefficient < 0) {
    return quotient - FloorDivByConstant(-remainder + (divisor - 1), divisor);
  }
  if (const int64_t common = std::gcd(rest.Content(), divisor); common > 1) {
    rest.DivideBy(common);
    return quotient + FloorDivByConstant(rest.Build(), divisor / common);
  }
  // (x div a + c) div b is (x + c * a) div (a * b).
  const auto [first, coefficient] = rest.summands[0];
  if (rest.summands.size() == 1 && coefficient == 1 && first.Is(Kind::kDiv) &&
      first[1].AsConstant() > 0) {
    return quotient +
           FloorDiv(first[0] + first[1] * rest.constant, first[1] * divisor);
  }
  return quotient + Atom(Kind::kDiv, {remainder, graph.Int(divisor)});
}

Term NegativePart(Term expression) {
  const Polynomial sum(expression);
  if (sum.summands.empty()) {
    return expression.graph().Int(std::min<int64_t>(sum.constant, 0));
  }
  if (sum.summands[0].coefficient < 0) {
    return expression + NegativePart(-expression);
  }
  return Atom(Kind::kNegativePart, {expression});
}

}  // namespace

Polynomial::Polynomial(Term expression) : graph(&expression.graph()) {
  Add(expression);
}

void Polynomial::Add(Term expression, int64_t scale) {
  if (!expression.Is(Kind::kConstant) && !expression.Is(Kind::kSum)) {
    AddSummand(*this, expression, scale, 1);
    return;
  }
  constant = MultiplyAdd(*graph, expression.value(), scale, constant);
  for (size_t i = 0; i < expression.operands().size(); ++i) {
    AddSummand(*this, expression[i], expression.numbers()[i], scale);
  }
}

int64_t Polynomial::Content() const {
  int64_t content = 0;
  for (const Summand& summand : summands) {
    content = std::gcd(content, summand.coefficient);
  }
  return content;
}

void Polynomial::DivideBy(int64_t divisor) {
  for (Summand& summand : summands) summand.coefficient /= divisor;
  constant = llvm::divideFloorSigned(constant, divisor);
}

Term Polynomial::Build() const {
  if (summands.empty()) return graph->Int(constant);
  if (constant == 0 && summands.size() == 1 && summands[0].coefficient == 1) {
    return summands[0].monomial;
  }
  Node node{.kind = Kind::kSum, .sort = Sort::Int(), .value = constant};
  for (const auto& [monomial, coefficient] : summands) {
    node.operands.push_back(monomial);
    node.numbers.push_back(coefficient);
  }
  return graph->Intern(std::move(node));
}

Terms Factors(Term monomial) {
  if (monomial.Is(Kind::kProduct)) return monomial.node().operands;
  return {monomial};
}

Term operator+(Term a, Term b) {
  Polynomial sum(a);
  sum.Add(b);
  return sum.Build();
}

Term operator-(Term a, Term b) {
  Polynomial sum(a);
  sum.Add(b, -1);
  return sum.Build();
}

Term operator*(Term a, Term b) {
  constexpr size_t kMostSummands = 4096;
  Graph& graph = a.graph();
  const Polynomial left(a);
  const Polynomial right(b);
  if (left.summands.size() * right.summands.size() > kMostSummands) {
    graph.NoteOverflow();
    return a;
  }
  Polynomial product(graph, 0);
  product.Add(a, right.constant);
  for (const auto& [y, y_coefficient] : right.summands) {
    AddSummand(product, y, y_coefficient, left.constant);
    for (const auto& [x, x_coefficient] : left.summands) {
      Terms factors = Factors(x);
      absl::c_copy(Factors(y), std::back_inserter(factors));
      if (factors.size() > kMostSummands) {
        graph.NoteOverflow();
        return a;
      }
      AddSummand(product, Monomial(graph, std::move(factors)), x_coefficient,
                 y_coefficient);
    }
  }
  return product.Build();
}

Term operator+(Term a, int64_t b) {
  Polynomial sum(a.graph(), b);
  sum.Add(a);
  return sum.Build();
}

Term operator-(Term a, int64_t b) { return a - a.graph().Int(b); }

Term operator*(Term a, int64_t b) {
  Polynomial product(a.graph(), 0);
  product.Add(a, b);
  return product.Build();
}

Term operator-(Term a) { return a * -1; }

Term Product(Graph& graph, TermSpan factors) {
  Term product = graph.Int(1);
  for (Term factor : factors) product = product * factor;
  return product;
}

Term FloorDiv(Term dividend, Term divisor) {
  if (divisor.AsConstant() > 0) {
    return FloorDivByConstant(dividend, divisor.value());
  }
  return Atom(Kind::kDiv, {dividend, divisor});
}

Term CeilDiv(Term dividend, Term divisor) {
  return FloorDiv(dividend + divisor - 1, divisor);
}

Term Mod(Term dividend, Term divisor) {
  return dividend - divisor * FloorDiv(dividend, divisor);
}

Term Min(Term a, Term b) { return b + NegativePart(a - b); }

Term Max(Term a, Term b) { return a - NegativePart(a - b); }

Division DivideExactly(Term dividend, Term divisor) {
  Graph& graph = dividend.graph();
  const Polynomial whole(dividend);
  const Polynomial by(divisor);
  Polynomial quotient(graph, 0);
  // A divisor of several summands is matched by its last one.
  Terms factors;
  int64_t scale = by.constant;
  if (!by.summands.empty()) {
    factors = Factors(by.summands.back().monomial);
    scale = by.summands.back().coefficient;
  } else if (scale != 0) {
    quotient.constant = llvm::divideFloorSigned(whole.constant, scale);
  }
  for (const auto& [monomial, coefficient] : whole.summands) {
    const Terms own = Factors(monomial);
    if (scale == 0 || coefficient % scale != 0 ||
        !absl::c_includes(own, factors, Older)) {
      continue;
    }
    Terms others;
    absl::c_set_difference(own, factors, std::back_inserter(others), Older);
    quotient.Add(Monomial(graph, std::move(others)), coefficient / scale);
  }
  const Term built = quotient.Build();
  return {built, dividend - built * divisor};
}

std::optional<Line> AsLine(Term expression, Term variable) {
  const auto [slope, rest] = DivideExactly(expression, variable);
  if (slope.Mentions(variable) || rest.Mentions(variable)) return std::nullopt;
  return Line{slope, rest};
}

Term Linearize(Graph& graph, TermSpan index, TermSpan sizes) {
  Term position = graph.Int(0);
  for (size_t i = 0; i < index.size(); ++i) {
    position = position * sizes[i] + index[i];
  }
  return position;
}

Terms Delinearize(Term position, TermSpan sizes) {
  Terms index(sizes.size());
  for (size_t i = sizes.size(); i-- > 1;) {
    index[i] = Mod(position, sizes[i]);
    position = FloorDiv(position, sizes[i]);
  }
  if (!index.empty()) index[0] = position;
  return index;
}

}  // namespace tileproof::prover
