#include "verify/weaken/sites.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "clang/AST/ASTLambda.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

namespace tileproof::weaken {
namespace {

using clang::CallExpr;
using clang::Expr;
using clang::FunctionDecl;
using clang::Stmt;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;

// Names of functions and types.
constexpr char kObliges[] =
    "^(Require|Demand|Vouch|Touch|RecordAccess|Note|Release|Use$)";
constexpr char kShows[] =
    "^(Implies|Prove|Holds|Excludes|IsKnown|Use$)|Refines";
constexpr char kWarns[] =
    "^(May|Makes|Mixes|Wraps|Overlaps|Mentions|Sees|Reads|Steers|Clashes|"
    "AreCoupled)";
constexpr char kRefuses[] =
    "^(Unsupported|Unstructured|Unimplemented|Fail|Misfit|Malformed|Suspect$)";
constexpr char kObjection[] = "(Doubt|Gap|Unknown|Refuted)";
// What a guess gives is proved by its caller.
constexpr char kGuesses[] = "^(Guess.|Find(Small|Leads))";

// Tests that are no side conditions: they bound the work or look up a memo.
constexpr char kBookkeeping[] =
    "kMost|kLongest|kDeepest|kMaxDepth|OutOfTime|gave_up|guessing|budget|"
    "exhausted|"
    "steps_left|is_new|\\.end\\(\\)|SIZE_MAX";
// Tests of a form that the code then takes apart. Making one true only crashes.
constexpr char kForm[] =
    "^([^ ]*\\.Is\\(Kind::[A-Za-z]*\\)|IsExpandable\\(.*)$";

bool Matches(const char* pattern, llvm::StringRef text) {
  return llvm::Regex(pattern).match(text);
}

// Without parentheses, copies and conversions.
const Expr* Bare(const Expr* expression) {
  return expression->IgnoreUnlessSpelledInSource()->IgnoreParens();
}

std::string NameOf(const CallExpr* call) {
  const Expr* callee = call->getCallee()->IgnoreImplicit();
  if (auto* overloaded = dyn_cast<clang::OverloadExpr>(callee)) {
    return overloaded->getName().getAsString();
  }
  auto* named = dyn_cast_if_present<clang::NamedDecl>(call->getCalleeDecl());
  return named ? named->getNameAsString() : "";
}

bool Calls(const Stmt* code, const char* pattern) {
  auto* expression = dyn_cast<Expr>(code);
  auto* call = expression ? dyn_cast<CallExpr>(Bare(expression)) : nullptr;
  return call && Matches(pattern, NameOf(call));
}

std::string NameOf(clang::QualType type) {
  return type.getCanonicalType().getUnqualifiedType().getAsString();
}

bool IsTerm(const Expr* expression) {
  return Matches("prover::Term$", NameOf(expression->getType()));
}

// Visits parents first. A lambda is a function of its own, and is not entered.
void ForEach(const Stmt* code, llvm::function_ref<void(const Stmt*)> visit) {
  if (code == nullptr) return;
  visit(code);
  if (llvm::isa<clang::LambdaExpr>(code)) return;
  for (const Stmt* child : code->children()) ForEach(child, visit);
}

bool Contains(const Stmt* code,
              llvm::function_ref<bool(const Stmt*)> is_wanted) {
  bool found = false;
  ForEach(code, [&](const Stmt* part) { found |= is_wanted(part); });
  return found;
}

bool IsConjunction(const Stmt* code) {
  auto* both = dyn_cast<clang::BinaryOperator>(code);
  return both && both->getOpcode() == clang::BO_LAnd;
}

const clang::VarDecl* LocalOf(const Expr* expression) {
  auto* name = dyn_cast<clang::DeclRefExpr>(Bare(expression));
  auto* variable = name ? dyn_cast<clang::VarDecl>(name->getDecl()) : nullptr;
  return variable && variable->isLocalVarDecl() ? variable : nullptr;
}

// What a constant local stands for; any other expression as it is.
const Expr* Resolved(const Expr* expression) {
  const clang::VarDecl* local = LocalOf(expression);
  return local && local->getType().isConstQualified() && local->hasInit() &&
                 !local->isCXXForRangeDecl()
             ? Resolved(local->getInit())
             : Bare(expression);
}

struct Function {
  const FunctionDecl* code;
  std::string name;  // A lambda has that of the function around it.
  // For a predicate, the answer with which more is proved.
  std::optional<bool> weak = {};
};

class Finder {
 public:
  explicit Finder(clang::ASTContext& context) : context_(context) {}

