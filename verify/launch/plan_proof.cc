#include "verify/launch/plan_proof.h"

#include <string>
#include <utility>
#include <variant>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "ir/stands_for.h"
#include "ir/tp_ops.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"
#include "verify/launch/index_ops.h"
#include "verify/launch/values.h"
#include "verify/launch/writes.h"
#include "verify/semantics/memory.h"
#include "verify/semantics/types.h"
#include "verify/terms/array.h"
#include "verify/terms/index.h"

namespace tileproof::launch {
namespace {

using ::mlir::Operation;
using ::mlir::func::FuncOp;

bool Fits(const Package::Argument& argument, Sort sort, mlir::Type type) {
  if (!prover::CheckSupported(type).ok() || prover::SortOf(type) != sort) {
    return false;
  }
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  if (!shaped) return argument.kind == Package::Argument::kScalar;
  return llvm::equal(shaped.getShape(), argument.sizes) &&
         argument.kind == (llvm::isa<mlir::MemRefType>(type)
                               ? Package::Argument::kMemref
                               : Package::Argument::kTensor);
}

// Whether a constant that is no splat lies in a buffer as `bytes`.
bool HasBytes(mlir::ElementsAttr elements, llvm::StringRef bytes) {
  if (auto stored = llvm::dyn_cast<mlir::DenseResourceElementsAttr>(elements)) {
    return !bytes.empty() && llvm::equal(stored.getData(), bytes);
  }
  auto dense = llvm::dyn_cast<mlir::DenseIntOrFPElementsAttr>(elements);
  if (!dense || dense.isSplat()) return false;
  return dense.getElementType().isInteger(1)
             ? llvm::equal(dense.getValues<bool>(), bytes)
             : llvm::equal(dense.getRawData(), bytes);
}

// The last op of the block in which a NaN's sign or payload may show, or null.
Operation* LastToSeeNanBits(mlir::Block& block) {
  const auto look = [](Operation* op) {
    const bool sees =
        llvm::isa<mlir::math::CopySignOp, mlir::func::CallOp>(op) ||
        (llvm::isa<mlir::arith::BitcastOp, mlir::tensor::BitcastOp,
                   mlir::vector::BitCastOp>(op) &&
         mlir::getElementTypeOrSelf(op->getOperand(0)).isFloat());
    return sees ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
  };
  for (Operation& op : llvm::reverse(block)) {
    if (op.walk(look).wasInterrupted()) return &op;
  }
  return nullptr;
}

// Contradictory conditions would prove anything. Most hold if all sizes are 1.
bool CanHold(Inquiry& inquiry, Facts& facts) {
  Graph& graph = inquiry.graph();
  const Term all = All(graph, inquiry.WithEverything(facts).Conditions());
  const Terms ones(all.variables().size(), graph.Int(1));
  return Substitute(all, all.variables(), ones).IsTrue() ||
         inquiry.solver().FindModel(all, {});
}

}  // namespace

PlanProof::PlanProof(Inquiry& inquiry, FuncOp source,
                     const Package::Function& plan,
                     const mlir::SymbolTable& kernels)
    : inquiry_(inquiry),
      source_(source),
      plan_(plan),
      kernels_(kernels),
      host_(inquiry, plan, source),
      executor_(prover::Role::kSource, inquiry.solver(), host_.facts(), {}) {}

bool PlanProof::Fail(Operation* op, std::string reason) {
  return inquiry_.Fail(op, std::move(reason), facts());
}

bool PlanProof::Run() {
  fits_source_ = !inquiry_.doubt() && BindArguments();
  if (!fits_source_) return false;
  Operation* const last_to_see = LastToSeeNanBits(source_.front());
  for (Operation& op : source_.front().without_terminator()) {
    inquiry_.nan_bits_matter() = last_to_see && op.isBeforeInBlock(last_to_see);
    if (!(llvm::isa<tp::DispatchOp>(op) ? RunDispatch(&op)
                                        : RunSource(&op) && FollowCopy(&op))) {
      return false;
    }
  }
  if (!RunCopies()) return false;
  if (next_command_ < plan_.commands.size()) {
    return Fail(source_, "its plan has more launches than it has dispatches");
  }
  if (!CanHold(inquiry_, facts())) {
    return Fail(source_, "no call was found that meets its plan's conditions");
  }
  return CompareOutputs() && !inquiry_.doubt();
}

std::vector<std::string> PlanProof::Assumptions() const {
  std::vector<std::string> assumed = {
      "the source's shapes are consistent",
      "64-bit index arithmetic does not overflow",
      "i64 arithmetic that computes an index does not overflow",
      "a call meets the conditions that the launcher checks"};
  if (absl::c_any_of(plan_.arguments, [](auto& x) { return x.written; })) {
    assumed.emplace_back(
        "a written memref argument overlaps neither itself nor another");
  }
  return assumed;
}

bool PlanProof::BindArguments() {
  if (!source_.getBody().hasOneBlock() ||
      !llvm::isa<mlir::func::ReturnOp>(source_.front().back()) ||
      source_.getNumArguments() != plan_.arguments.size() ||
      source_.getNumResults() != plan_.results.size()) {
    return Fail(source_, "its plan has other arguments or results");
  }
  for (auto [i, value, argument] :
       llvm::enumerate(source_.getArguments(), plan_.arguments)) {
    const Memory& memory = host_.buffers()[i];
    if (!Fits(argument, memory.sort, value.getType())) {
      return Fail(source_,
                  absl::StrCat("its plan gives %arg", i, " another type"));
    }
    if (auto type = llvm::dyn_cast<mlir::MemRefType>(value.getType())) {
      executor_.Bind(
          value, Allocate(executor_, {.contents = memory.contents,
                                      .layout = UnknownLayout(
                                          inquiry_.graph(), type, memory.shape),
                                      .argument = i}));
    } else {
      executor_.Bind(
          value, memory.contents ? memory.contents : host_.ScalarArgument(i));
    }
  }
  return true;
}

// Both sides then read the same array, whose elements do not matter.
bool PlanProof::BindConstant(Operation* op) {
  while (next_constant_ < plan_.allocations.size() &&
         !plan_.allocations[next_constant_].contents) {
    ++next_constant_;
  }
  mlir::ElementsAttr elements;
  if (next_constant_ == plan_.allocations.size() || op->use_empty() ||
      !matchPattern(op, mlir::m_Constant(&elements)) ||
      !HasBytes(elements, *plan_.allocations[next_constant_].contents)) {
    return false;
  }
  Memory& memory = host_.buffers()[plan_.arguments.size() + next_constant_];
  const mlir::ShapedType type = elements.getShapedType();
  if (!prover::CheckSupported(type).ok() ||
      prover::SortOf(type) != memory.sort ||
      memory.shape != prover::Constants(inquiry_.graph(), type.getShape())) {
    return false;
  }
  ++next_constant_;
  memory.Hold(host_.NewArray(memory.stored_sort()));
  executor_.Bind(op->getResult(0), memory.contents);
  return true;
}

bool PlanProof::RunSource(Operation* op) {
  if (BindConstant(op)) return true;
  const absl::Status status = executor_.RunOp(op);
  if (!status.ok()) return Fail(executor_.op(), std::string(status.message()));
  for (mlir::Value result : op->getResults()) {
    if (!result.getType().isInteger(64) || !BecomesAnIndex(result)) continue;
    executor_.Bind(result, AsSize(executor_.TermOf(result)));
  }
  return true;
}

bool PlanProof::RunDispatch(Operation* dispatch) {
  if (!RunCopies()) return false;
  if (next_command_ == plan_.commands.size()) {
    return Fail(dispatch, "the plan has no launch for it");
  }
  const std::vector<prover::Buffer> before = executor_.buffers().all();
  if (!RunSource(dispatch)) return false;
  std::vector<Product> products;
  for (mlir::Value result : dispatch->getResults()) {
    products.push_back({result, 0, executor_.TermOf(result)});
  }
  for (auto [i, old] : llvm::enumerate(before)) {
    const Term now = executor_.buffers()[i].contents;
    if (now != old.contents) products.push_back({nullptr, i, now});
  }
  return Launch(dispatch,
                std::get<Package::Dispatch>(plan_.commands[next_command_++]),
                products);
}

// Takes from `written` the buffer in which the product seems to lie.
std::optional<int> PlanProof::Place(const Product& product,
                                    std::vector<int>& written) {
  const std::optional<int> argument =
      product.result ? std::nullopt
                     : executor_.buffers()[product.buffer].argument;
  const TermSpan shape = ShapeOf(product.lambda);
  const auto found = absl::c_find_if(written, [&](int number) {
    const Memory& memory = host_.buffers()[number];
    return number == argument.value_or(number) && memory.writable &&
           memory.sort == product.lambda.sort() &&
           memory.shape.size() == shape.size() &&
           inquiry_.Proves(facts(),
                           AllEqual(inquiry_.graph(), memory.shape, shape));
  });
  if (found == written.end()) return std::nullopt;
  const int number = *found;
  std::erase(written, number);
  return number;
}

bool PlanProof::Launch(Operation* dispatch, const Package::Dispatch& launch,
                       const std::vector<Product>& products) {
  std::vector<FuncOp> kernels;
  std::vector<int> written;
  for (const Package::Variant& variant : launch.variants) {
    kernels.push_back(kernels_.lookup<FuncOp>(variant.symbol));
    if (!kernels.back() || kernels.back().isExternal()) {
      return Fail(dispatch,
                  absl::StrCat("its kernel @", variant.symbol, " is missing"));
    }
    llvm::append_range(written, WrittenBuffers(host_, variant, kernels.back()));
  }
  absl::c_sort(written);
  written.erase(llvm::unique(written), written.end());

  // A product that no buffer holds stays as it is, for a later match to fail.
  std::vector<Outcome> outcomes;
  std::vector<const Product*> placed;
  for (const Product& product : products) {
    if (const std::optional<int> number = Place(product, written)) {
      outcomes.emplace_back(*number, product.lambda);
      placed.push_back(&product);
    }
  }
  // A dispatch may store what is there already.
  for (int number : written) {
    const Memory& memory = host_.buffers()[number];
    if (memory.writable && memory.cells) {
      outcomes.emplace_back(number, memory.contents);
    }
  }
  Graph& graph = inquiry_.graph();
  Term is_left = graph.Bool(true);
  for (auto [variant, kernel] : llvm::zip_equal(launch.variants, kernels)) {
    const Term fits = All(graph, host_.Tests(variant.conditions));
    inquiry_.launch() = {variant.symbol, {}, And(is_left, fits)};
    if (!ProveVariant(inquiry_, host_, variant, kernel, outcomes, facts())) {
      return false;
    }
    is_left = And(is_left, Not(fits));
  }
  inquiry_.launch().reset();
  for (auto [outcome, product] : llvm::zip(outcomes, placed)) {
    Forget(*product, host_.buffers()[outcome.first]);
  }
  return true;
}

void PlanProof::Forget(const Product& product, Memory& memory) {
  memory.Hold(host_.NewArray(memory.stored_sort()));
  if (product.result) {
    executor_.Bind(product.result, memory.contents);
  } else {
    executor_.buffers().Edit(product.buffer).contents = memory.contents;
  }
}

const Package::Copy* PlanProof::NextCopy() const {
  return next_command_ < plan_.commands.size()
             ? std::get_if<Package::Copy>(&plan_.commands[next_command_])
             : nullptr;
}

bool PlanProof::RunCopies() {
  for (; NextCopy(); ++next_command_) {
    if (!RunCopy(*NextCopy())) return false;
  }
  return true;
}

// A tensor takes all the copies into its own new buffer, and a memref one.
bool PlanProof::FollowCopy(Operation* op) {
  auto copy = llvm::dyn_cast<mlir::memref::CopyOp>(op);
  if (!NextCopy() || !(copy || llvm::isa<mlir::tensor::InsertSliceOp>(op))) {
    return true;
  }
  const int number = NextCopy()->to.buffer;
  do {
    if (!RunCopy(*NextCopy())) return false;
    ++next_command_;
  } while (!copy && NextCopy() && NextCopy()->to.buffer == number);
  Product product = {};
  if (copy) {
    product.buffer = executor_.ViewOf(copy.getTarget()).buffer;
    product.lambda = executor_.buffers()[product.buffer].contents;
  } else {
    product.result = op->getResult(0);
    product.lambda = executor_.TermOf(product.result);
  }
  Memory& memory = host_.buffers()[number];
  std::vector<int> written = {number};
  if (!Place(product, written)) return true;
  const Terms index = AnyIndex(inquiry_.graph(), memory.shape);
  if (ValueMatcher(inquiry_).Refines(
          Read(product.lambda, index), Read(memory.contents, index),
          Domain(facts()).OverEach(index, memory.shape).facts())) {
    Forget(product, memory);
  }
  return true;
}

Term PlanProof::PositionIn(const Package::View& view, TermSpan index) {
  Term position = host_.Value(view.offset) - host_.Find(view.buffer)->offset;
  for (auto [i, stride] : llvm::zip(index, host_.Values(view.strides))) {
    position = position + i * stride;
  }
  return position;
}

Term PlanProof::Contents(const Package::View& view) {
  const Memory* memory = host_.Find(view.buffer);
  if (!memory) return {};
  const Terms shape = facts().Simplify(host_.Values(view.sizes));
  const Terms index = FreshIndex(inquiry_.graph(), shape.size());
  Facts& inside = Domain(facts()).OverEach(index, shape).facts();
  if (inside.IsKnownEmpty()) {
    return Lambda(index, shape, inquiry_.graph().Poison(memory->sort));
  }
  const std::optional<Terms> there =
      Locate(inquiry_, *memory, PositionIn(view, index), inside);
  if (there) return Lambda(index, shape, Read(memory->contents, *there));
  Fail(source_,
       "could not prove that each view in its plan lies in its buffer");
  return {};
}

bool PlanProof::RunCopy(const Package::Copy& copy) {
  Memory* to = host_.Find(copy.to.buffer);
  const Term from = Contents(copy.from);
  if (!to || !from) return false;
  if (!to->writable || to->sort != from.sort()) {
    return Fail(source_,
                "its plan has a copy into a buffer that cannot take it");
  }
  // The launcher refuses a copy between two shapes.
  const Terms index = AnyIndex(inquiry_.graph(), ShapeOf(from));
  const Domain points = Domain(facts()).OverEach(index, ShapeOf(from));
  if (points.facts().IsKnownEmpty()) return true;
  const std::optional<Writes> writes =
      Writes::Prove(inquiry_, source_, *to, points, PositionIn(copy.to, index));
  if (!writes) return false;
  to->cells = {};
  to->contents = Tabulate(inquiry_.graph(), to->shape, [&](TermSpan element) {
    return Ite(writes->Covers(element),
               Read(from, points.At(writes->WriterOf(element), index)),
               Read(to->contents, element));
  });
  return true;
}

bool PlanProof::Compare(Term source, Term target, std::string_view what) {
  if (!target) return false;
  Graph& graph = inquiry_.graph();
  Operation* end = &source_.front().back();
  const TermSpan shape = ShapeOf(target);
  const std::string claim = absl::StrCat("the plan gives ", what);
  if (!source.Is(prover::Kind::kLambda) ||
      ShapeOf(source).size() != shape.size()) {
    return Fail(end, absl::StrCat(claim, " another rank"));
  }
  if (!inquiry_.Require(facts(), AllEqual(graph, ShapeOf(source), shape), end,
                        absl::StrCat(claim, " its shape"))) {
    return false;
  }
  const Terms index = AnyIndex(graph, shape);
  Facts& inside = Domain(facts()).OverEach(index, shape).facts();
  return ValueMatcher(inquiry_).Refines(Read(source, index),
                                        Read(target, index), inside) ||
         inquiry_.Require(inside, graph.Bool(false), end,
                          absl::StrCat(claim, " its elements"));
}

bool PlanProof::CompareOutputs() {
  for (auto [i, value, view] :
       llvm::enumerate(source_.front().back().getOperands(), plan_.results)) {
    const auto* memref = std::get_if<prover::View>(&executor_.Get(value));
    if (!Compare(memref ? prover::Contents(executor_, *memref)
                        : executor_.TermOf(value),
                 Contents(view), absl::StrCat("result ", i))) {
      return false;
    }
  }
  return absl::c_all_of(
      executor_.buffers().all(), [&](const prover::Buffer& buffer) {
        return !buffer.argument ||
               Compare(buffer.contents,
                       host_.buffers()[*buffer.argument].contents,
                       absl::StrCat("%arg", *buffer.argument));
      });
}

}  // namespace tileproof::launch
