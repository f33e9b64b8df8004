#include "verify/launch/plan_function.h"

#include <string>
#include <utility>

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "runtime/manifest.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

namespace json = ::llvm::json;
constexpr llvm::StringLiteral kPlan = "tpk.plan";
// The bytes of each allocation, which are empty unless it is a constant.
constexpr llvm::StringLiteral kContents = "contents";

mlir::Attribute ToAttribute(mlir::Builder& b, const json::Value& value) {
  if (const json::Object* object = value.getAsObject()) {
    mlir::NamedAttrList fields;
    for (const auto& [key, field] : *object) {
      fields.append(key, key == "symbol"
                             ? mlir::FlatSymbolRefAttr::get(
                                   b.getContext(), *field.getAsString())
                             : ToAttribute(b, field));
    }
    return fields.getDictionary(b.getContext());
  }
  if (const json::Array* array = value.getAsArray()) {
    return b.getArrayAttr(llvm::map_to_vector(
        *array, [&](const json::Value& x) { return ToAttribute(b, x); }));
  }
  if (const auto text = value.getAsString()) return b.getStringAttr(*text);
  if (const auto truth = value.getAsBoolean()) return b.getBoolAttr(*truth);
  if (const auto number = value.getAsInteger())
    return b.getI64IntegerAttr(*number);
  return b.getUnitAttr();
}

json::Value Text(llvm::StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

// What has no counterpart becomes a value that no key takes.
json::Value ToJson(mlir::Attribute attribute) {
  return llvm::TypeSwitch<mlir::Attribute, json::Value>(attribute)
      .Case([](mlir::DictionaryAttr fields) {
        json::Object object;
        for (mlir::NamedAttribute field : fields) {
          object[Text(field.getName()).getAsString()->str()] =
              ToJson(field.getValue());
        }
        return object;
      })
      .Case([](mlir::ArrayAttr list) {
        return json::Array(llvm::map_range(list, ToJson));
      })
      .Case<mlir::StringAttr, mlir::FlatSymbolRefAttr>(
          [](auto text) { return Text(text.getValue()); })
      .Case([](mlir::BoolAttr truth) { return truth.getValue(); })
      .Case([](mlir::IntegerAttr number) -> json::Value {
        if (!number.getType().isSignlessInteger(64)) return json::Object();
        return number.getInt();
      })
      .Case([](mlir::UnitAttr) { return nullptr; })
      .Default([](auto) { return json::Object(); });
}

json::Value ManifestOf(const Package& package) {
  return llvm::cantFail(json::parse(EncodeManifest(package)));
}

json::Array& FunctionsIn(json::Value& manifest) {
  return *manifest.getAsObject()->getArray("functions");
}

}  // namespace

bool IsPlan(mlir::Operation* op) { return op->hasAttr(kPlan); }

mlir::func::FuncOp WritePlan(const Package::Function& plan,
                             mlir::Location location) {
  Package package;
  package.functions = {plan};
  json::Value manifest = ManifestOf(package);
  mlir::OpBuilder b(location.getContext());
  auto function = mlir::func::FuncOp::create(location, plan.name,
                                             b.getFunctionType({}, {}));
  function->setAttr(kPlan, ToAttribute(b, FunctionsIn(manifest)[0]));
  llvm::SmallVector<mlir::Attribute> contents;
  for (const Package::Allocation& allocation : plan.allocations) {
    contents.push_back(b.getStringAttr(allocation.contents.value_or("")));
  }
  if (llvm::any_of(plan.allocations,
                   [](const auto& x) { return x.contents.has_value(); })) {
    function->setAttr(kContents, b.getArrayAttr(contents));
  }
  b.setInsertionPointToStart(function.addEntryBlock());
  b.create<mlir::func::ReturnOp>(location);
  return function;
}

absl::StatusOr<Package::Function> ReadPlan(mlir::func::FuncOp function) {
  if (function.getNumArguments() + function.getNumResults() > 0 ||
      !llvm::hasSingleElement(function.getOps())) {
    return absl::InvalidArgumentError("its function is not empty");
  }
  json::Value manifest = ManifestOf({});
  FunctionsIn(manifest).push_back(ToJson(function->getAttr(kPlan)));
  TP_ASSIGN_OR_RETURN(Package package,
                      DecodeManifest(llvm::formatv("{0}", manifest).str()));
  if (auto contents = function->getAttrOfType<mlir::ArrayAttr>(kContents)) {
    for (auto [allocation, entry] :
         llvm::zip(package.functions[0].allocations, contents)) {
      auto bytes = llvm::dyn_cast<mlir::StringAttr>(entry);
      if (bytes && allocation.contents) allocation.contents = bytes.str();
    }
  }
  return std::move(package.functions[0]);
}

}  // namespace tileproof
