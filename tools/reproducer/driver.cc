#include "tools/reproducer/driver.h"

#include <string_view>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Support/DebugStringHelper.h"
#include "tools/report/verdict_text.h"

namespace tileproof {
namespace {

using mlir::debugString;
using mlir::ShapedType;
using Names = std::vector<std::string>;

constexpr int64_t kMostElementsPrinted = 1 << 18;

constexpr std::string_view kLibrary = R"(
  // Fills memory from the end of a file, which leaves out a .npy file's header.
  func.func private @read_input(%name: !llvm.ptr, %address: index, %bytes: i64) {
    %mode = llvm.mlir.addressof @read_mode : !llvm.ptr
    %file = llvm.call @fopen(%name, %mode) : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
    %zero = arith.constant 0 : i64
    %one = arith.constant 1 : i64
    %from_end = arith.constant 2 : i32
    %back = arith.subi %zero, %bytes : i64
    %moved = llvm.call @fseek(%file, %back, %from_end) : (!llvm.ptr, i64, i32) -> i32
    %number = arith.index_cast %address : index to i64
    %to = llvm.inttoptr %number : i64 to !llvm.ptr
    %read = llvm.call @fread(%to, %one, %bytes, %file) : (!llvm.ptr, i64, i64, !llvm.ptr) -> i64
    %whole = arith.cmpi eq, %read, %bytes : i64
    cf.assert %whole, "an input file is too short"
    %closed = llvm.call @fclose(%file) : (!llvm.ptr) -> i32
    return
  }
  llvm.func @fopen(!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  llvm.func @fseek(!llvm.ptr, i64, i32) -> i32
  llvm.func @fread(!llvm.ptr, i64, i64, !llvm.ptr) -> i64
  llvm.func @fclose(!llvm.ptr) -> i32
  llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.mlir.global private constant @read_mode("rb\00")
)";

std::string Commas(const auto& items) { return absl::StrJoin(items, ", "); }

std::string Commas(mlir::TypeRange types) {
  return Commas(llvm::map_to_vector(
      types, [](mlir::Type type) { return debugString(type); }));
}

llvm::ArrayRef<int64_t> ShapeOf(mlir::Type type) {
  auto shaped = mlir::dyn_cast<ShapedType>(type);
  return shaped ? shaped.getShape() : llvm::ArrayRef<int64_t>();
}

std::string FlatVector(mlir::VectorType type) {
  return debugString(
      mlir::VectorType::get(type.getNumElements(), type.getElementType()));
}

// The memref type that holds a tensor at any strides.
mlir::MemRefType ViewOf(mlir::TensorType type) {
  const std::vector<int64_t> strides(type.getRank(), ShapedType::kDynamic);
  return mlir::MemRefType::get(
      type.getShape(), type.getElementType(),
      mlir::StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic,
                                   strides));
}

struct Value {
  std::string name;
  mlir::Type type;
};

class Driver {
 public:
  std::string Write(mlir::func::FuncOp function, const Refuted& refuted,
                    const std::vector<InputFile>& inputs,
                    const std::vector<Output>& outputs) {
    Names arguments;
    for (auto [i, type] : llvm::enumerate(function.getArgumentTypes())) {
      Line("// %arg$0: $1", i, refuted.arguments[i]);
      arguments.push_back(Argument(type, (*refuted.values)[i], inputs[i]));
    }
    const unsigned results = function.getNumResults();
    Line("// The call, and what it gives.");
    Line("$0func.call $1($2) : ($3) -> ($4)",
         results == 0 ? "" : absl::StrCat("%result:", results, " = "),
         debugString(mlir::FlatSymbolRefAttr::get(function)), Commas(arguments),
         Commas(mlir::TypeRange(function.getArgumentTypes())),
         Commas(mlir::TypeRange(function.getResultTypes())));
    for (const auto& [kind, number] : outputs) {
      Show(NameOf(Output{kind, number}),
           kind == Output::Kind::kResult
               ? Value{absl::StrCat("%result#", number),
                       function.getResultTypes()[number]}
               : Value{arguments[number], function.getArgumentTypes()[number]},
           refuted.witness);
    }
    return absl::StrCat("\n  func.func @main() {\n", body_, "    return\n  }\n",
                        kLibrary, texts_);
  }

 private:
  void Line(std::string_view format, const auto&... parts) {
    absl::StrAppend(&body_, indent_, absl::Substitute(format, parts...), "\n");
  }

