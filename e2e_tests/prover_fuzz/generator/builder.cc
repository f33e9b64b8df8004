#include "e2e_tests/prover_fuzz/generator/builder.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"

namespace tileproof::fuzz {
namespace {

constexpr std::string_view kSymbolPrefix = "%n";
constexpr int kMostSymbols = 3;

template <typename T>
Piece Joined(const std::vector<T>& items) {
  Piece all("");
  for (size_t i = 0; i < items.size(); ++i) {
    const Piece piece(items[i]);
    all.text += (i > 0 ? ", " : "") + piece.text;
    all.type += (i > 0 ? ", " : "") + piece.type;
  }
  return all;
}

}  // namespace

Piece::Piece(const char* text) : text(text) {}
Piece::Piece(std::string text) : text(std::move(text)) {}
Piece::Piece(int64_t number) : text(std::to_string(number)) {}
Piece::Piece(int number) : text(std::to_string(number)) {}
Piece::Piece(const Size& size)
    : text(size.dynamic() ? size.name : std::to_string(size.value)) {}
Piece::Piece(const Type& type) : text(type.Text()) {}
Piece::Piece(const Value& value) : text(value.name), type(value.type.Text()) {}
Piece::Piece(const Texts& texts) : Piece(Joined(texts)) {}
Piece::Piece(const Numbers& numbers) : Piece(Joined(numbers)) {}
Piece::Piece(const Shape& shape) : Piece(Joined(shape)) {}
Piece::Piece(const Values& values) : Piece(Joined(values)) {}

std::string Format(std::string_view format, Pieces pieces) {
  std::string text;
  for (size_t i = 0; i < format.size(); ++i) {
    const char c = format[i];
    if ((c == '$' || c == '^') && i + 1 < format.size() &&
        absl::ascii_isdigit(format[i + 1])) {
      const Piece& piece = pieces.begin()[format[++i] - '0'];
      text += c == '$' ? piece.text : piece.type;
    } else {
      text += c;
    }
  }
  return text;
}

Builder::Builder(uint64_t seed, Theme theme, std::string name)
    : Random(seed), theme_(std::move(theme)), name_(std::move(name)) {}

void Builder::Line(std::string_view format, Pieces pieces) {
  body_ += Format(format, pieces) + "\n";
}

Value Builder::Op(const Type& type, std::string_view format, Pieces pieces) {
  Value result = Declare(type);
  Line(result.name + " = " + absl::StrReplaceAll(format, {{"^R", type.Text()}}),
       pieces);
  return result;
}

Value Builder::Declare(const Type& type) {
  const std::string name = Format("%v$0_", {count_++});
  return {name, type, name};
}

Value Builder::Keep(const Value& value) {
  scopes_.back().push_back(value);
  return value;
}

std::optional<Value> Builder::Find(
    const std::function<bool(const Value&)>& test) {
  std::vector<const Value*> found;
  for (const Values& scope : scopes_) {
    for (const Value& value : scope) {
      if (test(value)) found.push_back(&value);
    }
  }
  if (found.empty()) return std::nullopt;
  while (found.size() > 1 && Chance(45)) found.pop_back();
  return *found.back();
}

bool Builder::IsUsed(const Value& value) const {
  return IsArgument(value.name) ||
         body_.find(value.name) != body_.rfind(value.name);
}

Value Builder::Argument(const Type& type) {
  return Keep(arguments_.emplace_back(Declare(type)));
}

bool Builder::IsArgument(const std::string& name) const {
  return std::ranges::count(arguments_, name, &Value::name) > 0;
}

Value Builder::Index(const Size& size) {
  if (size.dynamic()) return {size.name, {}};
  constants_.insert(size.value);
  return {Format("%c$0", {size.value}), {}};
}

Size Builder::Symbol() {
  return Size::Of(*symbols_
                       .insert(std::string(kSymbolPrefix) +
                               std::to_string(Below(kMostSymbols)))
                       .first);
}

bool Builder::IsPlain(const Shape& shape) {
  return std::ranges::all_of(shape, [](const Size& size) {
    return !size.dynamic() || size.name.starts_with(kSymbolPrefix);
  });
}

// As a size of the first argument that has it, or else as an argument.
std::string Builder::DefineSymbol(const std::string& name) {
  for (const Value& argument : arguments_) {
    for (int64_t d = 0; d < argument.type.rank(); ++d) {
      if (argument.type.shape[d].name != name) continue;
      return Format(
          "$0 = $1.dim $2, $3 : ^2\n",
          {name, argument.type.kind == Kind::kTensor ? "tensor" : "memref",
           argument, Index(d)});
    }
  }
  arguments_.push_back({name, {}});
  return "";
}

std::string Builder::Finish(std::string_view visibility,
                            const Values& results) {
  Line(results.empty() ? "return" : "return $0 : ^0", {results});
  std::string sizes;
  for (const std::string& symbol : symbols_) sizes += DefineSymbol(symbol);
  std::string constants;
  for (int64_t number : constants_) {
    constants += Format("%c$0 = arith.constant $0 : index\n", {number});
  }
  Texts parameters;
  for (const Value& argument : arguments_) {
    parameters.push_back(Format("$0: ^0", {argument}));
  }
  return definitions_ + Format("func.func $0 @$1($2) -> (^3) {\n$4$5$6}\n",
                               {std::string(visibility), name_, parameters,
                                results, constants, sizes, body_});
}

}  // namespace tileproof::fuzz
