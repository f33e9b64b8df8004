#include "verify/replay/ops/memref_elements.h"

#include <utility>

#include "llvm/ADT/StringSet.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"

namespace tileproof::replay {

mlir::VectorType VectorElementOf(mlir::Type type) {
  auto memref = mlir::dyn_cast<mlir::MemRefType>(type);
  return memref ? mlir::dyn_cast<mlir::VectorType>(memref.getElementType())
                : nullptr;
}

bool TakesMemrefsOfVectors(mlir::Operation* op) {
  static const auto* const kNames = new llvm::StringSet<>{
      "affine.for",
      "affine.if",
      "affine.load",
      "affine.store",
      "arith.select",
      "bufferization.dealloc",
      "func.call",
      "func.func",
      "memref.alloc",
      "memref.alloca",
      "memref.alloca_scope",
      "memref.cast",
      "memref.collapse_shape",
      "memref.copy",
      "memref.dealloc",
      "memref.dim",
      "memref.expand_shape",
      "memref.extract_aligned_pointer_as_index",
      "memref.extract_strided_metadata",
      "memref.load",
      "memref.memory_space_cast",
      "memref.rank",
      "memref.reinterpret_cast",
      "memref.store",
      "memref.subview",
      "memref.transpose",
      "scf.execute_region",
      "scf.for",
      "scf.if",
      "scf.index_switch",
      "scf.while",
      "vector.type_cast",
  };
  return kNames->contains(op->getName().getStringRef());
}

Layout OverScalars(Frame& frame, const Layout& layout,
                   mlir::VectorType vector) {
  if (!vector) return layout;
  const Layout lanes = Layout::RowMajor(vector.getShape());
  const int64_t most = kMaxExtent / lanes.count();
  const auto is_large = [&](int64_t x) { return x < -most || x > most; };
  if (is_large(layout.offset) || llvm::any_of(layout.strides, is_large) ||
      (!layout.empty() &&
       (is_large(layout.Lowest()) || is_large(layout.Highest())))) {
    frame.GiveUp("its sizes are too large");
    return Layout::RowMajor({0});
  }
  Layout scalars = layout;
  scalars.offset *= lanes.count();
  for (int64_t& stride : scalars.strides) stride *= lanes.count();
  scalars.sizes.append(lanes.sizes);
  scalars.strides.append(lanes.strides);
  return scalars;
}

const Shaped& OverScalars(Frame& frame, const Shaped* memref,
                          mlir::VectorType vector) {
  if (!vector) return *memref;
  return *View(frame.machine, frame.op, *memref,
               OverScalars(frame, memref->layout, vector));
}

IndexOf IndexIn(Compiler& compiler, mlir::ValueRange indices) {
  return [slots = compiler.Use(indices)](Frame& frame) {
    return frame.IndexList(slots);
  };
}

void EmitLoad(Compiler& compiler, mlir::Value memref, IndexOf index,
              mlir::Value result) {
  compiler.Emit(Effect::kChecks, [index = std::move(index),
                                  vector = VectorElementOf(memref.getType()),
                                  base = compiler.Use(memref),
                                  out = compiler.Define(result)](Frame& frame) {
    Machine& machine = frame.machine;
    const Shaped& view = frame.shaped(base);
    const auto address = frame.Address(view.layout, index(frame));
    if (!address) return;
    if (!vector) {
      return frame.Set(out, Load(machine, frame.op, view, *address));
    }
    const Layout lanes = OverScalars(frame, Layout{*address, {}, {}}, vector);
    frame.Set(
        out, ReadAll(machine, frame.op, *View(machine, frame.op, view, lanes)));
  });
}

void EmitStore(Compiler& compiler, mlir::Value memref, IndexOf index,
               mlir::Value value) {
  compiler.Emit(
      Effect::kWrites,
      [index = std::move(index), vector = VectorElementOf(memref.getType()),
       base = compiler.Use(memref), in = compiler.Use(value)](Frame& frame) {
        Machine& machine = frame.machine;
        const Shaped& view = frame.shaped(base);
        const auto address = frame.Address(view.layout, index(frame));
        if (!address) return;
        if (!vector) {
          return Store(machine, frame.op, view, *address, frame.scalar(in));
        }
        WriteRegion(machine, frame.op, *view.buffer,
                    OverScalars(frame, Layout{*address, {}, {}}, vector),
                    frame.shaped(in));
      });
}

}  // namespace tileproof::replay
