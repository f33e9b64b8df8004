#include "verify/proof/outputs.h"

#include <optional>
#include <string>
#include <variant>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "verify/equality/rules.h"
#include "verify/semantics/control.h"
#include "verify/semantics/memory.h"
#include "verify/terms/array.h"
#include "verify/terms/condition.h"

namespace tileproof::prover {
namespace {

std::string NameOf(Output output) {
  return absl::StrCat(
      output.kind == Output::Kind::kResult ? "result " : "argument ",
      output.number);
}

Term ArrayOf(const Datum& datum, const Execution& execution) {
  if (const Term* term = std::get_if<Term>(&datum)) {
    return term->Is(Kind::kLambda) ? *term : Singleton(*term);
  }
  const Alternatives all = AlternativesOf(datum);
  Term array;
  for (const auto& [condition, view] : llvm::reverse(all)) {
    const Term own =
        Extract(execution.buffers[view.buffer].contents, view.window);
    array = array ? Merge(condition, own, array) : own;
  }
  return array;
}

class Comparison {
 public:
  Comparison(Matcher& matcher, Assumptions& assumptions,
             const FunctionRun& source, const FunctionRun& target)
      : matcher_(matcher),
        assumptions_(assumptions),
        source_function_(source.function),
        target_function_(target.function),
        source_(source.execution),
        target_(target.execution),
        facts_(*source.execution.facts) {}

  std::optional<Doubt> Run() {
    for (size_t i = 0; i < source_.results.size(); ++i) {
      const Output output{Output::Kind::kResult, static_cast<int>(i)};
      if (ShowsSameAddresses(i)) continue;
      if (!KeepsAliasing(i)) {
        return Doubt{absl::StrCat("could not prove that ", NameOf(output),
                                  " is live memory, shared as in the source"),
                     Blamed(output)};
      }
      if (auto doubt = Compare(output, ArrayOf(source_.results[i], source_),
                               ArrayOf(target_.results[i], target_))) {
        return doubt;
      }
    }
    for (const Buffer& buffer : target_.buffers) {
      if (!buffer.argument) continue;
      const Buffer* own = Partner(buffer, source_);
      if (own && own->freed) continue;
      if (buffer.freed) {
        return Doubt{absl::StrCat("it frees argument ", *buffer.argument,
                                  ", and the source does not"),
                     target_function_};
      }
      const Term expected = own ? own->contents : TensorContents(buffer);
      if (!expected) continue;
      if (auto doubt = Compare({Output::Kind::kArgument, *buffer.argument},
                               expected, buffer.contents)) {
        return doubt;
      }
    }
    return CompareGlobals();
  }

 private:
  // The other program's buffer for the same argument or global, or null.
  static const Buffer* Partner(const Buffer& buffer, const Execution& other) {
    for (const Buffer& own : other.buffers) {
      if (own.argument == buffer.argument && own.global == buffer.global) {
        return &own;
      }
    }
    return nullptr;
  }

  std::optional<Doubt> CompareGlobals() {
    Doubt doubt{"could not prove that it leaves globals as the source does",
                target_function_};
    for (const Execution* side : {&source_, &target_}) {
      for (const Buffer& buffer : side->buffers) {
        if (buffer.global.empty() || !buffer.written) continue;
        const Buffer* before = Partner(buffer, source_);
        const Buffer* after = Partner(buffer, target_);
        if (!before || !after || SeesCarriedNanBits(before->contents) ||
            !matcher_.ArrayRefines(before->contents, after->contents, facts_)) {
          return doubt;
        }
      }
    }
    return std::nullopt;
  }

  // Null for a tensor's buffer that bufferization lets the target overwrite.
  Term TensorContents(const Buffer& buffer) {
    auto writable = source_function_.getArgAttrOfType<mlir::BoolAttr>(
        *buffer.argument, "bufferization.writable");
    if (!writable || writable.getValue()) return {};
    return WithShape(
        Input(facts_.graph(), buffer.contents.sort(), *buffer.argument),
        ShapeOf(buffer.contents));
  }

  // Whether both give the same addresses in an argument, where not each need be
  // an element's. The elements are compared later, and nothing else is written.
  bool ShowsSameAddresses(size_t result) {
    const View* before = std::get_if<View>(&source_.results[result]);
    const View* after = std::get_if<View>(&target_.results[result]);
    if (!before || !after || !after->window.may_stray) return false;
    const Buffer& own = source_.buffers[before->buffer];
    const Buffer& buffer = target_.buffers[after->buffer];
    if (!own.argument || own.argument != buffer.argument || own.freed)
      return false;
    Graph& graph = facts_.graph();
    return matcher_.Proves(
        facts_,
        All(graph,
            {AllEqual(graph, before->window.shape, after->window.shape),
             AllEqual(graph, before->layout.strides, after->layout.strides),
             Equal(before->layout.offset, after->layout.offset)}));
  }

