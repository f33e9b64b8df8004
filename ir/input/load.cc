#include "ir/input/load.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "ir/input/first_error.h"
#include "ir/input/nesting.h"
#include "ir/input/read.h"
#include "ir/input/resources.h"
#include "ir/iree/dialects.h"
#include "ir/iree/func_spellings.h"
#include "ir/kernel/tpk_dialect.h"
#include "ir/tp_dialect.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "support/file.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// Ops that the text only implies, such as a named op's body, take the place of
// the op around them.
void LocateInText(mlir::Block& block, const mlir::AsmParserState& parsed,
                  const llvm::SourceMgr& source, mlir::StringAttr file) {
  block.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation* op) {
    if (const auto* definition = parsed.getOpDef(op)) {
      auto [line, column] = source.getLineAndColumn(definition->loc.Start);
      op->setLoc(mlir::FileLineColLoc::get(file, line, column));
    } else if (mlir::Operation* parent = op->getParentOp()) {
      op->setLoc(parent->getLoc());
    }
  });
}

mlir::LogicalResult ParseText(const llvm::SourceMgr& source, mlir::Block& block,
                              const mlir::ParserConfig& config) {
  const llvm::MemoryBuffer* text =
      source.getMemoryBuffer(source.getMainFileID());
  // Without debug info the parser's own locations are the ones wanted.
  if (!text->getBuffer().contains("loc(")) {
    return mlir::parseAsmSourceFile(source, &block, config);
  }
  mlir::AsmParserState parsed;
  if (failed(mlir::parseAsmSourceFile(source, &block, config, &parsed))) {
    return mlir::failure();
  }
  LocateInText(
      block, parsed, source,
      mlir::StringAttr::get(config.getContext(), text->getBufferIdentifier()));
  return mlir::success();
}

void ShiftLines(mlir::Operation* root, int first_line) {
  if (first_line == 1) return;
  root->walk([&](mlir::Operation* op) {
    if (auto place = llvm::dyn_cast<mlir::FileLineColLoc>(op->getLoc())) {
      op->setLoc(mlir::FileLineColLoc::get(place.getFilename(),
                                           place.getLine() + first_line - 1,
                                           place.getColumn()));
    }
  });
}

// Of a dialect that is not known, only attributes and types are read. Its ops
// would not survive if another dialect came to load it.
mlir::LogicalResult CheckOpsHaveDialects(mlir::Block& block) {
  const mlir::WalkResult result = block.walk<mlir::WalkOrder::PreOrder>(
      [](mlir::Operation* op) -> mlir::WalkResult {
        if (op->getDialect() != nullptr) return mlir::success();
        return op->emitOpError("is of a dialect that is not known");
      });
  return mlir::failure(result.wasInterrupted());
}

// Fills `block` with ops that are not verified yet.
absl::Status ParseBlock(std::string_view contents, mlir::MLIRContext& context,
                        std::string_view name, int first_line,
                        mlir::Block& block) {
  contents = absl::StripPrefix(contents, kByteOrderMark);
  auto buffer = llvm::MemoryBuffer::getMemBufferCopy(contents, name);
  const llvm::MemoryBufferRef bytes = *buffer;
  llvm::SourceMgr source;
  source.AddNewSourceBuffer(std::move(buffer), llvm::SMLoc());

  const ResourceScope resources(context, block);
  const FirstError error(context, name, first_line);
  const mlir::ParserConfig config(&context, /*verifyAfterParse=*/false);
  if (mlir::isBytecode(bytes)) {
    if (failed(mlir::readBytecodeFile(bytes, &block, config))) {
      return error.status();
    }
    TP_RETURN_IF_ERROR(CheckRegionNesting(block, name));
  } else {
    TP_RETURN_IF_ERROR(CheckTextNesting(contents, name, first_line));
    if (failed(ParseText(source, block, config))) return error.status();
  }
  if (failed(CheckOpsHaveDialects(block))) return error.status();
  iree::ConvertGenericUtilOps(block);
  return absl::OkStatus();
}

