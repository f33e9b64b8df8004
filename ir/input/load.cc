#include "ir/input/load.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "ir/input/first_error.h"
#include "ir/input/foreign_ops.h"
#include "ir/input/limits.h"
#include "ir/input/parsed_limits.h"
#include "ir/input/read.h"
#include "ir/input/resources.h"
#include "ir/iree/dialects.h"
#include "ir/iree/func_spellings.h"
#include "ir/kernel/tpk_dialect.h"
#include "ir/tp_dialect.h"
#include "llvm/ADT/StringExtras.h"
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
#include "support/task.h"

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

mlir::LogicalResult Read(const llvm::SourceMgr& source, mlir::Block& block,
                         mlir::MLIRContext& context) {
  const llvm::MemoryBufferRef bytes =
      *source.getMemoryBuffer(source.getMainFileID());
  const ResourceScope resources(context, block);
  const mlir::ParserConfig config(&context, /*verifyAfterParse=*/false);
  if (failed(mlir::isBytecode(bytes)
                 ? mlir::readBytecodeFile(bytes, &block, config)
                 : ParseText(source, block, config))) {
    return mlir::failure();
  }
  return CheckParsedLimits(block);
}

bool HasUnloadedDialects(mlir::MLIRContext& context) {
  return llvm::any_of(context.getAvailableDialects(), [&](auto name) {
    return context.getLoadedDialect(name) == nullptr;
  });
}

// Fills `block` with ops that are not verified yet.
absl::Status ParseBlock(std::string_view contents, mlir::MLIRContext& context,
                        std::string_view name, int first_line,
                        mlir::Block& block) {
  contents = absl::StripPrefix(contents, kByteOrderMark);
  if (!mlir::isBytecode({contents, name})) {
    // Such as a package, a .npy file or UTF-16.
    if (!contents.empty() && !llvm::isASCII(contents.front())) {
      return FileError(absl::StrCat(name, ":", first_line, ":1"),
                       "this is neither MLIR bytecode nor MLIR text in UTF-8");
    }
    TP_RETURN_IF_ERROR(CheckTextLimits(contents, name, first_line));
  }
  llvm::SourceMgr source;
  source.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(contents, name), llvm::SMLoc());
  const FirstError error(context, name, first_line);
  if (failed(Read(source, block, context))) return error.status();
  // A foreign op would not survive if another dialect came to load its own.
  if (FindForeignOp(block) && HasUnloadedDialects(context)) {
    block.clear();
    context.loadAllAvailableDialects();
    if (failed(Read(source, block, context))) return error.status();
  }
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

absl::StatusOr<mlir::OwningOpRef<mlir::ModuleOp>> ReadModule(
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

absl::StatusOr<mlir::OwningOpRef<mlir::Operation*>> ReadOp(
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
  TP_RETURN_IF_ERROR(RefuseForeignOps(*op));
  return op;
}

template <typename Result>
Result AsTask(Result (&read)(std::string_view, mlir::MLIRContext&,
                             std::string_view, int),
              std::string_view text, mlir::MLIRContext& context,
              std::string_view name, int first_line) {
  Result result;
  const absl::Status stop = RunTask(
      {.activity = absl::StrCat("reading ", name), .input = std::string(name)},
      [&] { result = read(text, context, name, first_line); });
  if (!stop.ok()) return FileError(name, stop.message());
  return result;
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
  return AsTask(ReadModule, contents, context, name, first_line);
}

absl::StatusOr<mlir::OwningOpRef<mlir::Operation*>> ParseOp(
    std::string_view text, mlir::MLIRContext& context, std::string_view name,
    int first_line) {
  return AsTask(ReadOp, text, context, name, first_line);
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