  // The caller can tell by writing whether a returned memref is shared.
  bool KeepsAliasing(size_t result) {
    const Alternatives all_before = AlternativesOf(source_.results[result]);
    for (const auto& [taken, after] : AlternativesOf(target_.results[result])) {
      if (target_.buffers[after.buffer].freed || after.window.may_stray) {
        return false;
      }
      for (const auto& [condition, before] : all_before) {
        if (!IsSharedAlike(before, after, facts_.With(taken)) &&
            !matcher_.Proves(facts_.With(taken), Not(condition))) {
          return false;
        }
      }
    }
    return true;
  }

  bool IsSharedAlike(const View& before, const View& after, Facts& facts) {
    const Buffer& own = source_.buffers[before.buffer];
    const Buffer& buffer = target_.buffers[after.buffer];
    // Nothing may write to a constant, so nothing can tell it from a copy.
    if (own.read_only && !own.IsCallers() &&
        own.storage == Buffer::Storage::kOutside && !own.backs_tensor &&
        !buffer.IsCallers() && IsOnlyView(after, target_)) {
      return true;
    }
    if (buffer.clone_of && own.IsCallers()) {
      return Partner(target_.buffers[*buffer.clone_of], source_) == &own;
    }
    if (own.argument != buffer.argument || own.global != buffer.global ||
        own.storage != buffer.storage) {
      return false;
    }
    if (!buffer.IsCallers()) {
      if (IsOnlyView(before, source_) && IsOnlyView(after, target_))
        return true;
      if (!SharedBySameResults(before.buffer, after.buffer)) return false;
    }
    View expected{after.buffer, before.window, before.layout};
    for (auto [size, stride, other] :
         llvm::zip(before.window.shape, expected.layout.strides,
                   after.layout.strides)) {
      if (size.IsConstant(1)) stride = other;
    }
    return IsSameView(expected, after, facts);
  }

  bool SharedBySameResults(size_t before, size_t after) const {
    return absl::c_equal(
        source_.results, target_.results, [&](const Datum& a, const Datum& b) {
          return !std::holds_alternative<Alternatives>(a) &&
                 !std::holds_alternative<Alternatives>(b) &&
                 CountViews({a}, before) == CountViews({b}, after);
        });
  }

  static bool IsOnlyView(const View& view, const Execution& execution) {
    return !view.window.distinct && !view.window.may_stray &&
           CountViews(execution.results, view.buffer) == 1;
  }

  mlir::Operation* Blamed(Output output) {
    mlir::Operation& last = target_function_.front().back();
    if (output.kind == Output::Kind::kArgument ||
        !target_function_.getBody().hasOneBlock()) {
      return target_function_;
    }
    mlir::Operation* maker = last.getOperand(output.number).getDefiningOp();
    return maker ? maker : &last;
  }

  std::optional<Doubt> Compare(Output output, Term source, Term target) {
    if (SeesCarriedNanBits(source)) {
      return Doubt{
          absl::StrCat(NameOf(output),
                       " depends on the bits of a NaN that a loop carries"),
          Blamed(output)};
    }
    Graph& graph = facts_.graph();
    const Term same_shape = AllEqual(graph, ShapeOf(source), ShapeOf(target));
    if (!assumptions_.Prove(facts_, same_shape, {})) {
      return Doubt{absl::StrCat("could not prove that ", NameOf(output),
                                " has the source's shape"),
                   Blamed(output),
                   {{&facts_, Not(same_shape)}}};
    }
    const Terms index = FreshIndex(graph, ShapeOf(source).size());
    Facts& inside =
        facts_.With(same_shape).With(AllInRange(graph, index, ShapeOf(source)));
    if (matcher_.Refines(Read(source, index), Read(target, index), inside) ||
        inside.IsKnownEmpty()) {
      return std::nullopt;
    }
    Doubt doubt{absl::StrCat("could not prove that ", NameOf(output),
                             " has the source's values"),
                Blamed(output), matcher_.suspects(), output, index};
    doubt.suspects.push_back({&inside, graph.Bool(true)});
    if (matcher_.gave_up())
      doubt.reason += " within the limits of work and time";
    return doubt;
  }

  Matcher& matcher_;
  Assumptions& assumptions_;
  mlir::func::FuncOp source_function_;
  mlir::func::FuncOp target_function_;
  const Execution& source_;
  const Execution& target_;
  Facts& facts_;
};

}  // namespace

Term ArrayOf(Output output, const Execution& execution) {
  if (output.kind == Output::Kind::kResult)
    return ArrayOf(execution.results[output.number], execution);
  for (const Buffer& buffer : execution.buffers) {
    if (buffer.argument == output.number) return buffer.contents;
  }
  return {};
}

std::optional<Doubt> CompareOutputs(Matcher& matcher, Assumptions& assumptions,
                                    const FunctionRun& source,
                                    const FunctionRun& target) {
  return Comparison(matcher, assumptions, source, target).Run();
}

}  // namespace tileproof::prover
