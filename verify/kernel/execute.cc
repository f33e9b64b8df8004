#include "verify/kernel/execute.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "ir/kernel/tpk_ops.h"
#include "llvm/ADT/TypeSwitch.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Matchers.h"

namespace tileproof::tpk {
namespace {

namespace arith = ::mlir::arith;
using ::mlir::Operation;
using ::mlir::Value;
// Row-major. A double holds any i32, and any float of a kernel, exactly.
using Tile = std::vector<double>;

constexpr double kAnyValue = std::numeric_limits<double>::quiet_NaN();

llvm::ArrayRef<int64_t> ShapeOf(Value value) {
  auto tile = llvm::dyn_cast<mlir::RankedTensorType>(value.getType());
  return tile ? tile.getShape() : llvm::ArrayRef<int64_t>();
}

int64_t CountOf(Value value) {
  return mlir::ShapedType::getNumElements(ShapeOf(value));
}

std::string PlaceOf(Value tile, int64_t position) {
  const auto place =
      mlir::delinearize(position, mlir::computeStrides(ShapeOf(tile)));
  return absl::StrCat("[", absl::StrJoin(place, ", "), "]");
}

// For each element of `part`, its position in `whole` if `part` starts at
// `origin`. A dimension of size 1 in `whole` is broadcast.
std::vector<int64_t> Positions(Value part, Value whole,
                               llvm::ArrayRef<int64_t> origin) {
  std::vector<int64_t> positions = {0};
  for (auto [dim, size] : llvm::enumerate(ShapeOf(whole))) {
    const int64_t start = origin.empty() ? 0 : origin[dim];
    std::vector<int64_t> longer;
    for (int64_t position : positions) {
      for (int64_t i = 0; i < ShapeOf(part)[dim]; ++i) {
        longer.push_back(position * size + (start + i) % size);
      }
    }
    positions = std::move(longer);
  }
  return positions;
}

std::optional<double> OnIntegers(Operation* op, int32_t a, int32_t b) {
  using Bits = std::optional<uint32_t>;
  const uint32_t x = a, y = b;
  if (auto compare = llvm::dyn_cast<arith::CmpIOp>(op)) {
    return arith::applyCmpPredicate(compare.getPredicate(), llvm::APInt(32, x),
                                    llvm::APInt(32, y));
  }
  const Bits bits = llvm::TypeSwitch<Operation*, Bits>(op)
                        .Case([&](arith::AddIOp) { return x + y; })
                        .Case([&](arith::SubIOp) { return x - y; })
                        .Case([&](arith::MulIOp) { return x * y; })
                        .Case([&](arith::DivUIOp) { return x / y; })
                        .Case([&](arith::RemUIOp) { return x % y; })
                        .Case([&](arith::AndIOp) { return x & y; })
                        .Case([&](arith::OrIOp) { return x | y; })
                        .Case([&](arith::XOrIOp) { return x ^ y; })
                        .Case([&](arith::MinSIOp) { return a < b ? x : y; })
                        .Case([&](arith::MaxSIOp) { return a < b ? y : x; })
                        .Case([&](arith::MinUIOp) { return x < y ? x : y; })
                        .Case([&](arith::MaxUIOp) { return x < y ? y : x; })
                        .Default([](auto) { return std::nullopt; });
  if (!bits) return std::nullopt;
  return static_cast<int32_t>(*bits);
}

double Rounded(double value, mlir::Type type) {
  llvm::APFloat number(value);
  bool inexact = false;
  number.convert(llvm::cast<mlir::FloatType>(mlir::getElementTypeOrSelf(type))
                     .getFloatSemantics(),
                 llvm::APFloat::rmNearestTiesToEven, &inexact);
  return number.convertToDouble();
}

// Nothing for an op, or an operand, that is not understood.
std::optional<double> OnElements(Operation* op, llvm::ArrayRef<double> x) {
  if (llvm::isa<arith::SelectOp>(op) && !std::isnan(x[0])) {
    return x[0] != 0 ? x[1] : x[2];
  }
  if (llvm::isa<arith::ExtFOp, arith::TruncFOp>(op) &&
      !op->hasAttr("roundingmode")) {
    return Rounded(x[0], op->getResult(0).getType());
  }
  if (x.size() != 2 || std::isnan(x[0] + x[1])) return std::nullopt;
  const mlir::Type type = mlir::getElementTypeOrSelf(op->getOperand(0));
  const bool is_logic =
      type.isInteger(1) &&
      llvm::isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op);
  if (!type.isInteger(32) && !is_logic) return std::nullopt;
  return OnIntegers(op, static_cast<int32_t>(x[0]), static_cast<int32_t>(x[1]));
}

class Machine {
 public:
  Machine(const Launch& launch, int64_t& budget)
      : launch_(launch), budget_(budget) {}

