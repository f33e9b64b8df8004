#include "verify/semantics/execution.h"

#include <variant>
#include <vector>

#include "absl/algorithm/container.h"

namespace tileproof::prover {

Alternatives AlternativesOf(const Datum& datum) {
  if (const View* view = std::get_if<View>(&datum)) {
    return {{view->layout.offset.graph().Bool(true), *view}};
  }
  const auto* several = std::get_if<Alternatives>(&datum);
  return several ? *several : Alternatives();
}

int CountViews(const std::vector<Datum>& data, size_t buffer) {
  return absl::c_count_if(data, [&](const Datum& datum) {
    return absl::c_any_of(AlternativesOf(datum), [&](const Alternative& one) {
      return one.view.buffer == buffer;
    });
  });
}

}  // namespace tileproof::prover
