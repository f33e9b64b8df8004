// The pieces that IREE's custom forms are made of.

#ifndef TILEPROOF_IR_IREE_READER_H_
#define TILEPROOF_IR_IREE_READER_H_

#include <initializer_list>

#include "mlir/IR/OpImplementation.h"

namespace tileproof::iree {

using Operand = mlir::OpAsmParser::UnresolvedOperand;
using Operands = llvm::SmallVector<Operand, 4>;

// Fills in one op. Each method returns true once it has reported an error, so
// that they chain with ||. Operands are added in the order of the calls.
struct Reader {
  bool Add(const Operand& operand, mlir::Type type);
  bool AddIndices(llvm::ArrayRef<Operand> operands);
  void SetSegments(std::initializer_list<size_t> sizes);
  // Makes it an op of that name.
  template <typename Dialect, typename Op>
  void Become() {
    parser.getContext()->loadDialect<Dialect>();
    state.name =
        mlir::OperationName(Op::getOperationName(), state.getContext());
  }

  bool Has(llvm::StringRef keyword) {
    return succeeded(parser.parseOptionalKeyword(keyword));
  }
  bool Number(llvm::StringRef attribute);
  // `keyword(3)`, as the attribute of that name.
  bool NumberClause(llvm::StringRef keyword);
  // `tensor<?x4xf32>{%rows}`. Appends to `dims`.
  bool ShapedType(mlir::Type& type, Operands& dims);
  bool Dims(mlir::Type type, Operands& dims);
  // `private @name`, where the visibility is optional and dropped.
  bool Symbol(mlir::StringAttr& name);

  // These skip what says where or how fast an op runs, not what it computes.
  // An attribute, a keyword, or `<a, key = b>`.
  bool SkipValue();
  // The last of those, if it is there.
  bool SkipProperties();
  // `keyword(value)`, if it is there.
  bool SkipClause(llvm::StringRef keyword);
  // `{...}` or `attributes {...}`, if it is there.
  bool SkipAttributes();
  bool SkipKeywordAttributes();

  // `(%a: index) -> (index, index, index) { ... }`, where the results are
  // optional and dropped.
  bool RegionWithArguments(mlir::Region& region);
  // The same after `keyword`, if that is there.
  bool OptionalRegion(llvm::StringRef keyword, mlir::Region& region) {
    return Has(keyword) && RegionWithArguments(region);
  }

  mlir::OpAsmParser& parser;
  mlir::OperationState& state;
};

template <bool (*Read)(Reader&)>
mlir::ParseResult Parse(mlir::OpAsmParser& parser,
                        mlir::OperationState& state) {
  Reader in{parser, state};
  return mlir::failure(Read(in));
}

}  // namespace tileproof::iree

#endif  // TILEPROOF_IR_IREE_READER_H_
