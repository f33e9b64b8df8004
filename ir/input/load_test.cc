#include "ir/input/load.h"

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "ir/input/foreign_ops.h"
#include "ir/input/limits.h"
#include "mlir/Bytecode/BytecodeWriter.h"

namespace tileproof {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::string_view kProgram = R"(func.func private @id(%x: f32) -> f32 {
  func.return %x : f32
}
func.func public @f(%x: f32) -> f32 {
  %y = func.call @id(%x) : (f32) -> f32
  func.return %y : f32
}
)";

std::string Repeat(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

class LoadTest : public testing::Test {
 protected:
  // The module as MLIR prints it, or the error.
  std::string Load(std::string_view text, mlir::OpPrintingFlags flags = {}) {
    auto module = ParseModule(text, *context_, "in.mlir");
    if (!module.ok()) return std::string(module.status().message());
    std::string printed;
    llvm::raw_string_ostream stream(printed);
    (*module)->print(stream, flags);
    return printed;
  }

  std::string LoadWithLocations(std::string_view text) {
    return Load(text,
                mlir::OpPrintingFlags().enableDebugInfo().useLocalScope());
  }

  std::string Generic() {
    return Load(kProgram, mlir::OpPrintingFlags().printGenericOpForm());
  }

  static std::string Bytecode(mlir::ModuleOp module) {
    std::string bytes;
    llvm::raw_string_ostream stream(bytes);
    EXPECT_TRUE(succeeded(mlir::writeBytecodeToFile(module, stream)));
    return bytes;
  }

  std::unique_ptr<mlir::MLIRContext> context_ = MakeContext();
};

TEST_F(LoadTest, EveryFormGivesTheSameModule) {
  const std::string expected = Load(kProgram);
  ASSERT_THAT(expected, HasSubstr("call @id"));
  EXPECT_EQ(Load(Generic()), expected);
  EXPECT_EQ(Load(Bytecode(**ParseModule(kProgram, *context_))), expected);
}

TEST_F(LoadTest, UtilOpsBecomeFuncOps) {
  EXPECT_EQ(Load(absl::StrReplaceAll(kProgram, {{"func.", "util."}})),
            Load(kProgram));
  EXPECT_EQ(Load(absl::StrReplaceAll(Generic(), {{"func.", "util."}})),
            Load(kProgram));
}

TEST_F(LoadTest, UtilOpsAreVerified) {
  EXPECT_THAT(Load("util.func @f() -> f32 {\n  util.return\n}"),
              StartsWith("in.mlir:2:3: error: 'func.return' op has 0"));
  EXPECT_THAT(Load("util.initializer @g : f32"),
              StartsWith("in.mlir:1:1: error: custom op 'util.initializer'"));
}

TEST_F(LoadTest, AnUnknownDialectIsReadInGenericForm) {
  EXPECT_THAT(Load("module attributes {a.b = #a.c<d>} {}"),
              HasSubstr("#a.c<d>"));
  auto module =
      ParseModule("\n\"other.op\"() : () -> ()", *context_, "in.mlir");
  ASSERT_TRUE(module.ok()) << module.status();
  EXPECT_THAT(RefuseForeignOps(**module).message(),
              StartsWith("in.mlir:2:1: error: 'other.op' op is of a dialect"));
}

// Only other dialects load this one.
TEST_F(LoadTest, AForeignOpOutlivesTheLoadingOfDialects) {
  auto module = ParseModule(
      R"(%c = "complex.constant"() <{value = [1.0, 2.0]}> : () -> complex<f64>)",
      *context_);
  ASSERT_TRUE(module.ok()) << module.status();
  context_->loadAllAvailableDialects();
  EXPECT_TRUE((*module)->getBody()->front().isRegistered());
}

TEST_F(LoadTest, IreeOpsAreVerified) {
  for (const char* op : {
           "%r = util.assume.int %i<umin = 1>, %i[<>, <>], %i[<>, <>, <>] : "
           "index, index, index",
           "%r = flow.tensor.reshape %t : tensor<?xf32>{%i, %i} -> tensor<f32>",
           "%r = flow.tensor.reshape %t : tensor<?xf32>{%i} -> tensor<i32>",
           "%r = flow.tensor.slice %t[%i for] : tensor<?xf32>{%i} -> "
           "tensor<1xf32>",
           "%r = flow.dispatch @a::@b(%i) : (index) -> %t{%i}",
           "%r = hal.interface.workgroup.id[3] : index",
           "%r = hal.tensor.import %i : index -> tensor<f32>",
           "%r = \"flow.dispatch.tie_shape\"(%t) : (tensor<?xf32>) -> "
           "tensor<?xf32>",
       }) {
    EXPECT_THAT(
        Load(absl::StrCat("func.func @f(%i: index, %t: tensor<?xf32>) {\n", op,
                          "\nreturn\n}")),
        StartsWith("in.mlir:2:"))
        << op;
  }
}

TEST_F(LoadTest, WindowsTextLoadsAsTheCleanFile) {
  EXPECT_EQ(LoadWithLocations("\xEF\xBB\xBF" +
                              absl::StrReplaceAll(kProgram, {{"\n", "\r\n"}})),
            LoadWithLocations(kProgram));
}

TEST_F(LoadTest, LocationsNameTheGivenFileDespiteDebugInfo) {
  EXPECT_THAT(LoadWithLocations("func.func @f() {\n  return loc(#l)\n}\n"
                                "#l = loc(\"model.py\":40:1)"),
              HasSubstr("return loc(\"in.mlir\":2:3)"));
  EXPECT_THAT(Load("func.func @f() -> f32 {\n  return loc(\"a.py\":9:9)\n}"),
              StartsWith("in.mlir:2:3: error:"));
}

TEST_F(LoadTest, ErrorsGiveFileLineAndCause) {
  EXPECT_EQ(Load("func.func @f() -> f32 {\n  return %x : f32\n}"),
            "in.mlir:2:10: error: use of undeclared SSA value name");
  EXPECT_THAT(Load(Bytecode(**ParseModule(kProgram, *context_)).substr(0, 40)),
              StartsWith("in.mlir: error:"));
  EXPECT_EQ(LoadModule("absent.mlir", *context_).status().message(),
            "absent.mlir: error: cannot read: No such file or directory");
}

TEST_F(LoadTest, RefusesAValueThatDefinesItself) {
  EXPECT_EQ(Load(R"(func.func @f(%m: memref<8xf32>) {
    scf.execute_region {
      %i = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%i]
      %x = affine.load %m[symbol(%i)] : memref<8xf32>
      scf.yield
    }
    return
  })"),
            "in.mlir:3:12: error: operand #0 does not dominate this use");
}

