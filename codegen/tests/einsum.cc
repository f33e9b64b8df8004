#include "codegen/tests/einsum.h"

#include <cmath>
#include <random>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "ir/input/first_error.h"
#include "ir/input/load.h"
#include "runtime/open_device.h"
#include "support/status_macros.h"
#include "transforms/rewrites.h"

namespace tileproof {
namespace {

constexpr double kFill = 2;

constexpr std::string_view kFunction = R"(
func.func @f(%a: $A, %b: $B, %c: $C) $RESULT attributes {
    translation_info = #tp.translation_info<$THREADS>} {
  $FILL
  $NAME linalg.generic {$CONFIG
      indexing_maps = [$MAPS], iterator_types = [$ITERATORS]}
      ins(%a, %b : $A, $B) outs($INIT : $C) {
  ^bb0(%x: $IN, %y: $IN, %z: $OUT):
    $WIDEN
    %s = arith.addf %z, %p : $OUT
    linalg.yield %s : $OUT
  } $RESULT
  return $RETURN
})";

std::vector<int64_t> Pick(std::string_view letters, Index per_loop) {
  std::vector<int64_t> picked;
  for (char letter : letters) picked.push_back(per_loop[letter - 'a']);
  return picked;
}

std::string Listed(std::string_view letters) {
  return absl::StrJoin(letters, ", ",
                       [](std::string* out, char c) { out->push_back(c); });
}

Geometry Arrange(const std::vector<int64_t>& sizes, Order order) {
  if (order == Order::kColumnMajor) return Geometry::ColumnMajor(sizes);
  Geometry geometry = Geometry::RowMajor(sizes);
  if (order == Order::kGaps) {
    for (int64_t& stride : geometry.strides) stride *= 3;
    geometry.offset = 5;
  }
  return geometry;
}

}  // namespace

std::string Einsum::Mlir() const {
  std::string loops;
  std::vector<std::string> iterators, maps, types;
  for (size_t i = 0; i < extents.size(); ++i) {
    loops.push_back('a' + i);
    const bool kept = subscripts[2].find(loops.back()) != std::string::npos;
    iterators.emplace_back(kept ? R"("parallel")" : R"("reduction")");
  }
  for (const std::string& letters : subscripts) {
    maps.push_back(absl::StrCat("affine_map<(", Listed(loops), ") -> (",
                                Listed(letters), ")>"));
    std::vector<int64_t> sizes = Pick(letters, extents);
    if (dynamic) sizes.assign(sizes.size(), Package::kDynamic);
    const std::string shape =
        TypeName(types.size() < 2 ? input : output, sizes);
    types.push_back(memrefs
                        ? absl::StrCat("memref<", shape, ", strided<[",
                                       Listed(std::string(sizes.size(), '?')),
                                       "], offset: ?>>")
                        : absl::StrCat("tensor<", shape, ">"));
  }
  const std::string text = absl::StrReplaceAll(
      kFunction,
      {{"$FILL",
        !filled ? ""
                : absl::StrCat("%two = arith.constant ", kFill, ".0 : $OUT\n",
                               memrefs ? "" : "%f = ",
                               "linalg.fill ins(%two : $OUT) outs(%c : $C)",
                               memrefs ? "" : " -> $C")},
       {"$WIDEN", input == output ? "%p = arith.mulf %x, %y : $OUT"
                                  : "%u = arith.extf %x : $IN to $OUT\n"
                                    "%v = arith.extf %y : $IN to $OUT\n"
                                    "%p = arith.mulf %u, %v : $OUT"},
       {"$CONFIG", config.empty()
                       ? ""
                       : absl::StrCat("lowering_config = #tp.lowering_config<",
                                      config, ">,")},
       {"$RESULT", memrefs ? "" : "-> $C"},
       {"$RETURN", memrefs ? "" : "%r : $C"},
       {"$NAME", memrefs ? "" : "%r ="},
       {"$INIT", filled && !memrefs ? "%f" : "%c"},
       {"$MAPS", absl::StrJoin(maps, ", ")},
       {"$ITERATORS", absl::StrJoin(iterators, ", ")},
       {"$THREADS",
        workgroup_size.empty()
            ? ""
            : absl::StrCat("workgroup_size = [", workgroup_size, "]")}});
  return absl::StrReplaceAll(text, {{"$A", types[0]},
                                    {"$B", types[1]},
                                    {"$C", types[2]},
                                    {"$IN", NameOf(input)},
                                    {"$OUT", NameOf(output)}});
}

std::vector<Tensor> Einsum::Inputs() const {
  std::minstd_rand random(1);
  std::vector<Tensor> inputs;
  for (int i = 0; i < 3; ++i) {
    const ElementType type = i < 2 ? input : output;
    const Geometry geometry = Arrange(Pick(subscripts[i], extents), orders[i]);
    const std::string nans(*geometry.Extent() * ByteWidth(type), '\xff');
    Tensor& tensor =
        inputs.emplace_back(*Tensor::FromBytes(type, geometry, nans));
    geometry.ForEachIndex([&](Index index) {
      tensor.Set(index, static_cast<int>(random() % 9) - 4);
    });
  }
  return inputs;
}

Tensor Einsum::Expected(const std::vector<Tensor>& inputs) const {
  const Geometry dense = Geometry::RowMajor(inputs[2].sizes());
  std::vector<double> sums;
  dense.ForEachIndex([&](Index index) {
    sums.push_back(filled ? kFill : inputs[2].At(index));
  });
  Geometry::RowMajor(extents).ForEachIndex([&](Index loops) {
    sums[dense.Position(Pick(subscripts[2], loops))] +=
        inputs[0].At(Pick(subscripts[0], loops)) *
        inputs[1].At(Pick(subscripts[1], loops));
  });
  Tensor expected = *Tensor::Zeros(output, dense);
  dense.ForEachIndex(
      [&](Index index) { expected.Set(index, sums[dense.Position(index)]); });
  return expected;
}

absl::StatusOr<Emitted> EmitText(std::string_view source,
                                 const EmitOptions& options) {
  const auto context = MakeContext();
  PrepareForRewrites(*context);
  TP_ASSIGN_OR_RETURN(const auto module, ParseModule(source, *context));
  const mlir::OwningOpRef<mlir::ModuleOp> dispatched = module.get().clone();
  TP_ASSIGN_OR_RETURN(const tpk::Target* target,
                      tpk::FindTarget(options.target));
  const FirstError error(*context, "<text>");
  for (const Rewrite& rewrite : Rewrites()) {
    if (failed(Apply(rewrite, *dispatched, *target))) return error.status();
  }
  return EmitPackage(*module, *dispatched, options);
}

absl::StatusOr<Emitted> EmitDispatch(std::string_view source,
                                     std::string_view dispatched) {
  const auto context = MakeContext();
  PrepareForRewrites(*context);
  TP_ASSIGN_OR_RETURN(const auto before, ParseModule(source, *context));
  TP_ASSIGN_OR_RETURN(const auto after, ParseModule(dispatched, *context));
  return EmitPackage(*before, *after, {});
}

absl::StatusOr<CallResult> RunOnEmulator(const absl::StatusOr<Emitted>& emitted,
                                         const std::vector<Tensor>& inputs) {
  TP_RETURN_IF_ERROR(emitted.status());
  if (!emitted->package) {
    return absl::InternalError(emitted->steps.back().name + " was not proved");
  }
  const Package& package = *emitted->package;
  TP_ASSIGN_OR_RETURN(const OpenedDevice opened,
                      OpenDevice(DeviceKind::kSim, package.target));
  return Call(opened.device, package, package.functions[0], inputs);
}

}  // namespace tileproof
