// The buffers of a run. It keeps each edit, so that a loop or a branch pays for
// the buffers that it changes, and not for all that there are.

#ifndef TILEPROOF_VERIFY_SEMANTICS_BUFFERS_H_
#define TILEPROOF_VERIFY_SEMANTICS_BUFFERS_H_

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "verify/semantics/execution.h"

namespace tileproof::prover {

class Buffers {
 public:
  // It stays valid until a buffer that it counts is dropped.
  struct Mark {
    size_t buffers;
    size_t edits;
  };

  explicit Buffers(std::vector<Buffer> buffers) : all_(std::move(buffers)) {}

  const std::vector<Buffer>& all() const { return all_; }
  size_t size() const { return all_.size(); }
  const Buffer& operator[](size_t number) const { return all_[number]; }

  // The reference serves until the next Add.
  Buffer& Edit(size_t number);
  // Returns a view of all of it.
  View Add(Buffer buffer);

  Mark Now() const { return {all_.size(), edits_.size()}; }
  // Those that are older than the mark and were edited since, as they were.
  std::map<size_t, Buffer> EditedSince(Mark mark) const;
  void DropNewerThan(Mark mark);
  // Drops those, and undoes all edits since.
  void Rewind(Mark mark);

 private:
  std::vector<Buffer> all_;
  std::vector<std::pair<size_t, Buffer>> edits_;  // A number, and what it was.
};

// As Buffers::Add, for those that a run starts with.
View AddBuffer(std::vector<Buffer>& buffers, Buffer buffer);

View WholeOf(size_t number, const Buffer& buffer);

}  // namespace tileproof::prover

#endif  // TILEPROOF_VERIFY_SEMANTICS_BUFFERS_H_
