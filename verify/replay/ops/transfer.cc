#include "verify/replay/ops/transfer.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "verify/replay/machine/memory.h"
#include "verify/replay/machine/tensors.h"

namespace tileproof::replay {
namespace {

// Lanes that are moved, in the base's dimensions, counted from the start.
struct Box {
  Indices first;
  Indices sizes;
};

// A transfer at one place, seen as a tile with the dimensions of the base.
class Tile {
 public:
  Tile(Frame& frame, const Transfer& transfer)
      : transfer_(transfer),
        base_(frame.shaped(transfer.base)),
        start_(transfer.start(frame)),
        sizes_(start_.size(), 1) {
    for (auto [d, size] : llvm::zip(transfer.along, transfer.shape)) {
      if (d >= 0) sizes_[d] = size;
    }
    for (int64_t index : start_) {
      if (index < -kMaxExtent || index > kMaxExtent) {
        frame.GiveUp("its index is too large");
      }
    }
    if (!frame.machine.stopped()) FindBoxes(frame);
    for (const Box& box : boxes_) {
      for (int d = 0; d < std::ssize(start_); ++d) {
        const int64_t first = start_[d] + box.first[d];
        frame.RequireInBounds(first, first + box.sizes[d] - 1, base_.sizes()[d],
                              d);
      }
    }
  }

  const Shaped& base() const { return base_; }
  IndexSpan sizes() const { return sizes_; }
  const std::vector<Box>& boxes() const { return boxes_; }
  bool IsFull() const {
    return boxes_.size() == 1 && boxes_[0].sizes == sizes_;
  }

  // The box within `layout`, which is the base's or the tile's.
  static Layout Part(const Box& box, const Layout& layout) {
    return {layout.Address(box.first), box.sizes, layout.strides};
  }
  Layout PartOfBase(const Box& box, const Layout& layout) const {
    Layout part = Part(box, layout);
    part.offset += layout.Address(start_) - layout.offset;
    return part;
  }

  Layout AsVector(const Layout& tile) const {
    Layout vector{tile.offset, transfer_.shape, {}};
    for (int d : transfer_.along) {
      vector.strides.push_back(d < 0 ? 0 : tile.strides[d]);
    }
    return vector;
  }
  Layout AsTile(const Layout& vector) const {
    Layout tile{vector.offset, sizes_, Indices(sizes_.size(), 0)};
    for (auto [d, stride] : llvm::zip(transfer_.along, vector.strides)) {
      if (d >= 0) tile.strides[d] = stride;
    }
    return tile;
  }

 private:
  void FindBoxes(Frame& frame) {
    Indices extents = sizes_;
    for (auto [d, promised] : llvm::zip(transfer_.along, transfer_.in_bounds)) {
      if (d < 0 || promised) continue;
      // Only the upper end is guarded.
      extents[d] =
          std::clamp<int64_t>(base_.sizes()[d] - start_[d], 0, sizes_[d]);
    }
    Indices masked;  // The base's dimension for each of the mask's.
    llvm::copy_if(transfer_.along, std::back_inserter(masked),
                  [](int d) { return d >= 0; });
    llvm::sort(masked);
    const Shaped* mask =
        transfer_.mask ? &frame.shaped(*transfer_.mask) : nullptr;
    if (mask && mask->layout.rank() != std::ssize(masked)) {
      return frame.GiveUp("its mask has no lane for each element");
    }
    if (mask && mask->op == nullptr && mask->contents->TrueBox(mask->sizes())) {
      for (auto [d, bound] :
           llvm::zip(masked, *mask->contents->TrueBox(mask->sizes()))) {
        extents[d] = std::min(extents[d], bound);
      }
      mask = nullptr;
    }
    frame.machine.Pin(extents);
    if (llvm::is_contained(extents, 0)) return;
    Indices lane(extents.size(), 0);
    if (mask == nullptr) return boxes_.push_back({lane, extents});
    do {
      const Indices index =
          llvm::map_to_vector<4>(masked, [&](int64_t d) { return lane[d]; });
      if (IsActive(frame, *mask, index)) {
        boxes_.push_back({lane, Indices(lane.size(), 1)});
      }
    } while (Advance(lane, extents) && frame.machine.Spend(4));
  }