  std::vector<Site> Run() {
    Collect(context_.getTranslationUnitDecl());
    for (Function& function : functions_) Guards(function);
    // Use tells what the others mean. Those that it does not go by their names.
    for (const bool is_exported : {true, false}) {
      for (const Function& function : functions_) {
        const FunctionDecl* code = function.code;
        if (code->getReturnType()->isBooleanType() &&
            !clang::isLambdaCallOperator(code) &&
            (is_exported ? code->isExternallyVisible()
                         : Contains(code->getBody(), IsConjunction))) {
          Predicate(code, !Matches(kWarns, function.name));
        }
      }
    }
    while (!laws_.empty()) {
      const auto [test, function] = laws_.pop_back_val();
      Guard(test, true, *function);
    }
    for (const Function& function : functions_) {
      ForEach(function.code->getBody(),
              [&](const Stmt* code) { Call(code, function); });
    }
    std::ranges::sort(sites_, {}, [&](const Site& site) {
      const clang::CharSourceRange range = RangeOf(site.expression, context_);
      return std::pair(range.getBegin().getRawEncoding(),
                       ~range.getEnd().getRawEncoding());
    });
    return sites_;
  }

 private:
  void Collect(const clang::DeclContext* scope) {
    for (const clang::Decl* decl : scope->noload_decls()) {
      if (!context_.getSourceManager().isInMainFile(decl->getLocation()))
        continue;
      if (const FunctionDecl* code = decl->getAsFunction()) {
        if (code->doesThisDeclarationHaveABody() && !code->isImplicit())
          Collect(code, code->getNameAsString());
      } else if (auto* inner = dyn_cast<clang::DeclContext>(decl)) {
        Collect(inner);
      }
    }
  }

  void Collect(const FunctionDecl* code, const std::string& name) {
    if (Matches(kGuesses, name)) return;
    functions_.push_back({code, name});
    ForEach(code->getBody(), [&](const Stmt* part) {
      if (auto* lambda = dyn_cast<clang::LambdaExpr>(part)) {
        Collect(lambda->getCallOperator(), name);
      }
    });
  }

  // Whether returning `value` makes for more proofs, if that can be told.
  std::optional<bool> Accepts(const Expr* value,
                              const Function& function) const {
    if (value == nullptr) return std::nullopt;
    const std::string text = TextOf(value, context_);
    const std::string result = NameOf(function.code->getReturnType());
    if (Calls(value, kRefuses)) return false;
    if (text == "true" || text == "false") {
      if (!function.weak) return std::nullopt;
      return (text == "true") == *function.weak;
    }
    if (text == "absl::OkStatus()") return true;
    if (function.code->getReturnType().getAsString() == "Fault")
      return text == "std::nullopt";
    if (Matches("^(\\{\\}|std::nullopt|nullptr|Term\\(\\))$", text)) {
      if (Matches(kObjection, result)) return true;
      if (Matches("optional|Term$|\\*$", result)) return false;
    }
    const std::string type = NameOf(Bare(value)->getType());
    if (Matches(kObjection, type) && !Matches("optional", type)) return false;
    return std::nullopt;
  }

  // The same of a statement that ends a branch. What `continue` means depends
  // on the `rest` that it skips.
  std::optional<bool> Accepts(const Stmt* branch, llvm::ArrayRef<Stmt*> rest,
                              const Function& function) const {
    if (auto* block = dyn_cast<clang::CompoundStmt>(branch)) {
      if (block->body_empty()) return std::nullopt;
      if (Calls(block->body_front(), kRefuses)) return false;
      branch = block->body_back();
    }
    if (auto* exit = dyn_cast<clang::ReturnStmt>(branch)) {
      return Accepts(exit->getRetValue(), function);
    }
    if (!llvm::isa<clang::ContinueStmt>(branch)) return std::nullopt;
    std::optional<bool> skipped;
    for (const Stmt* later : rest) {
      ForEach(later, [&](const Stmt* code) {
        if (skipped || llvm::isa<clang::CompoundStmt>(code)) return;
        skipped = Calls(code, kObliges) ? false : Accepts(code, {}, function);
      });
    }
    return skipped ? std::optional(!*skipped) : std::nullopt;
  }

