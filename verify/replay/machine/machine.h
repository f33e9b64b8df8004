// The state of one run of one program.

#ifndef TILEPROOF_VERIFY_REPLAY_MACHINE_MACHINE_H_
#define TILEPROOF_VERIFY_REPLAY_MACHINE_MACHINE_H_

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/time/time.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"
#include "verify/replay/machine/provenance.h"
#include "verify/replay/machine/values.h"
#include "verify/verdict.h"

namespace tileproof::replay {

struct MachineOptions {
  // Stop wherever the semantics leave a choice, rather than take one. A source
  // runs so, since it must be defined under every reading.
  bool strict = false;
  bool bounds_errors = false;  // Keep Scalar::error.
  bool ignores_zero_sign = false;
  bool traces = false;  // Keep Scalar::origin.
  bool reverses_unordered_reductions = false;
  // Moves each result of an approximated function by this many floats.
  int library_bias = 0;
  int64_t max_work = std::numeric_limits<int64_t>::max();
  absl::Time deadline = absl::InfiniteFuture();
};

// A size or index that is not what an op needs.
struct Shortfall {
  int64_t have = 0;
  int64_t want = 0;
  bool must_equal = false;
  int check = 0;  // Orders the checks of one op.
};

struct Contest;

// Why a machine stopped.
struct Stop {
  enum class Kind { kUndefined, kRace, kGaveUp, kOutOfWork };

  // Whether the program is to blame.
  bool is_fault() const { return kind <= Kind::kRace; }

  Kind kind = Kind::kGaveUp;
  mlir::Operation* op = nullptr;
  std::string what = {};
  std::vector<int64_t> iteration = {};
  std::optional<Shortfall> shortfall = {};
  Race race = {};
  std::shared_ptr<const Contest> contest = {};
};

// How the ops that run now are run. See survey.h.
struct Mode {
  bool surveying = false;    // No element is read.
  bool in_parallel = false;  // Under a loop that looks for races.
  bool deferred = false;     // This code has already been found defined.
  // The first buffer made in the innermost surveyed or parallel iteration.
  int64_t first_local_serial = 0;
};

// After a stop, every value is meaningless and every op returns at once. Only
// the first stop is kept.
class Machine {
 public:
  // Must be made within RunOnDeepStack.
  explicit Machine(const MachineOptions& options);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;

  const MachineOptions& options() const { return options_; }

  template <typename T, typename... Arguments>
  T* New(Arguments&&... arguments) {
    auto object = std::make_unique<T>(std::forward<Arguments>(arguments)...);
    T* pointer = object.get();
    objects_.push_back(std::move(object));
    work_ += kWorkPerObject;
    return pointer;
  }
  const Shaped* NewShaped(Shaped shaped) {
    work_ += kWorkPerObject;
    return new (shaped_.Allocate()) Shaped(std::move(shaped));
  }
  Buffer* NewBuffer(const Layout& layout, Contents* contents,
                    Buffer::Owner owner);
  int64_t next_serial() const { return next_serial_; }

  bool stopped() const { return stop_.has_value(); }
  const std::optional<Stop>& stop() const { return stop_; }
  void Halt(Stop stop);
  void Undefined(mlir::Operation* op, std::string what,
                 std::optional<Shortfall> shortfall = std::nullopt);
  void GiveUp(mlir::Operation* op, std::string why);
  // Marks what may or may not be defined: a strict machine gives up.
  void Doubt(mlir::Operation* op, const char* why);
  // Goes on after having given up. False if it has stopped for another reason.
  bool Recover();

  // Counts work, about one unit for each scalar op. False once stopped.
  bool Spend(int64_t work) {
    work_ += work;
    if (work_ >= next_check_) CheckLimits();
    return !stopped();
  }
  // As Spend, for code that may recurse.
  bool Descend(int64_t work) {
    if (static_cast<char*>(__builtin_frame_address(0)) < stack_limit_) {
      Halt({.kind = Stop::Kind::kOutOfWork, .what = "a chain is too long"});
    }
    return Spend(work);
  }
  int64_t work() const { return work_; }

  // Adds a decision, or a quantity that must not vary, to `path`.
  void Pin(int64_t value) {
    path = (path ^ static_cast<uint64_t>(value)) * 0x9e3779b97f4a7c15 + 1;
    path ^= path >> 29;
  }
  void Pin(IndexSpan values) {
    for (int64_t value : values) Pin(value);
  }

  bool Logs(Footprint::Kind kind) const {
    return mode.in_parallel ||
           (mode.surveying && kind <= Footprint::Kind::kAtomic);
  }

  bool traces() const { return options_.traces; }
  Provenance& provenance() { return provenance_; }
  Scalar Computed(mlir::Operation* op, Scalar value,
                  llvm::ArrayRef<Scalar> operands = {}) {
    if (!traces()) return value;
    return provenance_.Derive(Origin::kComputed, op, value, operands);
  }
  Scalar Passed(Origin::Kind kind, mlir::Operation* op, Scalar value) {
    return traces() ? provenance_.Derive(kind, op, value, value) : value;
  }

  Mode mode;
  uint64_t path = 0;
  std::vector<Footprint> footprints;
  std::vector<int64_t> iteration;  // The enclosing loops' variables.
  bool used_library = false;       // An approximated function was called.

 private:
  static constexpr int64_t kWorkPerObject = 15;

  void CheckLimits();

  MachineOptions options_;
  std::optional<Stop> stop_;
  int64_t work_ = 0;
  int64_t next_check_ = 0;
  int64_t next_serial_ = 0;
  const char* stack_limit_;
  Provenance provenance_;
  std::vector<std::unique_ptr<Object>> objects_;
  llvm::SpecificBumpPtrAllocator<Shaped> shaped_;
};

// An element is computed by recursion through all that it depends on, which
// can be a million ops deep.
void RunOnDeepStack(llvm::function_ref<void()> function);

}  // namespace tileproof::replay

#endif  // TILEPROOF_VERIFY_REPLAY_MACHINE_MACHINE_H_
