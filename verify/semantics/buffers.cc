#include "verify/semantics/buffers.h"

#include <map>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "verify/terms/array.h"

namespace tileproof::prover {

Buffer& Buffers::Edit(size_t number) {
  edits_.emplace_back(number, all_[number]);
  return all_[number];
}

View Buffers::Add(Buffer buffer) { return AddBuffer(all_, std::move(buffer)); }

std::map<size_t, Buffer> Buffers::EditedSince(Mark mark) const {
  std::map<size_t, Buffer> edited;
  for (const auto& [number, old] : absl::MakeSpan(edits_).subspan(mark.edits)) {
    if (number < mark.buffers) edited.try_emplace(number, old);
  }
  return edited;
}

void Buffers::DropNewerThan(Mark mark) { all_.resize(mark.buffers); }

void Buffers::Rewind(Mark mark) {
  DropNewerThan(mark);
  for (auto& [number, old] : EditedSince(mark)) all_[number] = std::move(old);
  edits_.resize(mark.edits);
}

View AddBuffer(std::vector<Buffer>& buffers, Buffer buffer) {
  Graph& graph = buffer.contents.graph();
  buffer.name = graph.Variable();
  if (!buffer.address) buffer.address = buffer.name;
  View view = WholeOf(buffers.size(), buffer);
  buffers.push_back(std::move(buffer));
  return view;
}

View WholeOf(size_t number, const Buffer& buffer) {
  return {number, Whole(buffer.contents.graph(), ShapeOf(buffer.contents)),
          buffer.layout, /*is_allocation=*/true};
}

}  // namespace tileproof::prover
