#include "verify/kernel/check_issues.h"

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "llvm/Support/MathExtras.h"
#include "verify/site.h"

namespace tileproof {
namespace {

using tpk::Coordinates;
using tpk::Layout;
using tpk::Level;
using tpk::RegisterList;
using Fault = std::optional<std::string>;

// An element's coordinates are the sum of one entry of each list.
struct Places {
  Places(const Layout& layout, int rank)
      : registers(layout.Positions(Level::kRegister, rank)),
        lanes(layout.Positions(Level::kLane, rank)),
        subgroups(layout.Positions(Level::kSubgroup, rank)) {}
  explicit Places(mlir::RankedTensorType tile)
      : Places(tpk::LayoutOf(tile).getValue(), tile.getRank()) {}

  bool Has(const RegisterList& list) const {
    return llvm::all_of(
        list, [&](int i) { return i >= 0 && i < std::ssize(registers); });
  }

  std::vector<Coordinates> registers;
  std::vector<Coordinates> lanes;
  std::vector<Coordinates> subgroups;
};

// For each row of one of the instruction's matrices, the row of the tile that
// subgroup 0 puts there; and the same for columns.
using Submatrix = std::array<std::vector<int64_t>, 2>;

class Operand {
 public:
  Operand(mlir::RankedTensorType tile, const Layout& hardware)
      : tile_(tile),
        hardware_(hardware, 2),
        shape_{hardware.Extent(0), hardware.Extent(1)} {}

  const Places& tile() const { return tile_; }

  // Null if the hardware would take one row, or column, from two of the tile.
  const Submatrix* In(const RegisterList& list) {
    const auto [known, is_new] = known_.try_emplace(list);
    if (is_new) known->second = Enumerate(list);
    return known->second ? &*known->second : nullptr;
  }

 private:
  std::optional<Submatrix> Enumerate(const RegisterList& list) const {
    if (list.size() != hardware_.registers.size() || !tile_.Has(list) ||
        tile_.lanes.size() != hardware_.lanes.size()) {
      return std::nullopt;
    }
    Submatrix submatrix;
    for (int dim : {0, 1}) {
      submatrix[dim].assign(shape_[dim], -1);
      for (auto [lane, read_lane] : llvm::zip(tile_.lanes, hardware_.lanes)) {
        for (auto [number, read] : llvm::zip(list, hardware_.registers)) {
          const int64_t held = lane[dim] + tile_.registers[number][dim];
          int64_t& line = submatrix[dim][read_lane[dim] + read[dim]];
          if (line >= 0 && line != held) return std::nullopt;
          line = held;
        }
      }
    }
    return submatrix;
  }

  Places tile_;
  Places hardware_;
  std::array<int64_t, 2> shape_;
  std::map<RegisterList, std::optional<Submatrix>> known_;
};

// Nothing if the lines are the same.
Fault Compare(const std::vector<int64_t>& ours,
              const std::vector<int64_t>& theirs,
              const absl::FormatSpec<int64_t, int64_t>& complaint) {
  for (auto [a, b] : llvm::zip_equal(ours, theirs)) {
    if (a != b) return absl::StrFormat(complaint, a, b);
  }
  return std::nullopt;
}

class MmaProof {
 public:
  MmaProof(tpk::MmaOp mma, const tpk::MmaLayouts& hardware)
      : lhs_(mma.getLhs().getType(), hardware.lhs),
        rhs_(mma.getRhs().getType(), hardware.rhs),
        sums_(mma.getType(), hardware.accumulator),
        added_(sums_.tile().registers.size(),
               std::vector<int>(mma.getLhs().getType().getDimSize(1))) {}

  Fault Run(llvm::ArrayRef<tpk::MmaIssue> issues) {
    if (Fault fault = CheckSubgroups()) return fault;
    for (auto [number, issue] : llvm::enumerate(issues)) {
      if (Fault fault = Add(issue)) {
        return absl::StrCat("instruction ", number, " ", *fault);
      }
    }
    for (auto [at, counts] : llvm::zip(sums_.tile().registers, added_)) {
      for (auto [k, count] : llvm::enumerate(counts)) {
        if (count == 1) continue;
        return absl::StrFormat(
            "element [%d, %d] gets its product of k = %d %d times", at[0],
            at[1], k, count);
      }
    }
    return std::nullopt;
  }

 private:
  // Each subgroup then does what the first does, on its own rows and columns.
  Fault CheckSubgroups() const {
    const size_t count = sums_.tile().subgroups.size();
    if (lhs_.tile().subgroups.size() != count ||
        rhs_.tile().subgroups.size() != count) {
      return "its operands lie in different numbers of subgroups";
    }
    for (auto [number, sum] : llvm::enumerate(sums_.tile().subgroups)) {
      if (lhs_.tile().subgroups[number] != Coordinates{sum[0], 0} ||
          rhs_.tile().subgroups[number] != Coordinates{sum[1], 0}) {
        return absl::StrFormat(
            "subgroup %d holds element [%d, %d], but not all of its factors",
            number, sum[0], sum[1]);
      }
    }
    return std::nullopt;
  }