  // Adds an op, and returns its result.
  std::string Op(std::string_view format, const auto&... parts) {
    std::string name = absl::StrCat("%", count_++);
    Line("$0 = $1", name, absl::Substitute(format, parts...));
    return name;
  }

  std::string Index(int64_t value) {
    return Op("arith.constant $0 : index", value);
  }

  std::string Text(std::string_view text) {
    const int number = count_;
    absl::SubstituteAndAppend(
        &texts_, "  llvm.mlir.global private constant @text$0(\"$1\\00\")\n",
        number, text);
    return Op("llvm.mlir.addressof @text$0 : !llvm.ptr", number);
  }

  std::string Argument(mlir::Type type, const ArgumentValue& value,
                       const InputFile& file) {
    const std::string flat = debugString(
        mlir::MemRefType::get(file.elements, mlir::getElementTypeOrSelf(type)));
    const std::string memory = Op("memref.alloc() : $0", flat);
    const std::string name = Text(file.name);
    const std::string address =
        Op("memref.extract_aligned_pointer_as_index $0 : $1 -> index", memory,
           flat);
    Line("func.call @read_input($0, $1, $2) : (!llvm.ptr, index, i64) -> ()",
         name, address, Op("arith.constant $0 : i64", file.bytes));
    if (auto vector = mlir::dyn_cast<mlir::VectorType>(type))
      return LoadVector(vector, memory, flat);
    if (!mlir::isa<ShapedType>(type))
      return Op("memref.load $0[$1] : $2", memory, Index(0), flat);
    auto tensor = mlir::dyn_cast<mlir::TensorType>(type);
    const auto view_type =
        tensor ? ViewOf(tensor) : mlir::cast<mlir::MemRefType>(type);
    const auto [strides, offset] = view_type.getStridesAndOffset();
    const Names parts = {Mixed(value.offset, offset),
                         Mixed(value.sizes, view_type.getShape()),
                         Mixed(value.strides, strides)};
    std::string view =
        Op("memref.reinterpret_cast $0 to offset: [$1], sizes: [$2], strides: "
           "[$3] : $4 to $5",
           memory, parts[0], parts[1], parts[2], flat, debugString(view_type));
    if (!tensor) return view;
    return Op("bufferization.to_tensor $0 restrict : $1 to $2", view,
              debugString(view_type), debugString(type));
  }

  // Numbers, or values where a type leaves them open.
  std::string Mixed(llvm::ArrayRef<int64_t> numbers,
                    llvm::ArrayRef<int64_t> in_type) {
    Names names;
    for (auto [number, fixed] : llvm::zip(numbers, in_type)) {
      names.push_back(ShapedType::isDynamic(fixed) ? Index(number)
                                                   : absl::StrCat(fixed));
    }
    return Commas(names);
  }

