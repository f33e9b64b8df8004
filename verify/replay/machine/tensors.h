// Lazy tensors and vectors: making one costs nothing that grows with its size,
// and an element is computed when it is first read.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_TENSORS_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_TENSORS_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "verify/replay/machine/machine.h"
#include "verify/replay/machine/values.h"

namespace tileproof::replay {

// Contents that compute each of their `count` elements at most once.
class Memoized : public Contents {
 public:
  explicit Memoized(int64_t count) : count_(count) {}
  Scalar At(Machine& machine, int64_t address) final;

 private:
  virtual Scalar Compute(Machine& machine, int64_t address) = 0;
  void Remember(int64_t address, Scalar value);

  int64_t count_;
  // Most tiles are asked for one element, so the first needs no table.
  int64_t first_address_ = -1;
  Scalar first_;
  absl::flat_hash_map<int64_t, Scalar> sparse_;
  std::vector<std::optional<Scalar>> dense_;
};

// Contents that differ from `base` only at some addresses.
class Update : public Contents {
 public:
  Update(mlir::Operation* op, Contents* base) : op_(op), base_(base) {}
  Scalar At(Machine& machine, int64_t address) final;
  Update* AsUpdate() final { return this; }

  Contents* base() const { return base_; }
  // Appends exactly the addresses that are written.
  virtual void ListWrites(std::vector<Layout>& writes) const = 0;

 protected:
  virtual std::optional<Scalar> Written(Machine& machine, int64_t address) = 0;

  mlir::Operation* op_;

 private:
  Contents* base_;
};

// Single elements, written one at a time.
class Stores : public Update {
 public:
  using Update::Update;
  void Set(int64_t address, Scalar value) { values_[address] = value; }
  void ListWrites(std::vector<Layout>& writes) const override;

 private:
  std::optional<Scalar> Written(Machine& machine, int64_t address) override;

  absl::flat_hash_map<int64_t, Scalar> values_;
};

// Records that `value` was read through each view that led to `shaped`.
Scalar TraceViews(Machine& machine, const Shaped& shaped, Scalar value);

inline Scalar ReadAt(Machine& machine, const Shaped& tensor, int64_t address) {
  const Scalar value = tensor.contents->At(machine, address);
  return machine.traces() ? TraceViews(machine, tensor, value) : value;
}
inline Scalar Read(Machine& machine, const Shaped& tensor, IndexSpan index) {
  return ReadAt(machine, tensor, tensor.layout.Address(index));
}

// Contents with `value` at every address.
Contents* Uniform(Machine& machine, Scalar value);
Contents* Uninitialized(Machine& machine, mlir::Operation* op);

// A tensor whose elements lie in `contents` in row-major order.
const Shaped* MakeTensor(Machine& machine, IndexSpan sizes, Contents* contents);

// A tensor of rank 0.
inline const Shaped* Boxed(Machine& machine, Scalar value) {
  return MakeTensor(machine, {}, Uniform(machine, value));
}

// A tensor whose elements `formula` gives.
using Formula = std::function<Scalar(IndexSpan)>;
const Shaped* Generate(Machine& machine, mlir::Operation* op, IndexSpan sizes,
                       Formula formula);

// Other elements of the same contents or buffer.
const Shaped* View(Machine& machine, mlir::Operation* op, const Shaped& parent,
                   Layout layout);

// The elements of `tensor` in row-major order from address 0.
Contents* Flatten(Machine& machine, const Shaped& tensor);

// The same elements in the same order, in other sizes.
const Shaped* Reshape(Machine& machine, mlir::Operation* op,
                      const Shaped& tensor, IndexSpan sizes);

// `base` with the elements of `source` at the addresses of `region`.
Contents* Overwrite(Machine& machine, mlir::Operation* op, Contents* base,
                    const Layout& region, const Shaped& source);

// `tensor` with `source` at `region`, which addresses row-major positions.
const Shaped* Insert(Machine& machine, mlir::Operation* op,
                     const Shaped& tensor, const Layout& region,
                     const Shaped& source);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_TENSORS_H_
