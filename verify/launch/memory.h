// One buffer of a call. A position counts elements from its first.

#ifndef TILEPROOF_VERIFY_LAUNCH_MEMORY_H_
#define TILEPROOF_VERIFY_LAUNCH_MEMORY_H_

#include <cstdint>
#include <optional>

#include "verify/launch/inquiry.h"

namespace tileproof::launch {

struct Memory {
  Sort sort;  // As the source sees an element.
  int64_t element_bytes = 0;
  bool writable = false;
  Term address;
  Term offset;
  Terms shape;
  Terms strides;
  // What stands for each stride in `contents`. An unknown stride has a variable
  // of its own there, as a kernel may take it for granted where no index is
  // above 0.
  Terms steps;
  Term contents;  // A lambda.
  Term cells;     // The same by position, or null.

  // As a kernel sees an element: it has no index type.
  Sort stored_sort() const {
    return sort == Sort::Index() ? Sort::Bits(64) : sort;
  }
  Term PositionOf(TermSpan index) const;
  // From the first element to the last, if there are any.
  Term Span() const;
  // Makes the contents those of an array of stored elements.
  void Hold(Term array);
};

// The element as a kernel sees it.
Term AsStored(Term element);

// The index that is proved to lie at `position`, within the shape.
std::optional<Terms> Locate(Inquiry& inquiry, const Memory& memory,
                            Term position, Facts& facts);

// Whether `position` lies from the first element to the last.
bool IsInside(Inquiry& inquiry, const Memory& memory, Term position,
              Facts& facts);

// Whether part of a position is a sum of strides, none taken negatively.
bool IsForward(const Memory& memory, Term part, Facts& facts);

}  // namespace tileproof::launch

#endif  // TILEPROOF_VERIFY_LAUNCH_MEMORY_H_
