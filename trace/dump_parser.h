// Parses as much of a dump as can be parsed, so that one function in a foreign
// dialect does not hide the others.

#ifndef TILEPROOF_TRACE_DUMP_PARSER_H_
#define TILEPROOF_TRACE_DUMP_PARSER_H_

#include "absl/status/statusor.h"
#include "mlir/IR/MLIRContext.h"
#include "trace/dump.h"
#include "trace/program.h"

namespace tileproof {

// It is an error if the dump stays unreadable without the symbols at fault.
absl::StatusOr<Shown> ParseDump(const Dump& dump, mlir::MLIRContext& context);

}  // namespace tileproof

#endif  // TILEPROOF_TRACE_DUMP_PARSER_H_