  // Element by element, as a vector of narrow integers is packed in memory.
  std::string LoadVector(mlir::VectorType type, std::string_view memory,
                         std::string_view flat) {
    const std::string line = FlatVector(type);
    const std::string empty = Op("ub.poison : $0", line);
    const std::string range = Range(Index(type.getNumElements()));
    const std::string full = Op(
        R"(scf.for %at = $0 iter_args(%lanes = $1) -> $2 {
      %lane = memref.load $3[%at] : $4
      %more = vector.insert %lane, %lanes[%at] : $5 into $2
      scf.yield %more : $2
    })",
        range, empty, line, memory, flat, debugString(type.getElementType()));
    return Op("vector.shape_cast $0 : $1 to $2", full, line, debugString(type));
  }

  std::string Range(std::string_view count) {
    const std::string zero = Index(0);
    return absl::StrCat(zero, " to ", count, " step ", Index(1));
  }

  // Prints `title`, the indices in brackets, and perhaps a number.
  void Print(std::string_view title, const Names& indices,
             const Value* number = nullptr) {
    Names operands = {""};
    Names types = {"!llvm.ptr"};
    for (const std::string& index : indices) {
      operands.push_back(Op("arith.index_cast $0 : index to i64", index));
      types.emplace_back("i64");
    }
    std::string format = absl::StrReplaceAll(title, {{"%", "%%"}});
    if (!indices.empty())
      absl::StrAppend(&format, " [", Commas(Names(indices.size(), "%lld")),
                      "]");
    if (number != nullptr) {
      const bool is_float = mlir::isa<mlir::FloatType>(number->type);
      operands.push_back(is_float ? AsDouble(*number) : AsInteger(*number));
      types.emplace_back(is_float ? "f64" : "i64");
      format += !is_float              ? " is %lld"
                : number->type.isF64() ? " is %.17g"
                                       : " is %.9g";
    }
    operands[0] = Text(format + "\\0A");
    Op("llvm.call @printf($0) vararg(!llvm.func<i32 (ptr, ...)>) : ($1) -> i32",
       Commas(operands), Commas(types));
  }

  // All NaNs are equal, so they print alike.
  std::string AsDouble(const Value& value) {
    const std::string wide = value.type.isF64()
                                 ? value.name
                                 : Op("arith.extf $0 : $1 to f64", value.name,
                                      debugString(value.type));
    const std::string is_nan = Op("arith.cmpf uno, $0, $0 : f64", wide);
    return Op("arith.select $0, $1, $2 : f64", is_nan,
              Op("arith.constant 0x7FF8000000000000 : f64"), wide);
  }

  std::string AsInteger(const Value& value) {
    if (value.type.isInteger(64)) return value.name;
    return Op("arith.$0 $1 : $2 to i64",
              value.type.isIndex()      ? "index_cast"
              : value.type.isInteger(1) ? "extui"
                                        : "extsi",
              value.name, debugString(value.type));
  }

  Names SizesOf(const Value& value) {
    Names sizes;
    for (auto [d, size] : llvm::enumerate(ShapeOf(value.type))) {
      sizes.push_back(size >= 0 ? Index(size)
                                : Op("$0.dim $1, $2 : $3",
                                     mlir::isa<mlir::TensorType>(value.type)
                                         ? "tensor"
                                         : "memref",
                                     value.name, Index(static_cast<int64_t>(d)),
                                     debugString(value.type)));
    }
    return sizes;
  }

  std::string ElementOf(const Value& value, const Names& index) {
    const std::string type = debugString(value.type);
    if (!mlir::isa<ShapedType>(value.type)) return value.name;
    if (mlir::isa<mlir::TensorType>(value.type))
      return Op("tensor.extract $0[$1] : $2", value.name, Commas(index), type);
    auto vector = mlir::dyn_cast<mlir::VectorType>(value.type);
    if (!vector)
      return Op("memref.load $0[$1] : $2", value.name, Commas(index), type);
    const std::string line = Op("vector.shape_cast $0 : $1 to $2", value.name,
                                type, FlatVector(vector));
    const std::string position =
        index.empty() ? Index(0)
                      : Op("affine.linearize_index [$0] by ($1) : index",
                           Commas(index), Commas(vector.getShape()));
    return Op("vector.extract $0[$1] : $2 from $3", line, position,
              debugString(vector.getElementType()), FlatVector(vector));
  }

  void ShowElement(const std::string& title, const Value& value,
                   const Names& index) {
    const Value element{ElementOf(value, index),
                        mlir::getElementTypeOrSelf(value.type)};
    Print(index.empty() ? title : title + " at", index, &element);
  }

  void ShowElements(const std::string& title, const Value& value,
                    const Names& sizes) {
    std::string count = Index(1);
    for (const std::string& size : sizes)
      count = Op("arith.muli $0, $1 : index", count, size);
    count =
        Op("arith.minsi $0, $1 : index", count, Index(kMostElementsPrinted));
    Line("scf.for %at = $0 {", Range(count));
    indent_ += "  ";
    Names index;
    for (size_t d = 0; d < sizes.size(); ++d)
      index.push_back(absl::StrCat("%index", d));
    if (!sizes.empty()) {
      Line("$0 = affine.delinearize_index %at into ($1) : $2", Commas(index),
           Commas(sizes), Commas(Names(sizes.size(), "index")));
    }
    ShowElement(title, value, index);
    indent_.resize(indent_.size() - 2);
    Line("}");
  }

  void Show(const std::string& title, const Value& value,
            const Witness& witness) {
    if (const auto* wrong = std::get_if<WrongElement>(&witness)) {
      Names index;
      for (int64_t i : wrong->index) index.push_back(Index(i));
      ShowElement(title, value, index);
      return;
    }
    const Names sizes = SizesOf(value);
    if (!sizes.empty()) Print(title + " has the sizes", sizes);
    if (!std::holds_alternative<WrongShape>(witness))
      ShowElements(title, value, sizes);
  }

  std::string body_;
  std::string texts_;
  std::string indent_ = "    ";
  int count_ = 0;
};

}  // namespace

std::string WriteDriver(mlir::func::FuncOp function, const Refuted& refuted,
                        const std::vector<InputFile>& inputs,
                        const std::vector<Output>& outputs) {
  return Driver().Write(function, refuted, inputs, outputs);
}

}  // namespace tileproof
