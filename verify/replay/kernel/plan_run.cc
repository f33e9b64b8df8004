#include "verify/replay/kernel/plan_run.h"

#include <algorithm>
#include <set>
#include <utility>
#include <variant>

#include "absl/algorithm/container.h"
#include "mlir/Support/DebugStringHelper.h"
#include "verify/replay/kernel/workgroup.h"

namespace tileproof::replay {
namespace {

// Buffers lie far apart, so an address names its buffer.
constexpr int kAddressBits = 48;
constexpr int64_t kAlignment = 256;

int64_t SizeOf(const Layout& layout) {
  return layout.empty() ? 0 : layout.Highest() + 1;
}

bool IsReasonable(const Layout& layout) {
  double span = static_cast<double>(layout.offset);
  for (auto [size, stride] : llvm::zip(layout.sizes, layout.strides)) {
    if (size < 0 || stride < 0) return false;
    span += static_cast<double>(size) * static_cast<double>(stride);
  }
  return layout.sizes.size() == layout.strides.size() && layout.offset >= 0 &&
         IsAddressable(layout.sizes) && span < 0x1p44;
}

bool HasElements(mlir::MemRefType buffer, tileproof::ElementType type) {
  using enum tileproof::ElementType;
  return mlir::debugString(buffer.getElementType()) ==
         NameOf(type == kIndex ? kI64 : type);
}

Scalar Unknown(int64_t) { return Scalar::Open(); }

}  // namespace

PlanRun::PlanRun(Machine& machine, const Package::Function& plan,
                 mlir::ModuleOp kernels, const PlanLead& lead,
                 const std::vector<Argument>& arguments)
    : machine_(machine),
      plan_(plan),
      kernels_(kernels),
      lead_(lead),
      arguments_(arguments) {}

bool PlanRun::Run(int64_t work) {
  for (auto [type, place, argument] :
       llvm::zip_equal(plan_.arguments, lead_.arguments, arguments_)) {
    if (!AddArgument(type, place, argument)) return false;
  }
  return Holds(plan_.conditions) &&
         absl::c_all_of(plan_.allocations,
                        [&](const auto& x) { return AddAllocation(x); }) &&
         absl::c_all_of(plan_.commands, [&](const Package::Command& command) {
           return machine_.stopped() ||
                  std::visit([&](const auto& x) { return Execute(x, work); },
                             command);
         });
}

bool PlanRun::AddArgument(const Package::Argument& type,
                          const BufferFacts& place, const Argument& argument) {
  const Layout layout = {place.offset, Indices(IndexSpan(place.sizes)),
                         Indices(IndexSpan(place.strides))};
  if (!IsReasonable(layout)) return false;
  const std::optional<InverseLayout> inverse = InverseLayout::Of(layout);
  if (!inverse && !layout.empty()) return false;
  buffers_.push_back({SizeOf(layout), [=](int64_t address) {
                        Indices index;
                        return inverse->Find(address, index)
                                   ? argument.element(
                                         Linearize(index, layout.sizes))
                                   : Junk(IsFloat(type.type));
                      }});
  types_.push_back(type.type);
  BufferFacts& facts = facts_.emplace_back(place);
  facts.address = (std::ssize(facts_) << kAddressBits) +
                  llvm::mod(place.address, kAlignment) / ByteWidth(type.type) *
                      ByteWidth(type.type);
  if (type.kind == Package::Argument::kScalar) {
    const Scalar scalar = argument.element(0);
    facts.scalar = IsFloat(type.type) ? DoubleToBits(type.type, scalar.real())
                                      : scalar.bits;
  }
  return true;
}

bool PlanRun::AddAllocation(const Package::Allocation& allocation) {
  const std::optional<Indices> sizes = Values(allocation.sizes);
  if (!sizes || absl::c_any_of(*sizes, [](int64_t n) { return n < 0; }) ||
      !IsAddressable(*sizes)) {
    return false;
  }
  const Layout layout = Layout::RowMajor(*sizes);
  const Scalar first =
      allocation.contents ? Scalar::Open() : Junk(IsFloat(allocation.type));
  buffers_.push_back({SizeOf(layout), [first](int64_t) { return first; }});
  types_.push_back(allocation.type);
  facts_.push_back({{layout.sizes.begin(), layout.sizes.end()},
                    {layout.strides.begin(), layout.strides.end()},
                    0,
                    (std::ssize(facts_) + 1) << kAddressBits});
  return IsReasonable(layout);
}

std::optional<int64_t> PlanRun::Value(const LaunchExpr& formula) const {
  const absl::StatusOr<int64_t> value = tileproof::Evaluate(formula, facts_);
  return value.ok() ? std::optional(*value) : std::nullopt;
}

std::optional<Indices> PlanRun::Values(
    llvm::ArrayRef<LaunchExpr> formulas) const {
  Indices values;
  for (const LaunchExpr& formula : formulas) {
    const std::optional<int64_t> value = Value(formula);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

bool PlanRun::Holds(const std::vector<Package::Condition>& conditions) const {
  return absl::c_all_of(conditions, [&](const Package::Condition& condition) {
    return Value(condition.test).value_or(0) != 0;
  });
}

std::optional<PlanRun::Elements> PlanRun::Resolve(
    const Package::View& view) const {
  const std::optional<Indices> sizes = Values(view.sizes);
  const std::optional<Indices> strides = Values(view.strides);
  const std::optional<int64_t> offset = Value(view.offset);
  if (!sizes || !strides || !offset || view.buffer < 0 ||
      view.buffer >= std::ssize(buffers_)) {
    return std::nullopt;
  }
  Elements elements = {&buffers_[view.buffer], {*offset, *sizes, *strides}};
  if (!IsReasonable(elements.layout) ||
      SizeOf(elements.layout) > elements.buffer->size) {
    return std::nullopt;
  }
  return elements;
}

// Nothing is moved until it is read.
bool PlanRun::Execute(const Package::Copy& copy, int64_t) {
  const std::optional<Elements> from = Resolve(copy.from);
  const std::optional<Elements> to = Resolve(copy.to);
  if (!from || !to || from->layout.sizes != to->layout.sizes) return false;
  if (to->layout.empty()) return true;
  const std::optional<InverseLayout> inverse = InverseLayout::Of(to->layout);
  if (!inverse) return false;
  GlobalBuffer& buffer = buffers_[copy.to.buffer];
  buffer = {
      buffer.size, [inverse, layout = from->layout, source = *from->buffer,
                    old = buffer](int64_t address) {
        Indices index;
        return inverse->Find(address, index) ? source.At(layout.Address(index))
                                             : old.At(address);
      }};
  return true;
}

bool PlanRun::Execute(const Package::Dispatch& dispatch, int64_t work) {
  for (const Package::Variant& variant : dispatch.variants) {
    if (Holds(variant.conditions)) return Launch(variant, work);
  }
  return false;
}

bool PlanRun::Launch(const Package::Variant& variant, int64_t work) {
  const std::optional<Indices> counts = Values(variant.workgroup_counts);
  KernelLaunch launch = {
      kernels_.lookupSymbol<mlir::func::FuncOp>(variant.symbol),
      {},
      ++launches_,
      variant.dynamic_shared_bytes};
  if (!counts || *absl::c_min_element(*counts) < 0 || !IsAddressable(*counts) ||
      !launch.kernel || !launch.kernel.getBody().hasOneBlock() ||
      launch.kernel.getNumArguments() != variant.arguments.size()) {
    return false;
  }
  for (auto [type, argument] :
       llvm::zip_equal(launch.kernel.getArgumentTypes(), variant.arguments)) {
    const std::optional<int64_t> value = Value(argument.value);
    if (!value) return false;
    if (type.isInteger(32) || type.isInteger(64)) {
      launch.arguments.push_back(
          {Scalar::Integer(ElementType::Of(type)->Wrap(*value))});
      continue;
    }
    const uint64_t number = (*value >> kAddressBits) - 1;
    auto memref = llvm::dyn_cast<mlir::MemRefType>(type);
    if (!memref || number >= buffers_.size() ||
        !HasElements(memref, types_[number])) {
      return false;
    }
    launch.arguments.push_back(
        {Scalar::Integer((*value - facts_[number].address) /
                         ByteWidth(types_[number])),
         &buffers_[number]});
  }

  // The suspect goes first, then the last, and then all the others.
  WorkgroupRunner runner(machine_, launch);
  const int64_t total = ElementCount(*counts);
  const int64_t stop = machine_.work() + work;
  std::set<int64_t> done;
  const auto run = [&](int64_t number) {
    if (number < 0 || number >= total || machine_.stopped() ||
        machine_.work() > stop || !done.insert(number).second) {
      return;
    }
    const Indices id = Delinearize(number, *counts);
    runner.Run({id[0], id[1], id[2]});
  };
  if (variant.symbol == lead_.kernel &&
      absl::c_equal(lead_.workgroup, *counts, std::less())) {
    run(Linearize(lead_.workgroup, *counts));
  }
  run(total - 1);
  for (int64_t i = 0;
       i < total && machine_.work() <= stop && !machine_.stopped(); ++i) {
    run(i);
  }
  if (std::ssize(done) == total) return true;
  // Those that were not run may overwrite anything older.
  for (GlobalBuffer* buffer : runner.written()) {
    buffer->initial = Unknown;
    absl::erase_if(buffer->cells, [&](const auto& entry) {
      return entry.second.writer.launch != launch.number;
    });
  }
  return true;
}

}  // namespace tileproof::replay