TEST_F(LoadTest, RefusesAHugeFile) {
  const std::string path = testing::TempDir() + "/huge.mlir";
  std::ofstream(path).close();
  std::filesystem::resize_file(path, kMaxInputBytes + 1);
  EXPECT_THAT(LoadModule(path, *context_).status().message(),
              HasSubstr("larger than the limit of 1024 MiB"));
  std::filesystem::remove(path);
}

TEST_F(LoadTest, RefusesDeepNesting) {
  constexpr int kDepth = 200000;
  std::string aliases = "#a0 = [1]\n";
  for (int i = 1; i < kDepth; ++i) {
    absl::StrAppend(&aliases, "#a", i, " = [#a", i - 1, "]\n");
  }
  const std::string map = "#m = affine_map<(d0) -> (";
  for (const std::string& text :
       {Repeat("module {", kDepth), "//\r" + Repeat("module {", kDepth),
        map + Repeat("(", kDepth), map + Repeat("-", kDepth),
        map + Repeat("d0 floordiv 2 + ", kDepth),
        "!t = " + Repeat("tuple<", kDepth), aliases}) {
    EXPECT_THAT(Load(text), HasSubstr("nested deeper than the limit of 512"));
  }
  EXPECT_THAT(Load(Repeat("module {\n", kDepth)), StartsWith("in.mlir:513:8:"));
}

