#include "verify/replay/blame.h"

#include <algorithm>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "ir/tp_ops.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace tileproof::replay {
namespace {

namespace linalg = mlir::linalg;

constexpr size_t kReadsShown = 4;

std::vector<Origin> ReadsFrom(const Cone& cone, size_t first) {
  std::vector<Origin> reads;
  for (uint32_t number :
       llvm::ArrayRef(cone.reads()).drop_front(first).take_front(kReadsShown)) {
    reads.push_back(cone[number]);
  }
  return reads;
}

// The place among a's reads of the first one that b does not make.
std::optional<size_t> FirstUnshared(const Cone& a, const Cone& b) {
  if (!b.complete()) return std::nullopt;
  for (auto [place, read] : llvm::enumerate(a.reads())) {
    if (!b.Reads(a[read])) return place;
  }
  return std::nullopt;
}

// The same of the first read that is not b's next one of the same argument.
std::optional<size_t> FirstOutOfStep(const Cone& a, const Cone& b) {
  std::map<int, std::vector<int64_t>> pending;
  for (uint32_t read : llvm::reverse(b.reads())) {
    pending[b[read].argument].push_back(b[read].payload);
  }
  for (auto [place, read] : llvm::enumerate(a.reads())) {
    std::vector<int64_t>& next = pending[a[read].argument];
    if (next.empty()) continue;
    if (next.back() != a[read].payload) return place;
    next.pop_back();
  }
  return std::nullopt;
}

bool IsLoop(mlir::Operation* op) {
  return mlir::isa<mlir::LoopLikeOpInterface, tp::DispatchOp>(op);
}

// The loops around an op, and itself if it is one, innermost first.
llvm::SmallVector<mlir::Operation*> LoopsAround(mlir::Operation* op) {
  llvm::SmallVector<mlir::Operation*> loops;
  for (; op != nullptr; op = op->getParentOp()) {
    if (IsLoop(op)) loops.push_back(op);
  }
  return loops;
}

mlir::Operation* StructuredOrSelf(mlir::Operation* op) {
  auto structured = op->getParentOfType<linalg::LinalgOp>();
  return structured ? structured : op;
}

// The loop, or else the op, that wrote around the element and left it.
mlir::Operation* Skipper(const Cone& cone) {
  for (const Origin& origin : cone.Tail()) {
    if (origin.kind == Origin::kComputed) break;
    if (origin.kind != Origin::kSkipped) continue;
    const auto loops = LoopsAround(origin.op);
    return loops.empty() ? origin.op : loops.back();
  }
  return nullptr;
}

// How much an op has to say about which element is read, least first.
enum class Suspicion { kNone, kFixed, kCollapse, kMaps, kExpand, kIndices };

bool ChangesOnlyUnitDimensions(mlir::Operation* op) {
  auto sizes = [](mlir::Value value) {
    return llvm::filter_to_vector(
        mlir::cast<mlir::ShapedType>(value.getType()).getShape(),
        [](int64_t size) { return size != 1; });
  };
  return sizes(op->getOperand(0)) == sizes(op->getResult(0));
}

// `misplaced` tells that the value looks right for some other element.
Suspicion SuspicionOf(mlir::Operation* op, bool misplaced) {
  const llvm::StringRef name = op->getName().stripDialect();
  if (name == "collapse_shape" || name == "expand_shape") {
    if (ChangesOnlyUnitDimensions(op)) return Suspicion::kNone;
    return name == "collapse_shape" ? Suspicion::kCollapse : Suspicion::kExpand;
  }
  if (name == "generic") return Suspicion::kMaps;
  if (name.contains("transpose") || name.contains("pack") || name == "pad") {
    return Suspicion::kIndices;
  }
  if (name.contains("insert") || name.contains("store") ||
      name == "transfer_write") {
    return misplaced ? Suspicion::kIndices : Suspicion::kMaps;
  }
  if (mlir::isa<mlir::OffsetSizeAndStrideOpInterface>(op) ||
      name.contains("load") || name.contains("extract") ||
      name == "transfer_read" || name == "gather") {
    return Suspicion::kIndices;
  }
  return Suspicion::kFixed;
}

class Judge {
 public:
  Judge(const Program& program, const Cone& source, const Cone& target)
      : program_(program), source_(source), target_(target) {}

  Blame Run() const {
    std::optional<size_t> missing = FirstUnshared(source_, target_);
    std::optional<size_t> stray = FirstUnshared(target_, source_);
    mlir::Operation* op = ForPlacement();
    if (!op && target_.poison()) op = ForPoison();
    if (!missing && !stray) {
      if (!op) op = FirstNewValue(/*constants_only=*/true);
      missing = FirstOutOfStep(source_, target_);
      stray = FirstOutOfStep(target_, source_);
    }
    if (!op && stray) op = ForStrayRead(target_.reads()[*stray]);
    if (!op && missing) op = ForMissingRead();
    if (!op) op = FirstNewValue(/*constants_only=*/false);
    if (!op && !target_.Tail().empty()) op = target_.Tail().back().op;
    return {op, ReadsFrom(source_, missing.value_or(0)),
            ReadsFrom(target_, stray.value_or(0))};
  }