  const Transfer& transfer_;
  const Shaped& base_;
  Indices start_;
  Indices sizes_;
  std::vector<Box> boxes_;
};

const Shaped* ReadTile(Frame& frame, const Transfer& transfer) {
  Machine& machine = frame.machine;
  const Tile tile(frame, transfer);
  if (machine.stopped()) return nullptr;
  const Shaped& base = *Snapshot(machine, tile.base());
  for (const Box& box : tile.boxes()) {
    if (Buffer* buffer = tile.base().buffer) {
      Touch(machine, frame.op, *buffer, tile.PartOfBase(box, base.layout),
            Footprint::Kind::kRead);
    }
  }
  if (tile.IsFull()) {
    return View(machine, frame.op, base,
                tile.AsVector(tile.PartOfBase(tile.boxes()[0], base.layout)));
  }
  const Layout lanes = Layout::RowMajor(tile.sizes());
  Contents* contents =
      transfer.pass_through
          ? Flatten(machine, frame.shaped(*transfer.pass_through))
          : Uniform(machine, machine.Passed(Origin::kMoved, frame.op,
                                            frame.scalar(*transfer.padding)));
  for (const Box& box : tile.boxes()) {
    contents = Overwrite(
        machine, frame.op, contents, Tile::Part(box, lanes),
        *View(machine, frame.op, base, tile.PartOfBase(box, base.layout)));
  }
  return machine.NewShaped({tile.AsVector(lanes), contents});
}

// Returns the new tensor, or the memref.
const Shaped* WriteTile(Frame& frame, const Transfer& transfer,
                        const Shaped& vector) {
  Machine& machine = frame.machine;
  const Tile tile(frame, transfer);
  const Shaped* base = &tile.base();
  if (machine.stopped()) return base;
  for (const Box& box : tile.boxes()) {
    const Shaped& lanes = *View(machine, frame.op, vector,
                                Tile::Part(box, tile.AsTile(vector.layout)));
    if (base->buffer != nullptr) {
      WriteRegion(machine, frame.op, *base->buffer,
                  tile.PartOfBase(box, base->layout), lanes);
    } else {
      base =
          Insert(machine, frame.op, *base,
                 tile.PartOfBase(box, Layout::RowMajor(base->sizes())), lanes);
    }
  }
  return base;
}

}  // namespace

Transfer Transfer::Contiguous(Compiler& compiler, mlir::Value base,
                              mlir::VectorType type, Start start) {
  Transfer transfer;
  transfer.base = compiler.Use(base);
  transfer.start = std::move(start);
  transfer.shape = Indices(type.getShape());
  const auto rank = static_cast<int>(ShapeOf(base).size());
  if (rank < type.getRank()) compiler.Refuse();
  llvm::append_range(transfer.along,
                     llvm::seq(rank - static_cast<int>(type.getRank()), rank));
  transfer.in_bounds.assign(type.getRank(), true);
  return transfer;
}

void EmitTransferRead(Compiler& compiler, Transfer transfer,
                      mlir::Value result) {
  compiler.Emit(Effect::kChecks, [transfer = std::move(transfer),
                                  out = compiler.Define(result)](Frame& frame) {
    frame.Set(out, ReadTile(frame, transfer));
  });
}

void EmitTransferWrite(Compiler& compiler, Transfer transfer,
                       mlir::Value vector, mlir::Value result) {
  compiler.Emit(result ? Effect::kChecks : Effect::kWrites,
                [transfer = std::move(transfer), in = compiler.Use(vector),
                 out = compiler.Define(result)](Frame& frame) {
                  frame.Set(out, WriteTile(frame, transfer, frame.shaped(in)));
                });
}

std::optional<Slot> MaskOf(Compiler& compiler, mlir::Operation* op) {
  auto masking = mlir::dyn_cast<mlir::vector::MaskOp>(op->getParentOp());
  if (!masking) return std::nullopt;
  return compiler.Use(masking.getMask());
}

bool IsActive(Frame& frame, const Shaped& mask, IndexSpan lane) {
  return frame.Index(Load(frame.machine, frame.op, mask,
                          mask.layout.Address(lane))) != 0;
}

}  // namespace tileproof::replay
