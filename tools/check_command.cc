#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "ir/input/load.h"
#include "ir/input/read.h"
#include "ir/input/split.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "support/file.h"
#include "support/status_macros.h"
#include "tools/artifacts.h"
#include "tools/proof_options.h"
#include "tools/subcommands.h"
#include "verify/check.h"

namespace tileproof {
namespace {

constexpr std::string_view kDescription =
    R"(Proves that TGT is a correct rewrite of SRC, for all inputs and all dynamic
sizes, or shows an input on which it is wrong. Public functions pair by name.
Each file is MLIR text or bytecode; - is standard input.

Exits 0 if proved, 1 if refuted, 2 on bad input or usage, and 3 if unknown.

Examples:
  tileproof check matmul.mlir tiled.mlir
  mlir-opt in.mlir --canonicalize | tileproof check in.mlir -
  tileproof check sum.mlir split.mlir --allow=reassoc,nsz --report=sum.html
)";

struct Request {
  ProofOptions proof;
  bool split = false;
};

struct Part {
  InputPart source_text;
  InputPart target_text;
  mlir::OwningOpRef<mlir::ModuleOp> source = {};
  mlir::OwningOpRef<mlir::ModuleOp> target = {};
  std::vector<FunctionVerdict> verdicts = {};
};

// Leaves only the functions called `name` public, as those are what is checked.
void Select(mlir::ModuleOp module, const std::string& name) {
  if (name.empty()) return;
  module.walk([&](mlir::FunctionOpInterface function) {
    function.setVisibility(function.getName() == name && !function.isExternal()
                               ? mlir::SymbolTable::Visibility::Public
                               : mlir::SymbolTable::Visibility::Private);
  });
}

absl::StatusOr<std::vector<Part>> CheckTexts(Words files,
                                             std::string_view source_text,
                                             std::string_view target_text,
                                             const Request& request,
                                             mlir::MLIRContext& context) {
  auto split = [&](std::string_view text) {
    return request.split ? SplitInput(text) : std::vector<InputPart>{{text}};
  };
  const std::vector<InputPart> sources = split(source_text);
  const std::vector<InputPart> targets = split(target_text);
  if (sources.size() != targets.size()) {
    return FileError(
        InputName(files[1]),
        absl::StrCat("it has ", targets.size(), " part(s), but ",
                     InputName(files[0]), " has ", sources.size()));
  }
  std::vector<Part> parts;
  for (const auto& [before, after] : llvm::zip(sources, targets)) {
    Part& part = parts.emplace_back(before, after);
    TP_ASSIGN_OR_RETURN(part.source,
                        ParseModule(before.text, context, InputName(files[0]),
                                    before.first_line));
    TP_ASSIGN_OR_RETURN(part.target,
                        ParseModule(after.text, context, InputName(files[1]),
                                    after.first_line));
    Select(*part.source, request.proof.function);
    Select(*part.target, request.proof.function);
    TP_ASSIGN_OR_RETURN(part.verdicts,
                        Check(*part.source, *part.target, request.proof.check));
  }
  return parts;
}

void AddParts(Words files, const std::vector<Part>& parts,
              Artifacts& artifacts) {
  InputTexts& texts = artifacts.texts();
  for (const auto& [before, after, source, target, verdicts] : parts) {
    texts.Add(InputName(files[0]), before.first_line, before.text);
    texts.Add(InputName(files[1]), after.first_line, after.text);
    if (artifacts.wanted())
      artifacts.Add("", *source, *target, verdicts, /*reproduce=*/true);
  }
}

absl::StatusOr<ExitCode> CheckFiles(Words files, const Request& request,
                                    Artifacts& artifacts, Reporter& reporter) {
  TP_RETURN_IF_ERROR(artifacts.Spare(files));
  if (files[0] == "-" && files[1] == "-") {
    return absl::InvalidArgumentError("only one file can be standard input");
  }
  TP_ASSIGN_OR_RETURN(const std::string source, ReadInput(files[0]));
  TP_ASSIGN_OR_RETURN(const std::string target, ReadInput(files[1]));
  const auto context = MakeContext();
  TP_ASSIGN_OR_RETURN(const std::vector<Part> parts,
                      CheckTexts(files, source, target, request, *context));
  std::vector<FunctionVerdict> verdicts;
  for (const Part& part : parts) llvm::append_range(verdicts, part.verdicts);
  if (verdicts.empty() && !request.proof.function.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(
        "neither file defines a function @", request.proof.function));
  }
  AddParts(files, parts, artifacts);
  reporter.ShowVerdicts(verdicts, artifacts.texts());
  if (verdicts.empty()) artifacts.Add("the rewrite", Overall(verdicts));
  TP_RETURN_IF_ERROR(artifacts.Write(
      absl::StrCat("tileproof check ", files[0], " ", files[1]), reporter));
  return ExitCodeFor(Overall(verdicts));
}

}  // namespace

ExitCode CheckCommand(Words words) {
  Request request;
  std::vector<Flag> flags = request.proof.Flags();
  flags.push_back(
      {"--rewrite", "PASS",
       "Also prove this pass's own obligations, as in --rewrite=tp-distribute.",
       Store(request.proof.check.rewrite)});
  flags.push_back({"--split-input-file", "",
                   "Pair the parts between `// -----` lines, in order.",
                   Enable(request.split)});
  Artifacts artifacts(request.proof.check);
  llvm::append_range(flags, artifacts.Flags());
  auto run = [&](Words files, Reporter& reporter) {
    return CheckFiles(files, request, artifacts, reporter);
  };
  return Execute({"tileproof check",
                  {"SRC", "TGT"},
                  kDescription,
                  flags,
                  run,
                  &request.proof.check.timeout,
                  &request.proof.check.deadline},
                 words);
}

}  // namespace tileproof
