#include "tools/report/text_reporter.h"

#include <algorithm>
#include <string>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "runtime/tensor_text.h"
#include "tools/report/trace_text.h"
#include "tools/report/verdict_text.h"

namespace tileproof {
namespace {

constexpr int kElementsShown = 16;

std::string Milliseconds(absl::Duration time) {
  return absl::StrFormat("%.1f ms", absl::ToDoubleMilliseconds(time));
}

std::string Microseconds(absl::Duration time) {
  return absl::StrFormat("%.2f us", absl::ToDoubleMicroseconds(time));
}

std::string OrDefault(const std::string& attribute) {
  return attribute.empty() ? "the compiler's choice" : attribute;
}

std::string FormatTuning(const TuningReport& tuning,
                         const std::string& device) {
  std::string text = absl::StrCat("tuned on ", device, "\n");
  for (const TuningReport::Candidate& tried : tuning.candidates) {
    absl::StrAppendFormat(&text, "  %12s  %s",
                          tried.time ? Microseconds(*tried.time) : "skipped",
                          OrDefault(tried.translation_info));
    for (const std::string& config : tried.lowering_configs) {
      absl::StrAppend(&text, ", ", OrDefault(config));
    }
    absl::StrAppend(&text, tried.time ? "" : ": ", tried.why_skipped, "\n");
  }
  absl::StrAppend(&text, "fastest of ", tuning.candidates.size(), ": ",
                  Microseconds(*tuning.winner.time), ", against ",
                  Microseconds(*tuning.candidates[0].time),
                  " as given\n  translation_info = ",
                  OrDefault(tuning.winner.translation_info), "\n");
  for (size_t i = 0; i < tuning.ops.size(); ++i) {
    absl::StrAppend(&text, "  ", tuning.ops[i], ": lowering_config = ",
                    OrDefault(tuning.winner.lowering_configs[i]), "\n");
  }
  return text;
}

std::string Describe(const Comparison& comparison, std::string_view reference) {
  if (!comparison.first_difference) {
    return absl::StrCat(
        "matches ", reference,
        comparison.bound == 0
            ? " exactly"
            : absl::StrFormat(" within %.3g (largest error %.3g)",
                              comparison.bound, comparison.largest_error),
        " in ", comparison.compared, " elements");
  }
  const auto& [index, actual, expected] = *comparison.first_difference;
  if (!index) return absl::StrCat("DIFFERS from ", reference, ", a ", expected);
  return absl::StrFormat(
      "DIFFERS from %s in %d of %d elements%s; [%s] is %s, not %s", reference,
      comparison.wrong, comparison.compared,
      comparison.bound == 0
          ? ""
          : absl::StrFormat(" by more than %.3g", comparison.bound),
      absl::StrJoin(*index, ", "), actual, expected);
}

std::string Describe(const OutputReport& output, bool seeded) {
  if (output.file.empty() && !output.comparison) {
    return FormatTensor(output.values, kElementsShown);
  }
  std::string text = output.values.TypeName();
  if (!output.file.empty())
    absl::StrAppend(&text, ", written to ", output.file);
  if (output.comparison) {
    absl::StrAppend(
        &text, ", ",
        Describe(*output.comparison,
                 seeded ? "the source program" : "the expected output"));
    const int64_t skipped =
        output.values.geometry().ElementCount() - output.comparison->compared;
    if (seeded && skipped > 0) {
      absl::StrAppend(&text, "; the source leaves ", skipped, " undefined");
    }
  }
  return text;
}

std::string FormatTable(const std::vector<Step>& steps, Palette paint) {
  int width = 0;
  for (const Step& step : steps) width = std::max<int>(width, step.name.size());
  std::string table;
  for (const Step& step : steps) {
    absl::StrAppendFormat(&table, "%-*s  %s %10s%s%s\n", width, step.name,
                          paint(absl::StrFormat("%-10s", NameOf(step))),
                          Milliseconds(step.time),
                          step.Liberties().empty() ? "" : "  with ",
                          absl::StrJoin(step.Liberties(), ", "));
  }
  return table;
}

std::string Summarize(const std::vector<Step>& steps, Palette paint) {
  std::vector<FunctionVerdict> proofs;
  int unproved = 0;
  absl::Duration time;
  for (const Step& step : steps) {
    if (step.Failed())
      return FormatVerdict("step " + step.name, *step.verdict, paint);
    if (step.verdict) proofs.push_back({step.name, *step.verdict});
    unproved += step.changed && !step.verdict;
    time += step.time;
  }
  std::string text =
      absl::StrFormat("compiled in %s; steps proved: %d, not proved: %d\n",
                      Milliseconds(time), proofs.size(), unproved);
  const Verdict all = Overall(proofs);
  if (const auto* proved = std::get_if<Proved>(&all)) {
    for (const std::string& assumption : proved->assumptions) {
      absl::StrAppend(&text, "  assumed: ", assumption, "\n");
    }
  }
  return text;
}

class TextReporter : public Reporter {
 public:
  TextReporter(std::ostream& out, std::ostream& errors, Palette paint)
      : out_(out), errors_(errors), paint_(paint) {}

