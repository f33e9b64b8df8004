// The ways in which a target may depart from bit-exact IEEE arithmetic.

#ifndef TILEPROOF_VERIFY_ALLOWANCES_H_
#define TILEPROOF_VERIFY_ALLOWANCES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace tileproof {

struct Allowances {
  bool reassoc = false;   // Float sums and products may be reordered.
  bool nsz = false;       // The sign of a zero does not count.
  bool contract = false;  // A multiply and an add may fuse, or part.
  bool widen = false;     // A wider accumulator may be rounded once.

  // Reads a list such as "reassoc,nsz".
  static absl::StatusOr<Allowances> Parse(std::string_view list);
  static Allowances All() { return {true, true, true, true}; }

  std::vector<std::string> Names() const;
  bool Any() const { return *this != Allowances{}; }
  Allowances operator|(const Allowances& other) const;
  Allowances Without(const Allowances& other) const;
  bool operator==(const Allowances&) const = default;
};

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_ALLOWANCES_H_
