#include "codegen/tune.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "codegen/op_error.h"
#include "ir/reductions.h"
#include "ir/tp_attributes.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Support/DebugStringHelper.h"
#include "support/status_macros.h"
#include "transforms/common/loops.h"
#include "transforms/common/tiling.h"
#include "transforms/distribute/choose_config.h"
#include "verify/site.h"

namespace tileproof {
namespace {

using ::mlir::func::FuncOp;
using ::mlir::linalg::LinalgOp;

// Of the tiles that the compiler ranks best. Its ranks say little if it does
// not know the sizes.
constexpr size_t kTilesForStaticShapes = 6;
constexpr size_t kTilesForDynamicShapes = 20;
constexpr int64_t kLongestSide = 256;

struct Choice {
  mlir::Attribute translation_info;
  std::vector<mlir::Attribute> configs;
  absl::Duration time = absl::InfiniteDuration();
};

// Those of the function, and of the functions that it calls.
std::vector<LinalgOp> Contractions(FuncOp function) {
  std::vector<LinalgOp> ops;
  llvm::SetVector<mlir::Operation*> functions;
  functions.insert(function);
  for (size_t i = 0; i < functions.size(); ++i) {
    functions[i]->walk([&](mlir::func::CallOp call) {
      functions.insert(mlir::SymbolTable::lookupNearestSymbolFrom(
          call, call.getCalleeAttr()));
    });
    for (LinalgOp op : LinalgOpsIn(functions[i])) {
      if (AsMatrixProduct(op) && HasViewableOperands(op) &&
          !RunsInWorkgroup(op)) {
        ops.push_back(op);
      }
    }
  }
  return ops;
}

void Put(mlir::Operation* op, llvm::StringRef name, mlir::Attribute value) {
  if (value) {
    op->setAttr(name, value);
  } else {
    op->removeAttr(name);
  }
}

std::string Text(mlir::Attribute attribute) {
  return attribute ? mlir::debugString(attribute) : "";
}

class Tuner {
 public:
  Tuner(FuncOp function, const tpk::Target& target, CompileOptions options,
        Timer timer)
      : function_(function),
        ops_(Contractions(function)),
        target_(target),
        options_(std::move(options)),
        timer_(timer) {
    options_.dump_dir.clear();
  }

  absl::StatusOr<TuningReport> Run() && {
    if (ops_.empty()) return OpError(function_, "has no contraction to tune");
    Choice given = {tp::GetTranslationInfo(function_), {}};
    for (LinalgOp op : ops_) {
      const Site site = SiteOf(op);
      tuning_.ops.push_back(absl::StrCat(site.op, " at ", site.file, ":",
                                         site.line, ":", site.column));
      given.configs.push_back(tp::GetLoweringConfig(op));
    }
    TP_RETURN_IF_ERROR(Measure(given));
    if (!tuning_.candidates[0].time) {
      return absl::InvalidArgumentError(tuning_.candidates[0].why_skipped);
    }
    Choice best = given;
    for (int64_t threads : {kManyThreads, kUsualThreads}) {
      TP_ASSIGN_OR_RETURN(const Choice choice, Search(given, threads));
      if (choice.time <= best.time) best = choice;
    }
    Adopt(best);
    tuning_.winner = Describe(best);
    return std::move(tuning_);
  }

 private:
  absl::StatusOr<Choice> Search(Choice best, int64_t threads) {
    mlir::MLIRContext* context = function_.getContext();
    best.translation_info = tp::TranslationInfoAttr::get(
        context, mlir::DenseI64ArrayAttr::get(context, {threads, 1, 1}),
        target_.subgroup_size);
    TP_RETURN_IF_ERROR(Measure(best));
    const Machine machine = {target_, threads, kLongestSide};
    for (auto [i, op] : llvm::enumerate(ops_)) {
      Choice tuned = best;
      tuned.time = absl::InfiniteDuration();
      TP_RETURN_IF_ERROR(TryEach(TileConfigs(op, machine), i, tuned));
      Adopt(tuned);
      TP_RETURN_IF_ERROR(TryEach(OtherDepths(op, GetConfig(op)), i, tuned));
      if (tuned.time <= best.time) best = tuned;
    }
    return best;
  }

