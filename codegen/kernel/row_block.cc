#include "codegen/kernel/row_block.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <vector>

#include "llvm/Support/MathExtras.h"

namespace tileproof {
namespace {

using ::tileproof::tpk::Layout;
using enum ::tileproof::tpk::Level;
using enum TileProgram::Role;
using Operand = TileProgram::Operand;
using Role = TileProgram::Role;

// The most elements of a tile that one thread holds: of a row that fits, so
// that it is read once; in a loop over a longer row; and of anything else.
constexpr int64_t kWholeRowElements = 32;
constexpr int64_t kLoopElements = 8;
constexpr int64_t kElements = 16;
constexpr int64_t kLongestTransposedSide = 64;

int64_t CeilPowerOfTwo(int64_t n) {
  return static_cast<int64_t>(llvm::PowerOf2Ceil(n));
}

class RowBlockChooser {
 public:
  explicit RowBlockChooser(BlockBuilder& builder) : builder_(builder) {
    program_.inputs.clear();
    for (TileProgram::Dimension& dimension : program_.dimensions) {
      if (dimension.role != kK) dimension.role = kM;
    }
    block_ = {std::vector<int64_t>(program_.dimensions.size(), 1), {}, {}};
    OrderDimensions();
  }

  RowBlock Choose() {
    const bool shares = SharesTerms();
    const RowBlock chosen = {shares ? kK : kN,
                             shares ? SharedRows() : OwnElements()};
    block_.sides[kM].length = chosen.layout.Extent(0);
    block_.sides[chosen.columns].length = chosen.layout.Extent(1);
    AddBlockLoops(program_, block_);
    return chosen;
  }

 private:
  // The operand with the most elements leads, the output before any input.
  void OrderDimensions() {
    const Operand* largest = program_.outputs.data();
    for (const Operand& read : program_.reads) {
      if (read.view.contents == View::kBuffer && Reduces(read) &&
          read.inner_first.size() > largest->inner_first.size()) {
        largest = &read;
      }
    }
    std::vector<int> all = largest->inner_first;
    if (const std::optional<int> fast = FastDimension(program_, *largest)) {
      all.insert(all.begin(), *fast);
    }
    for (int i = static_cast<int>(program_.dimensions.size()); i-- > 0;) {
      all.push_back(i);
    }
    for (int i : all) {
      if (!llvm::is_contained(order_, i)) order_.push_back(i);
    }
  }

  bool Reduces(const Operand& operand) const {
    return llvm::any_of(operand.inner_first, [&](int dimension) {
      return program_.dimensions[dimension].role == kK;
    });
  }

  // The elements of a side, were it not cut. It saturates.
  int64_t Elements(Role role) const {
    int64_t elements = 1;
    for (const auto& [own, size] : program_.dimensions) {
      if (own != role) continue;
      elements = std::min(
          elements * std::clamp<int64_t>(size.bounds().upper, 1, 1 << 30),
          int64_t{1} << 30);
    }
    return elements;
  }

  // Whether the tile has too few results for the threads, and may be reordered.
  bool SharesTerms() const {
    return Elements(kK) > 1 && Elements(kM) * 2 <= builder_.threads() &&
           llvm::all_of(program_.reductions, [](const auto& reduction) {
             return reduction[0].kind.has_value();
           });
  }

  int64_t Fill(Role role, int64_t room) {
    return FillSide(program_, order_, role, room, block_);
  }

  // How many neighbours along a side a thread should hold, up to `most`.
  int64_t Run(Role role, int64_t most) const {
    const std::vector<int>& side = block_.sides[role].dimensions;
    if (!builder_.options.aligned || side.empty()) return 1;
    int64_t run = 1;
    for (const Operand* operand : program_.operands()) {
      const bool counts = Reduces(*operand) || program_.reductions.empty();
      if (counts && FastDimension(program_, *operand) == side[0] &&
          operand->strides[side[0]][0] == 1) {
        run = std::max(run, builder_.Widest(*operand));
      }
    }
    return std::gcd(std::gcd(run, block_.sizes[side[0]]),
                    static_cast<int64_t>(
                        llvm::bit_floor<uint64_t>(std::max<int64_t>(most, 1))));
  }

