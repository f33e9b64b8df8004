// One input, written out in full, and what the interpreter makes of it.

#ifndef TILEPROOF_E2E_TESTS_PROVER_FUZZ_CALL_H_
#define TILEPROOF_E2E_TESTS_PROVER_FUZZ_CALL_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "e2e_tests/prover_fuzz/words.h"
#include "verify/replay/execution.h"
#include "verify/verdict.h"

namespace tileproof::fuzz {

struct Call {
  // None if an argument is too large to write out.
  static std::optional<Call> Of(const std::vector<ArgumentValue>& values);
  static Call Decode(std::string_view bytes);
  std::string Encode() const;
  std::string Describe() const;

  struct Argument {
    // The bits of the elements, in row-major order.
    Words Elements() const;

    replay::Layout layout;
    Words memory;
  };

  std::vector<Argument> arguments;
};

struct Table {
  Output output;
  replay::ElementType type;
  Words sizes;
  std::vector<replay::Scalar> elements;
};

struct Interpreted {
  const Table* Find(Output output) const;

  std::optional<replay::Stop> stop;
  // Unless it stopped: each result, and then each memref argument.
  std::vector<Table> tables;
};

// Call it within replay::RunOnDeepStack.
Interpreted Interpret(const replay::Program& program, const Call& call,
                      replay::MachineOptions options);

// Whether `actual` is what `expected` says, within its error. If it is open or
// poison, anything is.
bool Agrees(const replay::ElementType& type, replay::Scalar expected,
            replay::Scalar actual, bool ignores_zero_sign);

}  // namespace tileproof::fuzz

#endif  // TILEPROOF_E2E_TESTS_PROVER_FUZZ_CALL_H_
