// The files that `check` and `trace` write on request.

#ifndef TILEPROOF_TOOLS_ARTIFACTS_H_
#define TILEPROOF_TOOLS_ARTIFACTS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "mlir/IR/BuiltinOps.h"
#include "tools/command.h"
#include "tools/report/entry.h"
#include "tools/report/input_texts.h"
#include "verify/check.h"

namespace tileproof {

class Artifacts {
 public:
  // The flags set `options.queries`.
  explicit Artifacts(CheckOptions& options) : options_(options) {}

  std::vector<Flag> Flags();
  // Refuses to write a report over one of `inputs`.
  absl::Status Spare(Words inputs) const;
  // Whether Add has any use.
  bool wanted() const;

  // Those from which the functions were parsed.
  InputTexts& texts() { return texts_; }
  // `step` starts the functions' names. Reproducers are written at once.
  void Add(std::string_view step, mlir::ModuleOp source, mlir::ModuleOp target,
           const std::vector<FunctionVerdict>& verdicts, bool reproduce);
  // For a step without functions.
  void Add(const std::string& step, const Verdict& verdict);
  void AddUnchecked(const std::string& step, std::string_view outcome) {
    entries_.push_back({step, outcome});
  }

  absl::Status Write(std::string_view title, Reporter& reporter);

 private:
  std::optional<UserLines> ListingOf(mlir::Operation* function,
                                     const Verdict& verdict) const;
  void Reproduce(const std::string& name, mlir::Operation* source,
                 mlir::Operation* target, const Refuted& refuted);
  absl::Status WriteQueries(Reporter& reporter);

  CheckOptions& options_;
  std::string reproducer_folder_;
  std::string smt_folder_;
  std::string html_file_;
  std::string junit_file_;

  InputTexts texts_;
  std::vector<Entry> entries_;
  std::vector<std::string> queries_;
  std::vector<ReproducerReport> reproducers_;
  int pictures_ = 0;
  absl::Status status_;
};

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_ARTIFACTS_H_
