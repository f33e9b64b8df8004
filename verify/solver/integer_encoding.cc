#include "verify/solver/integer_encoding.h"

#include "verify/index/case_search.h"

namespace tileproof::prover {

z3::expr IntegerEncoding::Encode(Term term) {
  if (auto known = encoded_.find(term.id()); known != encoded_.end()) {
    return known->second;
  }
  z3::expr encoded = Translate(term);
  encoded_.emplace(term.id(), encoded);
  if (term.Is(Kind::kDiv) || term.Is(Kind::kAsInt)) {
    definitions_.push_back(Encode(DefinitionOf(term)));
  }
  return encoded;
}

z3::expr IntegerEncoding::Formula(Term condition) {
  const z3::expr encoded = Encode(condition);
  return encoded && z3::mk_and(definitions_);
}

z3::expr_vector IntegerEncoding::EncodeAll(TermSpan terms) {
  z3::expr_vector encoded(context_);
  for (Term term : terms) encoded.push_back(Encode(term));
  return encoded;
}

z3::expr IntegerEncoding::Data(Term atom) {
  const Term read = atom[0];
  const bool is_read = read.Is(Kind::kRead);
  const z3::expr_vector index =
      EncodeAll(is_read ? read.operands().subspan(1) : TermSpan());
  z3::sort_vector domain(context_);
  for (size_t i = 0; i < index.size(); ++i)
    domain.push_back(context_.int_sort());
  const Term name = is_read ? read[0] : atom;
  return context_.function(context_.int_symbol(name.id()), domain,
                           context_.int_sort())(index);
}

z3::expr IntegerEncoding::Translate(Term term) {
  switch (term.kind()) {
    case Kind::kConstant:
      return term.sort() == Sort::Bool() ? context_.bool_val(term.IsTrue())
                                         : context_.int_val(term.value());
    case Kind::kSum: {
      z3::expr sum = context_.int_val(term.value());
      for (size_t i = 0; i < term.operands().size(); ++i) {
        sum = sum + context_.int_val(term.numbers()[i]) * Encode(term[i]);
      }
      return sum;
    }
    case Kind::kProduct: {
      z3::expr product = Encode(term[0]);
      for (Term factor : term.operands().subspan(1)) {
        product = product * Encode(factor);
      }
      return product;
    }
    case Kind::kNegativePart:
      return z3::min(Encode(term[0]), context_.int_val(0));
    case Kind::kIte: {
      const z3::expr_vector parts = EncodeAll(term.operands());
      return z3::ite(parts[0], parts[1], parts[2]);
    }
    case Kind::kAsInt:
      return Data(term);
    case Kind::kNonNegative:
      return Encode(term[0]) >= 0;
    case Kind::kZero:
      return Encode(term[0]) == 0;
    case Kind::kNonZero:
      return Encode(term[0]) != 0;
    case Kind::kAnd:
      return z3::mk_and(EncodeAll(term.operands()));
    case Kind::kOr:
      return z3::mk_or(EncodeAll(term.operands()));
    default:  // A variable, or a quotient, which its definition pins down.
      return context_.constant(context_.int_symbol(term.id()),
                               context_.int_sort());
  }
}

}  // namespace tileproof::prover
