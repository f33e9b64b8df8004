#include "codegen/plan/node_reader.h"

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "codegen/op_error.h"
#include "codegen/plan/linalg_shapes.h"
#include "codegen/plan/signature.h"
#include "ir/reductions.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

using ::mlir::AffineMap;
using ::mlir::Value;
using ::mlir::linalg::LinalgOp;
using Dimensions = std::vector<int>;
using Node = TileProgram::Node;
using Operand = TileProgram::Operand;

constexpr int kNoDimension = -1;

// A kernel has no index type.
mlir::Type KernelType(mlir::Type type) {
  type = mlir::getElementTypeOrSelf(type);
  return type.isIndex() ? mlir::IntegerType::get(type.getContext(), 64) : type;
}

bool IsScalarOp(mlir::Operation* op) {
  return llvm::isa<mlir::affine::AffineApplyOp>(op) ||
         (llvm::isa<mlir::arith::ArithDialect, mlir::math::MathDialect>(
              op->getDialect()) &&
          op->getNumResults() == 1);
}

// A linalg op, with the dimension that each of its loops runs along.
struct Instance {
  Update update;
  Dimensions dimensions;
  // Where its loops have put it, in the tile that all other ops work on.
  std::map<int, Formula> starts;
  llvm::DenseMap<Value, int> nodes;  // Of the values in its body.
  std::vector<int> results;          // Filled in if it is a reduction.

  LinalgOp op() const { return update.op; }
  AffineMap ResultMap(int result) const {
    return op().getMatchingIndexingMap(op().getDpsInitOperand(result));
  }
  // `map` must be a projected permutation.
  Dimensions DimensionsOf(AffineMap map) const {
    Dimensions indexed;
    for (unsigned i = 0; i < map.getNumResults(); ++i) {
      indexed.push_back(dimensions[map.getDimPosition(i)]);
    }
    return indexed;
  }
};

class NodeReader {
 public:
  NodeReader(const Evaluator& evaluator, TileProgram& program)
      : evaluator_(evaluator), program_(program) {}

  absl::Status Read(const Update& last, llvm::ArrayRef<View> outputs) {
    program_.op = last.op;
    Dimensions tile;
    TP_RETURN_IF_ERROR(AddOutputDimensions(last.op, outputs[0], tile));
    TP_ASSIGN_OR_RETURN(Instance * instance, Enter(last, 0, tile));
    for (auto [result, view] : llvm::enumerate(outputs)) {
      TileProgram::Output output;
      static_cast<Operand&>(output) =
          Indexed(view, instance->DimensionsOf(instance->ResultMap(result)),
                  last.tiles[result].getType());
      TP_ASSIGN_OR_RETURN(output.node, ReadResult(*instance, result));
      program_.outputs.push_back(std::move(output));
    }
    Finish();
    return absl::OkStatus();
  }

 private:
  // Numbers the dimensions as the loops of `op`, with gaps for its reductions.
  absl::Status AddOutputDimensions(LinalgOp op, const View& output,
                                   Dimensions& tile) {
    TP_RETURN_IF_ERROR(CheckOutputs(op));
    TP_ASSIGN_OR_RETURN(const auto extents, LoopExtents(op, evaluator_));
    for (const Formula& extent : extents) {
      program_.dimensions.push_back({TileProgram::kM, extent});
    }
    const AffineMap map = op.getMatchingIndexingMap(op.getDpsInitOperand(0));
    for (auto [i, dim] : llvm::enumerate(output.dims)) {
      tile.push_back(static_cast<int>(map.getDimPosition(i)));
      program_.dimensions[tile.back()].size = dim.size;
    }
    return absl::OkStatus();
  }

  static absl::Status CheckOutputs(LinalgOp op) {
    const auto all = op.getIndexingMapsArray();
    const auto maps = llvm::ArrayRef(all).take_back(op.getNumDpsInits());
    for (AffineMap map : maps) {
      if (!map.isProjectedPermutation()) {
        return OpError(op, "needs a different loop for each output dimension");
      }
      if (mlir::getUnusedDimsBitVector({map}) !=
          mlir::getUnusedDimsBitVector(maps)) {
        return OpError(op, "needs the same loops in each of its outputs");
      }
    }
    return absl::OkStatus();
  }