  void ShowVerdicts(const std::vector<FunctionVerdict>& verdicts,
                    const InputTexts& texts) override {
    for (const auto& [function, verdict, time] : verdicts) {
      out_ << FormatVerdict("@" + function, verdict, paint_, texts);
    }
    if (verdicts.empty())
      out_ << FormatVerdict("the rewrite", Overall(verdicts), paint_);
  }

  void ShowSteps(const std::vector<Step>& steps) override {
    // A launch may follow, and take long.
    out_ << FormatTable(steps, paint_) << Summarize(steps, paint_)
         << std::flush;
  }

  void ShowTrace(const std::vector<TraceStep>& steps,
                 const InputTexts& texts) override {
    out_ << FormatTrace(steps, paint_, texts);
  }

  void ShowReproducer(const ReproducerReport& reproducer) override {
    const auto& [function, script, why_none] = reproducer;
    out_ << (script.empty() ? "no " : "") << "reproducer for @"
         << Printable(function) << ": " << script << why_none << "\n";
  }

  void ShowQueries(const std::string& folder, int64_t count) override {
    out_ << "SMT queries: " << count << ", in " << folder << "\n";
  }

  void ShowTuning(const TuningReport& tuning,
                  const std::string& device) override {
    out_ << FormatTuning(tuning, device);
  }

  void ShowPackageWritten(const std::string& path) override {
    out_ << "wrote " << path << "\n";
  }

  void ShowLaunch(const LaunchReport& launch) override {
    out_ << "ran @" << Printable(launch.function) << " on "
         << (launch.emulated ? "the emulator" : launch.device) << " in "
         << Milliseconds(launch.time) << "\n";
    if (!launch.why_no_gpu.empty()) {
      out_ << "  no GPU: " << launch.why_no_gpu << "\n";
    }
    out_ << (launch.seeded ? "  seeded inputs: " : "  inputs: ")
         << absl::StrJoin(launch.inputs, ", ") << "\n";
    for (int argument : launch.rearranged) {
      out_ << "  %arg" << argument << " was copied into its declared layout\n";
    }
    for (const LaunchedKernel& kernel : launch.kernels) {
      out_ << "  " << Printable(kernel.symbol) << ": "
           << absl::StrJoin(kernel.workgroup_counts, "x") << " workgroups of "
           << absl::StrJoin(kernel.workgroup_size, "x") << " threads"
           << (kernel.time ? ", " + Microseconds(*kernel.time) : "") << "\n";
    }
    for (const OutputReport& output : launch.outputs) {
      out_ << output.name << ": " << Describe(output, launch.seeded) << "\n";
    }
  }

  void ShowNoAnswer(const std::string& reason) override {
    out_ << "unknown: " << reason << "\n";
  }

  void ShowError(const absl::Status& error) override {
    out_.flush();
    errors_ << (absl::StrContains(error.message(), "error: ") ? "" : "error: ")
            << Printable(error.message(), "\t\n") << "\n";
  }

  void Finish(int) override {}

 private:
  std::ostream& out_;
  std::ostream& errors_;
  Palette paint_;
};

}  // namespace

std::unique_ptr<Reporter> MakeTextReporter(std::ostream& out,
                                           std::ostream& errors,
                                           Palette paint) {
  return std::make_unique<TextReporter>(out, errors, paint);
}

}  // namespace tileproof
