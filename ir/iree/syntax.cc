#include "ir/iree/syntax.h"

#include <algorithm>
#include <vector>

#include "ir/iree/func_spellings.h"
#include "ir/iree/ops.h"
#include "ir/iree/reader.h"
#include "llvm/ADT/StringSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace tileproof::iree {
namespace {

using Delimiter = mlir::OpAsmParser::Delimiter;
using Types = llvm::SmallVector<mlir::Type>;

// Each function reads what follows the op's name, and returns true on an error.

// `%a, %b : i32, index`, or nothing.
bool Yield(Reader& in) {
  Operands values;
  Types types;
  return in.SkipAttributes() || in.parser.parseOperandList(values) ||
         (!values.empty() && in.parser.parseColonTypeList(types)) ||
         in.parser.resolveOperands(values, types, in.parser.getNameLoc(),
                                   in.state.operands);
}

bool Hint(Reader& in) {
  if (Yield(in)) return true;
  in.state.addTypes(mlir::ValueRange(in.state.operands).getTypes());
  return false;
}

bool ToLayout(Reader& in) {
  Operand input;
  mlir::Type& type = in.state.types.emplace_back();
  return in.parser.parseOperand(input) || in.parser.parseKeyword("to") ||
         in.SkipClause("layout") || in.SkipAttributes() ||
         in.parser.parseColonType(type) || in.Add(input, type);
}

// `<umin = 1, udiv = 4>`
mlir::ParseResult Bounds(mlir::OpAsmParser& parser, UnsignedBounds& bounds) {
  return parser.parseCommaSeparatedList(Delimiter::LessGreater, [&] {
    llvm::StringRef key;
    if (parser.parseKeyword(&key) || parser.parseEqual()) {
      return mlir::ParseResult(mlir::failure());
    }
    uint64_t* field = llvm::StringSwitch<uint64_t*>(key)
                          .Case("umin", &bounds.least)
                          .Case("umax", &bounds.greatest)
                          .Case("udiv", &bounds.divisor)
                          .Default(nullptr);
    if (field != nullptr) return parser.parseInteger(*field);
    return mlir::ParseResult(parser.emitError(parser.getCurrentLocation(),
                                              "expected umin, umax or udiv"));
  });
}

// `%a<...>, %b[<...>, <...>] : index, index`. A single bound is in every row.
bool AssumeInt(Reader& in) {
  mlir::OpAsmParser& parser = in.parser;
  Operands inputs;
  std::vector<std::vector<UnsignedBounds>> columns;
  size_t rows = 0;
  auto bound = [&] { return Bounds(parser, columns.back().emplace_back()); };
  auto column = [&] {
    columns.emplace_back();
    const bool error =
        parser.parseOperand(inputs.emplace_back()) ||
        parser.parseCommaSeparatedList(Delimiter::OptionalSquare, bound) ||
        (columns.back().empty() && bound());
    rows = std::max(rows, columns.back().size());
    return mlir::failure(error);
  };
  if (parser.parseCommaSeparatedList(column) ||
      parser.parseColonTypeList(in.state.types) || in.SkipAttributes()) {
    return true;
  }
  llvm::SmallVector<int64_t> numbers;
  for (size_t row = 0; row < rows; ++row) {
    for (const auto& own : columns) {
      if (own.size() != 1 && own.size() != rows) {
        parser.emitError(parser.getNameLoc(), "the rows differ in number");
        return true;
      }
      const auto [least, greatest, divisor] = own[row % own.size()];
      for (uint64_t number : {least, greatest, divisor}) {
        numbers.push_back(static_cast<int64_t>(number));
      }
    }
  }
  in.state.addAttribute("bounds",
                        parser.getBuilder().getDenseI64ArrayAttr(numbers));
  return failed(parser.resolveOperands(inputs, in.state.types,
                                       parser.getNameLoc(), in.state.operands));
}

// `: index`
bool ResultType(Reader& in) {
  return in.SkipAttributes() ||
         in.parser.parseColonType(in.state.types.emplace_back());
}

// `: tensor<?xf32>{%n}`
bool ShapedResult(Reader& in, Operands& dims) {
  return in.SkipAttributes() || in.parser.parseColon() ||
         in.ShapedType(in.state.types.emplace_back(), dims);
}

bool WorkloadOrdinal(Reader& in) {
  Operand input;
  return in.parser.parseOperand(input) || in.parser.parseComma() ||
         in.Number("ordinal") || ResultType(in) || in.AddIndices(input);
}

// Also the ops that only copy a tensor, or keep passes from moving it.
bool TieShape(Reader& in) {
  in.state.getContext()->getOrLoadDialect("flow");
  in.state.name = mlir::OperationName(TieShapeOp::getOperationName(),
                                      in.state.getContext());
  Operand source;
  Operands dims;
  return in.parser.parseOperand(source) || ShapedResult(in, dims) ||
         in.Add(source, in.state.types[0]) || in.AddIndices(dims) ||
         (succeeded(in.parser.parseOptionalArrow()) &&
          in.parser.parseType(in.state.types[0]));
}

// `%view "name" : !hal.buffer_view -> tensor<?xf32>{%n}`, or the reverse.
bool ImportOrExport(Reader& in) {
  Operand source;
  Operands dims;
  mlir::Type type;
  std::string name;
  if (in.SkipClause("on") || in.parser.parseOperand(source)) return true;
  (void)in.parser.parseOptionalString(&name);
  return in.parser.parseColon() || in.ShapedType(type, dims) ||
         in.parser.parseArrow() ||
         in.ShapedType(in.state.types.emplace_back(), dims) ||
         in.Add(source, type) || in.AddIndices(dims);
}

bool TensorReshape(Reader& in) {
  Operand source;
  Operands from;
  Operands to;
  mlir::Type type;
  if (in.parser.parseOperand(source) || in.parser.parseColon() ||
      in.ShapedType(type, from) || in.parser.parseArrow() ||
      in.ShapedType(in.state.types.emplace_back(), to)) {
    return true;
  }
  in.SetSegments({1, from.size(), to.size()});
  return in.SkipAttributes() || in.Add(source, type) || in.AddIndices(from) ||
         in.AddIndices(to);
}

bool TensorEmpty(Reader& in) {
  in.Become<mlir::tensor::TensorDialect, mlir::tensor::EmptyOp>();
  Operands dims;
  return ShapedResult(in, dims) || in.AddIndices(dims);
}

bool TensorSplat(Reader& in) {
  in.Become<mlir::tensor::TensorDialect, mlir::tensor::SplatOp>();
  Operand value;
  Operands dims;
  return in.parser.parseOperand(value) || ShapedResult(in, dims) ||
         in.Add(value, mlir::getElementTypeOrSelf(in.state.types[0])) ||
         in.AddIndices(dims);
}

bool TensorConstant(Reader& in) {
  in.Become<mlir::arith::ArithDialect, mlir::arith::ConstantOp>();
  return failed(mlir::arith::ConstantOp::parse(in.parser, in.state));
}

// `<%view : !hal.buffer_view>[1] : index`
bool BufferViewDim(Reader& in) {
  Operand view;
  mlir::Type type;
  return in.parser.parseLess() || in.parser.parseOperand(view) ||
         in.parser.parseColonType(type) || in.parser.parseGreater() ||
         in.parser.parseLSquare() || in.Number("dimension") ||
         in.parser.parseRSquare() || ResultType(in) || in.Add(view, type);
}

// `private mutable @name : type = value`, with the type, the value or both.
bool Global(Reader& in) {
  (void)(in.Has("public") || in.Has("private"));
  if (in.Has("mutable")) {
    in.state.addAttribute("is_mutable", in.parser.getBuilder().getUnitAttr());
  }
  mlir::StringAttr name;
  mlir::Type type;
  mlir::Attribute value;
  return in.parser.parseSymbolName(name, "sym_name", in.state.attributes) ||
         in.SkipAttributes() ||
         (succeeded(in.parser.parseOptionalColon()) &&
          in.parser.parseType(type)) ||
         (succeeded(in.parser.parseOptionalEqual()) &&
          in.parser.parseAttribute(value, "initial_value",
                                   in.state.attributes));
}

bool GlobalLoad(Reader& in) {
  (void)in.Has("immutable");
  mlir::StringAttr name;
  if (in.parser.parseSymbolName(name)) return true;
  in.state.addAttribute("global", mlir::FlatSymbolRefAttr::get(name));
  return ResultType(in);
}

// `, offsets = [0, %i], sizes = [4, 4], strides = [1, 1] :`
bool SliceLists(Reader& in, std::array<Operands, 3>& lists) {
  for (auto [name, list] :
       llvm::zip(std::array{"offsets", "sizes", "strides"}, lists)) {
    mlir::DenseI64ArrayAttr known;
    if (in.parser.parseComma() || in.parser.parseKeyword(name) ||
        in.parser.parseEqual() ||
        mlir::parseDynamicIndexList(in.parser, list, known)) {
      return true;
    }
    in.state.addAttribute(std::string("static_") + name, known);
  }
  return in.SkipAttributes() || in.parser.parseColon();
}

bool AddLists(Reader& in, const std::array<Operands, 3>& lists) {
  return llvm::any_of(lists, [&](auto& list) { return in.AddIndices(list); });
}

bool DispatchLoad(Reader& in) {
  Operand memory;
  Operands dims;
  std::array<Operands, 3> lists;
  mlir::Type type;
  if (in.parser.parseOperand(memory) || SliceLists(in, lists) ||
      in.ShapedType(type, dims) || in.parser.parseArrow() ||
      in.parser.parseType(in.state.types.emplace_back())) {
    return true;
  }
  in.SetSegments(
      {1, lists[0].size(), lists[1].size(), lists[2].size(), dims.size()});
  return in.Add(memory, type) || AddLists(in, lists) || in.AddIndices(dims);
}

bool DispatchStore(Reader& in) {
  Operands operands;
  Operands dims;
  std::array<Operands, 3> lists;
  std::array<mlir::Type, 2> types;
  if (in.parser.parseOperand(operands.emplace_back()) ||
      in.parser.parseComma() ||
      in.parser.parseOperand(operands.emplace_back()) ||
      SliceLists(in, lists) || in.parser.parseType(types[0]) ||
      in.parser.parseArrow() || in.ShapedType(types[1], dims)) {
    return true;
  }
  in.SetSegments(
      {1, 1, lists[0].size(), lists[1].size(), lists[2].size(), dims.size()});
  return in.Add(operands[0], types[0]) || in.Add(operands[1], types[1]) ||
         AddLists(in, lists) || in.AddIndices(dims);
}

bool LoadFromBuffer(Reader& in) {
  Operand buffer;
  mlir::Type type;
  return in.parser.parseOperand(buffer) || in.SkipAttributes() ||
         in.parser.parseColonType(type) || in.parser.parseArrow() ||
         in.parser.parseType(in.state.types.emplace_back()) ||
         in.Add(buffer, type);
}

bool StoreToBuffer(Reader& in) {
  Operands operands;
  std::array<mlir::Type, 2> types;
  return in.parser.parseOperandList(operands, 2) || in.SkipAttributes() ||
         in.parser.parseColonType(types[0]) || in.parser.parseKeyword("into") ||
         in.parser.parseType(types[1]) || in.Add(operands[0], types[0]) ||
         in.Add(operands[1], types[1]);
}

// `%binding[%offset] : !stream.binding -> type{%dims}`
bool BindingSubspan(Reader& in) {
  Operand binding;
  Operands offset;
  Operands dims;
  mlir::Type type;
  return in.parser.parseOperand(binding) ||
         in.parser.parseOperandList(offset, 1, Delimiter::Square) ||
         in.SkipAttributes() || in.parser.parseColonType(type) ||
         in.parser.parseArrow() ||
         in.ShapedType(in.state.types.emplace_back(), dims) ||
         in.Add(binding, type) || in.AddIndices(offset) || in.AddIndices(dims);
}

bool InterfaceSubspan(Reader& in) {
  Operands offset;
  Operands dims;
  if (in.SkipClause("layout") || in.NumberClause("binding") ||
      in.SkipClause("alignment") ||
      (in.Has("offset") &&
       in.parser.parseOperandList(offset, 1, Delimiter::Paren)) ||
      in.SkipClause("flags") || ShapedResult(in, dims)) {
    return true;
  }
  in.SetSegments({offset.size(), dims.size()});
  return in.AddIndices(offset) || in.AddIndices(dims);
}

bool InterfaceConstant(Reader& in) {
  return in.SkipClause("layout") || in.NumberClause("ordinal") ||
         ResultType(in);
}

// `[0] upper_bound 64 : index`
bool GridQuery(Reader& in) {
  return in.parser.parseLSquare() || in.Number("axis") ||
         in.parser.parseRSquare() ||
         (in.Has("upper_bound") && in.Number("upper_bound")) || ResultType(in);
}

// `(%n, 4)`
bool CountHint(Reader& in) {
  Operands dynamic;
  mlir::DenseI64ArrayAttr known;
  (void)in.Has("sizes");
  if (mlir::parseDynamicIndexList(in.parser, dynamic, known,
                                  /*valueTypes=*/nullptr, Delimiter::Paren)) {
    return true;
  }
  in.state.addAttribute("static_counts", known);
  return in.AddIndices(dynamic);
}

// Releases differ in whether the workload is in parentheses.
bool CountFromSlice(Reader& in) {
  Operands workload;
  in.state.types.assign(3, in.parser.getBuilder().getIndexType());
  return in.parser.parseOperandList(workload, Delimiter::OptionalParen) ||
         in.parser.parseOperandList(workload) || in.AddIndices(workload);
}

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
  Types types_;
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

template <bool (*Read)(Reader&)>
mlir::ParseResult Parse(mlir::OpAsmParser& parser,
                        mlir::OperationState& state) {
  Reader in{parser, state};
  return mlir::failure(Read(in));
}

}  // namespace

