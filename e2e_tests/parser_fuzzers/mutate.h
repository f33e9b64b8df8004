// Changes text by whole tokens, so that much of it still parses.

#ifndef TILEPROOF_E2E_TESTS_PARSER_FUZZERS_MUTATE_H_
#define TILEPROOF_E2E_TESTS_PARSER_FUZZERS_MUTATE_H_

#include <random>
#include <string>

namespace tileproof {

// Drops, repeats or replaces one number, word, string, line or bracketed group.
// A number may become one at the edge of an integer type; anything else becomes
// another piece of `text`.
std::string MutateTokens(std::string text, std::minstd_rand& random);

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_PARSER_FUZZERS_MUTATE_H_
