// Neural networks as the named linalg ops that a front end gives.

#ifndef TILEPROOF_E2E_TESTS_VALIDATOR_NETWORKS_H_
#define TILEPROOF_E2E_TESTS_VALIDATOR_NETWORKS_H_

#include <cstdint>
#include <string>

namespace tileproof {

struct TransformerSizes {
  int64_t tokens = 128;
  int64_t width = 512;
  int64_t heads = 8;
};

// Pre-norm layers with GELU, whose heads are written out one by one. At eight
// heads a layer has 305 linalg ops.
std::string Transformer(int layers, const TransformerSizes& sizes = {});

// Bottleneck blocks: 1x1, 3x3 and 1x1 convolutions, each with a batch norm, and
// a shortcut around them, on 1x56x56x256.
std::string ResNet(int blocks);

}  // namespace tileproof

#endif  // TILEPROOF_E2E_TESTS_VALIDATOR_NETWORKS_H_
