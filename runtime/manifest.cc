// The keys and names here are the file format: a released one never changes.
// nlohmann reports errors by throwing, which stops at DecodeManifest.

#include "runtime/manifest.h"

#include <algorithm>
#include <array>
#include <exception>
#include <optional>
#include <stdexcept>
#include <utility>

#include "absl/status/status.h"
#include "nlohmann/json.hpp"

namespace tileproof {
namespace {

using Json = nlohmann::json;

constexpr int kMaxDepth = 1000;
constexpr std::array<std::string_view, 3> kArgumentKinds = {"tensor", "memref",
                                                            "scalar"};
constexpr std::array<std::string_view, 3> kKernelArgumentKinds = {"pointer",
                                                                  "i32", "i64"};

template <typename T>
T Known(const Json& name, std::optional<T> meaning) {
  if (!meaning) throw std::invalid_argument("unknown name " + name.dump());
  return *meaning;
}

template <typename Enum>
Enum Named(const Json& name, const auto& names) {
  const auto* found = std::ranges::find(names, name.get<std::string>());
  return Known(name, found == names.end()
                         ? std::nullopt
                         : std::optional(Enum(found - names.begin())));
}

// Sees the text before any of it is kept or recursed over.
class Screen : public nlohmann::detail::json_sax_acceptor<Json> {
 public:
  bool start_object(size_t) { return Nest(1); }
  bool start_array(size_t) { return Nest(1); }
  bool end_object() { return Nest(-1); }
  bool end_array() { return Nest(-1); }
  bool number_unsigned(uint64_t number) {
    if (!std::in_range<int64_t>(number)) Refuse(std::to_string(number));
    return true;
  }
  bool number_float(double, const std::string& number) { Refuse(number); }

 private:
  [[noreturn]] static void Refuse(const std::string& number) {
    throw std::invalid_argument(number + " is not a 64-bit integer");
  }
  bool Nest(int levels) {
    depth_ += levels;
    if (depth_ > kMaxDepth) throw std::length_error("it is nested too deeply");
    return true;
  }

