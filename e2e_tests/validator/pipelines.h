// Pipelines of upstream passes, and the logs that upstream's mlir-opt prints.

#ifndef TILEPROOF_E2E_TESTS_VALIDATOR_PIPELINES_H_
#define TILEPROOF_E2E_TESTS_VALIDATOR_PIPELINES_H_

#include <string>
#include <string_view>

namespace tileproof {

// 27 passes: tiling, fusion, peeling and bufferization, down to scalar loops.
std::string TransformerPasses();
// 30 passes: im2col, tiling, fusion, vectorisation and bufferization.
std::string ResNetPasses();
// An even number of passes, each of which rewrites most ops of a network.
std::string BackAndForthPasses(int count);

// Writes the IR before and after each pass to the file `log`.
void WriteLog(std::string_view program, std::string_view passes,
              const std::string& log);

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_VALIDATOR_PIPELINES_H_
