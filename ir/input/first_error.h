// Turns MLIR's diagnostics into a status.

#ifndef TILEPROOF_IR_INPUT_FIRST_ERROR_H_
#define TILEPROOF_IR_INPUT_FIRST_ERROR_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Location.h"
#include "support/file.h"

namespace tileproof {

// Keeps the first error that MLIR reports while it lives, with its notes.
class FirstError {
 public:
  // Lines in the diagnostics count from `first_line` of the file.
  FirstError(mlir::MLIRContext& context, std::string_view file,
             int first_line = 1)
      : file_(file),
        first_line_(first_line),
        handler_(&context,
                 [this](mlir::Diagnostic& diagnostic) { Record(diagnostic); }) {
  }

  absl::Status status() const {
    return message_.empty() ? FileError(file_, "this is not valid MLIR")
                            : absl::InvalidArgumentError(message_);
  }

 private:
  void Record(const mlir::Diagnostic& diagnostic) {
    if (diagnostic.getSeverity() != mlir::DiagnosticSeverity::Error ||
        !message_.empty()) {
      return;
    }
    message_ = absl::StrCat(Place(diagnostic), ": error: ", diagnostic.str());
    for (const mlir::Diagnostic& note : diagnostic.getNotes()) {
      absl::StrAppend(&message_, "\n", Place(note), ": note: ", note.str());
    }
  }

  std::string Place(const mlir::Diagnostic& diagnostic) const {
    auto place =
        diagnostic.getLocation()->findInstanceOf<mlir::FileLineColLoc>();
    if (!place || place.getLine() == 0) return file_;
    return absl::StrCat(place.getFilename().str(), ":",
                        place.getLine() + first_line_ - 1, ":",
                        place.getColumn());
  }

  std::string file_;
  int first_line_;
  std::string message_;
  mlir::ScopedDiagnosticHandler handler_;
};

}  // namespace tileproof

#endif  // TILEPROOF_IR_INPUT_FIRST_ERROR_H_
