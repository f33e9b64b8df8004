#include "tools/artifacts.h"

#include <filesystem>
#include <system_error>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "support/drafts.h"
#include "support/file.h"
#include "support/status_macros.h"
#include "tools/report/html.h"
#include "tools/report/junit.h"
#include "tools/report/verdict_text.h"
#include "tools/reproducer/reproducer.h"
#include "verify/prepared_pair.h"
#include "verify/replay/map_tiles.h"
#include "verify/site.h"

namespace tileproof {
namespace {

using mlir::func::FuncOp;

// Each takes up to a second.
constexpr int kMostPictures = 10;

absl::StatusOr<std::string> ParsePath(std::string_view text) {
  if (text.empty()) return absl::InvalidArgumentError("the path is empty");
  return std::string(text);
}

}  // namespace

std::vector<Flag> Artifacts::Flags() {
  auto dump_smt = [this](std::string_view text) {
    options_.queries = &queries_;
    return Store(smt_folder_, ParsePath)(text);
  };
  return {
      {"--reproducer", "DIR",
       "For a refutation, add a folder to DIR with its inputs and a script\n"
       "that shows the fault under mlir-runner.",
       Store(reproducer_folder_, ParsePath)},
      {"--report", "FILE.html",
       "Write a page with the verdicts, the IR and a picture of the fault.",
       Store(html_file_, ParsePath)},
      {"--junit", "FILE.xml", "Write the verdicts as JUnit XML.",
       Store(junit_file_, ParsePath)},
      {"--dump-smt", "DIR", "Add a folder to DIR with Z3's queries in SMT-LIB.",
       dump_smt},
  };
}

absl::Status Artifacts::Spare(Words inputs) const {
  for (const std::string& input : inputs) {
    for (const std::string& output : {html_file_, junit_file_}) {
      if (std::error_code error;
          std::filesystem::equivalent(input, output, error)) {
        return FileError(output, "a report would replace this input");
      }
    }
  }
  return absl::OkStatus();
}

bool Artifacts::wanted() const {
  return !reproducer_folder_.empty() || !html_file_.empty() ||
         !junit_file_.empty();
}

std::optional<UserLines> Artifacts::ListingOf(mlir::Operation* function,
                                              const Verdict& verdict) const {
  const Site start = SiteOf(function);
  const std::optional<InputTexts::Part> part = texts_.Around(start);
  if (!part) return std::nullopt;
  UserLines listing{start.file, part->first_line, part->text, start.line};
  if (const Site fault = SiteOf(verdict); fault.file == start.file)
    listing.faulty_line = fault.line;
  return listing;
}

void Artifacts::Reproduce(const std::string& name, mlir::Operation* source,
                          mlir::Operation* target, const Refuted& refuted) {
  if (reproducer_folder_.empty() || !status_.ok()) return;
  const auto files = MakeReproducer(name, mlir::cast<FuncOp>(source),
                                    mlir::cast<FuncOp>(target), refuted);
  if (!files.ok()) {
    reproducers_.push_back({name, "", std::string(files.status().message())});
    return;
  }
  const auto folder = WriteNewFolder(reproducer_folder_, name, *files);
  status_ = folder.status();
  if (folder.ok())
    reproducers_.push_back({name, *folder + "/" + files->front().name, ""});
}

void Artifacts::Add(std::string_view step, mlir::ModuleOp source,
                    mlir::ModuleOp target,
                    const std::vector<FunctionVerdict>& verdicts,
                    bool reproduce) {
  const PreparedPair pair(source, target, options_.assume_same_elided);
  const CheckedFunctions sources = FindChecked(pair.source());
  const CheckedFunctions targets = FindChecked(pair.target());
  for (const auto& [name, verdict, time] : verdicts) {
    mlir::Operation* before = sources.lookup(name);
    mlir::Operation* after = targets.lookup(name);
    const std::string title =
        absl::StrCat(step, step.empty() || name.empty() ? "" : " on ",
                     name.empty() ? "" : "@", name);
    entries_.push_back({title, NameOf(verdict), FormatUnquoted(title, verdict),
                        time, ListingOf(before, verdict),
                        ListingOf(after, verdict)});
    const auto* refuted = std::get_if<Refuted>(&verdict);
    if (refuted == nullptr) continue;
    // The witness is about the functions as the check saw them.
    pair.Judge(before, after, [&] {
      if (reproduce) Reproduce(name, before, after, *refuted);
      if (!html_file_.empty() && pictures_++ < kMostPictures) {
        entries_.back().map =
            MapTiles(mlir::cast<FuncOp>(before), mlir::cast<FuncOp>(after),
                     options_.allow, *refuted);
      }
      return verdict;
    });
  }
}

void Artifacts::Add(const std::string& step, const Verdict& verdict) {
  entries_.push_back({step, NameOf(verdict), FormatUnquoted(step, verdict)});
}

absl::Status Artifacts::WriteQueries(Reporter& reporter) {
  std::vector<NamedFile> files;
  files.reserve(queries_.size());
  for (std::string& query : queries_) {
    files.push_back(
        {absl::StrFormat("%05d.smt2", files.size() + 1), std::move(query)});
  }
  TP_ASSIGN_OR_RETURN(const std::string folder,
                      WriteNewFolder(smt_folder_, "queries", files));
  reporter.ShowQueries(folder, std::ssize(files));
  return absl::OkStatus();
}

absl::Status Artifacts::Write(std::string_view title, Reporter& reporter) {
  for (const ReproducerReport& reproducer : reproducers_)
    reporter.ShowReproducer(reproducer);
  if (!smt_folder_.empty()) status_.Update(WriteQueries(reporter));
  Drafts reports;
  if (!html_file_.empty())
    TP_RETURN_IF_ERROR(reports.Add(html_file_, FormatHtml(title, entries_)));
  if (!junit_file_.empty())
    TP_RETURN_IF_ERROR(reports.Add(junit_file_, FormatJunit(title, entries_)));
  status_.Update(reports.Commit());
  return status_;
}

}  // namespace tileproof
