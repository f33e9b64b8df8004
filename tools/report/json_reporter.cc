#include "tools/report/json_reporter.h"

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "nlohmann/json.hpp"
#include "tools/report/verdict_text.h"

namespace tileproof {

using Json = nlohmann::ordered_json;

static void to_json(Json& json, const Site& site) {
  json = {{"op", site.op},
          {"file", site.file},
          {"line", site.line},
          {"column", site.column}};
}

static void to_json(Json& json, const InputElement& element) {
  json = {{"argument", element.argument},
          {"index", element.index},
          {"value", element.value}};
}

static void to_json(Json& json, const ElementValue& element) {
  json = {{"value", element.value}, {"reads", element.reads}};
}

static void to_json(Json& json, const Output& output) {
  json[output.kind == Output::Kind::kResult ? "result" : "argument"] =
      output.number;
}

static void to_json(Json& json, const Access& access) {
  json = {{"site", access.site},
          {"writes", access.writes},
          {"iteration", access.iteration}};
}

static void to_json(Json& json, const IndexedRead& read) {
  json = {{"expressions", read.expressions},
          {"conditions", read.conditions},
          {"index", read.index ? Json(*read.index) : Json()}};
}

static void to_json(Json& json, const IndexMismatch& mismatch) {
  json = {{"argument", mismatch.argument},
          {"names", mismatch.names},
          {"source", mismatch.source},
          {"target", mismatch.target}};
}

static void to_json(Json& json, const WrongElement& wrong) {
  json = {{"kind", "wrong_element"},
          {"output", wrong.output},
          {"index", wrong.index},
          {"source", wrong.source},
          {"target", wrong.target}};
  if (wrong.mismatch) json["mismatch"] = *wrong.mismatch;
}

static void to_json(Json& json, const WrongShape& wrong) {
  json = {{"kind", "wrong_shape"},
          {"output", wrong.output},
          {"source", wrong.source},
          {"target", wrong.target}};
}

static void to_json(Json& json, const UndefinedOperation& undefined) {
  json = {{"kind", "undefined"},
          {"what", undefined.what},
          {"iteration", undefined.iteration}};
}

static void to_json(Json& json, const Race& race) {
  json = {{"kind", "race"},
          {"index", race.index},
          {"first", race.first},
          {"second", race.second}};
}

static void to_json(Json& json, const BrokenObligation& broken) {
  json = {{"kind", "broken_obligation"}, {"what", broken.what}};
}

static void to_json(Json& json, const Proved& proved) {
  json = {{"assumptions", proved.assumptions},
          {"allowances", proved.used.Names()}};
}

static void to_json(Json& json, const Refuted& refuted) {
  json = {{"site", refuted.site}, {"arguments", refuted.arguments}};
  std::visit([&](const auto& kind) { json["witness"] = kind; },
             refuted.witness);
  if (refuted.missing) json["missing_allowances"] = refuted.missing->Names();
}

static void to_json(Json& json, const Unknown& unknown) {
  json = {{"site", unknown.site}, {"reason", unknown.reason}};
}

static void to_json(Json& json, const FunctionVerdict& function) {
  json = {{"name", function.function}, {"verdict", NameOf(function.verdict)}};
  std::visit([&](const auto& kind) { json.update(Json(kind)); },
             function.verdict);
}

static void to_json(Json& json, const Step& step) {
  json = {{"name", step.name}, {"verdict", NameOf(step)}};
  if (step.verdict) {
    std::visit([&](const auto& kind) { json.update(Json(kind)); },
               *step.verdict);
  }
  json["allowances"] = step.allowances.Names();
  json["approximations"] = step.approximations;
  json["seconds"] = absl::ToDoubleSeconds(step.time);
}

static void to_json(Json& json, const TraceStep& step) {
  json = {{"name", step.pass}, {"file", step.file}, {"line", step.line}};
  if (!step.scope.empty()) json["function"] = step.scope;
  json["verdict"] = NameOf(step);
  if (step.kind != TraceStep::Kind::kChecked) return;
  std::visit([&](const auto& kind) { json.update(Json(kind)); }, step.verdict);
  json["functions"] = step.functions;
}

static void to_json(Json& json, const LaunchedKernel& kernel) {
  json = {{"symbol", kernel.symbol},
          {"workgroup_counts", kernel.workgroup_counts},
          {"workgroup_size", kernel.workgroup_size}};
  if (kernel.time) json["seconds"] = absl::ToDoubleSeconds(*kernel.time);
}

static void to_json(Json& json, const TuningReport::Candidate& candidate) {
  json = {{"translation_info", candidate.translation_info},
          {"lowering_configs", candidate.lowering_configs}};
  if (candidate.time) {
    json["seconds"] = absl::ToDoubleSeconds(*candidate.time);
  } else {
    json["skipped"] = candidate.why_skipped;
  }
}

static void to_json(Json& json, const Comparison& comparison) {
  json = {{"matches", !comparison.first_difference},
          {"compared", comparison.compared},
          {"wrong", comparison.wrong},
          {"bound", comparison.bound},
          {"largest_error", comparison.largest_error}};
  if (!comparison.first_difference) return;
  const auto& [index, actual, expected] = *comparison.first_difference;
  json["first_difference"] = {{"index", index ? Json(*index) : Json()},
                              {"actual", actual},
                              {"expected", expected}};
}

static void to_json(Json& json, const OutputReport& output) {
  json = {{"name", output.name}, {"type", output.values.TypeName()}};
  if (!output.file.empty()) json["file"] = output.file;
  if (output.comparison) json["comparison"] = *output.comparison;
}

namespace {

// Takes "FILE:LINE:COLUMN: error: CAUSE" apart. The place may be only a file,
// or absent.
Json ErrorToJson(std::string_view message) {
  constexpr std::string_view kMarker = ": error: ";
  const size_t marker = message.find(kMarker);
  if (marker == message.npos) return {{"cause", message}};
  std::string_view place = message.substr(0, marker);
  Json json = {{"cause", message.substr(marker + kMarker.size())},
               {"file", place}};
  const std::vector<std::string_view> parts = absl::StrSplit(place, ':');
  int line = 0;
  int column = 0;
  if (parts.size() >= 3 && absl::SimpleAtoi(parts.end()[-2], &line) &&
      absl::SimpleAtoi(parts.back(), &column)) {
    place.remove_suffix(parts.end()[-2].size() + parts.back().size() + 2);
    json.update({{"file", place}, {"line", line}, {"column", column}});
  }
  return json;
}

class JsonReporter : public Reporter {
 public:
  explicit JsonReporter(std::ostream& out) : out_(out) {}

