#include "runtime/launcher.h"

#include <limits>
#include <optional>
#include <utility>
#include <variant>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "runtime/arguments.h"
#include "runtime/measure.h"
#include "support/status_macros.h"

namespace tileproof {
namespace {

absl::Status Inconsistent(std::string_view what) {
  return absl::InvalidArgumentError(
      absl::StrCat("the package is inconsistent: ", what));
}

// A copy of `input` in a layout that the argument accepts.
absl::StatusOr<Tensor> Rearrange(const Package::Argument& argument, int number,
                                 const Tensor& input) {
  TP_ASSIGN_OR_RETURN(Geometry geometry,
                      ChooseGeometry(argument, input.sizes()));
  TP_ASSIGN_OR_RETURN(Tensor copy, Tensor::Zeros(input.type(), geometry));
  copy.CopyElementsFrom(input);
  if (!geometry.MayOverlap()) return copy;
  bool survived = true;
  geometry.ForEachIndex(
      [&](Index index) { survived &= copy.Bits(index) == input.Bits(index); });
  if (survived && !argument.written) return copy;
  return absl::InvalidArgumentError(absl::StrCat(
      "the strides [", absl::StrJoin(geometry.strides, ", "), "] of %arg",
      number, " make elements of ", input.TypeName(), " share memory, but ",
      argument.written ? "it is written" : "its input's differ"));
}

absl::Status AppendKernelArgument(Package::KernelArgument::Kind kind,
                                  int64_t value, std::string& segment) {
  const size_t width = kind == Package::KernelArgument::kI32 ? 4 : 8;
  if (width == 4 && (value < std::numeric_limits<int32_t>::min() ||
                     value > std::numeric_limits<uint32_t>::max())) {
    return absl::OutOfRangeError(
        absl::StrCat("the kernel argument ", value, " does not fit 32 bits"));
  }
  segment.resize((segment.size() + width - 1) / width * width);
  segment.append(reinterpret_cast<const char*>(&value), width);
  return absl::OkStatus();
}

}  // namespace

// The device's state during one call.
class LoadedPackage::Invocation {
 public:
  Invocation(LoadedPackage& loaded, const Package::Function& function)
      : loaded_(loaded), device_(loaded.device_), function_(function) {}

  absl::StatusOr<CallResult> Run(std::span<const Tensor> inputs) && {
    TP_RETURN_IF_ERROR(RunCommands(inputs));
    for (const Package::View& view : OutputViews()) {
      TP_ASSIGN_OR_RETURN(const Geometry geometry, Resolve(view));
      TP_ASSIGN_OR_RETURN(Tensor output, Download(view.buffer, geometry));
      result_.outputs.push_back(std::move(output));
    }
    return std::move(result_);
  }

  // A kernel that updates in place does so many times, so there are no outputs.
  absl::StatusOr<std::vector<LaunchedKernel>> Time(
      std::span<const Tensor> inputs) && {
    is_timed_ = true;
    TP_RETURN_IF_ERROR(RunCommands(inputs));
    return std::move(result_.kernels);
  }

 private:
  absl::Status RunCommands(std::span<const Tensor> inputs) {
    const std::string& target = loaded_.package_.target;
    if (target != device_.target()) {
      return absl::FailedPreconditionError(
          absl::StrCat("the package is for ", target, ", but the device is a ",
                       device_.target()));
    }
    TP_RETURN_IF_ERROR(CheckInputs(function_, inputs));
    for (const Tensor& input : inputs) TP_RETURN_IF_ERROR(AddArgument(input));
    for (const Package::Allocation& allocation : function_.allocations) {
      TP_RETURN_IF_ERROR(AddAllocation(allocation));
    }
    for (const Package::Command& command : function_.commands) {
      TP_RETURN_IF_ERROR(std::visit(
          [this](const auto& action) { return Execute(action); }, command));
    }
    return absl::OkStatus();
  }

  struct Buffer {
    ElementType type;
    int64_t extent;
    void* address;

    char* At(int64_t position) const {
      return static_cast<char*>(address) + position * ByteWidth(type);
    }
    size_t bytes() const { return extent * ByteWidth(type); }
  };

  absl::Status AddBuffer(ElementType type, const Geometry& geometry,
                         const std::optional<std::string>& constant = {}) {
    TP_ASSIGN_OR_RETURN(const int64_t extent, geometry.Extent());
    Buffer buffer = {type, extent, nullptr};
    if (!constant) {
      TP_ASSIGN_OR_RETURN(memories_.emplace_back(),
                          device_.Allocate(buffer.bytes()));
      buffer.address = memories_.back().get();
    } else if (constant->size() == buffer.bytes()) {
      TP_ASSIGN_OR_RETURN(buffer.address, loaded_.Constant(*constant));
    } else {
      return Inconsistent("a constant's bytes do not fit its sizes");
    }
    facts_.push_back({geometry.sizes, geometry.strides, geometry.offset,
                      reinterpret_cast<int64_t>(buffer.address)});
    buffers_.push_back(buffer);
    return absl::OkStatus();
  }