  Execution Run(mlir::func::FuncOp kernel) && {
    run_.buffers.resize(kernel.getNumArguments());
    for (auto [argument, value] :
         llvm::zip_equal(kernel.getArguments(), launch_.arguments)) {
      values_[argument] = {static_cast<double>(value)};
    }
    Run(kernel.front());
    return std::move(run_);
  }

 private:
  bool Stopped() const { return run_.gave_up || run_.undefined; }

  void Spend(int64_t work) { run_.gave_up |= (budget_ -= work) < 0; }

  void Run(mlir::Block& block) {
    Spend(1);
    for (Operation& op : block.without_terminator()) {
      for (Value result : op.getResults()) Spend(CountOf(result));
      if (Stopped()) return;
      if (auto loop = llvm::dyn_cast<mlir::scf::ForOp>(op)) {
        RunLoop(loop);
      } else if (auto access = llvm::dyn_cast<AccessOpInterface>(op)) {
        RunAccess(access);
      } else if (op.getNumResults() == 1) {
        Tile result = Compute(&op);
        values_[op.getResult(0)] = std::move(result);
      } else {
        run_.gave_up |= !llvm::isa<BarrierOp>(op);
      }
    }
  }

  void RunLoop(mlir::scf::ForOp loop) {
    auto assign = [&](mlir::ValueRange to, mlir::ValueRange from) {
      auto tiles =
          llvm::map_to_vector(from, [&](Value v) { return values_[v]; });
      for (auto [value, tile] : llvm::zip_equal(to, tiles))
        values_[value] = tile;
    };
    const double lower = values_[loop.getLowerBound()][0];
    const double upper = values_[loop.getUpperBound()][0];
    const double step = values_[loop.getStep()][0];
    run_.gave_up |= !(step >= 1) || std::isnan(lower + upper);
    assign(loop.getRegionIterArgs(), loop.getInitArgs());
    for (int64_t trip = 0; lower + trip * step < upper && !Stopped(); ++trip) {
      values_[loop.getInductionVar()] = {lower + trip * step};
      Run(*loop.getBody());
      assign(loop.getRegionIterArgs(), loop.getYieldedValues());
    }
    assign(loop.getResults(), loop.getRegionIterArgs());
  }

  Tile Compute(Operation* op) {
    const Value result = op->getResult(0);
    Tile tile(CountOf(result));
    auto fill = [&](double value) { std::ranges::fill(tile, value); };
    auto gather = [&](llvm::ArrayRef<int64_t> origin) {
      const Tile& source = values_[op->getOperand(0)];
      llvm::transform(Positions(result, op->getOperand(0), origin),
                      tile.begin(),
                      [&](int64_t position) { return source[position]; });
    };
    llvm::TypeSwitch<Operation*>(op)
        .Case([&](arith::ConstantOp) { fill(Constant(result)); })
        .Case([&](WorkgroupIdOp id) { fill(launch_.workgroup[id.getAxis()]); })
        .Case([&](SharedBufferOp) {})
        .Case([&](RangeOp) { std::iota(tile.begin(), tile.end(), 0); })
        .Case([&](SplatOp splat) { fill(values_[splat.getScalar()][0]); })
        .Case([&](BroadcastOp) { gather({}); })
        .Case([&](SliceOp slice) { gather(slice.getOffsets()); })
        .Case([&](JoinOp join) { Join(join, tile); })
        .Case([&](MmaOp mma) { tile = Multiply(mma); })
        .Default([&](auto) { MapElements(op, tile); });
    return tile;
  }