OpParser FindParser(llvm::StringRef name) {
  return llvm::StringSwitch<OpParser>(name)
      .Cases("util.func", "util.call", "util.return", ParseAsFuncOp)
      .Case("util.assume.int", Parse<AssumeInt>)
      .Case("util.global", Parse<Global>)
      .Case("util.global.load", Parse<GlobalLoad>)
      .Cases("util.optimization_barrier", "iree_gpu.value_barrier", Parse<Hint>)
      .Case("iree_vector_ext.to_layout", Parse<ToLayout>)
      .Cases("flow.return", "stream.return", "hal.return", "iree_codegen.yield",
             Parse<Yield>)
      .Cases("flow.dispatch.tie_shape", "flow.tensor.tie_shape",
             "flow.tensor.clone", "iree_tensor_ext.compute_barrier.start",
             "iree_tensor_ext.compute_barrier.end", Parse<TieShape>)
      .Case("flow.tensor.constant", Parse<TensorConstant>)
      .Case("flow.tensor.empty", Parse<TensorEmpty>)
      .Case("flow.tensor.reshape", Parse<TensorReshape>)
      .Case("flow.tensor.splat", Parse<TensorSplat>)
      .Case("flow.dispatch", Parse<Dispatch>)
      .Case("flow.dispatch.region", Parse<DispatchRegion>)
      .Case("flow.dispatch.workgroups", Parse<DispatchWorkgroups>)
      .Cases("flow.executable", "stream.executable", "hal.executable",
             "hal.executable.variant", Parse<Container>)
      .Cases("flow.executable.export", "stream.executable.export",
             "hal.executable.export", Parse<Export>)
      .Case("stream.binding.subspan", Parse<BindingSubspan>)
      .Case("hal.buffer_view.dim", Parse<BufferViewDim>)
      .Cases("hal.tensor.import", "hal.tensor.export", Parse<ImportOrExport>)
      .Case("hal.interface.binding.subspan", Parse<InterfaceSubspan>)
      .Case("hal.interface.constant.load", Parse<InterfaceConstant>)
      .Cases("hal.interface.workgroup.id", "hal.interface.workgroup.count",
             Parse<GridQuery>)
      .Case("iree_codegen.dispatch_config", Parse<DispatchConfig>)
      .Case("iree_codegen.load_from_buffer", Parse<LoadFromBuffer>)
      .Case("iree_codegen.store_to_buffer", Parse<StoreToBuffer>)
      .Case("iree_codegen.workgroup_count_hint", Parse<CountHint>)
      .Case("iree_tensor_ext.dispatch.tensor.load", Parse<DispatchLoad>)
      .Case("iree_tensor_ext.dispatch.tensor.store", Parse<DispatchStore>)
      .Case("iree_tensor_ext.dispatch.workgroup_count_from_slice",
            Parse<CountFromSlice>)
      .Case("iree_tensor_ext.dispatch.workload.ordinal", Parse<WorkloadOrdinal>)
      .Default(nullptr);
}

}  // namespace tileproof::iree