  static std::vector<Config> TileConfigs(LinalgOp op, const Machine& machine) {
    const std::vector<MatrixTile> tiles = WorkgroupTiles(op, machine);
    std::vector<Config> configs;
    for (const MatrixTile& tile : llvm::ArrayRef(tiles).take_front(
             op.hasDynamicShape() ? kTilesForDynamicShapes
                                  : kTilesForStaticShapes)) {
      const mlir::FailureOr<Config> config =
          CompleteConfig(op, {{{tile.sizes, {}}}, std::nullopt}, machine);
      if (mlir::succeeded(config)) configs.push_back(*config);
    }
    return configs;
  }

  // Half and twice as much of the innermost reduction in each step.
  static std::vector<Config> OtherDepths(LinalgOp op, const Config& config) {
    const int64_t k = SideLoops(op, *ContractionRoles(op), LoopRole::kK,
                                StaticExtents(op))[0];
    if (config.levels.size() < 2 || config.levels.back().sizes.empty() ||
        config.levels.back().sizes[k] < 2) {
      return {};
    }
    std::vector<Config> configs(2, config);
    configs[0].levels.back().sizes[k] /= 2;
    configs[1].levels.back().sizes[k] *= 2;
    return configs;
  }

  absl::Status TryEach(const std::vector<Config>& configs, size_t op,
                       Choice& best) {
    for (const Config& config : configs) {
      Choice choice = best;
      SetConfig(ops_[op], config);
      choice.configs[op] = tp::GetLoweringConfig(ops_[op]);
      TP_RETURN_IF_ERROR(Measure(choice));
      if (choice.time < best.time) best = choice;
    }
    return absl::OkStatus();
  }

  void Adopt(const Choice& choice) {
    Put(function_, tp::TranslationInfoAttr::kAttributeName,
        choice.translation_info);
    for (auto [op, config] : llvm::zip_equal(ops_, choice.configs)) {
      Put(op, tp::LoweringConfigAttr::kAttributeName, config);
    }
  }

  static TuningReport::Candidate Describe(const Choice& choice) {
    TuningReport::Candidate candidate;
    candidate.translation_info = Text(choice.translation_info);
    for (mlir::Attribute config : choice.configs) {
      candidate.lowering_configs.push_back(Text(config));
    }
    if (choice.time != absl::InfiniteDuration()) candidate.time = choice.time;
    return candidate;
  }

  absl::Status Measure(Choice& choice) {
    Adopt(choice);
    const absl::StatusOr<Compilation> compiled =
        Compile(function_->getParentOfType<mlir::ModuleOp>(), options_);
    choice.time = absl::InfiniteDuration();
    if (compiled.ok() && compiled->package) {
      TP_ASSIGN_OR_RETURN(choice.time, timer_(*compiled->package));
    }
    TuningReport::Candidate& tried =
        tuning_.candidates.emplace_back(Describe(choice));
    if (!compiled.ok()) {
      tried.why_skipped = compiled.status().message();
    } else if (!compiled->package) {
      tried.why_skipped = compiled->steps.back().name + " was not proved";
    }
    return absl::OkStatus();
  }

  FuncOp function_;
  std::vector<LinalgOp> ops_;
  const tpk::Target& target_;
  CompileOptions options_;
  Timer timer_;
  TuningReport tuning_;
};

}  // namespace

absl::StatusOr<TuningReport> Tune(FuncOp function,
                                  const CompileOptions& options, Timer timer) {
  TP_ASSIGN_OR_RETURN(const tpk::Target* target,
                      tpk::FindTarget(options.target));
  return Tuner(function, *target, options, timer).Run();
}

}  // namespace tileproof
