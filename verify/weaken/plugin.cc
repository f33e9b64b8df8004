// A clang plugin that writes a copy of a source file with a switch at each of
// its sites, and a table of them: number, file, line and description. A number
// is a hash of the description, so it outlives edits elsewhere in the file.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Rewrite/Core/Rewriter.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"
#include "verify/weaken/sites.h"

namespace tileproof::weaken {
namespace {

const char* ChangeOf(const Site& site) {
  if (site.kind == Site::Kind::kCall) return "nothing";
  return site.kind == Site::Kind::kFalse ? "false" : "true";
}

// What goes before the site's code, and after it.
std::pair<std::string, std::string> SwitchOf(const Site& site,
                                             uint32_t number) {
  const std::string applies =
      site.executor.empty()
          ? "true"
          : "(" + site.executor +
                ").role() == ::tileproof::prover::Role::kTarget";
  if (site.kind == Site::Kind::kCall) {
    return {llvm::formatv(
                "({0} && ::tileproof::weaken::Skips({1}U) ? void() : void(",
                applies, number),
            "))"};
  }
  if (site.kind == Site::Kind::kObligation) {
    return {llvm::formatv("::tileproof::weaken::Obliged({0}U, {1}, ", number,
                          applies),
            ")"};
  }
  return {
      llvm::formatv("(::tileproof::weaken::IsOff({0}U) ? {1} : "
                    "::tileproof::weaken::Guard({0}U, {1}, static_cast<bool>(",
                    number, ChangeOf(site)),
      ")))"};
}

class Instrumenter : public clang::ASTConsumer {
 public:
  Instrumenter(clang::SourceManager& sources, std::vector<std::string> outputs)
      : sources_(sources), outputs_(std::move(outputs)) {}

  // Parsing the bodies in headers would take most of the time.
  bool shouldSkipFunctionBody(clang::Decl* function) override {
    return !sources_.isInMainFile(function->getLocation());
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    clang::Rewriter copy(sources_, context.getLangOpts());
    std::string table;
    std::map<std::string, int> repeats;
    for (const Site& site : FindSites(context)) {
      const clang::CharSourceRange range = RangeOf(site.expression, context);
      const clang::PresumedLoc place =
          sources_.getPresumedLoc(range.getBegin());
      std::string what =
          llvm::formatv("{0}: {1} => {2}", site.function,
                        TextOf(site.expression, context), ChangeOf(site));
      if (const int n = ++repeats[what]; n > 1)
        what += llvm::formatv(" ({0})", n);
      const uint32_t number = llvm::xxh3_64bits(place.getFilename() + what);
      table += llvm::formatv("{0}\t{1}\t{2}\t{3}\n", number,
                             place.getFilename(), place.getLine(), what);
      const auto [before, after] = SwitchOf(site, number);
      copy.InsertTextAfter(range.getBegin(), before);
      copy.InsertTextBefore(range.getEnd(), after);
    }
    const llvm::RewriteBuffer& text =
        copy.getEditBuffer(sources_.getMainFileID());
    Write(outputs_[0], {text.begin(), text.end()});
    Write(outputs_[1], table);
  }

 private:
  static void Write(const std::string& path, const std::string& text) {
    llvm::ExitOnError()(llvm::writeToOutput(path, [&](llvm::raw_ostream& out) {
      out << text;
      return llvm::Error::success();
    }));
  }

  clang::SourceManager& sources_;
  std::vector<std::string> outputs_;
};

class Action : public clang::PluginASTAction {
 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(
      clang::CompilerInstance& compiler, llvm::StringRef) override {
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    return std::make_unique<Instrumenter>(compiler.getSourceManager(),
                                          outputs_);
  }

  // They are the paths of the copy and of the table.
  bool ParseArgs(const clang::CompilerInstance&,
                 const std::vector<std::string>& arguments) override {
    outputs_ = arguments;
    return outputs_.size() == 2;
  }

 private:
  std::vector<std::string> outputs_;
};

const clang::FrontendPluginRegistry::Add<Action> kRegistration(
    "weaken", "Puts a switch at each side condition");

}  // namespace
}  // namespace tileproof::weaken