  absl::Status AddAllocation(const Package::Allocation& allocation) {
    TP_ASSIGN_OR_RETURN(std::vector<int64_t> sizes,
                        EvaluateAll(allocation.sizes));
    return AddBuffer(allocation.type, Geometry::RowMajor(std::move(sizes)),
                     allocation.contents);
  }

  absl::Status AddArgument(const Tensor& input) {
    const int number = buffers_.size();
    const Package::Argument& argument = function_.arguments[number];
    const std::optional<Geometry> geometry =
        AdoptGeometry(argument, input.geometry());
    if (!geometry) {
      result_.rearranged.push_back(number);
      TP_ASSIGN_OR_RETURN(const Tensor copy,
                          Rearrange(argument, number, input));
      return AddArgument(copy);
    }
    TP_RETURN_IF_ERROR(AddBuffer(argument.type, *geometry));
    if (input.sizes().empty()) facts_.back().scalar = input.ScalarBits();
    return Upload(input, number);
  }

  absl::Status Upload(const Tensor& tensor, int number) const {
    const Buffer& buffer = buffers_[number];
    return device_.Copy(buffer.At(0), tensor.bytes().data(), buffer.bytes(),
                        CopyKind::kToDevice);
  }

  // All of a buffer's memory, seen through `geometry`.
  absl::StatusOr<Tensor> Download(int number, const Geometry& geometry) const {
    const Buffer& buffer = buffers_[number];
    std::string bytes(buffer.bytes(), '\0');
    TP_RETURN_IF_ERROR(device_.Copy(bytes.data(), buffer.At(0), bytes.size(),
                                    CopyKind::kToHost));
    return Tensor::FromBytes(buffer.type, geometry, std::move(bytes));
  }

  absl::StatusOr<std::vector<int64_t>> EvaluateAll(
      std::span<const LaunchExpr> formulas) const {
    std::vector<int64_t> values;
    for (const LaunchExpr& formula : formulas) {
      TP_ASSIGN_OR_RETURN(values.emplace_back(), Evaluate(formula, facts_));
    }
    return values;
  }

  absl::StatusOr<Geometry> Resolve(const Package::View& view) const {
    Geometry geometry;
    TP_ASSIGN_OR_RETURN(geometry.sizes, EvaluateAll(view.sizes));
    TP_ASSIGN_OR_RETURN(geometry.strides, EvaluateAll(view.strides));
    TP_ASSIGN_OR_RETURN(geometry.offset, Evaluate(view.offset, facts_));
    TP_ASSIGN_OR_RETURN(const int64_t extent, geometry.Extent());
    if (view.buffer < 0 || view.buffer >= std::ssize(buffers_) ||
        extent > buffers_[view.buffer].extent) {
      return Inconsistent("a view lies outside its buffer");
    }
    return geometry.Normalized();
  }

  std::vector<Package::View> OutputViews() const {
    std::vector<Package::View> views = function_.results;
    for (int i = 0; i < std::ssize(function_.arguments); ++i) {
      const Package::Argument& argument = function_.arguments[i];
      if (argument.written) {
        views.push_back(Package::View::Whole(i, argument.sizes.size()));
      }
    }
    return views;
  }

  absl::Status Execute(const Package::Copy& copy) const {
    TP_ASSIGN_OR_RETURN(const Geometry from, Resolve(copy.from));
    TP_ASSIGN_OR_RETURN(const Geometry to, Resolve(copy.to));
    const Buffer& source = buffers_[copy.from.buffer];
    const Buffer& target = buffers_[copy.to.buffer];
    if (source.type != target.type || from.sizes != to.sizes) {
      return Inconsistent("the two sides of a copy differ in type");
    }
    if (from.strides == to.strides && from.IsDense() && &source != &target) {
      return device_.Copy(target.At(to.offset), source.At(from.offset),
                          from.ElementCount() * ByteWidth(source.type),
                          CopyKind::kWithinDevice);
    }
    // No driver has a copy between arbitrary strides, so the host does it.
    TP_ASSIGN_OR_RETURN(const Tensor elements,
                        Download(copy.from.buffer, from));
    TP_ASSIGN_OR_RETURN(Tensor updated, Download(copy.to.buffer, to));
    updated.CopyElementsFrom(elements);
    return Upload(updated, copy.to.buffer);
  }

