// Reads a user's MLIR: custom or generic text, or bytecode.

#ifndef TILEPROOF_IR_INPUT_LOAD_H_
#define TILEPROOF_IR_INPUT_LOAD_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/OwningOpRef.h"

namespace tileproof {

inline constexpr int64_t kMaxInputBytes = int64_t{1} << 30;

// Adds the dialects that input may use, but none of the external interface
// models that passes need. A dialect costs nothing until it is loaded.
void RegisterInputDialects(mlir::DialectRegistry& registry);

// A single-threaded context with the input dialects registered.
std::unique_ptr<mlir::MLIRContext> MakeContext();

// Parses and verifies a module. IREE's util.func, util.call and util.return
// become func's ops. In text, each op's location is its own line in `name`,
// whatever loc(...) says. An error reads "NAME:LINE:COLUMN: error: CAUSE".
// `contents` may be a part of the file that starts at `first_line`.
absl::StatusOr<mlir::OwningOpRef<mlir::ModuleOp>> ParseModule(
    std::string_view contents, mlir::MLIRContext& context,
    std::string_view name = "<text>", int first_line = 1);

// As ParseModule, for the text of one op that was printed out of its module:
// the symbols that it uses need not be there.
absl::StatusOr<mlir::OwningOpRef<mlir::Operation*>> ParseOp(
    std::string_view text, mlir::MLIRContext& context, std::string_view name,
    int first_line);

// What reports call the file at `path`: "-" is "<stdin>".
std::string InputName(const std::string& path);

// As ParseModule, from a file, or from standard input for "-".
absl::StatusOr<mlir::OwningOpRef<mlir::ModuleOp>> LoadModule(
    const std::string& path, mlir::MLIRContext& context);

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_LOAD_H_
