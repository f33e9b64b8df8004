#include "verify/replay/machine/tensors.h"

#include <utility>

#include "verify/replay/machine/overlap.h"

namespace tileproof::replay {
namespace {

class UniformContents : public Contents {
 public:
  explicit UniformContents(Scalar value) : value_(value) {}
  Scalar At(Machine&, int64_t) override { return value_; }

 private:
  Scalar value_;
};

class Generated : public Memoized {
 public:
  Generated(mlir::Operation* op, IndexSpan sizes, Formula formula)
      : Memoized(ElementCount(sizes)),
        op_(op),
        sizes_(sizes),
        formula_(std::move(formula)) {}

 private:
  Scalar Compute(Machine& machine, int64_t address) override {
    return machine.Passed(Origin::kMoved, op_,
                          formula_(Delinearize(address, sizes_)));
  }

  mlir::Operation* op_;
  Indices sizes_;
  Formula formula_;
};

class Flattened : public Contents {
 public:
  explicit Flattened(const Shaped& tensor) : tensor_(tensor) {}
  Scalar At(Machine& machine, int64_t address) override {
    if (!machine.Descend(2)) return Scalar::Open();
    return Read(machine, tensor_, Delinearize(address, tensor_.sizes()));
  }

 private:
  const Shaped& tensor_;
};

class Overwritten : public Update {
 public:
  Overwritten(mlir::Operation* op, Contents* base, Layout region,
              InverseLayout inverse, const Shaped& source)
      : Update(op, base),
        region_(std::move(region)),
        inverse_(std::move(inverse)),
        source_(source) {}

  void ListWrites(std::vector<Layout>& writes) const override {
    writes.push_back(region_);
  }

 private:
  std::optional<Scalar> Written(Machine& machine, int64_t address) override {
    Indices index;
    if (!inverse_.Find(address, index)) return std::nullopt;
    return machine.Passed(Origin::kWritten, op_, Read(machine, source_, index));
  }

  Layout region_;
  InverseLayout inverse_;
  const Shaped& source_;
};

// A write that may hit an address twice. Whichever wins, no other changes.
class Clobbered : public Update {
 public:
  Clobbered(mlir::Operation* op, Contents* base, Layout region)
      : Update(op, base), region_(std::move(region)) {}

  void ListWrites(std::vector<Layout>& writes) const override {
    writes.push_back(region_);
  }

 private:
  std::optional<Scalar> Written(Machine& machine, int64_t address) override {
    if (!Overlap(machine, region_, {address, {}, {}})) return std::nullopt;
    return Scalar::Open();
  }

  Layout region_;
};

}  // namespace

Scalar Memoized::At(Machine& machine, int64_t address) {
  if (!dense_.empty()) {
    if (dense_[address]) return *dense_[address];
  } else if (address == first_address_) {
    return first_;
  } else if (auto found = sparse_.find(address); found != sparse_.end()) {
    return found->second;
  }
  if (!machine.Descend(8)) return Scalar::Open();
  const Scalar value = Compute(machine, address);
  if (!machine.stopped()) Remember(address, value);
  return value;
}

void Memoized::Remember(int64_t address, Scalar value) {
  constexpr int64_t kSparseFraction = 16;
  if (!dense_.empty()) {
    dense_[address] = value;
  } else if (first_address_ < 0) {
    first_address_ = address;
    first_ = value;
  } else {
    sparse_[address] = value;
    if (std::ssize(sparse_) * kSparseFraction < count_) return;
    dense_.resize(count_);
    dense_[first_address_] = first_;
    for (const auto& [known, element] : sparse_) dense_[known] = element;
    sparse_ = {};
  }
}

Scalar Update::At(Machine& machine, int64_t address) {
  Contents* contents = this;
  while (Update* update = contents->AsUpdate()) {
    if (!machine.Descend(2)) return Scalar::Open();
    if (auto value = update->Written(machine, address)) return *value;
    contents = update->base_;
  }
  return machine.Passed(Origin::kSkipped, op_, contents->At(machine, address));
}

void Stores::ListWrites(std::vector<Layout>& writes) const {
  const size_t first = writes.size();
  for (const auto& [address, value] : values_) {
    writes.push_back({address, {}, {}});
  }
  std::ranges::sort(writes.begin() + first, writes.end(), {}, &Layout::offset);
}

std::optional<Scalar> Stores::Written(Machine&, int64_t address) {
  const auto found = values_.find(address);
  if (found == values_.end()) return std::nullopt;
  return found->second;
}

Scalar TraceViews(Machine& machine, const Shaped& shaped, Scalar value) {
  llvm::SmallVector<mlir::Operation*> ops;
  for (const Shaped* view = &shaped; view->op; view = view->parent) {
    ops.push_back(view->op);
  }
  for (mlir::Operation* op : llvm::reverse(ops)) {
    value = machine.Passed(Origin::kMoved, op, value);
  }
  return value;
}

Contents* Uniform(Machine& machine, Scalar value) {
  return machine.New<UniformContents>(value);
}

Contents* Uninitialized(Machine& machine, mlir::Operation* op) {
  return Uniform(machine, machine.Computed(op, Scalar::Poison()));
}

const Shaped* MakeTensor(Machine& machine, IndexSpan sizes,
                         Contents* contents) {
  return machine.NewShaped({Layout::RowMajor(sizes), contents});
}

const Shaped* Generate(Machine& machine, mlir::Operation* op, IndexSpan sizes,
                       Formula formula) {
  return MakeTensor(machine, sizes,
                    machine.New<Generated>(op, sizes, std::move(formula)));
}

const Shaped* View(Machine& machine, mlir::Operation* op, const Shaped& parent,
                   Layout layout) {
  return machine.NewShaped(
      {std::move(layout), parent.contents, parent.buffer, op, &parent});
}

Contents* Flatten(Machine& machine, const Shaped& tensor) {
  const bool hides_views = machine.traces() && tensor.op != nullptr;
  if (tensor.layout.offset == 0 && tensor.layout.IsContiguous() &&
      !hides_views) {
    return tensor.contents;
  }
  return machine.New<Flattened>(tensor);
}

const Shaped* Reshape(Machine& machine, mlir::Operation* op,
                      const Shaped& tensor, IndexSpan sizes) {
  Layout layout = Layout::RowMajor(sizes);
  if (tensor.layout.IsContiguous()) {
    layout.offset = tensor.layout.offset;
    return View(machine, op, tensor, std::move(layout));
  }
  const Shaped* flat =
      MakeTensor(machine, tensor.sizes(), Flatten(machine, tensor));
  return View(machine, op, *flat, std::move(layout));
}

Contents* Overwrite(Machine& machine, mlir::Operation* op, Contents* base,
                    const Layout& region, const Shaped& source) {
  if (region.empty()) return base;
  std::optional<InverseLayout> inverse = InverseLayout::Of(region);
  if (!inverse) {
    machine.Doubt(op, "it writes through a view that may overlap itself");
    return machine.New<Clobbered>(op, base, region);
  }
  return machine.New<Overwritten>(op, base, region, *std::move(inverse),
                                  source);
}

const Shaped* Insert(Machine& machine, mlir::Operation* op,
                     const Shaped& tensor, const Layout& region,
                     const Shaped& source) {
  return MakeTensor(
      machine, tensor.sizes(),
      Overwrite(machine, op, Flatten(machine, tensor), region, source));
}

}  // namespace tileproof::replay
