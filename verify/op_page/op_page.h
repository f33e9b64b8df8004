// The page of supported ops, from the tables that the code runs on.

#ifndef TILEPROOF_VERIFY_OP_PAGE_OP_PAGE_H_
#define TILEPROOF_VERIFY_OP_PAGE_OP_PAGE_H_

#include <set>
#include <string>

namespace tileproof {

// The prover's ops for which the interpreter has no rule. A wrong use of one
// could never be refuted.
std::set<std::string> OpsOnlyTheProverKnows();

// The text of docs/ops.md.
std::string OpPage();

}  // namespace tileproof

#endif  // TILEPROOF_VERIFY_OP_PAGE_OP_PAGE_H_
