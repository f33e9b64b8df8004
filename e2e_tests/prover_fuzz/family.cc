#include "e2e_tests/prover_fuzz/family.h"

#include <utility>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "e2e_tests/prover_fuzz/generator/generate.h"
#include "e2e_tests/prover_fuzz/isolate.h"
#include "e2e_tests/prover_fuzz/modules.h"
#include "e2e_tests/prover_fuzz/mutate.h"
#include "e2e_tests/prover_fuzz/rewrite.h"
#include "ir/input/load.h"
#include "mlir/IR/Verifier.h"

namespace tileproof::fuzz {
namespace {

constexpr int kMostSteps = 4;
constexpr int kMostTries = 12;
constexpr size_t kMostOps = 300;
// What a message starts with.
constexpr char kPair = 'p';
constexpr char kAttempt = 'a';

struct Program {
  Module module;
  std::string text;
};

class Breeder {
 public:
  Breeder(int64_t seed, const Send& send) : random_(~seed), send_(send) {}

  void Breed(const std::string& text) {
    Announce("the generator");
    absl::StatusOr<Module> module = ParseModule(text, Context());
    CHECK_OK(module) << text;
    const Program first{module.value()->clone(), Print(**module)};
    Program last{*std::move(module), first.text};
    AddMutant(first, first, "");
    std::string recipe;
    int steps = 0;
    for (int i = 0; i < kMostTries && steps < kMostSteps; ++i) {
      Module copy = last.module->clone();
      const Rewrite rewrite = ChooseRewrite(*copy, random_);
      const std::string step =
          absl::StrReplaceAll(rewrite.text, {{"\n", "; "}});
      Announce(step);
      if (!rewrite.Apply()) continue;
      std::optional<Program> next = IfChanged(*copy, last);
      if (!next) continue;
      Add(last, *next, step);
      if (random_.Chance(70)) AddMutant(last, *next, ", after " + step);
      last = *std::move(next);
      absl::StrAppend(&recipe, steps++ > 0 ? " THEN " : "", step);
    }
    if (steps > 1 && last.text != first.text) Add(first, last, recipe);
  }

 private:
  void Announce(const std::string& attempt) { send_(kAttempt + attempt); }

  // As a user would hand it over: printed, and read again.
  static std::optional<Program> IfChanged(mlir::ModuleOp module,
                                          const Program& old) {
    if (VisibleOps(module).size() > kMostOps || failed(mlir::verify(module)))
      return std::nullopt;
    std::string text = Print(module);
    if (text == old.text) return std::nullopt;
    Module read = Parse(text);
    if (!read) return std::nullopt;
    return Program{std::move(read), std::move(text)};
  }

  void Add(const Program& source, const Program& target,
           const std::string& recipe) {
    Allowances allow;
    if (random_.Chance(25)) {
      allow = {random_.Chance(75), random_.Chance(75), random_.Chance(75),
               random_.Chance(75)};
    }
    send_(kPair + Pair{source.text, target.text, allow, recipe}.Encode());
  }

  void AddMutant(const Program& source, const Program& target,
                 const std::string& history) {
    Announce("the verifier, on a mutant");
    for (int i = 0; i < kMostTries; ++i) {
      const Module copy = target.module.get().clone();
      const std::string edit = Mutate(*copy, random_);
      const std::optional<Program> mutant = IfChanged(*copy, target);
      if (!mutant || mutant->text == source.text) continue;
      const std::string recipe = absl::StrCat(Pair::kMutated, edit, history);
      // A source that is undefined more often tests what is assumed of it.
      if (Entry(*source.module).getFunctionType() ==
              Entry(*copy).getFunctionType() &&
          random_.Chance(25)) {
        return Add(*mutant, source, recipe + ", backwards");
      }
      return Add(source, *mutant, recipe);
    }
  }

  Random random_;
  const Send& send_;
};

}  // namespace

std::vector<Family> MakeFamilies(int64_t first, int64_t count) {
  Context();
  std::vector<Family> families;
  for (const Isolated& bred :
       Isolate(count, absl::Seconds(1), [&](int64_t i, const Send& send) {
         Breeder(first + i, send).Breed(Generate(first + i));
       })) {
    Family& family = families.emplace_back();
    for (const std::string& message : bred.messages) {
      if (message[0] == kPair) {
        family.pairs.push_back(Pair::Decode(message.substr(1)));
      } else if (bred.end != Isolated::End::kFinished) {
        family.died_in = message.substr(1);
      }
    }
  }
  return families;
}

}  // namespace tileproof::fuzz