  void ShowVerdicts(const std::vector<FunctionVerdict>& verdicts,
                    const InputTexts&) override {
    json_["verdict"] = NameOf(Overall(verdicts));
    json_["functions"] = verdicts;
  }

  void ShowSteps(const std::vector<Step>& steps) override {
    json_["steps"] = steps;
  }

  void ShowTrace(const std::vector<TraceStep>& steps,
                 const InputTexts&) override {
    json_["verdict"] = NameOf(Overall(steps));
    if (const TraceStep* wrong = FirstWrong(steps))
      json_["first_wrong"] = *wrong;
    json_["steps"] = steps;
  }

  void ShowReproducer(const ReproducerReport& reproducer) override {
    const auto& [function, script, why_none] = reproducer;
    json_["reproducers"].push_back(
        {{"function", function},
         script.empty() ? Json{"reason", why_none} : Json{"script", script}});
  }

  void ShowQueries(const std::string& folder, int64_t count) override {
    json_["queries"] = {{"folder", folder}, {"count", count}};
  }

  void ShowTuning(const TuningReport& tuning,
                  const std::string& device) override {
    json_["tuning"] = {{"device", device},
                       {"ops", tuning.ops},
                       {"candidates", tuning.candidates},
                       {"winner", tuning.winner}};
  }

  void ShowPackageWritten(const std::string& path) override {
    json_["package"] = path;
  }

  void ShowLaunch(const LaunchReport& launch) override {
    json_["launch"] = {{"function", launch.function},
                       {"device", launch.device},
                       {"emulated", launch.emulated},
                       {"inputs", launch.inputs},
                       {"seeded", launch.seeded},
                       {"rearranged", launch.rearranged},
                       {"kernels", launch.kernels},
                       {"seconds", absl::ToDoubleSeconds(launch.time)},
                       {"outputs", launch.outputs}};
  }

  void ShowNoAnswer(const std::string& reason) override {
    json_["verdict"] = NameOf(Verdict(Unknown{}));
    json_["reason"] = reason;
  }

  void ShowError(const absl::Status& error) override {
    json_["error"] = ErrorToJson(error.message());
  }

  void Finish(int exit_code) override {
    json_["exit_code"] = exit_code;
    out_ << json_.dump(2, ' ', false, Json::error_handler_t::replace) << "\n";
  }

 private:
  std::ostream& out_;
  Json json_;
};

}  // namespace

std::unique_ptr<Reporter> MakeJsonReporter(std::ostream& out) {
  return std::make_unique<JsonReporter>(out);
}

}  // namespace tileproof