  // Places the op of `update`, whose `result` is read along `tile`.
  absl::StatusOr<Instance*> Enter(const Update& update, int result,
                                  const Dimensions& tile) {
    auto [entry, is_new] = instances_.try_emplace(update.op);
    Instance& instance = entry->second;
    if (!is_new) {
      if (instance.DimensionsOf(instance.ResultMap(result)) == tile) {
        return &instance;
      }
      return OpError(update.op, "is read in two orders in one dispatch");
    }
    TP_RETURN_IF_ERROR(CheckOutputs(update.op));
    instance.update = update;
    instance.dimensions.assign(instance.op().getNumLoops(), kNoDimension);
    for (auto [i, dimension] : llvm::enumerate(tile)) {
      instance.dimensions[instance.ResultMap(result).getDimPosition(i)] =
          dimension;
    }
    TP_RETURN_IF_ERROR(EnterLoops(instance, tile));
    if (llvm::is_contained(instance.dimensions, kNoDimension)) {
      TP_RETURN_IF_ERROR(PlaceReducedLoops(instance, tile));
      TP_RETURN_IF_ERROR(ReadReduction(instance));
    }
    return &instance;
  }

  absl::Status EnterLoops(Instance& instance, const Dimensions& tile) {
    if (!instance.op()->getParentOfType<mlir::scf::ForOp>()) {
      return absl::OkStatus();
    }
    if (std::exchange(tiled_, &instance)) {
      return OpError(
          instance.op(),
          "has loops of its own, as another op of its dispatch does");
    }
    TP_ASSIGN_OR_RETURN(const std::vector<Formula> starts,
                        TakeLoops(instance.update, tile, evaluator_, program_));
    for (auto [dimension, start] : llvm::zip_equal(tile, starts)) {
      instance.starts[dimension] = start;
    }
    return absl::OkStatus();
  }

  // Every reduction of a dispatch runs along all the dimensions that its result
  // lacks. The first one to be read may add them.
  absl::Status PlaceReducedLoops(Instance& instance, const Dimensions& tile) {
    std::vector<TileProgram::Dimension>& all = program_.dimensions;
    const bool adds = all.size() == tile.size() && reduced_.empty();
    TP_ASSIGN_OR_RETURN(const auto extents,
                        LoopExtents(instance.op(), evaluator_));
    for (auto [dimension, extent] :
         llvm::zip_equal(instance.dimensions, extents)) {
      if (adds && dimension == kNoDimension) {
        all.push_back({TileProgram::kK, extent});
      }
    }
    Dimensions reduced;
    for (int i = 0; i < std::ssize(all); ++i) {
      if (!llvm::is_contained(tile, i)) reduced.push_back(i);
    }
    if (all.size() != extents.size() ||
        (!reduced_.empty() && (reduced != reduced_ || tiled_ != nullptr))) {
      return OpError(instance.op(),
                     "reduces other loops than the ops of its dispatch share");
    }
    reduced_ = reduced;
    auto next = reduced.begin();
    for (int& dimension : instance.dimensions) {
      if (dimension != kNoDimension) continue;
      dimension = *next++;
      all[dimension].role = TileProgram::kK;
    }
    return absl::OkStatus();
  }

  absl::Status ReadReduction(Instance& instance) {
    LinalgOp op = instance.op();
    mlir::Block& body = *op.getBlock();
    TileProgram::Reduction reduction(op.getNumDpsInits());
    for (auto [i, accumulator] : llvm::enumerate(reduction)) {
      const Value out = op.getRegionOutputArgs()[i];
      TP_ASSIGN_OR_RETURN(accumulator.initial, ReadInitial(instance, i));
      accumulator.sum = instance.nodes[out] = Add(Node::kSupplied, out);
      accumulator.result = Add(Node::kSupplied, out);
      instance.results.push_back(accumulator.result);
    }
    const auto combinations = AsCombinations(op);
    for (auto [i, accumulator] : llvm::enumerate(reduction)) {
      TP_ASSIGN_OR_RETURN(accumulator.next,
                          ReadScalar(instance, body.back().getOperand(i)));
      if (!combinations) continue;
      accumulator.kind = (*combinations)[i].kind;
      accumulator.term = instance.nodes.at((*combinations)[i].term);
    }
    if (program_.reductions.empty()) {
      program_.op = op;
      first_ = &instance;
    }
    program_.reductions.push_back(std::move(reduction));
    return absl::OkStatus();
  }

  absl::StatusOr<int> ReadResult(Instance& instance, int result) {
    if (!instance.results.empty()) return instance.results[result];
    return ReadScalar(instance,
                      instance.op().getBlock()->back().getOperand(result));
  }

