#include "ir/iree/reader.h"

#include "ir/iree/dialects.h"
#include "mlir/IR/Builders.h"

namespace tileproof::iree {
namespace {

using Delimiter = mlir::OpAsmParser::Delimiter;

// `a, key = b>`
bool SkipFields(Reader& in) {
  auto field = [&] {
    return mlir::failure(
        in.SkipValue() ||
        (succeeded(in.parser.parseOptionalEqual()) && in.SkipValue()));
  };
  return in.parser.parseCommaSeparatedList(field) || in.parser.parseGreater();
}

}  // namespace

bool Reader::Add(const Operand& operand, mlir::Type type) {
  return failed(parser.resolveOperand(operand, type, state.operands));
}

bool Reader::AddIndices(llvm::ArrayRef<Operand> operands) {
  return failed(parser.resolveOperands(
      operands, parser.getBuilder().getIndexType(), state.operands));
}

void Reader::SetSegments(std::initializer_list<size_t> sizes) {
  state.addAttribute("operandSegmentSizes",
                     parser.getBuilder().getDenseI32ArrayAttr(
                         llvm::to_vector_of<int32_t>(sizes)));
}

bool Reader::Number(llvm::StringRef attribute) {
  int64_t number = 0;
  if (parser.parseInteger(number)) return true;
  state.addAttribute(attribute, parser.getBuilder().getI64IntegerAttr(number));
  return false;
}

bool Reader::NumberClause(llvm::StringRef keyword) {
  return parser.parseKeyword(keyword) || parser.parseLParen() ||
         Number(keyword) || parser.parseRParen();
}

bool Reader::ShapedType(mlir::Type& type, Operands& dims) {
  return parser.parseType(type) || Dims(type, dims);
}

bool Reader::Dims(mlir::Type type, Operands& dims) {
  const mlir::ShapedType shaped = ShapedTypeOf(type);
  if (!shaped || shaped.hasStaticShape()) return false;
  Operands own;
  if (parser.parseOperandList(own, static_cast<int>(shaped.getNumDynamicDims()),
                              Delimiter::Braces)) {
    return true;
  }
  dims.append(own);
  return false;
}

bool Reader::Symbol(mlir::StringAttr& name) {
  (void)(Has("public") || Has("private"));
  return failed(parser.parseSymbolName(name));
}

bool Reader::SkipValue() {
  if (succeeded(parser.parseOptionalLess())) return SkipFields(*this);
  llvm::StringRef keyword;
  mlir::Attribute attribute;
  return failed(parser.parseOptionalKeyword(&keyword)) &&
         parser.parseAttribute(attribute);
}

bool Reader::SkipProperties() {
  return succeeded(parser.parseOptionalLess()) && SkipFields(*this);
}

bool Reader::SkipClause(llvm::StringRef keyword) {
  return Has(keyword) &&
         (parser.parseLParen() || SkipValue() || parser.parseRParen());
}

bool Reader::SkipAttributes() {
  mlir::NamedAttrList skipped;
  return failed(parser.parseOptionalAttrDict(skipped));
}

bool Reader::SkipKeywordAttributes() {
  return Has("attributes") && SkipAttributes();
}

bool Reader::RegionWithArguments(mlir::Region& region) {
  llvm::SmallVector<mlir::OpAsmParser::Argument> arguments;
  llvm::SmallVector<mlir::Type> results;
  return parser.parseArgumentList(arguments, Delimiter::Paren,
                                  /*allowType=*/true) ||
         parser.parseOptionalArrowTypeList(results) ||
         parser.parseRegion(
             region, arguments,
             state.name.hasTrait<mlir::OpTrait::IsIsolatedFromAbove>());
}

}  // namespace tileproof::iree