  double Constant(Value value) {
    if (llvm::APInt n; matchPattern(value, mlir::m_ConstantInt(&n))) {
      if (n.getBitWidth() == 1) return n.getZExtValue();
      if (n.getBitWidth() == 32) return n.getSExtValue();
    }
    if (llvm::APFloat x(0.0); matchPattern(value, mlir::m_ConstantFloat(&x))) {
      if (x.isFinite() && x.getSizeInBits(x.getSemantics()) <= 32) {
        return x.convertToDouble();
      }
    }
    run_.gave_up = true;
    return 0;
  }

  void Join(JoinOp join, Tile& tile) {
    for (auto [piece, origin] :
         llvm::zip(join.getPieces(), join.getOrigins())) {
      for (auto [position, value] :
           llvm::zip_equal(Positions(piece, join, origin), values_[piece])) {
        tile[position] = value;
      }
    }
  }

  // Only sums that are exact in every order count.
  Tile Multiply(MmaOp mma) {
    const Tile &lhs = values_.at(mma.getLhs()), &rhs = values_.at(mma.getRhs());
    Tile sums = values_.at(mma.getAccumulator());
    const int64_t n = ShapeOf(mma)[1], k = ShapeOf(mma.getLhs())[1];
    Spend(std::ssize(sums) * k / 16);
    for (int64_t i = 0; i < std::ssize(sums) && !Stopped(); ++i) {
      double size = std::abs(sums[i]),
             fraction = std::abs(std::fmod(sums[i], 1));
      for (int64_t j = 0; j < k; ++j) {
        const double term = lhs[i / n * k + j] * rhs[i % n * k + j];
        sums[i] += term;
        size += std::abs(term);
        fraction += std::abs(term - std::trunc(term));
      }
      run_.gave_up |= size > (1 << 24) || fraction > 0;
    }
    return sums;
  }

  void MapElements(Operation* op, Tile& tile) {
    run_.gave_up |= !op->hasTrait<mlir::OpTrait::Elementwise>();
    const auto operands = llvm::map_to_vector(
        op->getOperands(), [&](Value value) { return &values_.at(value); });
    for (size_t i = 0; i < tile.size() && !Stopped(); ++i) {
      const auto x = llvm::map_to_vector(operands, [i](const Tile* from) {
        return (*from)[i % from->size()];
      });
      if (llvm::isa<arith::DivUIOp, arith::RemUIOp>(op) && x[1] == 0) {
        run_.undefined = {op, "divides by zero"};
        return;
      }
      const std::optional<double> element = OnElements(op, x);
      run_.gave_up |= !element;
      tile[i] = element.value_or(0);
    }
  }

  void RunAccess(AccessOpInterface access) {
    const double base = access.getBase() ? values_[access.getBase()][0] : 0;
    const Tile& offsets = values_.at(access.getOffsets());
    const Tile mask = access.getMask() ? values_.at(access.getMask())
                                       : Tile(offsets.size(), 1);
    std::vector<int32_t> addresses;
    for (auto [offset, on] : llvm::zip_equal(offsets, mask)) {
      run_.gave_up |= std::isnan(base + offset + on);
      if (Stopped()) return;
      addresses.push_back(
          static_cast<int32_t>(static_cast<int64_t>(base + offset)));
    }
    if (access.getFactsAttr()) CheckFacts(access, addresses, mask);
    Spend(8 * std::ssize(addresses));

    const bool is_load = access->getNumResults() == 1;
    auto load = llvm::dyn_cast<BufferLoadOp>(*access);
    Tile data = !is_load                  ? values_.at(access->getOperand(0))
                : load && load.getOther() ? values_.at(load.getOther())
                                          : Tile(addresses.size());
    std::set<int32_t> stored;
    for (auto [i, address] : llvm::enumerate(addresses)) {
      if (mask[i] == 0) continue;
      if (!Touch(access, i, address)) return;
      if (is_load) {
        data[i] = Read(access.getBuffer(), address);
      } else {
        const bool collides = !stored.insert(address).second &&
                              Read(access.getBuffer(), address) != data[i];
        Write(access.getBuffer(), address, collides ? kAnyValue : data[i]);
      }
    }
    if (is_load) values_[access->getResult(0)] = std::move(data);
  }

