#include "verify/allowances.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "absl/algorithm/container.h"
#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace tileproof {
namespace {

struct Field {
  std::string_view name;
  bool Allowances::* member;
};

constexpr std::array<Field, 4> kFields = {{{"reassoc", &Allowances::reassoc},
                                           {"nsz", &Allowances::nsz},
                                           {"contract", &Allowances::contract},
                                           {"widen", &Allowances::widen}}};

}  // namespace

absl::StatusOr<Allowances> Allowances::Parse(std::string_view list) {
  Allowances result;
  for (std::string_view name : absl::StrSplit(list, ',', absl::SkipEmpty())) {
    const auto* field = absl::c_find_if(
        kFields, [&](const Field& known) { return known.name == name; });
    if (field == kFields.end()) {
      return absl::InvalidArgumentError(
          absl::StrCat("'", name, "' is not an allowance; they are ",
                       absl::StrJoin(All().Names(), ", ")));
    }
    result.*field->member = true;
  }
  return result;
}

std::vector<std::string> Allowances::Names() const {
  std::vector<std::string> names;
  for (const auto& [name, member] : kFields) {
    if (this->*member) names.emplace_back(name);
  }
  return names;
}

Allowances Allowances::operator|(const Allowances& other) const {
  Allowances result = *this;
  for (const Field& field : kFields)
    result.*field.member |= other.*field.member;
  return result;
}

Allowances Allowances::Without(const Allowances& other) const {
  Allowances result = *this;
  for (const Field& field : kFields)
    result.*field.member &= !(other.*field.member);
  return result;
}

}  // namespace tileproof