  void Guards(const Function& function) {
    ForEach(function.code->getBody(), [&](const Stmt* code) {
      if (auto* choice = dyn_cast<clang::ConditionalOperator>(code)) {
        if (const auto then = Accepts(choice->getTrueExpr(), function)) {
          Guard(choice->getCond(), *then, function);
        } else if (const auto otherwise =
                       Accepts(choice->getFalseExpr(), function)) {
          Guard(choice->getCond(), !*otherwise, function);
        } else if (TextOf(choice->getFalseExpr(), context_)
                       .ends_with("Bool(false)")) {
          Guard(choice->getCond(), true, function);
        }
      }
      auto* block = dyn_cast<clang::CompoundStmt>(code);
      if (!block) return;
      const llvm::ArrayRef<Stmt*> all(block->body_begin(), block->size());
      for (auto [i, statement] : llvm::enumerate(all)) {
        for (auto* branch = dyn_cast<clang::IfStmt>(statement); branch;
             branch = dyn_cast_if_present<clang::IfStmt>(branch->getElse())) {
          Branch(branch, all.drop_front(i + 1), function);
        }
      }
    });
  }

  void Branch(const clang::IfStmt* branch, llvm::ArrayRef<Stmt*> rest,
              const Function& function) {
    if (branch->getConditionVariable() || branch->isConstexpr()) return;
    if (const auto weak = Accepts(branch->getThen(), rest, function)) {
      return Guard(branch->getCond(), *weak, function);
    }
    if (IsLaw(branch)) laws_.emplace_back(branch->getCond(), &function);
  }

  // Whether it gives a result where several conditions hold together.
  static bool IsLaw(const clang::IfStmt* branch) {
    auto* test = dyn_cast<clang::BinaryOperator>(Resolved(branch->getCond()));
    if (test && test->getOpcode() == clang::BO_LOr) {
      test = dyn_cast<clang::BinaryOperator>(Bare(test->getRHS()));
    }
    return test && IsConjunction(test) && !Calls(test->getRHS(), kWarns) &&
           Contains(branch->getThen(), llvm::IsaPred<clang::ReturnStmt>);
  }

  // Does nothing for a function of another file, or one that it has seen.
  void Predicate(const FunctionDecl* code, bool weak) {
    const auto function = llvm::find_if(functions_, [&](const Function& own) {
      return code && own.code->getLocation() == code->getLocation();
    });
    if (function == functions_.end() || function->weak) return;
    function->weak = weak;
    Guards(*function);
    ForEach(function->code->getBody(), [&](const Stmt* part) {
      auto* exit = dyn_cast<clang::ReturnStmt>(part);
      if (exit && exit->getRetValue())
        Guard(exit->getRetValue(), weak, *function);
    });
  }

  // With `is_option`, making it `weak` would decide all of a test around it,
  // which is a site already.
  void Guard(const Expr* test, bool weak, const Function& function,
             bool is_option = false) {
    test = Bare(test);
    if (const Expr* named = Resolved(test); named->getType()->isBooleanType())
      test = named;
    if (!seen_.insert(test).second ||
        llvm::isa<clang::CXXBoolLiteralExpr>(test))
      return;
    if (auto* negation = dyn_cast<clang::UnaryOperator>(test);
        negation && negation->getOpcode() == clang::UO_LNot) {
      return Guard(negation->getSubExpr(), !weak, function, is_option);
    }
    if (auto* both = dyn_cast<clang::BinaryOperator>(test);
        both && both->isLogicalOp()) {
      const bool either_decides = (both->getOpcode() == clang::BO_LOr) == weak;
      if (either_decides && !is_option) AddGuard(test, weak, function);
      Guard(both->getLHS(), weak, function, either_decides);
      return Guard(both->getRHS(), weak, function, either_decides);
    }
    if (auto* choice = dyn_cast<clang::ConditionalOperator>(test)) {
      Guard(choice->getTrueExpr(), weak, function);
      return Guard(choice->getFalseExpr(), weak, function);
    }
    auto* call = dyn_cast<CallExpr>(test);
    if (call && Enter(call, weak)) return;
    // So would a null value that is taken for present.
    const bool only_crashes =
        Matches(kForm, TextOf(test, context_)) ||
        (weak && !test->getType()->isBooleanType() && !test->isTypeDependent());
    if (!is_option && !only_crashes && !Calls(test, kRefuses))
      AddGuard(test, weak, function);
  }

  // Follows a call into the predicates that it runs. Returns whether one is
  // written in place, and so stands for the call.
  bool Enter(const CallExpr* call, bool weak) {
    const FunctionDecl* callee = call->getDirectCallee();
    if (callee && callee->getReturnType()->isBooleanType()) {
      const FunctionDecl* pattern = callee->getTemplateInstantiationPattern();
      Predicate(pattern ? pattern : callee->getDefinition(), weak);
    }
    bool is_in_place = false;
    for (const Expr* argument : call->arguments()) {
      auto* lambda = dyn_cast<clang::LambdaExpr>(Resolved(argument));
      if (!lambda) continue;
      Predicate(lambda->getCallOperator(),
                weak != Matches("none_of", NameOf(call)));
      is_in_place |= lambda == Bare(argument);
    }
    return is_in_place;
  }

