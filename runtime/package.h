// A compiled module: its kernels, how to launch them, and what was proved.
//
// A function's buffers are numbered: first its arguments, then its allocations.
// Formulas, views and copies name buffers by that number. A matmul with a given
// accumulator has arguments 0, 1 and 2 and allocation 3; its commands copy 2 to
// 3 and dispatch a kernel on 0, 1 and 3; and its result is a view of 3.

#ifndef TILEPROOF_RUNTIME_PACKAGE_H_
#define TILEPROOF_RUNTIME_PACKAGE_H_

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/element_type.h"
#include "runtime/launch_expr.h"

namespace tileproof {

struct Package {
  // A size, stride or offset that the caller chooses. As MLIR's kDynamic.
  static constexpr int64_t kDynamic = std::numeric_limits<int64_t>::min();

  // As MLIR's strided<[...], offset: ...>, in elements. None is negative.
  struct Layout {
    std::vector<int64_t> strides;
    int64_t offset = 0;
    bool operator==(const Layout&) const = default;
  };

  struct Argument {
    // Only a memref may be written. A scalar has no sizes and no memory.
    enum Kind { kTensor, kMemref, kScalar };
    Kind kind = kTensor;
    ElementType type = ElementType::kF32;
    std::vector<int64_t> sizes;
    // What the kernels accept; absent for dense row-major. An input that fits
    // reaches them as it is, and any other is laid out anew.
    std::optional<Layout> layout;
    // Its final contents are an output. It overlaps neither itself nor another.
    bool written = false;
    bool operator==(const Argument&) const = default;
  };

  struct Condition {
    LaunchExpr test;
    std::string reason;  // Such as "linalg.matmul", or "aligned rows".
    bool operator==(const Condition&) const = default;
  };

  // A temporary, a constant, or the memory of a result: dense row-major, at an
  // address that is a multiple of 256. Sizes read earlier buffers only.
  struct Allocation {
    ElementType type = ElementType::kF32;
    std::vector<LaunchExpr> sizes;
    // A constant's bytes. Any other starts uninitialised.
    std::optional<std::string> contents = std::nullopt;
    bool operator==(const Allocation&) const = default;
  };

  // Elements of a buffer. The offset counts from the buffer's address, so that
  // of a whole argument is LaunchExpr::Offset(buffer).
  struct View {
    int buffer = 0;
    std::vector<LaunchExpr> sizes;
    std::vector<LaunchExpr> strides;
    LaunchExpr offset;
    bool operator==(const View&) const = default;

    // All of a buffer, as it lies.
    static View Whole(int buffer, int rank);
  };

  // Both views have the same element type and sizes.
  struct Copy {
    View from;
    View to;
    bool operator==(const Copy&) const = default;
  };

  // Each lies at the next multiple of its width in the kernel's arguments.
  struct KernelArgument {
    // An i32 may be signed, unsigned or a float's bits, but must fit.
    enum Kind { kPointer, kI32, kI64 };
    Kind kind = kPointer;
    LaunchExpr value;  // A pointer's is built on LaunchExpr::Address.
    bool operator==(const KernelArgument&) const = default;
  };

  // One kernel for a dispatch, which is right whenever its conditions hold.
  struct Variant {
    std::vector<Condition> conditions;
    int code_object = 0;
    std::string symbol;
    std::vector<KernelArgument> arguments;
    std::array<int, 3> workgroup_size = {1, 1, 1};
    // LDS beyond that which the code object itself declares.
    int dynamic_shared_bytes = 0;
    // x, y, z. A zero launches nothing.
    std::array<LaunchExpr, 3> workgroup_counts = {1, 1, 1};
    bool operator==(const Variant&) const = default;
  };

  // Launches the first variant whose conditions hold.
  struct Dispatch {
    std::string name;
    std::vector<Variant> variants;
    bool operator==(const Dispatch&) const = default;
  };

  using Command = std::variant<Copy, Dispatch>;

  struct Function {
    std::string name;
    std::vector<Argument> arguments;
    // What the source program needs of its arguments' sizes and scalars, beyond
    // their types. A call that breaks one is refused.
    std::vector<Condition> conditions;
    std::vector<Allocation> allocations;
    std::vector<Command> commands;  // Each ends before the next starts.
    std::vector<View> results;
    bool operator==(const Function&) const = default;
  };

  // One step of the compilation. It holds no time, so that the same input
  // always gives the same package.
  struct Step {
    std::string name;
    bool proved = false;
    std::vector<std::string> assumptions;
    std::vector<std::string> allowances;
    bool operator==(const Step&) const = default;
  };

  std::string target;                     // Such as "gfx942".
  std::vector<std::string> code_objects;  // As the driver loads them.
  std::vector<Function> functions;
  std::vector<Step> steps;
  bool operator==(const Package&) const = default;
};

inline Package::View Package::View::Whole(int buffer, int rank) {
  View view = {buffer, {}, {}, LaunchExpr::Offset(buffer)};
  for (int dimension = 0; dimension < rank; ++dimension) {
    view.sizes.push_back(LaunchExpr::Size(buffer, dimension));
    view.strides.push_back(LaunchExpr::Stride(buffer, dimension));
  }
  return view;
}

}  // namespace tileproof

#endif  // TILEPROOF_RUNTIME_PACKAGE_H_