  int depth_ = 0;
};

// nlohmann narrows a number to its field's type without a word. Keys that only
// one side has are unknown ones, or defaults.
void CheckNothingChanged(const Json& read, const Json& kept) {
  if (read.is_object() && kept.is_object()) {
    for (auto item = kept.begin(); item != kept.end(); ++item) {
      const auto found = read.find(item.key());
      if (found != read.end()) CheckNothingChanged(*found, *item);
    }
  } else if (read.is_array() && kept.is_array() && read.size() == kept.size()) {
    for (size_t i = 0; i < read.size(); ++i) {
      CheckNothingChanged(read[i], kept[i]);
    }
  } else if (read != kept) {
    throw std::invalid_argument(read.dump() + " does not fit its place");
  }
}

}  // namespace

static void to_json(Json& json, ElementType type) { json = NameOf(type); }
static void from_json(const Json& json, ElementType& type) {
  type = Known(json, ParseElementType(json.get<std::string>()));
}

static void to_json(Json& json, Package::Argument::Kind kind) {
  json = kArgumentKinds[kind];
}
static void from_json(const Json& json, Package::Argument::Kind& kind) {
  kind = Named<Package::Argument::Kind>(json, kArgumentKinds);
}

static void to_json(Json& json, Package::KernelArgument::Kind kind) {
  json = kKernelArgumentKinds[kind];
}
static void from_json(const Json& json, Package::KernelArgument::Kind& kind) {
  kind = Named<Package::KernelArgument::Kind>(json, kKernelArgumentKinds);
}

// A number, or [op, operands...].
static void to_json(Json& json, const LaunchExpr& expr) {
  if (expr.op == LaunchExpr::kConstant) {
    json = expr.value;
    return;
  }
  json = expr.operands;
  json.insert(json.begin(), NameOf(expr.op));
}
static void from_json(const Json& json, LaunchExpr& expr) {
  if (json.is_number_integer()) {
    expr = json.get<int64_t>();
    return;
  }
  const Json& name = json.at(0);
  expr.op = Known(name, ParseLaunchOp(name.get<std::string>()));
  for (size_t i = 1; i < json.size(); ++i) {
    json[i].get_to(expr.operands.emplace_back());
  }
}

// Sizes, strides and offsets are numbers, or null where they are dynamic.
static Json ExtentToJson(int64_t extent) {
  return extent == Package::kDynamic ? Json() : Json(extent);
}
static int64_t ExtentFromJson(const Json& json) {
  return json.is_null() ? Package::kDynamic : json.get<int64_t>();
}
static Json ExtentsToJson(const std::vector<int64_t>& extents) {
  Json json = Json::array();
  for (int64_t extent : extents) json.push_back(ExtentToJson(extent));
  return json;
}
static std::vector<int64_t> ExtentsFromJson(const Json& json) {
  std::vector<int64_t> extents;
  for (const Json& extent : json) extents.push_back(ExtentFromJson(extent));
  return extents;
}

static void to_json(Json& json, const Package::Argument& argument) {
  json = {{"kind", argument.kind},
          {"type", argument.type},
          {"sizes", ExtentsToJson(argument.sizes)},
          {"written", argument.written}};
  if (argument.layout) {
    json["strides"] = ExtentsToJson(argument.layout->strides);
    json["offset"] = ExtentToJson(argument.layout->offset);
  }
}
static void from_json(const Json& json, Package::Argument& argument) {
  json.at("kind").get_to(argument.kind);
  json.at("type").get_to(argument.type);
  argument.sizes = ExtentsFromJson(json.at("sizes"));
  json.at("written").get_to(argument.written);
  if (!json.contains("strides")) return;
  argument.layout = {ExtentsFromJson(json.at("strides")),
                     ExtentFromJson(json.at("offset"))};
  if (argument.layout->strides.size() != argument.sizes.size()) {
    throw std::invalid_argument("an argument's sizes and strides do not pair");
  }
}

// A constant's bytes are a section of their own.
static void to_json(Json& json, const Package::Allocation& allocation) {
  json = {{"type", allocation.type}, {"sizes", allocation.sizes}};
  if (allocation.contents) json["constant"] = true;
}
static void from_json(const Json& json, Package::Allocation& allocation) {
  json.at("type").get_to(allocation.type);
  json.at("sizes").get_to(allocation.sizes);
  if (json.value("constant", false)) allocation.contents.emplace();
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Package::Condition, test, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Package::View, buffer, sizes, strides,
                                   offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Package::Copy, from, to)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Package::KernelArgument, kind, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Package::Variant, conditions, code_object,
                                   symbol, arguments, workgroup_size,
                                   dynamic_shared_bytes, workgroup_counts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Package::Dispatch, name, variants)

static void to_json(Json& json, const Package::Command& command) {
  if (const auto* copy = std::get_if<Package::Copy>(&command)) {
    json["copy"] = *copy;
  } else {
    json["dispatch"] = std::get<Package::Dispatch>(command);
  }
}
static void from_json(const Json& json,
                      std::vector<Package::Command>& commands) {
  for (const Json& command : json) {
    if (command.contains("copy")) {
      commands.emplace_back(command.at("copy").get<Package::Copy>());
    } else {
      commands.emplace_back(command.at("dispatch").get<Package::Dispatch>());
    }
  }
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Package::Function, name, arguments,
                                   conditions, allocations, commands, results)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Package::Step, name, proved, assumptions,
                                   allowances)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Package, target, functions, steps)

std::string EncodeManifest(const Package& package) {
  return Json(package).dump(-1, ' ', false, Json::error_handler_t::replace);
}

absl::StatusOr<Package> DecodeManifest(std::string_view text) {
  try {
    // Where the text is no JSON, this stops, and the parser says why.
    Screen screen;
    Json::sax_parse(text, &screen);
    const Json json = Json::parse(text);
    Package package = json.get<Package>();
    CheckNothingChanged(json, Json(package));
    return package;
  } catch (const std::exception& error) {
    return absl::InvalidArgumentError(error.what());
  }
}

}  // namespace tileproof