  void AddGuard(const Expr* test, bool weak, const Function& function) {
    const std::string text = TextOf(test, context_);
    if (Matches(kBookkeeping, text) ||
        (weak && Matches("^[^ ]* != nullptr$", text)) ||
        (!weak && Matches("^[^ ]* == nullptr$", text))) {
      return;
    }
    Add({test, weak ? Site::Kind::kTrue : Site::Kind::kFalse, function.name});
  }

  void Add(Site site) {
    if (RangeOf(site.expression, context_).isValid())
      sites_.push_back(std::move(site));
  }

  // The calls that are sites wherever they stand.
  void Call(const Stmt* code, const Function& function) {
    auto* call = dyn_cast<CallExpr>(code);
    if (!call) return;
    const std::string name = NameOf(call);
    if (Matches(kObliges, name)) Obligation(call, function);
    if (!call->getType()->isBooleanType() || IsSeen(call)) return;
    if (Matches(kShows, name)) Guard(call, true, function);
    if (name == "MayBePoison") Guard(call, false, function);
  }

  bool IsSeen(const Expr* test) const { return seen_.contains(test); }

  void Obligation(const CallExpr* call, const Function& function) {
    Site site{call, Site::Kind::kCall, function.name, ExecutorOf(call)};
    const Expr* condition = nullptr;
    for (const Expr* argument : call->arguments()) {
      if (IsTerm(argument)) condition = argument;
    }
    if ((condition && Conjuncts(condition, site, function)) || IsSeen(call))
      return;
    if (call->getType()->isBooleanType()) {
      site.kind = Site::Kind::kTrue;
    } else if (!call->getType()->isVoidType() && !call->isTypeDependent()) {
      if (!condition) return;
      site.kind = Site::Kind::kObligation;
      site.expression = condition;
    }
    seen_.insert(call);
    Add(site);
  }

  std::string ExecutorOf(const CallExpr* call) const {
    auto* member = dyn_cast<clang::CXXMemberCallExpr>(call);
    const Expr* first = member ? member->getImplicitObjectArgument()
                        : call->getNumArgs() > 0 ? call->getArg(0)
                                                 : nullptr;
    return first && Matches("::Executor$", NameOf(first->getType()))
               ? TextOf(first, context_)
               : "";
  }

  // Makes a site of each part of And(a, b) or All(graph, parts), if the
  // condition is one of those.
  bool Conjuncts(const Expr* condition, const Site& whole,
                 const Function& function) {
    auto* call = dyn_cast<CallExpr>(Resolved(condition));
    if (!call || !Calls(call, "^(And|All)$")) return false;
    std::vector<const Expr*> parts;
    if (NameOf(call) == "And") parts = {call->getArg(0), call->getArg(1)};
    const clang::VarDecl* list = LocalOf(call->getArg(1));
    ForEach(function.code->getBody(), [&](const Stmt* code) {
      auto* push = dyn_cast<clang::CXXMemberCallExpr>(code);
      if (list && push && NameOf(push) == "push_back" &&
          LocalOf(push->getImplicitObjectArgument()) == list) {
        parts.push_back(push->getArg(0));
      }
    });
    for (const Expr* part : parts) {
      if (Conjuncts(part, whole, function)) continue;
      Add({Bare(part), Site::Kind::kObligation, whole.function,
           whole.executor});
    }
    return !parts.empty();
  }

  clang::ASTContext& context_;
  std::vector<Function> functions_;
  // They come last, as a predicate may turn out to accept or refuse there.
  llvm::SmallVector<std::pair<const Expr*, const Function*>> laws_;
  std::set<const Expr*> seen_;
  std::vector<Site> sites_;
};

}  // namespace

std::vector<Site> FindSites(clang::ASTContext& context) {
  return Finder(context).Run();
}

clang::CharSourceRange RangeOf(const Stmt* code,
                               const clang::ASTContext& context) {
  return clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(code->getSourceRange()),
      context.getSourceManager(), context.getLangOpts());
}

std::string TextOf(const Stmt* code, const clang::ASTContext& context) {
  const llvm::StringRef text = clang::Lexer::getSourceText(
      RangeOf(code, context), context.getSourceManager(),
      context.getLangOpts());
  std::string joined;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line = line.split("// ").first.trim();
    if (!joined.empty() && !line.empty() && joined.back() != '(' &&
        line[0] != '.')
      joined += ' ';
    joined += line;
  }
  return joined;
}

}  // namespace tileproof::weaken