  absl::StatusOr<int> ReadInitial(const Instance& instance, int result) {
    const Dimensions tile = instance.DimensionsOf(instance.ResultMap(result));
    if (mlir::linalg::FillOp fill = instance.update.fill) {
      TP_ASSIGN_OR_RETURN(
          Instance * filler,
          Enter({llvm::cast<LinalgOp>(*fill), {}, {fill.output()}, {}}, 0,
                tile));
      return ReadResult(*filler, 0);
    }
    const Value start = instance.update.tiles[result];
    TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(start));
    if (view.contents == View::kComputed) return ReadComputed(start, tile);
    return AddRead(Indexed(view, tile, start.getType()));
  }

  absl::StatusOr<int> ReadComputed(Value tensor, const Dimensions& tile) {
    TP_ASSIGN_OR_RETURN(const Update update, TraceTensor(tensor, evaluator_));
    const int result = static_cast<int>(
        llvm::cast<mlir::OpResult>(BeforeCasts(tensor)).getResultNumber());
    TP_ASSIGN_OR_RETURN(Instance * instance, Enter(update, result, tile));
    return ReadResult(*instance, result);
  }

  absl::StatusOr<int> ReadInput(Instance& instance, mlir::OpOperand& input) {
    if (instance.op().isScalar(&input)) {
      return ReadScalar(instance, input.get());
    }
    const AffineMap map = instance.op().getMatchingIndexingMap(&input);
    TP_ASSIGN_OR_RETURN(const View view, evaluator_.ViewOf(input.get()));
    if (view.contents != View::kComputed) {
      TP_ASSIGN_OR_RETURN(const Operand read,
                          Mapped(instance, view, map, input.get().getType()));
      return AddRead(read);
    }
    if (!map.isProjectedPermutation()) {
      return OpError(instance.op(),
                     "reads a window of what its own dispatch computes");
    }
    return ReadComputed(input.get(), instance.DimensionsOf(map));
  }

  // `value` is in the body of `instance`, or is captured by it.
  absl::StatusOr<int> ReadScalar(Instance& instance, Value value) {
    if (instance.nodes.contains(value)) return instance.nodes[value];
    TP_ASSIGN_OR_RETURN(const int node, ReadNewScalar(instance, value));
    return instance.nodes[value] = node;
  }

  absl::StatusOr<int> ReadNewScalar(Instance& instance, Value value) {
    LinalgOp op = instance.op();
    mlir::Operation* definer = value.getDefiningOp();
    TP_RETURN_IF_ERROR(
        ElementTypeOf(value.getType(), definer ? definer : op).status());
    if (!definer && value.getParentBlock() == op.getBlock()) {
      const int number = llvm::cast<mlir::BlockArgument>(value).getArgNumber();
      return number < op.getNumDpsInputs()
                 ? ReadInput(instance, op->getOpOperand(number))
                 : ReadInitial(instance, number - op.getNumDpsInputs());
    }
    if (auto index = llvm::dyn_cast_or_null<mlir::linalg::IndexOp>(definer)) {
      return ReadIndex(instance, index);
    }
    // The launcher works out sizes. It would refuse arithmetic that wraps.
    const absl::StatusOr<Formula> bits = evaluator_.Number(value);
    if (!definer || (bits.ok() && value.getType().isIndex())) {
      TP_RETURN_IF_ERROR(bits.status());
      return AddRead(Indexed(View().Filled(*bits), {}, value.getType()));
    }
    if (auto extract = llvm::dyn_cast<mlir::tensor::ExtractOp>(definer)) {
      return ReadGather(instance, extract);
    }
    if (!IsScalarOp(definer)) {
      return OpError(definer, "cannot be compiled into a kernel");
    }
    return AddOp(instance, definer, definer->getOperands());
  }

  absl::StatusOr<int> AddOp(Instance& instance, mlir::Operation* op,
                            mlir::ValueRange values) {
    std::vector<int> operands;
    for (Value operand : values) {
      TP_ASSIGN_OR_RETURN(operands.emplace_back(),
                          ReadScalar(instance, operand));
    }
    const int node = Add(Node::kOp, op->getResult(0));
    program_.nodes[node].op = op;
    program_.nodes[node].operands = std::move(operands);
    return node;
  }

  absl::StatusOr<int> ReadGather(Instance& instance,
                                 mlir::tensor::ExtractOp extract) {
    TP_ASSIGN_OR_RETURN(const View view,
                        evaluator_.ViewOf(extract.getTensor()));
    if (view.contents == View::kComputed) {
      return OpError(extract, "reads a tensor that is not in memory");
    }
    TP_ASSIGN_OR_RETURN(const int number,
                        AddOp(instance, extract, extract.getIndices()));
    Node& node = program_.nodes[number];
    node.kind = Node::kRead;
    node.read = static_cast<int>(program_.reads.size());
    program_.reads.push_back({node.type, view, {}, {}, {}});
    return number;
  }

  absl::StatusOr<int> ReadIndex(const Instance& instance,
                                mlir::linalg::IndexOp index) {
    const AffineMap map = AffineMap::get(
        instance.dimensions.size(), 0,
        mlir::getAffineDimExpr(index.getDim(), index.getContext()));
    TP_ASSIGN_OR_RETURN(const Operand read,
                        Mapped(instance, View::RowMajor(View::kPositions, {0}),
                               map, index.getType()));
    return AddRead(read);
  }

  static Operand Indexed(const View& view, const Dimensions& tile,
                         mlir::Type type) {
    Operand operand = {KernelType(type), view, {}, {}, {}};
    for (auto [dimension, dim] : llvm::zip_equal(tile, view.dims)) {
      Move(operand, dimension, dim, 1);
    }
    std::ranges::reverse(operand.inner_first);
    return operand;
  }

  // An input of `instance`, at its place in the tile of the other ops.
  static absl::StatusOr<Operand> Mapped(const Instance& instance,
                                        const View& view, AffineMap map,
                                        mlir::Type type) {
    Operand operand = {KernelType(type), view, {}, {}, {}};
    for (size_t i = view.dims.size(); i-- > 0;) {
      TP_ASSIGN_OR_RETURN(const LinearIndex index,
                          AsLinearIndex(instance.op(), map.getResult(i)));
      const View::Dim& dim = view.dims[i];
      Formula position = index.constant;
      for (auto [dimension, coefficient] :
           llvm::zip_equal(instance.dimensions, index.coefficients)) {
        if (coefficient == 0) continue;
        Move(operand, dimension, dim, coefficient);
        if (!instance.starts.contains(dimension)) continue;
        position = position - instance.starts.at(dimension) * coefficient;
      }
      Formula& offset = operand.view.axes[dim.axis].offset;
      offset = offset + dim.stride * position;
    }
    return operand;
  }

  // Has each step along `dimension` take `steps` along `dim`.
  static void Move(Operand& operand, int dimension, const View::Dim& dim,
                   int64_t steps) {
    Extend(operand, dimension + 1);
    Formula& stride = operand.strides[dimension][dim.axis];
    stride = stride + dim.stride * steps;
    operand.inner_first.push_back(dimension);
  }

  static void Extend(Operand& operand, size_t dimensions) {
    operand.strides.resize(std::max(dimensions, operand.strides.size()),
                           std::vector<Formula>(operand.view.axes.size()));
  }

  int Add(Node::Kind kind, Value like) {
    Node& node = program_.nodes.emplace_back();
    node.kind = kind;
    node.type = KernelType(like.getType());
    return static_cast<int>(program_.nodes.size()) - 1;
  }

  // Equal reads share a node.
  int AddRead(const Operand& read) {
    for (auto [number, node] : llvm::enumerate(program_.nodes)) {
      if (node.kind == Node::kRead && node.operands.empty() &&
          program_.reads[node.read] == read) {
        return static_cast<int>(number);
      }
    }
    program_.nodes.push_back({Node::kRead,
                              read.element,
                              static_cast<int>(program_.reads.size()),
                              nullptr,
                              {}});
    program_.reads.push_back(read);
    return static_cast<int>(program_.nodes.size()) - 1;
  }

  void Finish() {
    for (Operand* operand : program_.operands()) {
      Extend(*operand, program_.dimensions.size());
      if (!tiled_) continue;
      for (const auto& [dimension, start] : tiled_->starts) {
        operand->Advance(dimension, start);
      }
    }
    if (program_.reductions.size() == 1) FindMatrixProduct();
  }

  void FindMatrixProduct() {
    const std::optional product = AsMatrixProduct(first_->op());
    if (!product || program_.outputs[0].IsIndexedBy(reduced_[0])) return;
    std::vector<Operand> inputs;
    for (auto [input, casts] :
         llvm::zip_equal(first_->op().getRegionInputArgs(), product->casts)) {
      const Node& node = program_.nodes[first_->nodes.at(input)];
      if (node.kind != Node::kRead) return;
      inputs.push_back(program_.reads[node.read]);
      inputs.back().casts.assign(casts.begin(), casts.end());
    }
    for (auto [i, dimension] : llvm::enumerate(program_.dimensions)) {
      if (dimension.role == TileProgram::kK || !inputs[1].IsIndexedBy(i)) {
        continue;
      }
      dimension.role =
          inputs[0].IsIndexedBy(i) ? TileProgram::kBatch : TileProgram::kN;
    }
    program_.inputs = std::move(inputs);
    program_.factor = product->factor;
  }

  const Evaluator& evaluator_;
  TileProgram& program_;
  std::map<mlir::Operation*, Instance> instances_;
  const Instance* first_ = nullptr;  // Of the reductions.
  const Instance* tiled_ = nullptr;  // The one that is inside loops.
  Dimensions reduced_;
};

}  // namespace

absl::Status ReadNodes(const Update& last, llvm::ArrayRef<View> outputs,
                       const Evaluator& evaluator, TileProgram& program) {
  return NodeReader(evaluator, program).Read(last, outputs);
}

}  // namespace tileproof