 private:
  // Whether the source has an op just like it, which suggests that it is right.
  bool HasTwin(mlir::Operation* op) const {
    return llvm::any_of(program_.ops, [&](mlir::Operation* other) {
      // So does a reshape back to a type that the source has.
      if (mlir::isa<mlir::tensor::ExpandShapeOp>(op) &&
          other->getResultTypes() == op->getResultTypes()) {
        return true;
      }
      return other->getName() == op->getName() &&
             llvm::none_of(op->getOperandTypes(),
                           llvm::IsaPred<mlir::IndexType>) &&
             other->getResultTypes() == op->getResultTypes() &&
             other->getAttrDictionary() == op->getAttrDictionary();
    });
  }

  // If only one side writes the element: the target's loop that leaves it, or
  // its op that writes it.
  mlir::Operation* ForPlacement() const {
    if (!Skipper(source_)) return Skipper(target_);
    if (Skipper(target_)) return nullptr;
    for (const Origin& origin : target_.Tail()) {
      if (origin.kind == Origin::kWritten) return origin.op;
    }
    return nullptr;
  }

  // The op that makes poison, or the first to compute with what is not set.
  mlir::Operation* ForPoison() const {
    const uint32_t first = target_.FirstPoison();
    if (first == 0) return nullptr;
    if (target_[first].parents == Origin().parents) {
      for (const Origin& origin : target_.PathFrom(first)) {
        if (origin.kind == Origin::kComputed)
          return StructuredOrSelf(origin.op);
      }
    }
    return target_[first].op;
  }

  // Whether several arguments are read, and none where the source reads it.
  bool IsMisplaced() const {
    absl::flat_hash_set<int> arguments;
    for (uint32_t read : target_.reads()) {
      if (source_.Reads(target_[read])) return false;
      arguments.insert(target_[read].argument);
    }
    return arguments.size() > 1 && source_.complete();
  }

  // The likeliest of the ops that move an element on its way in or out.
  mlir::Operation* ForStrayRead(uint32_t read) const {
    std::vector<mlir::Operation*> way_in;
    for (const Origin& origin : target_.PathFrom(read)) {
      if (origin.op == nullptr || origin.kind == Origin::kSkipped) continue;
      const bool computes = origin.kind == Origin::kComputed;
      way_in.push_back(computes ? StructuredOrSelf(origin.op) : origin.op);
      if (computes) break;
    }
    std::vector<mlir::Operation*> way_out;
    for (const Origin& origin : target_.Tail()) {
      if (origin.kind != Origin::kComputed && origin.kind != Origin::kSkipped) {
        way_out.push_back(origin.op);
      }
    }
    const bool misplaced = IsMisplaced();
    std::vector<mlir::Operation*> suspects = misplaced ? way_out : way_in;
    llvm::append_range(suspects, misplaced ? way_in : way_out);
    auto likeliest =
        std::ranges::max_element(suspects, {}, [&](mlir::Operation* op) {
          const Suspicion suspicion = SuspicionOf(op, misplaced);
          return std::tuple(suspicion > Suspicion::kNone, !HasTwin(op),
                            suspicion);
        });
    return likeliest == suspects.end() ? nullptr : *likeliest;
  }

  // The loop around the last computation may have run too few times.
  mlir::Operation* ForMissingRead() const {
    if (target_.computed().empty()) return nullptr;
    mlir::Operation* last =
        StructuredOrSelf(target_[target_.computed().back()].op);
    const auto loops = LoopsAround(last);
    return loops.empty() ? last : loops.front();
  }

  // The first op to give a value that the source never has. A new constant
  // zero is seldom the cause: most sums start from one.
  mlir::Operation* FirstNewValue(bool constants_only) const {
    absl::flat_hash_set<int64_t> values;
    for (uint32_t number : source_.computed()) {
      if (!constants_only || source_[number].op->getNumOperands() == 0) {
        values.insert(source_[number].payload);
      }
    }
    for (uint32_t number : target_.computed()) {
      const Origin& origin = target_[number];
      const bool is_zero = origin.payload == 0;
      if (values.contains(origin.payload) || origin.poison ||
          llvm::any_of(origin.op->getResultTypes(),
                       llvm::IsaPred<mlir::IndexType>) ||
          (constants_only && (is_zero || origin.op->getNumOperands() != 0))) {
        continue;
      }
      return origin.op;
    }
    return nullptr;
  }

  const Program& program_;
  const Cone& source_;
  const Cone& target_;
};

}  // namespace

Blame AssignBlame(const Program& source_program, const Cone& source,
                  const Cone& target) {
  return Judge(source_program, source, target).Run();
}

}  // namespace tileproof::replay