  absl::Status Execute(const Package::Dispatch& dispatch) {
    std::string reasons;
    for (const Package::Variant& variant : dispatch.variants) {
      TP_ASSIGN_OR_RETURN(const std::optional<std::string> broken,
                          FindBrokenCondition(variant.conditions, facts_,
                                              function_.arguments.size()));
      if (!broken) return Launch(variant);
      absl::StrAppend(&reasons, "\n  ", variant.symbol, ": ", *broken);
    }
    return absl::FailedPreconditionError(absl::StrCat(
        "no kernel of ", dispatch.name, " takes these inputs", reasons));
  }

  absl::Status Launch(const Package::Variant& variant) {
    TP_ASSIGN_OR_RETURN(const std::vector<int64_t> counts,
                        EvaluateAll(variant.workgroup_counts));
    if (*absl::c_min_element(counts) == 0) return absl::OkStatus();
    KernelLaunch launch = {variant.symbol,
                           {counts[0], counts[1], counts[2]},
                           variant.workgroup_size,
                           variant.dynamic_shared_bytes,
                           {}};
    for (const auto& [kind, formula] : variant.arguments) {
      TP_ASSIGN_OR_RETURN(const int64_t value, Evaluate(formula, facts_));
      TP_RETURN_IF_ERROR(AppendKernelArgument(kind, value, launch.arguments));
    }
    TP_ASSIGN_OR_RETURN(const Device::Module* module,
                        loaded_.Code(variant.code_object));
    result_.kernels.push_back(
        {launch.symbol, launch.workgroup_counts, launch.workgroup_size});
    if (!is_timed_) return device_.Launch(*module, std::move(launch));
    auto time_batch = [&](int count) {
      return device_.Time(*module, launch, count);
    };
    TP_ASSIGN_OR_RETURN(result_.kernels.back().time, MeasureLaunch(time_batch));
    return absl::OkStatus();
  }

  LoadedPackage& loaded_;
  const Device& device_;
  const Package::Function& function_;
  std::vector<Device::Memory> memories_;
  std::vector<Buffer> buffers_;
  std::vector<BufferFacts> facts_;  // One for each of `buffers_`.
  bool is_timed_ = false;
  CallResult result_;
};

absl::StatusOr<const Device::Module*> LoadedPackage::Code(int code_object) {
  if (code_object < 0 || code_object >= std::ssize(package_.code_objects)) {
    return Inconsistent("a kernel's code object is missing");
  }
  Device::Module& module = modules_[code_object];
  if (module == nullptr) {
    TP_ASSIGN_OR_RETURN(module,
                        device_.Load(package_.code_objects[code_object]));
  }
  return &module;
}

absl::StatusOr<void*> LoadedPackage::Constant(const std::string& contents) {
  Device::Memory& kept = constants_[&contents];
  if (kept == nullptr) {
    TP_ASSIGN_OR_RETURN(Device::Memory memory,
                        device_.Allocate(contents.size()));
    TP_RETURN_IF_ERROR(device_.Copy(memory.get(), contents.data(),
                                    contents.size(), CopyKind::kToDevice));
    kept = std::move(memory);
  }
  return kept.get();
}

absl::StatusOr<CallResult> LoadedPackage::Call(
    const Package::Function& function, std::span<const Tensor> inputs) {
  return Invocation(*this, function).Run(inputs);
}

absl::StatusOr<std::vector<LaunchedKernel>> LoadedPackage::Benchmark(
    const Package::Function& function, std::span<const Tensor> inputs) {
  return Invocation(*this, function).Time(inputs);
}

absl::StatusOr<const Package::Function*> FindFunction(
    const Package& package, std::string_view name, std::string_view given_by) {
  if (name.empty() && package.functions.size() == 1) {
    return &package.functions.front();
  }
  std::vector<std::string> names;
  for (const Package::Function& function : package.functions) {
    if (function.name == name) return &function;
    names.push_back(function.name);
  }
  return absl::InvalidArgumentError(absl::StrCat(
      given_by, " must name one of: ", absl::StrJoin(names, ", ")));
}

std::vector<std::string> OutputNames(const Package::Function& function) {
  std::vector<std::string> names;
  names.reserve(function.results.size());
  for (size_t i = 0; i < function.results.size(); ++i) {
    names.push_back(absl::StrCat("result ", i));
  }
  for (size_t i = 0; i < function.arguments.size(); ++i) {
    if (function.arguments[i].written) names.push_back(absl::StrCat("%arg", i));
  }
  return names;
}

absl::StatusOr<CallResult> Call(const Device& device, const Package& package,
                                const Package::Function& function,
                                std::span<const Tensor> inputs) {
  return LoadedPackage(device, package).Call(function, inputs);
}

absl::Duration TotalTime(std::span<const LaunchedKernel> kernels) {
  absl::Duration total;
  for (const LaunchedKernel& kernel : kernels) total += *kernel.time;
  return total;
}

}  // namespace tileproof