// MLIR checks dominance last, and on the way follows a cycle of definitions
// until the stack ends.
mlir::LogicalResult Verify(mlir::Operation* root) {
  const mlir::WalkResult result =
      root->walk([](mlir::Operation* op) -> mlir::WalkResult {
        for (auto [i, operand] : llvm::enumerate(op->getOperands())) {
          mlir::Operation* definition = operand.getDefiningOp();
          if (definition && definition->getBlock() == op->getBlock() &&
              !definition->isBeforeInBlock(op)) {
            return op->emitError("operand #")
                   << i << " does not dominate this use";
          }
        }
        return mlir::WalkResult::advance();
      });
  return result.wasInterrupted() ? mlir::failure() : mlir::verify(root);
}

}  // namespace

void RegisterInputDialects(mlir::DialectRegistry& registry) {
  registry.insert<
      mlir::affine::AffineDialect, mlir::arith::ArithDialect,
      mlir::bufferization::BufferizationDialect, mlir::cf::ControlFlowDialect,
      mlir::func::FuncDialect, mlir::gpu::GPUDialect, mlir::index::IndexDialect,
      mlir::linalg::LinalgDialect, mlir::math::MathDialect,
      mlir::memref::MemRefDialect, mlir::scf::SCFDialect,
      mlir::shape::ShapeDialect, mlir::sparse_tensor::SparseTensorDialect,
      mlir::tensor::TensorDialect, mlir::ub::UBDialect,
      mlir::vector::VectorDialect, tp::TpDialect, tpk::TpkDialect,
      mlir::amdgpu::AMDGPUDialect>();
  iree::RegisterDialects(registry);
  RegisterResourceNames(registry);
}

std::unique_ptr<mlir::MLIRContext> MakeContext() {
  mlir::DialectRegistry registry;
  RegisterInputDialects(registry);
  auto context = std::make_unique<mlir::MLIRContext>(
      registry, mlir::MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  return context;
}

absl::StatusOr<mlir::OwningOpRef<mlir::ModuleOp>> ParseModule(
    std::string_view contents, mlir::MLIRContext& context,
    std::string_view name, int first_line) {
  mlir::Block block;
  TP_RETURN_IF_ERROR(ParseBlock(contents, context, name, first_line, block));
  const FirstError error(context, name, first_line);
  auto module =
      mlir::detail::constructContainerOpForParserIfNecessary<mlir::ModuleOp>(
          &block, &context, mlir::FileLineColLoc::get(&context, name, 1, 1));
  if (!module || failed(Verify(*module))) return error.status();
  ShiftLines(*module, first_line);
  return module;
}

absl::StatusOr<mlir::OwningOpRef<mlir::Operation*>> ParseOp(
    std::string_view text, mlir::MLIRContext& context, std::string_view name,
    int first_line) {
  mlir::Block block;
  TP_RETURN_IF_ERROR(ParseBlock(text, context, name, first_line, block));
  if (!llvm::hasSingleElement(block)) {
    return FileError(absl::StrCat(name, ":", first_line, ":1"),
                     "expected one op");
  }
  mlir::OwningOpRef<mlir::Operation*> op = &block.front();
  op->remove();
  const FirstError error(context, name, first_line);
  if (failed(Verify(*op))) return error.status();
  ShiftLines(*op, first_line);
  return op;
}

std::string InputName(const std::string& path) {
  return path == "-" ? "<stdin>" : path;
}

absl::StatusOr<mlir::OwningOpRef<mlir::ModuleOp>> LoadModule(
    const std::string& path, mlir::MLIRContext& context) {
  TP_ASSIGN_OR_RETURN(const std::string contents, ReadInput(path));
  return ParseModule(contents, context, InputName(path));
}

}  // namespace tileproof
