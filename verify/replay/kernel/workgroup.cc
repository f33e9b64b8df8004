#include "verify/replay/kernel/workgroup.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "verify/site.h"

namespace tileproof::replay {
namespace {

namespace scf = ::mlir::scf;
using ::mlir::Operation;
using ::mlir::Value;

constexpr int64_t kOffsetReach = (int64_t{1} << 31) - 1;  // In bytes.
constexpr int64_t kWorkOfATouch = 4;

bool Writes(Operation* op) { return op->getNumResults() == 0; }

bool IsNarrow(Value value) {
  return !value || mlir::getElementTypeOrSelf(value).isInteger(32);
}

}  // namespace

WorkgroupRunner::WorkgroupRunner(Machine& machine, KernelLaunch launch)
    : machine_(machine), launch_(std::move(launch)), tile_ops_(machine) {
  now_.launch = launch_.number;
  for (auto [parameter, argument] :
       llvm::zip_equal(launch_.kernel.getArguments(), launch_.arguments)) {
    values_[parameter] = {argument.value};
    if (llvm::any_of(parameter.getUsers(), llvm::IsaPred<tpk::BufferStoreOp>)) {
      written_.insert(argument.buffer);
    }
  }
}

void WorkgroupRunner::Run(std::array<int64_t, 3> id) {
  id_ = id;
  ++now_.workgroup;
  shared_.clear();
  machine_.iteration.assign(id.begin(), id.end());
  Run(launch_.kernel.front());
}

void WorkgroupRunner::Run(mlir::Block& block) {
  for (Operation& op : block.without_terminator()) {
    if (!machine_.Spend(1)) return;
    if (auto loop = llvm::dyn_cast<scf::ForOp>(op)) {
      RunLoop(loop);
    } else if (auto branch = llvm::dyn_cast<scf::IfOp>(op)) {
      RunBranch(branch);
    } else if (auto access = llvm::dyn_cast<tpk::AccessOpInterface>(op)) {
      RunAccess(access);
    } else if (auto id = llvm::dyn_cast<tpk::WorkgroupIdOp>(op)) {
      values_[id] = {Scalar::Integer(static_cast<int32_t>(id_[id.getAxis()]))};
    } else if (auto barrier = llvm::dyn_cast<tpk::BarrierOp>(op)) {
      RunBarrier(barrier);
    } else if (op.getNumResults() != 1 || op.getNumRegions() > 0) {
      machine_.GiveUp(&op, "it has no semantics in a kernel");
    } else if (llvm::isa<tpk::SharedBufferOp>(op)) {
      values_[op.getResult(0)] = {Scalar::Open()};
    } else {
      Tile tile = tile_ops_.Compute(
          &op, llvm::map_to_vector(op.getOperands(), [&](Value operand) {
            return &values_.at(operand);
          }));
      values_[op.getResult(0)] = std::move(tile);
    }
  }
}

void WorkgroupRunner::Assign(mlir::ValueRange to, mlir::ValueRange from) {
  if (machine_.stopped()) return;
  auto tiles =
      llvm::map_to_vector(from, [&](Value v) { return values_.at(v); });
  for (auto [value, tile] : llvm::zip_equal(to, tiles)) {
    values_[value] = std::move(tile);
  }
}

int64_t WorkgroupRunner::Steering(Operation* user, Scalar value) {
  if (!value.known())
    machine_.GiveUp(user, "it is steered by an unknown value");
  return value.bits;
}

void WorkgroupRunner::RunLoop(scf::ForOp loop) {
  const auto bound = [&](Value v) { return Steering(loop, values_.at(v)[0]); };
  const int64_t upper = bound(loop.getUpperBound());
  const int64_t step = bound(loop.getStep());
  if (step < 1) return machine_.Undefined(loop, "has a step below 1");
  const int64_t most = ElementType::Of(loop.getStep().getType())->max_integer();
  Assign(loop.getRegionIterArgs(), loop.getInitArgs());
  for (int64_t i = bound(loop.getLowerBound()); i < upper && machine_.Spend(1);
       i += step) {
    if (i > most - step) return machine_.GiveUp(loop, "its counter overflows");
    values_[loop.getInductionVar()] = {Scalar::Integer(i)};
    machine_.iteration.push_back(i);
    Run(*loop.getBody());
    machine_.iteration.pop_back();
    Assign(loop.getRegionIterArgs(), loop.getYieldedValues());
  }
  Assign(loop.getResults(), loop.getRegionIterArgs());
}

void WorkgroupRunner::RunBranch(scf::IfOp branch) {
  mlir::Block* taken =
      Steering(branch, values_.at(branch.getCondition())[0]) != 0
          ? branch.thenBlock()
          : branch.elseBlock();
  if (!taken) return;
  Run(*taken);
  Assign(branch.getResults(), taken->getTerminator()->getOperands());
}

void WorkgroupRunner::RunBarrier(tpk::BarrierOp barrier) {
  ++now_.barriers;
  if (const std::optional<uint32_t> pending = barrier.getPending()) {
    now_.last_landed = std::max(now_.last_landed, async_stores_ - *pending);
  }
}

std::optional<std::vector<int64_t>> WorkgroupRunner::Addresses(
    tpk::AccessOpInterface access, std::vector<bool>& active) {
  const Value tile = access.getOffsets();
  const int64_t base =
      access.getBase() ? Steering(access, values_.at(access.getBase())[0]) : 0;
  const Tile* mask = access.getMask() ? &values_.at(access.getMask()) : nullptr;
  const bool wraps = IsNarrow(access.getBase()) && IsNarrow(tile);
  const bool has_reach = launch_.is_strict && IsNarrow(tile) &&
                         llvm::isa<mlir::BlockArgument>(access.getBuffer());
  const int64_t reach =
      kOffsetReach / tpk::ElementBytes(access.getBuffer().getType());
  std::vector<int64_t> addresses;
  for (auto [i, element] : llvm::enumerate(values_.at(tile))) {
    const int64_t offset = Steering(access, element);
    const uint64_t sum = static_cast<uint64_t>(base) + offset;
    addresses.push_back(wraps ? static_cast<int32_t>(sum)
                              : static_cast<int64_t>(sum));
    active.push_back(!mask || Steering(access, (*mask)[i]) != 0);
    if (has_reach && active.back() &&
        (base < 0 || offset < 0 || offset + (wraps ? base : 0) >= reach)) {
      machine_.Undefined(
          access, absl::StrFormat("takes element %s to address %d + %d, which "
                                  "32-bit offsets do not reach",
                                  NameOfPlace(tile, i), base, offset));
    }
    if (machine_.stopped()) return std::nullopt;
  }
  return addresses;
}

void WorkgroupRunner::RunAccess(tpk::AccessOpInterface access) {
  auto parameter = llvm::dyn_cast<mlir::BlockArgument>(access.getBuffer());
  if (parameter ? parameter.getOwner() != &launch_.kernel.front()
                : !access.getBuffer().getDefiningOp<tpk::SharedBufferOp>()) {
    return machine_.GiveUp(access, "its buffer is not known");
  }
  std::vector<bool> active;
  const auto addresses = Addresses(access, active);
  if (!addresses || !machine_.Spend(kWorkOfATouch * std::ssize(active))) return;
  if (auto fact = launch_.checks_facts
                      ? FindFalseFact(access, *addresses, active)
                      : std::nullopt) {
    return machine_.Undefined(access, *std::move(fact));
  }
  auto load = llvm::dyn_cast<tpk::BufferLoadOp>(*access);
  Tile data = Writes(access)            ? values_.at(access->getOperand(0))
              : load && load.getOther() ? values_.at(load.getOther())
                                        : Tile(active.size(), Scalar::Open());
  const KernelArgument* pointer =
      parameter ? &launch_.arguments[parameter.getArgNumber()] : nullptr;
  const int64_t size = pointer ? pointer->buffer->size
                               : access.getBuffer().getType().getNumElements();
  const std::vector<int> first_threads =
      ThreadsOf(access.getOffsets().getType(), /*writes=*/true);
  const std::vector<int>& threads =
      ThreadsOf(access.getOffsets().getType(), Writes(access));
  ++now_.turn;
  Toucher by = now_;
  by.op = access;
  auto store = llvm::dyn_cast<tpk::SharedStoreOp>(*access);
  if (store && store.getAsync()) by.async_store = ++async_stores_;
  auto read = llvm::dyn_cast<tpk::SharedLoadOp>(*access);
  const bool is_collective = read && read.crossesLanes();
  for (size_t i = 0; i < active.size() && !machine_.stopped(); ++i) {
    if (!active[i]) continue;
    by.thread = is_collective ? Toucher::kSeveralThreads : threads[i];
    by.first_thread = first_threads[i];
    const int64_t address =
        (*addresses)[i] + (pointer ? pointer->value.bits : 0);
    if (address < 0 || address >= size) {
      return machine_.Undefined(
          access, absl::StrFormat(
                      "takes element %s to address %d, outside a buffer of %d",
                      NameOfPlace(access.getOffsets(), i), address, size));
    }
    (this->*(pointer ? &WorkgroupRunner::TouchGlobal
                     : &WorkgroupRunner::TouchShared))(access, by, address,
                                                       data[i]);
  }
  if (!Writes(access)) values_[access->getResult(0)] = std::move(data);
}

void WorkgroupRunner::Touch(Cell& cell, const Toucher& by, int64_t address,
                            Scalar data) {
  const bool writes = Writes(by.op);
  // Only an element's first copy is stored to global memory, so it need not
  // matter whether the other copies were loaded before that.
  const int reader =
      llvm::isa<tpk::BufferLoadOp>(by.op) ? by.first_thread : by.thread;
  const Toucher* other =
      writes ? cell.FindRaceWithWrite(by) : cell.Read(by, reader);
  if (other && launch_.is_strict) {
    return machine_.Halt(
        {.kind = Stop::Kind::kRace,
         .op = by.op,
         .race = {{address},
                  {SiteOf(other->op), Writes(other->op), {}},
                  {SiteOf(by.op), writes, machine_.iteration}}});
  }
  if (!writes) return;
  const bool collides = cell.value && cell.writer.launch == by.launch &&
                        cell.writer.turn == by.turn &&
                        cell.value->bits != data.bits;
  cell.value = collides ? Scalar::Poison() : data;
  cell.writer = by;
}

void WorkgroupRunner::TouchGlobal(tpk::AccessOpInterface access,
                                  const Toucher& by, int64_t address,
                                  Scalar& data) {
  const auto parameter = llvm::cast<mlir::BlockArgument>(access.getBuffer());
  GlobalBuffer& buffer = *launch_.arguments[parameter.getArgNumber()].buffer;
  buffer.reached = std::max(buffer.reached, address + 1);
  if (written_.contains(&buffer))
    Touch(buffer.cells[address], by, address, data);
  if (!Writes(access)) data = buffer.At(address);
}

// Races are found by the byte, and a value is kept with its first byte.
void WorkgroupRunner::TouchShared(tpk::AccessOpInterface access,
                                  const Toucher& by, int64_t address,
                                  Scalar& data) {
  auto buffer = access.getBuffer().getDefiningOp<tpk::SharedBufferOp>();
  const mlir::Type type = buffer.getType().getElementType();
  const int64_t width = tpk::ElementBytes(type);
  const int64_t first = buffer.getAddress() + address * width;
  if (first + width > launch_.shared_bytes) {
    return machine_.Undefined(
        access, absl::StrFormat("touches byte %d of %d bytes of shared memory",
                                first + width - 1, launch_.shared_bytes));
  }
  if (first + width > std::ssize(shared_)) shared_.resize(first + width);
  bool is_whole = true;
  for (int64_t byte = first; byte < first + width; ++byte) {
    SharedCell& cell = shared_[byte];
    Touch(cell, by, byte, data);
    if (Writes(access))
      std::tie(cell.type, cell.first_byte) = std::pair(type, first);
    is_whole &= cell.type == type && cell.first_byte == first;
  }
  if (Writes(access)) return;
  const std::optional<Scalar>& value = shared_[first].value;
  data = !value ? Junk(type.isFloat()) : is_whole ? *value : Scalar::Open();
}

// Of the copies of an element, all load and the first stores.
const std::vector<int>& WorkgroupRunner::ThreadsOf(mlir::RankedTensorType tile,
                                                   bool writes) {
  constexpr int kNone = -2;
  std::vector<int>& threads = threads_[{tile, writes}];
  if (!threads.empty()) return threads;
  const tpk::LayoutAttr attribute = tpk::LayoutOf(tile);
  threads.assign(tile.getNumElements(), attribute ? kNone : 0);
  if (!attribute) return threads;
  const int rank = static_cast<int>(tile.getRank());
  const tpk::Layout layout = attribute.getValue();
  const auto lanes = layout.Positions(tpk::Level::kLane, rank);
  const auto registers = layout.Positions(tpk::Level::kRegister, rank);
  int thread = 0;
  for (const auto& subgroup : layout.Positions(tpk::Level::kSubgroup, rank)) {
    for (const auto& lane : lanes) {
      for (const auto& held : registers) {
        int64_t position = 0;
        for (auto [d, size] : llvm::enumerate(tile.getShape())) {
          position = position * size + (subgroup[d] + lane[d] + held[d]) % size;
        }
        int& holder = threads[position];
        if (holder == kNone) holder = thread;
        if (holder != thread && !writes) holder = Toucher::kSeveralThreads;
      }
      ++thread;
    }
  }
  return threads;
}

}  // namespace tileproof::replay
