#include "verify/launch/variant.h"

#include <optional>

#include "absl/algorithm/container.h"
#include "verify/launch/global_memory.h"
#include "verify/launch/kernel_run.h"
#include "verify/semantics/types.h"
#include "verify/terms/index.h"
#include "verify/terms/scalar.h"

namespace tileproof::launch {
namespace {

using ::mlir::func::FuncOp;
using Argument = Package::KernelArgument;
using prover::Kind;

// The buffer into which a pointer points, or -1.
int BufferOf(const std::vector<Memory>& buffers, Term pointer) {
  const auto found = absl::c_find_if(buffers, [&](const Memory& memory) {
    return memory.address && pointer.MentionsAny(memory.address.variables());
  });
  return found == buffers.end() ? -1
                                : static_cast<int>(found - buffers.begin());
}

// What the kernel gets, but for a remainder by 2^32 that it cannot notice.
const LaunchExpr& Passed(const Argument& argument) {
  const LaunchExpr& value = argument.value;
  const bool wraps = argument.kind == Argument::kI32 &&
                     value.op == LaunchExpr::kMod &&
                     value.operands.size() == 2 &&
                     value.operands[1] == LaunchExpr(int64_t{1} << 32);
  return wraps ? value.operands[0] : value;
}

// Whether a condition only keeps a size within what the hardware can count, or
// aligns an address or a product.
bool IsLimit(Term condition) {
  if (condition.Is(Kind::kNonNegative)) {
    return prover::Polynomial(condition[0]).constant >= 1 << 15;
  }
  return condition.Is(Kind::kZero) && condition.variables().size() > 1 &&
         absl::c_any_of(condition[0].operands(),
                        [](Term atom) { return atom.Is(Kind::kDiv); });
}

// What the conditions say that a stride is, wherever an index multiplies it.
Term StrideInEffect(Term stride, Term size, TermSpan conditions, Facts& facts) {
  for (Term condition : conditions) {
    if (!condition.Is(Kind::kOr)) continue;
    for (Term option : condition.operands()) {
      const auto line =
          option.Is(Kind::kZero) ? AsLine(option[0], stride) : std::nullopt;
      if (line && (line->slope * line->slope).IsConstant(1) &&
          facts.With(condition).With(Positive(size - 1)).Implies(option)) {
        return -line->rest * line->slope;
      }
    }
  }
  return stride;
}

class VariantProof {
 public:
  VariantProof(Inquiry& inquiry, Host& host, const Package::Variant& variant,
               FuncOp kernel, Facts& facts)
      : inquiry_(inquiry),
        host_(host),
        variant_(variant),
        kernel_(kernel),
        buffers_(host.buffers()),
        facts_(&facts) {}

  bool Prove(const std::vector<Outcome>& outcomes) {
    AssumeConditions();
    if (facts_->IsKnownEmpty()) return true;
    std::optional<KernelCall> call = MakeCall();
    if (!call) return false;
    Expected expected;
    for (const auto& [buffer, lambda] : outcomes) {
      expected.emplace_back(&buffers_[buffer],
                            Substitute(lambda, steps_, strides_));
    }
    KernelRun run(inquiry_, *std::move(call));
    if (!run.Understands(kernel_) ||
        !run.shared_memory().ProveSafe(kernel_,
                                       variant_.dynamic_shared_bytes)) {
      return false;
    }
    // A loop must end, even if nothing depends on it.
    kernel_.walk([&](mlir::scf::ForOp loop) { run.LoopOf(loop); });
    return ProveGlobalMemory(run, kernel_, expected, *facts_);
  }

 private:
  // A condition that only gives a stride has then said all that it has to.
  void AssumeConditions() {
    const Terms conditions = host_.Tests(variant_.conditions);
    Terms replaced;
    for (Memory& memory : buffers_) {
      for (auto [size, step, stride] :
           llvm::zip_equal(memory.shape, memory.steps, memory.strides)) {
        if (step == stride) continue;
        const Term in_effect =
            StrideInEffect(stride, size, conditions, *facts_);
        if (in_effect != stride) replaced.push_back(stride);
        steps_.push_back(step);
        strides_.push_back(stride = in_effect);
      }
    }
    Terms limits;
    for (Term condition : conditions) {
      if (IsLimit(condition)) {
        limits.push_back(condition);
      } else if (!condition.Is(Kind::kOr) || !condition.MentionsAny(replaced)) {
        facts_ = &facts_->With(condition);
      }
    }
    inquiry_.SetLimits(facts_->Simplify(limits));
    for (Memory& memory : buffers_) {
      if (!memory.contents) continue;
      memory.contents = Substitute(memory.contents, steps_, strides_);
      memory.strides = facts_->Simplify(memory.strides);
      memory.shape = facts_->Simplify(memory.shape);
    }
  }

