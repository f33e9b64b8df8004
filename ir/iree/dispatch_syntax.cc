// The custom forms of dispatches and executables. Each function reads what
// follows the op's name, and returns true on an error.

#include "ir/iree/reader.h"
#include "ir/iree/syntax.h"
#include "llvm/ADT/StringSwitch.h"
#include "mlir/IR/Builders.h"

namespace tileproof::iree {
namespace {

using Delimiter = mlir::OpAsmParser::Delimiter;

// `[%workload] -> (type{%dims}) { ... } count(...) -> (...) { ... }`
bool DispatchRegion(Reader& in) {
  Operands workload;
  Operands dims;
  auto result = [&] {
    return mlir::failure(in.ShapedType(in.state.types.emplace_back(), dims));
  };
  if (in.parser.parseOperandList(workload, Delimiter::OptionalSquare) ||
      (succeeded(in.parser.parseOptionalArrow()) &&
       in.parser.parseCommaSeparatedList(Delimiter::Paren, result))) {
    return true;
  }
  in.SetSegments({workload.size(), dims.size()});
  return in.SkipKeywordAttributes() ||
         in.parser.parseRegion(*in.state.addRegion()) ||
         in.OptionalRegion("count", *in.state.addRegion()) ||
         in.AddIndices(workload) || in.AddIndices(dims);
}

// `[%workload](%a, %n) : (type{%n}, index) -> (type{%n}, %a{%n}, %a as type)`
class Launch {
 public:
  explicit Launch(Reader& in) : in_(in), parser_(in.parser) {}

  bool Read() {
    auto input = [&] {
      return mlir::failure(in_.ShapedType(types_.emplace_back(), input_dims_));
    };
    auto result = [&] { return mlir::failure(Result()); };
    if (parser_.parseOperandList(workload_, Delimiter::OptionalSquare) ||
        parser_.parseOperandList(inputs_, Delimiter::Paren) ||
        in_.SkipAttributes() || parser_.parseColon() ||
        parser_.parseCommaSeparatedList(Delimiter::Paren, input) ||
        in_.AddIndices(workload_) ||
        parser_.resolveOperands(inputs_, types_, parser_.getNameLoc(),
                                in_.state.operands) ||
        parser_.parseArrow() ||
        parser_.parseCommaSeparatedList(Delimiter::OptionalParen, result) ||
        (tied_.empty() && Result())) {
      return true;
    }
    in_.state.addAttribute("tied",
                           parser_.getBuilder().getDenseI64ArrayAttr(tied_));
    in_.SetSegments({workload_.size(), inputs_.size(), input_dims_.size(),
                     result_dims_.size()});
    return in_.AddIndices(input_dims_) || in_.AddIndices(result_dims_);
  }

 private:
  bool Result() {
    mlir::Type& type = in_.state.types.emplace_back();
    Operand operand;
    const auto is_tied = parser_.parseOptionalOperand(operand);
    if (!is_tied.has_value()) {
      tied_.push_back(-1);
      return in_.ShapedType(type, result_dims_);
    }
    const auto* input = llvm::find_if(inputs_, [&](const Operand& own) {
      return own.name == operand.name && own.number == operand.number;
    });
    if (failed(*is_tied) || input == inputs_.end()) {
      parser_.emitError(operand.location, "the result is tied to no input");
      return true;
    }
    tied_.push_back(input - inputs_.begin());
    if (in_.Has("as")) return in_.ShapedType(type, result_dims_);
    type = types_[tied_.back()];
    return in_.Dims(type, result_dims_);
  }

  Reader& in_;
  mlir::OpAsmParser& parser_;
  Operands workload_, inputs_, input_dims_, result_dims_;
  llvm::SmallVector<mlir::Type> types_;
  llvm::SmallVector<int64_t> tied_;
};

bool Dispatch(Reader& in) {
  mlir::SymbolRefAttr entry;
  return in.parser.parseAttribute(entry, "entry", in.state.attributes) ||
         Launch(in).Read();
}

bool DispatchWorkgroups(Reader& in) {
  return Launch(in).Read() || in.SkipKeywordAttributes() ||
         in.parser.parseEqual() ||
         in.RegionWithArguments(*in.state.addRegion()) ||
         in.OptionalRegion("count", *in.state.addRegion());
}

bool Container(Reader& in) {
  mlir::StringAttr name;
  if (in.Symbol(name)) return true;
  in.state.addAttribute("sym_name", name);
  return in.SkipClause("target") || in.SkipClause("objects") ||
         in.SkipClause("sources") || in.SkipKeywordAttributes() ||
         in.parser.parseRegion(*in.state.addRegion());
}

// `@name as("function")`
bool ExportName(Reader& in) {
  mlir::StringAttr name;
  if (in.Symbol(name)) return true;
  in.state.addAttribute("export_name", name);
  if (in.Has("as") &&
      (in.parser.parseLParen() || in.parser.parseAttribute(name) ||
       in.parser.parseRParen())) {
    return true;
  }
  in.state.addAttribute("function", name);
  return false;
}

bool Export(Reader& in) {
  mlir::Region& count = *in.state.addRegion();
  return ExportName(in) || in.SkipClause("ordinal") ||
         in.SkipClause("layout") ||
         ((in.Has("workgroups") || in.Has("count")) &&
          in.RegionWithArguments(count)) ||
         in.SkipKeywordAttributes() || in.SkipProperties();
}

bool DispatchConfig(Reader& in) {
  auto skip_field = [&](llvm::StringRef key) {
    return in.Has(key) && (in.parser.parseEqual() || in.SkipValue());
  };
  return ExportName(in) || skip_field("workgroup_size") ||
         skip_field("subgroup_size") || in.SkipKeywordAttributes() ||
         in.parser.parseRegion(*in.state.addRegion(), {},
                               /*enableNameShadowing=*/true);
}

}  // namespace

OpParser FindDispatchParser(llvm::StringRef name) {
  return llvm::StringSwitch<OpParser>(name)
      .Case("flow.dispatch", Parse<Dispatch>)
      .Case("flow.dispatch.region", Parse<DispatchRegion>)
      .Case("flow.dispatch.workgroups", Parse<DispatchWorkgroups>)
      .Cases("flow.executable", "stream.executable", "hal.executable",
             "hal.executable.variant", Parse<Container>)
      .Cases("flow.executable.export", "stream.executable.export",
             "hal.executable.export", Parse<Export>)
      .Case("iree_codegen.dispatch_config", Parse<DispatchConfig>)
      .Default(nullptr);
}

}  // namespace tileproof::iree