  Fault Add(const tpk::MmaIssue& issue) {
    const Submatrix* a = lhs_.In(issue.lhs);
    const Submatrix* b = rhs_.In(issue.rhs);
    const Submatrix* c = sums_.In(issue.accumulator);
    if (!a || !b || !c) {
      return absl::StrCat("does not find whole rows and columns of ",
                          !a   ? "lhs"
                          : !b ? "rhs"
                               : "the accumulator",
                          " where the hardware looks for them");
    }
    for (Fault fault :
         {Compare((*a)[1], (*b)[1],
                  "multiplies k = %d of lhs by k = %d of rhs"),
          Compare((*a)[0], (*c)[0], "adds row %d of lhs to row %d"),
          Compare((*b)[0], (*c)[1], "adds row %d of rhs to column %d")}) {
      if (fault) return fault;
    }
    for (int number : issue.accumulator) {
      for (int64_t k : (*a)[1]) ++added_[number][k];
    }
    return std::nullopt;
  }

  Operand lhs_;
  Operand rhs_;
  Operand sums_;
  // By register of the accumulator and by k. It is the same in every lane.
  std::vector<std::vector<int>> added_;
};

// The dimension along which the registers of `issue` follow each other.
std::optional<int> DirectionOf(const RegisterList& issue,
                               const Places& places) {
  for (int dim = 0; dim < std::ssize(places.registers[0]); ++dim) {
    Coordinates next = places.registers[issue[0]];
    if (llvm::all_of(issue, [&](int number) {
          const bool follows = places.registers[number] == next;
          ++next[dim];
          return follows;
        })) {
      return dim;
    }
  }
  return std::nullopt;
}

Fault CheckVector(tpk::AccessOpInterface access, const tpk::Target& target,
                  const Places& places, const RegisterList& issue) {
  const int64_t width = std::ssize(issue);
  const int64_t bytes = width * tpk::ElementBytes(access.getBuffer().getType());
  if (!llvm::isPowerOf2_64(width) || bytes > target.max_access_bytes) {
    return "no instruction has that size";
  }
  // Shared memory itself is aligned for every instruction.
  auto shared = access.getBuffer().getDefiningOp<tpk::SharedBufferOp>();
  if ((shared ? shared.getAddress()
              : tpk::AssumedMultiple(access.getBuffer())) %
          bytes !=
      0) {
    return "its buffer may be less aligned";
  }
  const std::optional<int> dim = DirectionOf(issue, places);
  if (!dim) return "they are not neighbours in the tile";
  // The facts speak of aligned groups.
  auto starts_a_group = [&](const Coordinates& at) {
    return at[*dim] % width == 0;
  };
  if (!starts_a_group(places.registers[issue[0]]) ||
      !llvm::all_of(places.lanes, starts_a_group) ||
      !llvm::all_of(places.subgroups, starts_a_group)) {
    return "in some thread they straddle two groups";
  }
  const tpk::FactsAttr facts = access.getFactsAttr();
  if (!facts) return "it declares no facts";
  for (auto [name, list] :
       {std::pair("contiguity", facts.getContiguity()),
        std::pair("divisibility", facts.getDivisibility()),
        std::pair("mask_constancy", facts.getMaskConstancy())}) {
    if (list[*dim] % width == 0) continue;
    return absl::StrCat("its ", name, " along dimension ", *dim, " is ",
                        list[*dim]);
  }
  return std::nullopt;
}

Fault CheckEachOnce(const Places& places, llvm::ArrayRef<RegisterList> lists) {
  std::vector<int> moved(places.registers.size());
  for (const RegisterList& list : lists) {
    if (list.empty() || !places.Has(list)) return "it moves no register";
    for (int number : list) ++moved[number];
  }
  for (auto [number, count] : llvm::enumerate(moved)) {
    if (count == 1) continue;
    return absl::StrCat("it moves register ", number, " ", count, " times");
  }
  return std::nullopt;
}

Coordinates Plus(Coordinates a, const Coordinates& b) {
  for (auto [i, by] : llvm::zip_equal(a, b)) i += by;
  return a;
}

// One matrix load of subgroup 0. `row` is proved to be a vector elsewhere.
Fault CheckMatrices(const Places& offsets, const RegisterList& row,
                    const Places& tile, const RegisterList& result,
                    const Places& hardware) {
  using Instruction = tpk::MatrixLoadInstruction;
  const size_t word = hardware.registers.size();
  const size_t matrices = result.size() / word;
  if (result.size() % word != 0 || !llvm::isPowerOf2_64(matrices) ||
      matrices > Instruction::kMostMatrices) {
    return "no instruction loads that many matrices";
  }
  for (auto [lane, in_matrix] : llvm::enumerate(hardware.lanes)) {
    for (auto [slot, number] : llvm::enumerate(result)) {
      const Coordinates at = Plus(in_matrix, hardware.registers[slot % word]);
      const Coordinates loaded =
          Plus(offsets.lanes[slot / word * Instruction::kRows + at[0]],
               offsets.registers[row[at[1]]]);
      const Coordinates wanted = Plus(tile.lanes[lane], tile.registers[number]);
      if (loaded == wanted) continue;
      return absl::StrFormat("lane %d receives element [%s] in place of [%s]",
                             lane, absl::StrJoin(loaded, ", "),
                             absl::StrJoin(wanted, ", "));
    }
  }
  return std::nullopt;
}

Fault CheckAccess(tpk::AccessOpInterface access, const tpk::Target& target) {
  const auto issues = IssuesOf(access, target);
  if (Fault fault = FindFault(access, target, issues)) return fault;
  if (auto store = llvm::dyn_cast<tpk::SharedStoreOp>(*access)) {
    // A copy's lists are also those of its load.
    const tpk::BufferLoadOp copied = CopiedLoad(store, target);
    return copied ? FindFault(copied, target, issues) : std::nullopt;
  }
  auto load = llvm::dyn_cast<tpk::SharedLoadOp>(*access);
  if (!load || !load.crossesLanes()) return std::nullopt;
  return FindFault(load, issues, MatrixLoadsOf(load, target));
}

Verdict CheckOp(mlir::Operation* op, const tpk::Target& target) {
  Fault fault;
  if (auto mma = llvm::dyn_cast<tpk::MmaOp>(op)) {
    const tpk::MatrixInstruction* instruction = InstructionOf(mma, target);
    if (!instruction) {
      return Unknown{"the target has no instruction for it", SiteOf(op)};
    }
    fault = FindFault(mma, *instruction, IssuesOf(mma, *instruction));
  } else if (auto access = llvm::dyn_cast<tpk::AccessOpInterface>(op)) {
    if (!tpk::LayoutOf(access.getOffsets().getType())) {
      return Unknown{"it has no layout", SiteOf(op)};
    }
    fault = CheckAccess(access, target);
  }
  if (!fault) return Proved();
  Refuted refuted;
  refuted.site = SiteOf(op);
  refuted.witness = BrokenObligation{*fault};
  return refuted;
}

}  // namespace

Fault FindFault(tpk::MmaOp mma, const tpk::MatrixInstruction& instruction,
                llvm::ArrayRef<tpk::MmaIssue> issues) {
  for (mlir::Type type : mma->getOperandTypes()) {
    if (tpk::SpansLayout(llvm::cast<mlir::RankedTensorType>(type))) continue;
    return "an operand does not fill a layout";
  }
  return MmaProof(mma, instruction.layouts).Run(issues);
}

Fault FindFault(tpk::AccessOpInterface access, const tpk::Target& target,
                llvm::ArrayRef<RegisterList> issues) {
  const Places places(access.getOffsets().getType());
  for (const RegisterList& issue : issues) {
    if (issue.size() <= 1 || !places.Has(issue)) continue;
    if (Fault fault = CheckVector(access, target, places, issue)) {
      return absl::StrCat("it moves ", issue.size(), " elements at once, but ",
                          *fault);
    }
  }
  return CheckEachOnce(places, issues);
}

Fault FindFault(tpk::SharedLoadOp load, llvm::ArrayRef<RegisterList> issues,
                const tpk::MatrixLoads& loads) {
  using Instruction = tpk::MatrixLoadInstruction;
  const int64_t bytes = tpk::ElementBytes(load.getType());
  if (loads.results.size() != issues.size() ||
      (loads.transposes && bytes != 2)) {
    return "no instruction moves its elements between those layouts";
  }
  const Places offsets(load.getOffsets().getType());
  const Places tile(load.getType());
  const Places hardware(Instruction::Received(bytes, loads.transposes), 2);
  // Each subgroup then does what the first does, on its own elements.
  if (offsets.subgroups != tile.subgroups ||
      offsets.lanes.size() != hardware.lanes.size() ||
      tile.lanes.size() != hardware.lanes.size()) {
    return "its offsets and its result lie in different subgroups";
  }
  if (Fault fault = CheckEachOnce(tile, loads.results)) return fault;
  for (auto [row, result] : llvm::zip_equal(issues, loads.results)) {
    if (std::ssize(row) * bytes != Instruction::kRowBytes) {
      return "its rows are not known to be 16 aligned bytes";
    }
    if (Fault fault = CheckMatrices(offsets, row, tile, result, hardware)) {
      return fault;
    }
  }
  return std::nullopt;
}

Verdict CheckIssues(mlir::Operation* root, const tpk::Target& target) {
  Verdict verdict = Proved();
  root->walk([&](mlir::Operation* op) {
    verdict = CheckOp(op, target);
    return std::holds_alternative<Proved>(verdict)
               ? mlir::WalkResult::advance()
               : mlir::WalkResult::interrupt();
  });
  return verdict;
}

}  // namespace tileproof