  std::optional<KernelCall> MakeCall() {
    auto size = kernel_->getAttrOfType<mlir::DenseI64ArrayAttr>(
        tpk::TpkDialect::kWorkgroupSize);
    if (!size || !llvm::equal(size.asArrayRef(), variant_.workgroup_size) ||
        !kernel_.getBody().hasOneBlock() ||
        kernel_.getNumArguments() != variant_.arguments.size()) {
      Misfit();
      return std::nullopt;
    }
    const Terms counts =
        facts_->Simplify(host_.Values(variant_.workgroup_counts));
    const Terms id = AnyIndex(inquiry_.graph(), counts);
    inquiry_.launch()->workgroup_id = id;
    KernelCall call = {Domain(*facts_).OverEach(id, counts), id,
                       &host_.floats()};
    for (auto [parameter, argument] :
         llvm::zip_equal(kernel_.getArguments(), variant_.arguments)) {
      if (!Pass(argument, parameter, call)) return std::nullopt;
    }
    return call;
  }

  bool Pass(const Argument& argument, mlir::Value parameter, KernelCall& call) {
    const Term value = host_.Value(Passed(argument));
    const Term multiple = inquiry_.graph().Int(tpk::AssumedMultiple(parameter));
    if (!inquiry_.RequireWithinLimits(
            call.grid.facts(), IsZero(Mod(value, multiple)), kernel_,
            "each argument is the multiple that it declares")) {
      return false;
    }
    if (argument.kind == Argument::kPointer) {
      return PassPointer(value, parameter, call);
    }
    const unsigned width = argument.kind == Argument::kI32 ? 32 : 64;
    call.scalars[parameter] =
        FromInt(Sort::Bits(width), call.grid.facts().Simplify(value));
    return parameter.getType().isInteger(width) || Misfit();
  }

  bool PassPointer(Term address, mlir::Value parameter, KernelCall& call) {
    const int buffer = BufferOf(buffers_, address);
    auto type = llvm::dyn_cast<mlir::MemRefType>(parameter.getType());
    if (buffer < 0 || !type || !type.getElementType().isIntOrFloat()) {
      return Misfit();
    }
    const Memory& memory = buffers_[buffer];
    const auto [elements, bytes] = DivideExactly(
        address - memory.address, inquiry_.graph().Int(memory.element_bytes));
    call.pointers[parameter] = {&memory, elements - memory.offset};
    return (bytes.IsConstant(0) &&
            prover::SortOf(type) == memory.stored_sort()) ||
           Misfit();
  }

  bool Misfit() {
    return inquiry_.Fail(
        kernel_, "its launch gives it other arguments or threads than it takes",
        *facts_);
  }

  Inquiry& inquiry_;
  Host& host_;
  const Package::Variant& variant_;
  FuncOp kernel_;
  std::vector<Memory> buffers_;  // With the strides that are in effect.
  Facts* facts_;
  Terms steps_;
  Terms strides_;
};

}  // namespace

std::vector<int> WrittenBuffers(Host& host, const Package::Variant& variant,
                                FuncOp kernel) {
  std::vector<int> written;
  for (auto [parameter, argument] :
       llvm::zip(kernel.getArguments(), variant.arguments)) {
    if (llvm::none_of(parameter.getUsers(),
                      llvm::IsaPred<tpk::BufferStoreOp>)) {
      continue;
    }
    const int buffer = BufferOf(host.buffers(), host.Value(argument.value));
    if (buffer >= 0) written.push_back(buffer);
  }
  return written;
}

bool ProveVariant(Inquiry& inquiry, Host& host, const Package::Variant& variant,
                  FuncOp kernel, const std::vector<Outcome>& outcomes,
                  Facts& facts) {
  if (!VariantProof(inquiry, host, variant, kernel, facts).Prove(outcomes) ||
      inquiry.doubt()) {
    return false;
  }
  inquiry.SetLimits({});
  return true;
}

}  // namespace tileproof::launch