  // Adds registers until the layout holds `rows` by `columns`.
  static Layout Holding(const Layout& layout, int64_t rows, int64_t columns) {
    return layout.RepeatedTo(
        {static_cast<int64_t>(llvm::alignTo(rows, layout.Extent(0))),
         static_cast<int64_t>(llvm::alignTo(columns, layout.Extent(1)))});
  }

  Layout SharedRows() {
    const int64_t rows = Fill(kM, builder_.threads());
    const int64_t own_rows = llvm::divideCeil(rows, subgroups_);
    const int64_t row_run = Run(kM, own_rows);
    const int64_t row_lanes =
        std::min(lanes_, CeilPowerOfTwo(llvm::divideCeil(own_rows, row_run)));
    const int64_t column_lanes = lanes_ / row_lanes;
    const int64_t whole_row = column_lanes * kWholeRowElements / row_run;
    const int64_t columns = Fill(
        kK, Elements(kK) <= whole_row
                ? whole_row
                : column_lanes * std::max<int64_t>(kLoopElements / row_run, 2));
    const Layout along_rows =
        Layout(kRegister, 0, row_run) * Layout(kLane, 0, row_lanes);
    const Layout along_columns =
        Layout(kRegister, 1, Run(kK, llvm::divideCeil(columns, column_lanes))) *
        Layout(kLane, 1, column_lanes);
    const bool rows_lead = program_.dimensions[order_[0]].role == kM;
    return Holding(
        (rows_lead ? along_rows * along_columns : along_columns * along_rows) *
            Layout(kSubgroup, 0, subgroups_),
        rows, columns);
  }

  // The dimension along which a transposed input is contiguous.
  std::optional<int> CrossDimension() const {
    const auto along = FastDimension(program_, program_.outputs[0]);
    if (!along || !program_.reductions.empty()) return std::nullopt;
    for (const Operand& read : program_.reads) {
      const std::optional<int> fast = FastDimension(program_, read);
      if (fast && fast != along && read.IsIndexedBy(*along)) return fast;
    }
    return std::nullopt;
  }

  Layout OwnElements() {
    if (const std::optional<int> cross = CrossDimension()) {
      program_.dimensions[*cross].role = kN;
    }
    const int64_t threads = builder_.threads();
    const int64_t columns = Fill(kN, kLongestTransposedSide);
    const int64_t rows = Fill(kM, threads * kElements / columns);
    const int64_t each = llvm::divideCeil(rows * columns, threads);
    const int64_t row_run =
        Run(kM, columns > 1 ? std::min<int64_t>(each, 4) : each);
    const int64_t column_run = Run(kN, each / row_run);
    // A square of lanes moves whole cache lines in both directions.
    const int64_t column_lanes = std::min(
        CeilPowerOfTwo(llvm::divideCeil(columns, column_run)),
        std::max(lanes_ / 8,
                 lanes_ / CeilPowerOfTwo(llvm::divideCeil(rows, row_run))));
    const Layout subgroup = Layout(kRegister, 0, row_run) *
                            Layout(kRegister, 1, column_run) *
                            Layout(kLane, 0, lanes_ / column_lanes) *
                            Layout(kLane, 1, column_lanes);
    const int64_t across = std::gcd(
        subgroups_,
        static_cast<int64_t>(llvm::divideCeil(columns, subgroup.Extent(1))));
    return Holding(subgroup * Layout(kSubgroup, 0, subgroups_ / across) *
                       Layout(kSubgroup, 1, across),
                   rows, columns);
  }

  BlockBuilder& builder_;
  TileProgram& program_ = builder_.program;
  Block& block_ = builder_.block;
  const int64_t lanes_ = builder_.target.subgroup_size;
  const int64_t subgroups_ = builder_.threads() / lanes_;
  std::vector<int> order_;  // The dimensions, innermost first.
};

}  // namespace

RowBlock ChooseRowBlock(BlockBuilder& builder) {
  return RowBlockChooser(builder).Choose();
}

}  // namespace tileproof
