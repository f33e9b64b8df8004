#include "runtime/sim/ptx/syntax.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "runtime/sim/ptx/tokens.h"
#include "runtime/sim/ptx/type.h"

namespace tileproof::sim::ptx {
namespace {

constexpr uint64_t kLargestCount = 1 << 24;
constexpr int kDeepestOperand = 2;

uint64_t AlignUp(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

std::optional<Operand> Digits(Operand::Kind kind, std::string_view digits,
                              int base) {
  Operand number;
  number.kind = kind;
  const char* begin = digits.data();
  const char* end = begin + digits.size();
  const auto [stop, error] = std::from_chars(begin, end, number.value, base);
  if (stop != end || error != std::errc()) return std::nullopt;
  return number;
}

std::optional<Operand> ParseNumber(std::string_view word) {
  if (word.size() > 2 && word[0] == '0') {
    const char base = absl::ascii_tolower(word[1]);
    if (base == 'f') return Digits(Operand::kFloat, word.substr(2), 16);
    if (base == 'd') return Digits(Operand::kDouble, word.substr(2), 16);
  }
  absl::ConsumeSuffix(&word, "U");
  if (absl::ConsumePrefix(&word, "0x") || absl::ConsumePrefix(&word, "0X")) {
    return Digits(Operand::kInteger, word, 16);
  }
  if (absl::ConsumePrefix(&word, "0b")) {
    return Digits(Operand::kInteger, word, 2);
  }
  if (double real = 0; word.find('.') != std::string_view::npos &&
                       absl::SimpleAtod(word, &real)) {
    return Operand{
        Operand::kDouble, {}, std::bit_cast<uint64_t>(real), false, {}};
  }
  return Digits(Operand::kInteger, word, word.starts_with('0') ? 8 : 10);
}

// What comes before the names in a declaration.
struct Qualifiers {
  bool Has(std::string_view word) const {
    return std::ranges::find(words, word) != words.end();
  }

  std::vector<std::string_view> words;
  std::optional<Type> type;
  uint64_t alignment = 0;
};

// After an error it is at the end of the text, so that every loop ends.
class Parser {
 public:
  explicit Parser(std::string_view text) : tokens_(text) {
    entry_.scopes.emplace_back();
  }

  absl::StatusOr<std::vector<Entry>> Parse() && {
    if (tokens_.Peek() != ".version") Fail("'.version'");
    while (!AtEnd()) {
      if (SkipDirective()) continue;
      const Qualifiers qualifiers = ParseQualifiers();
      if (qualifiers.Has("entry")) {
        ParseEntry();
      } else if (qualifiers.Has("func") || qualifiers.Has("section")) {
        SkipDefinition();
      } else {
        ParseVariables(qualifiers);
      }
    }
    if (!status_.ok()) return status_;
    return std::move(entries_);
  }

 private:
  bool AtEnd() const { return tokens_.Peek().empty(); }

  void Fail(std::string_view expected) {
    status_.Update(absl::InvalidArgumentError(
        absl::StrCat("line ", tokens_.line(), ": expected ", expected,
                     ", but found '", tokens_.Peek(), "'")));
    tokens_ = Tokens("");
  }

  void Expect(std::string_view token) {
    if (!tokens_.Take(token)) Fail(absl::StrCat("'", token, "'"));
  }

  std::string_view ParseName() {
    const char first = AtEnd() ? ' ' : tokens_.Peek()[0];
    if (!absl::ascii_isalpha(first) && first != '_' && first != '$' &&
        first != '%') {
      Fail("a name");
    }
    return tokens_.Next();
  }

  uint64_t ParseCount() {
    const std::optional<Operand> number = ParseNumber(tokens_.Peek());
    if (!number || number->value > kLargestCount) Fail("a count");
    tokens_.Next();
    return status_.ok() ? number->value : 0;
  }

  // Those that have no effect on a run.
  bool SkipDirective() {
    const std::string_view word = tokens_.Peek();
    if (word == ".pragma") {
      SkipDefinition();
      return true;
    }
    if (word != ".version" && word != ".target" && word != ".address_size" &&
        word != ".file" && word != ".loc") {
      return false;
    }
    for (const int line = tokens_.line(); !AtEnd() && tokens_.line() == line;) {
      tokens_.Next();
    }
    return true;
  }

  // Through a semicolon or a pair of braces.
  void SkipDefinition() {
    for (int depth = 0; !AtEnd();) {
      const std::string_view token = tokens_.Next();
      depth += (token == "{") - (token == "}");
      if (depth == 0 && (token == "}" || token == ";")) return;
    }
    Fail("the end of a definition");
  }

  Qualifiers ParseQualifiers() {
    Qualifiers qualifiers;
    while (tokens_.Peek().starts_with('.')) {
      for (std::string_view word :
           absl::StrSplit(tokens_.Next().substr(1), '.')) {
        qualifiers.words.push_back(word);
        if (const auto type = ParseType(word)) qualifiers.type = type;
      }
      if (qualifiers.words.back() != "align") continue;
      const uint64_t alignment = ParseCount();
      // After .ptr, it is that of what the pointer points to.
      if (!qualifiers.Has("ptr")) qualifiers.alignment = alignment;
    }
    return qualifiers;
  }

  void ParseVariables(const Qualifiers& qualifiers) {
    do {
      ParseVariable(qualifiers);
    } while (tokens_.Take(","));
    if (tokens_.Take("=")) {
      while (!AtEnd() && tokens_.Peek() != ";") tokens_.Next();
    }
    Expect(";");
  }

  void ParseVariable(const Qualifiers& qualifiers) {
    if (!qualifiers.type) return Fail("a type");
    const std::string_view name = ParseName();
    Symbol symbol;
    if (tokens_.Take("<")) {
      symbol.count = ParseCount();
      Expect(">");
    }
    uint64_t bytes = (qualifiers.type->total_bits() + 7) / 8;
    const uint64_t alignment = std::max(qualifiers.alignment, bytes);
    while (tokens_.Take("[")) {
      if (tokens_.Peek() != "]") {
        bytes = std::min(bytes * ParseCount(), kLargestCount);
      }
      Expect("]");
    }
    if (qualifiers.Has("reg")) {
      symbol.kind = Symbol::kRegister;
      symbol.value = qualifiers.type->total_bits();
    } else if (qualifiers.Has("param")) {
      if (in_signature_) symbol = AddParameter(bytes, alignment);
    } else if (qualifiers.Has("shared")) {
      symbol = AddShared(qualifiers.Has("extern"), bytes, alignment);
    }
    entry_.scopes[scope_].symbols[name] = symbol;
  }

  Symbol AddParameter(uint64_t bytes, uint64_t alignment) {
    Signature& signature = entry_.signature;
    const uint64_t offset = AlignUp(signature.parameter_bytes(), alignment);
    signature.parameters.emplace_back(offset, bytes);
    return {Symbol::kParameter, offset};
  }

  Symbol AddShared(bool is_dynamic, uint64_t bytes, uint64_t alignment) {
    if (is_dynamic) {
      dynamic_alignment_ = std::max(dynamic_alignment_, alignment);
      return {Symbol::kDynamicShared};
    }
    uint32_t& used = entry_.signature.static_shared_bytes;
    const uint64_t offset = AlignUp(used, alignment);
    used = std::min(offset + bytes, kLargestCount);
    return {Symbol::kShared, offset};
  }

  void OpenScope() {
    const int parent = std::exchange(scope_, entry_.scopes.size());
    entry_.scopes.emplace_back().parent = parent;
  }

  // Each entry starts from what the module has declared so far.
  void ParseEntry() {
    const Entry module = entry_;
    Signature& signature = entry_.signature;
    signature.name = ParseName();
    OpenScope();
    if (tokens_.Take("(") && !tokens_.Take(")")) {
      in_signature_ = true;
      do {
        ParseVariable(ParseQualifiers());
      } while (tokens_.Take(","));
      in_signature_ = false;
      Expect(")");
    }
    while (tokens_.Peek().starts_with('.')) ParseTuningDirective();
    Expect("{");
    ParseBody();
    signature.static_shared_bytes =
        AlignUp(signature.static_shared_bytes, dynamic_alignment_);
    entries_.push_back(std::exchange(entry_, module));
  }

  void ParseTuningDirective() {
    if (SkipDirective()) return;
    const std::string_view name = tokens_.Next();
    Dim3 sizes = {1, 1, 1};
    for (uint32_t& size : sizes) {
      size = ParseCount();
      if (!tokens_.Take(",")) break;
    }
    if (name == ".reqntid") entry_.signature.required_block = sizes;
    if (name == ".maxntid") entry_.signature.largest_block = sizes;
  }

  void ParseBody() {
    while (scope_ != 0 && !AtEnd()) {
      if (SkipDirective()) continue;
      if (tokens_.Take("{")) {
        OpenScope();
      } else if (tokens_.Take("}")) {
        scope_ = entry_.scopes[scope_].parent;
      } else if (tokens_.Peek().starts_with('.')) {
        ParseVariables(ParseQualifiers());
      } else {
        ParseStatementOrLabel();
      }
    }
    if (scope_ != 0) Fail("'}'");
  }

  void ParseStatementOrLabel() {
    const char* start = tokens_.Peek().data();
    Statement statement;
    statement.line = tokens_.line();
    statement.scope = scope_;
    if (tokens_.Take("@")) statement.guard = ParseTerm();
    statement.opcode = ParseName();
    if (tokens_.Take(":")) {
      entry_.scopes[scope_].symbols[statement.opcode] = {
          Symbol::kLabel, entry_.statements.size()};
      return;
    }
    if (tokens_.Peek() != ";") statement.operands = ParseOperands(0);
    if (tokens_.Peek() == ";") statement.text = {start, tokens_.Peek().begin()};
    Expect(";");
    entry_.statements.push_back(std::move(statement));
  }

  std::vector<Operand> ParseOperands(int depth) {
    std::vector<Operand> operands;
    if (depth > kDeepestOperand) Fail("an operand");
    do {
      operands.push_back(ParseOperand(depth));
    } while (tokens_.Take(","));
    return operands;
  }

  Operand ParseOperand(int depth) {
    Operand group;
    for (const std::string_view brackets : {"[]", "{}", "()"}) {
      if (!tokens_.Take(brackets.substr(0, 1))) continue;
      group.kind = brackets == "[]" ? Operand::kAddress : Operand::kVector;
      if (tokens_.Take(brackets.substr(1))) return group;
      group.elements = ParseOperands(depth + 1);
      Expect(brackets.substr(1));
      return group;
    }
    Operand term = ParseTerm();
    if (!tokens_.Take("|")) return term;
    group.kind = Operand::kPair;
    group.elements = {std::move(term), ParseTerm()};
    return group;
  }

  Operand ParseTerm() {
    if (tokens_.Peek() == "-" || ParseNumber(tokens_.Peek())) {
      return ParseSignedNumber();
    }
    Operand name;
    name.is_negated = tokens_.Take("!");
    name.name = ParseName();
    if (tokens_.Take("+") || tokens_.Peek() == "-") {
      name.value = ParseSignedNumber().value;
    }
    return name;
  }

  Operand ParseSignedNumber() {
    const bool is_negative = tokens_.Take("-");
    std::optional<Operand> number = ParseNumber(tokens_.Peek());
    if (!number) Fail("a number");
    tokens_.Next();
    if (!number) return {};
    if (is_negative) {
      const int sign = number->kind == Operand::kFloat ? 31 : 63;
      number->value = number->kind == Operand::kInteger
                          ? -number->value
                          : number->value ^ uint64_t{1} << sign;
    }
    return *std::move(number);
  }

  Tokens tokens_;
  absl::Status status_;
  std::vector<Entry> entries_;
  Entry entry_;  // Between entries, it holds the module's own declarations.
  int scope_ = 0;
  bool in_signature_ = false;
  uint64_t dynamic_alignment_ = 1;
};

}  // namespace

absl::StatusOr<std::vector<Entry>> ParseModule(std::string_view text) {
  return Parser(text).Parse();
}

}  // namespace tileproof::sim::ptx
