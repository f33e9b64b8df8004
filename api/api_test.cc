#include <fstream>
#include <future>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "tileproof/check_each_pass.h"
#include "tileproof/tileproof.h"

namespace tileproof::api {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string Sum(std::string_view inner, std::string_view outer) {
  return absl::StrReplaceAll(R"(func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
    %x = arith.addf $0 : f32
    %y = arith.addf %x, $1 : f32
    return %y : f32
  })",
                             {{"$0", inner}, {"$1", outer}});
}

TEST(CheckTest, GivesEachOutcome) {
  const std::string source = Sum("%a, %b", "%c");
  const std::string regrouped = Sum("%b, %c", "%a");
  EXPECT_EQ(Check(source, Sum("%b, %a", "%c")).outcome, Outcome::kProved);
  EXPECT_EQ(Check(source, regrouped, {"reassoc"}).outcome, Outcome::kProved);
  EXPECT_EQ(Check(source, "").outcome, Outcome::kUnknown);
  EXPECT_EQ(Check(source, source, {"all"}).outcome, Outcome::kBadInput);
  EXPECT_EQ(Check(source, source, {"", 0}).outcome, Outcome::kBadInput);
  EXPECT_EQ(Trace(source).outcome, Outcome::kBadInput);
  EXPECT_THAT(Check(source, "\nwhat").text, StartsWith("<target>:2:1: error:"));

  const Result refuted = Check(source, regrouped);
  EXPECT_EQ(refuted.outcome, Outcome::kRefuted);
  EXPECT_THAT(refuted.text,
              AllOf(HasSubstr("@f is refuted"), HasSubstr(" | %")));
  EXPECT_THAT(refuted.json, HasSubstr(R"("kind": "wrong_element")"));
}

TEST(CheckTest, ServesSeveralThreads) {
  std::vector<std::future<Result>> results(4);
  for (auto& result : results) {
    result = std::async(std::launch::async, [] {
      return Check(Sum("%a, %b", "%c"), Sum("%a, %a", "%c"));
    });
  }
  for (auto& result : results)
    EXPECT_EQ(result.get().outcome, Outcome::kRefuted);
}

// Applies `edit` to each arith.addf.
class EditPass : public mlir::PassWrapper<EditPass, mlir::OperationPass<>> {
 public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(EditPass)
  using Edit = void (*)(mlir::Operation*);

  EditPass(const char* name, Edit edit) : name_(name), edit_(edit) {}
  llvm::StringRef getArgument() const override { return name_; }
  void runOnOperation() override {
    getOperation()->walk([&](mlir::arith::AddFOp op) { edit_(op); });
  }

 private:
  const char* name_;
  Edit edit_;
};

std::unique_ptr<mlir::Pass> Swap() {
  return std::make_unique<EditPass>("swap", [](mlir::Operation* op) {
    op->setOperands({op->getOperand(1), op->getOperand(0)});
  });
}

std::unique_ptr<mlir::Pass> Repeat() {
  return std::make_unique<EditPass>("repeat", [](mlir::Operation* op) {
    op->setOperand(1, op->getOperand(0));
  });
}

std::unique_ptr<mlir::Pass> Lower() {
  return std::make_unique<EditPass>("lower", [](mlir::Operation* op) {
    mlir::OpBuilder builder(op);
    op->replaceAllUsesWith(
        builder.create(op->getLoc(), builder.getStringAttr("own.add"),
                       op->getOperands(), op->getResultTypes()));
    op->erase();
  });
}

// The context has threads, as a compiler's does.
class CheckEachPassTest : public testing::Test {
 protected:
  CheckEachPassTest() {
    context_.loadDialect<mlir::arith::ArithDialect, mlir::func::FuncDialect>();
    context_.allowUnregisteredDialects();
    context_.getDiagEngine().registerHandler(
        [this](mlir::Diagnostic& diagnostic) { said_ += diagnostic.str(); });
  }

  bool Passes(const std::string& text) {
    said_.clear();
    const auto module =
        mlir::parseSourceString<mlir::ModuleOp>(text, &context_);
    return mlir::succeeded(manager_.run(*module));
  }

  const std::string one_ = Sum("%a, %b", "%c");
  const std::string two_ = one_ + absl::StrReplaceAll(one_, {{"@f", "@g"}});
  mlir::MLIRContext context_;
  mlir::PassManager manager_{&context_};
  std::string said_;
};

TEST_F(CheckEachPassTest, RightPassesPassInSilenceOnEachRun) {
  manager_.addPass(Swap());
  manager_.addNestedPass<mlir::func::FuncOp>(Swap());
  CheckEachPass(manager_);
  for (const std::string& text : {two_, Sum("%a, %a", "%a")}) {
    EXPECT_TRUE(Passes(text));
    EXPECT_EQ(said_, "");
  }
}

TEST_F(CheckEachPassTest, NamesTheWrongPassAndKeepsTheLog) {
  manager_.addNestedPass<mlir::func::FuncOp>(Swap());
  manager_.addNestedPass<mlir::func::FuncOp>(Repeat());
  PassOptions options;
  options.accept_unknown = true;
  options.log_file = testing::TempDir() + "/log";
  CheckEachPass(manager_, options);
  EXPECT_FALSE(Passes(two_));
  EXPECT_THAT(said_, AllOf(HasSubstr("steps: 2 proved, 2 refuted"),
                           HasSubstr("first wrong pass: repeat on @")));
  std::ostringstream log;
  log << std::ifstream(options.log_file).rdbuf();
  EXPECT_THAT(said_, HasSubstr(Trace(log.str()).text));
}

TEST_F(CheckEachPassTest, UnknownFails) {
  manager_.addPass(Lower());
  CheckEachPass(manager_);
  EXPECT_FALSE(Passes(one_));
  EXPECT_THAT(said_, HasSubstr("own.add"));
}

TEST_F(CheckEachPassTest, UnknownWarnsIfAccepted) {
  manager_.addPass(Lower());
  PassOptions options;
  options.accept_unknown = true;
  CheckEachPass(manager_, options);
  EXPECT_TRUE(Passes(one_));
  EXPECT_THAT(said_, HasSubstr("1 unknown"));
}

TEST_F(CheckEachPassTest, FollowsNestedModulesInModuleScope) {
  manager_.nest<mlir::ModuleOp>().addNestedPass<mlir::func::FuncOp>(Repeat());
  PassOptions options;
  options.module_scope = true;
  CheckEachPass(manager_, options);
  EXPECT_FALSE(Passes("module { module @inner {" + one_ + "} }"));
  EXPECT_THAT(said_, HasSubstr("first wrong pass: repeat"));
}

TEST_F(CheckEachPassTest, RefusesPassesAddedLater) {
  CheckEachPass(manager_);
  manager_.addPass(Repeat());
  EXPECT_FALSE(Passes(one_));
  EXPECT_THAT(said_, HasSubstr("after the last pass"));
}

}  // namespace
}  // namespace tileproof::api