  bool Touch(AccessOpInterface access, int64_t position, int64_t address) {
    auto argument = llvm::dyn_cast<mlir::BlockArgument>(access.getBuffer());
    const int64_t size = argument
                             ? launch_.arguments[argument.getArgNumber()]
                             : access.getBuffer().getType().getNumElements();
    if (address < 0 || address >= size) {
      run_.undefined = {
          access, absl::StrFormat("takes element %s to address %d, outside a "
                                  "buffer of %d",
                                  PlaceOf(access.getOffsets(), position),
                                  address, size)};
    } else if (argument) {
      int64_t& reached = run_.buffers[argument.getArgNumber()].reached;
      reached = std::max(reached, address + 1);
    }
    return !Stopped();
  }

  // Shared memory is kept by byte address, for one element type.
  double& Shared(Value buffer, int64_t address) {
    auto shared = buffer.getDefiningOp<SharedBufferOp>();
    const mlir::Type element = shared.getType().getElementType();
    run_.gave_up |=
        std::exchange(shared_type_, element) != element && !shared_.empty();
    const int64_t byte =
        shared.getAddress() + address * element.getIntOrFloatBitWidth() / 8;
    return shared_.try_emplace(byte, kAnyValue).first->second;
  }

  double Read(Value buffer, int64_t address) {
    auto argument = llvm::dyn_cast<mlir::BlockArgument>(buffer);
    return argument ? run_.At(argument.getArgNumber(), address)
                    : Shared(buffer, address);
  }

  void Write(Value buffer, int64_t address, double value) {
    auto argument = llvm::dyn_cast<mlir::BlockArgument>(buffer);
    (argument ? run_.buffers[argument.getArgNumber()].written[address]
              : Shared(buffer, address)) = value;
  }

  void CheckFacts(AccessOpInterface access,
                  const std::vector<int32_t>& addresses, const Tile& mask) {
    const FactsAttr facts = access.getFactsAttr();
    const Value tile = access.getOffsets();
    const auto strides = mlir::computeStrides(ShapeOf(tile));
    for (auto [dim, stride] : llvm::enumerate(strides)) {
      for (int64_t i = 0; i < std::ssize(addresses) && !run_.false_fact; ++i) {
        const int64_t along = i / stride % ShapeOf(tile)[dim];
        auto continues = [&](llvm::ArrayRef<int64_t> groups) {
          return along % groups[dim] != 0;
        };
        auto refute = [&](const char* name, llvm::ArrayRef<int64_t> list,
                          const std::string& what) {
          run_.false_fact = {
              access,
              absl::StrFormat("declares %s %d along dimension %d, but "
                              "element %s has %s",
                              name, list[dim], dim, PlaceOf(tile, i), what)};
        };
        const int64_t before = along > 0 ? i - stride : i;
        const uint32_t step =
            static_cast<uint32_t>(addresses[i]) - addresses[before];
        auto after = [&] {
          return absl::StrCat("address ", addresses[i], ", after ",
                              addresses[before]);
        };
        if (continues(facts.getContiguity()) && step != 1) {
          refute("contiguity", facts.getContiguity(), after());
        } else if (!continues(facts.getContiguity()) &&
                   addresses[i] % facts.getDivisibility()[dim] != 0) {
          refute("divisibility", facts.getDivisibility(),
                 absl::StrCat("address ", addresses[i]));
        } else if (continues(facts.getConstancy()) && step != 0) {
          refute("constancy", facts.getConstancy(), after());
        } else if (continues(facts.getMaskConstancy()) &&
                   mask[i] != mask[before]) {
          refute("mask_constancy", facts.getMaskConstancy(),
                 "another mask than the one before");
        }
      }
    }
  }

  const Launch& launch_;
  int64_t& budget_;
  Execution run_;
  llvm::DenseMap<Value, Tile> values_;
  llvm::DenseMap<int64_t, double> shared_;
  mlir::Type shared_type_;
};

}  // namespace

double Execution::At(int argument, int64_t address) const {
  const std::map<int64_t, double>& written = buffers[argument].written;
  if (auto found = written.find(address); found != written.end()) {
    return found->second;
  }
  // Never zero, which a masked load often gives.
  return static_cast<double>(
      1 + (address * address + 5 * address + 7 * argument) % 31);
}

Execution Execute(mlir::func::FuncOp kernel, const Launch& launch,
                  int64_t& budget) {
  return Machine(launch, budget).Run(kernel);
}

}  // namespace tileproof::tpk
