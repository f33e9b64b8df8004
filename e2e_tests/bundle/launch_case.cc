#include "e2e_tests/bundle/launch_case.h"

#include <functional>
#include <string>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "nlohmann/json.hpp"
#include "runtime/package_file.h"
#include "support/file.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

using Json = nlohmann::json;
using Path = std::filesystem::path;

constexpr int64_t kLargestFile = int64_t{1} << 30;

absl::Status CheckMatches(const Comparison& comparison) {
  if (!comparison.first_difference) return absl::OkStatus();
  const Difference& first = *comparison.first_difference;
  return absl::DataLossError(
      absl::StrCat(comparison.wrong, " of ", comparison.compared, " differ; [",
                   first.index ? absl::StrJoin(*first.index, ", ") : "the type",
                   "] is ", first.actual, ", not ", first.expected));
}

absl::Status WriteInto(const Path& folder, const std::string& name,
                       std::string_view bytes) {
  std::error_code shows_in_the_write;
  std::filesystem::create_directories(folder, shows_in_the_write);
  return WriteFile(folder / name, bytes);
}

// Returns the file's name.
absl::StatusOr<std::string> WriteData(const Path& folder,
                                      std::string_view bytes,
                                      std::string_view suffix) {
  std::string name =
      absl::StrCat(absl::Hex(std::hash<std::string_view>()(bytes)), suffix);
  TP_RETURN_IF_ERROR(WriteInto(folder / "data", name, bytes));
  return name;
}

absl::StatusOr<Json> WriteTensor(const Path& folder, const Tensor& tensor) {
  TP_ASSIGN_OR_RETURN(const std::string name,
                      WriteData(folder, tensor.bytes(), ".bin"));
  return Json{{"type", NameOf(tensor.type())},
              {"sizes", tensor.sizes()},
              {"strides", tensor.geometry().strides},
              {"offset", tensor.geometry().offset},
              {"data", name}};
}

absl::StatusOr<Tensor> ReadTensor(const Path& data, const Json& json) {
  const std::optional<ElementType> type =
      ParseElementType(json.at("type").get<std::string>());
  Geometry geometry = {json.at("sizes"), json.at("strides"), json.at("offset")};
  if (!type || geometry.sizes.size() != geometry.strides.size()) {
    return absl::InvalidArgumentError("no such tensor: " + json.dump());
  }
  TP_ASSIGN_OR_RETURN(
      std::string bytes,
      ReadFile(data / json.at("data").get<std::string>(), kLargestFile));
  return Tensor::FromBytes(*type, std::move(geometry), std::move(bytes));
}

absl::StatusOr<LaunchCase> ReadCase(const Path& data, const Json& json) {
  LaunchCase launch;
  TP_ASSIGN_OR_RETURN(
      launch.package,
      ReadPackage(data / json.at("package").get<std::string>()));
  for (const Json& input : json.at("inputs")) {
    TP_ASSIGN_OR_RETURN(Tensor tensor, ReadTensor(data, input));
    launch.inputs.push_back(std::move(tensor));
  }
  for (const Json& output : json.at("outputs")) {
    TP_ASSIGN_OR_RETURN(Tensor values, ReadTensor(data, output));
    launch.outputs.push_back(
        {{std::move(values), output.at("unspecified")}, std::nullopt});
    if (output.contains("tolerance")) {
      launch.outputs.back().tolerance = output["tolerance"].get<double>();
    }
  }
  return launch;
}

}  // namespace

absl::StatusOr<CallResult> Run(const Device& device, const LaunchCase& launch) {
  TP_ASSIGN_OR_RETURN(CallResult result,
                      Call(device, launch.package,
                           launch.package.functions.at(0), launch.inputs));
  if (result.outputs.size() != launch.outputs.size()) {
    return absl::DataLossError(absl::StrCat("there are ", result.outputs.size(),
                                            " outputs, not ",
                                            launch.outputs.size()));
  }
  for (size_t i = 0; i < launch.outputs.size(); ++i) {
    const auto& [expected, tolerance] = launch.outputs[i];
    TP_RETURN_IF_ERROR(
        CheckMatches(Compare(result.outputs[i], expected, tolerance)));
  }
  return result;
}

absl::Status WriteCase(const Path& folder, std::string_view name,
                       const LaunchCase& launch) {
  Json json = {{"inputs", Json::array()}, {"outputs", Json::array()}};
  TP_ASSIGN_OR_RETURN(
      json["package"],
      WriteData(folder, EncodePackage(launch.package), ".tpkg"));
  for (const Tensor& input : launch.inputs) {
    TP_ASSIGN_OR_RETURN(json["inputs"].emplace_back(),
                        WriteTensor(folder, input));
  }
  for (const auto& [expected, tolerance] : launch.outputs) {
    TP_ASSIGN_OR_RETURN(Json output, WriteTensor(folder, expected.values));
    output["unspecified"] = expected.unspecified;
    if (tolerance) output["tolerance"] = *tolerance;
    json["outputs"].push_back(std::move(output));
  }
  return WriteInto(folder / "launches", absl::StrCat(name, ".json"),
                   json.dump());
}

absl::StatusOr<LaunchCase> ReadCase(const Path& file) {
  TP_ASSIGN_OR_RETURN(const std::string text, ReadFile(file, kLargestFile));
  try {
    return ReadCase(file.parent_path() / "../data", Json::parse(text));
  } catch (const Json::exception& error) {
    return FileError(file.string(), error.what());
  }
}

}  // namespace tileproof
