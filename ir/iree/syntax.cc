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

bool AddLists(Reader& in, llvm::ArrayRef<Operands> lists) {
  return llvm::any_of(lists, [&](auto& list) { return in.AddIndices(list); });
}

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

// `%t[%i, %j for %m, %n] : type{%dims} -> type{%dims}`
bool TensorSlice(Reader& in) {
  Operand source;
  std::array<Operands, 4> lists;
  auto& [from, offsets, sizes, to] = lists;
  mlir::Type type;
  if (in.parser.parseOperand(source) || in.parser.parseLSquare() ||
      in.parser.parseOperandList(offsets) || in.parser.parseKeyword("for") ||
      in.parser.parseOperandList(sizes) || in.parser.parseRSquare() ||
      in.parser.parseColon() || in.ShapedType(type, from) ||
      in.parser.parseArrow() ||
      in.ShapedType(in.state.types.emplace_back(), to)) {
    return true;
  }
  in.SetSegments({1, from.size(), offsets.size(), sizes.size(), to.size()});
  return in.SkipAttributes() || in.Add(source, type) || AddLists(in, lists);
}

// `%part, %t[%i, %j] : type{%dims} -> %t as type{%dims}`
bool TensorUpdate(Reader& in) {
  Operands tensors;
  Operand tied;
  std::array<Operands, 3> lists;
  auto& [from, offsets, to] = lists;
  mlir::Type type;
  if (in.parser.parseOperand(tensors.emplace_back()) ||
      in.parser.parseComma() ||
      in.parser.parseOperand(tensors.emplace_back()) ||
      in.parser.parseOperandList(offsets, Delimiter::Square) ||
      in.parser.parseColon() || in.ShapedType(type, from) ||
      in.parser.parseArrow() || in.parser.parseOperand(tied) ||
      in.parser.parseKeyword("as") ||
      in.ShapedType(in.state.types.emplace_back(), to)) {
    return true;
  }
  in.SetSegments({1, from.size(), 1, offsets.size(), to.size()});
  return in.SkipAttributes() || in.Add(tensors[0], type) ||
         in.AddIndices(from) || in.Add(tensors[1], in.state.types[0]) ||
         in.AddIndices(offsets) || in.AddIndices(to);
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
      .Case("flow.tensor.slice", Parse<TensorSlice>)
      .Case("flow.tensor.update", Parse<TensorUpdate>)
      .Case("flow.tensor.splat", Parse<TensorSplat>)
      .Case("stream.binding.subspan", Parse<BindingSubspan>)
      .Case("hal.buffer_view.dim", Parse<BufferViewDim>)
      .Cases("hal.tensor.import", "hal.tensor.export", Parse<ImportOrExport>)
      .Case("hal.interface.binding.subspan", Parse<InterfaceSubspan>)
      .Case("hal.interface.constant.load", Parse<InterfaceConstant>)
      .Cases("hal.interface.workgroup.id", "hal.interface.workgroup.count",
             Parse<GridQuery>)
      .Case("iree_codegen.load_from_buffer", Parse<LoadFromBuffer>)
      .Case("iree_codegen.store_to_buffer", Parse<StoreToBuffer>)
      .Case("iree_codegen.workgroup_count_hint", Parse<CountHint>)
      .Case("iree_tensor_ext.dispatch.tensor.load", Parse<DispatchLoad>)
      .Case("iree_tensor_ext.dispatch.tensor.store", Parse<DispatchStore>)
      .Case("iree_tensor_ext.dispatch.workgroup_count_from_slice",
            Parse<CountFromSlice>)
      .Case("iree_tensor_ext.dispatch.workload.ordinal", Parse<WorkloadOrdinal>)
      .Default(FindDispatchParser(name));
}

}  // namespace tileproof::iree