TEST_F(LoadTest, RefusesAliasesHoweverTheyAreLaidOut) {
  auto chain = [](int length, std::string_view form) {
    std::string text = "#a0 = loc(unknown)\n";
    for (int i = 1; i < length; ++i) {
      text += absl::Substitute(form, i, i - 1);
    }
    return absl::StrCat(text, "module attributes {a.b = #a", length - 1,
                        "} {}");
  };
  for (const char* form : {"#a$0 = [#a$1] ", "#a$0 =\n[#a$1]\n",
                           "#a$0 = dense<1>\n: tensor<1xi8, #a$1>\n"}) {
    EXPECT_THAT(Load(chain(2000, form)), HasSubstr("nested deeper")) << form;
  }
  EXPECT_THAT(Load(chain(60, "#a$0 = [#a$1, #a$1]\n")),
              StartsWith("in.mlir:21:15: error: an attribute or type expands"));
  EXPECT_THAT(Load(chain(60, "#a$0 = loc(callsite(#a$1 at #a$1))\n")),
              HasSubstr("module attributes"));
}

TEST_F(LoadTest, RefusesAHighRank) {
  for (const char* size : {"1x", "?x", "2 x ", "0x"}) {
    auto load = [&](int rank) {
      return Load("func.func private @f(tensor<" + Repeat(size, rank) +
                  "index>)");
    };
    EXPECT_THAT(load(kMaxRank), StartsWith("module"));
    EXPECT_THAT(load(kMaxRank + 1), HasSubstr("rank is past the limit of 64"));
    EXPECT_THAT(load(1000000), HasSubstr("rank is past the limit of 64"));
  }
}

TEST_F(LoadTest, BytecodeHasTheSameLimits) {
  auto top = ParseModule("", *context_);
  mlir::Builder builder(context_.get());
  auto load_with = [&](mlir::Attribute attribute) {
    (**top)->setAttr("a.b", attribute);
    return Load(Bytecode(**top));
  };
  mlir::Attribute deep = builder.getUnitAttr();
  mlir::AffineExpr quotient = builder.getAffineDimExpr(0);
  for (int i = 0; i <= kMaxNesting; ++i) {
    deep = builder.getArrayAttr(deep);
    quotient = quotient.floorDiv(builder.getAffineSymbolExpr(0));
  }
  mlir::Attribute doubled = builder.getUnitAttr();
  for (int i = 0; i < 21; ++i)
    doubled = builder.getArrayAttr({doubled, doubled});
  EXPECT_THAT(load_with(deep), HasSubstr("nested deeper"));
  EXPECT_THAT(
      load_with(mlir::AffineMapAttr::get(mlir::AffineMap::get(1, 1, quotient))),
      HasSubstr("nested deeper"));
  EXPECT_THAT(load_with(doubled), HasSubstr("expands past"));
  EXPECT_THAT(load_with(mlir::TypeAttr::get(mlir::RankedTensorType::get(
                  std::vector<int64_t>(10000, 1), builder.getF32Type()))),
              HasSubstr("rank is past"));

  mlir::ModuleOp inner = **top;
  for (int i = 0; i < kMaxNesting; ++i) {
    auto next = mlir::ModuleOp::create(inner.getLoc());
    inner.push_back(next);
    inner = next;
  }
  EXPECT_THAT(load_with(builder.getUnitAttr()), HasSubstr("nested deeper"));
}

TEST_F(LoadTest, LengthIsNotDepth) {
  EXPECT_THAT(Load(Repeat("module {", kMaxNesting) + Repeat("}", kMaxNesting)),
              StartsWith("module"));
  EXPECT_THAT(Load(Repeat("// ((\nmodule attributes {a.b = \"{\\\"{\", a.c = "
                          "affine_set<(d0) : (d0 - 1 <= 4)>, a.d = -1} {}\n",
                          2 * kMaxNesting)),
              HasSubstr("module attributes"));
}

}  // namespace
}  // namespace tileproof
