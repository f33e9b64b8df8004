// Shows what a command finds, as it finds it.

#ifndef TILEPROOF_TOOLS_REPORT_REPORTER_H_
#define TILEPROOF_TOOLS_REPORT_REPORTER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "codegen/step.h"
#include "codegen/tuning_report.h"
#include "runtime/compare.h"
#include "runtime/launcher.h"
#include "runtime/tensor.h"
#include "tools/report/input_texts.h"
#include "trace/trace_step.h"
#include "verify/verdict.h"

namespace tileproof {

struct OutputReport {
  std::string name;  // "result 0", "%arg2"
  Tensor values;
  std::string file;  // Where it was written, if it was.
  std::optional<Comparison> comparison;
};

struct LaunchReport {
  std::string function;
  std::string device;
  bool emulated = false;
  std::string why_no_gpu;
  std::vector<std::string> inputs;  // Their types.
  bool seeded = false;              // Whether they were made up.
  std::vector<int> rearranged;
  std::vector<LaunchedKernel> kernels;
  absl::Duration time;
  std::vector<OutputReport> outputs;
};

struct ReproducerReport {
  std::string function;
  std::string script;    // The path of the one to run, if it was written.
  std::string why_none;  // Otherwise.
};

class Reporter {
 public:
  virtual ~Reporter() = default;

  virtual void ShowVerdicts(const std::vector<FunctionVerdict>& verdicts,
                            const InputTexts& texts) = 0;
  virtual void ShowSteps(const std::vector<Step>& steps) = 0;
  virtual void ShowTrace(const std::vector<TraceStep>& steps,
                         const InputTexts& texts) = 0;
  virtual void ShowReproducer(const ReproducerReport& reproducer) = 0;
  virtual void ShowQueries(const std::string& folder, int64_t count) = 0;
  virtual void ShowTuning(const TuningReport& tuning,
                          const std::string& device) = 0;
  virtual void ShowPackageWritten(const std::string& path) = 0;
  virtual void ShowLaunch(const LaunchReport& launch) = 0;
  // For a command that was stopped before it had its verdicts.
  virtual void ShowNoAnswer(const std::string& reason) = 0;
  virtual void ShowError(const absl::Status& error) = 0;
  virtual void Finish(int exit_code) = 0;
};

}  // namespace tileproof

#endif  // TILEPROOF_TOOLS_REPORT_REPORTER_H_
