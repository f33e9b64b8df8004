#include "ir/iree/dialects.h"

#include <optional>
#include <utility>

#include "ir/iree/ops.h"
#include "ir/iree/syntax.h"
#include "mlir/Dialect/SCF/IR/DeviceMappingInterface.h"
#include "mlir/IR/DialectImplementation.h"

namespace tileproof::iree {

struct DispatchTensorStorage : mlir::TypeStorage {
  using KeyTy = std::pair<mlir::StringAttr, mlir::RankedTensorType>;

  explicit DispatchTensorStorage(KeyTy key) : key(std::move(key)) {}
  bool operator==(const KeyTy& other) const { return key == other; }
  static DispatchTensorStorage* construct(mlir::TypeStorageAllocator& allocator,
                                          const KeyTy& key) {
    return new (allocator.allocate<DispatchTensorStorage>())
        DispatchTensorStorage(key);
  }

  KeyTy key;
};

// What follows the dialect's name, as in "descriptor_type<storage_buffer>".
struct TextStorage : mlir::AttributeStorage {
  using KeyTy = llvm::StringRef;

  explicit TextStorage(KeyTy text) : text(text) {}
  bool operator==(const KeyTy& other) const { return text == other; }
  static TextStorage* construct(mlir::AttributeStorageAllocator& allocator,
                                const KeyTy& text) {
    return new (allocator.allocate<TextStorage>())
        TextStorage(allocator.copyInto(text));
  }

  KeyTy text;
};

// MLIR takes no opaque attribute for a memory space, or for a forall's mapping.
struct MemorySpaceAttr
    : mlir::Attribute::AttrBase<MemorySpaceAttr, mlir::Attribute, TextStorage> {
  using Base::Base;
  static constexpr llvm::StringLiteral name =  // NOLINT: MLIR's spelling.
      "hal.descriptor_type";
  llvm::StringRef text() const { return getImpl()->text; }
};

struct WorkgroupMappingAttr
    : mlir::Attribute::AttrBase<WorkgroupMappingAttr, mlir::Attribute,
                                TextStorage,
                                mlir::DeviceMappingAttrInterface::Trait> {
  using Base::Base;
  static constexpr llvm::StringLiteral name =  // NOLINT: MLIR's spelling.
      "iree_codegen.workgroup_mapping";
  llvm::StringRef text() const { return getImpl()->text; }

  // From "workgroup_mapping<y>".
  int64_t getMappingId() const { return text().split('<').second[0] - 'x'; }
  int64_t getRelativeIndex() const { return getMappingId(); }
  static bool isLinearMapping() { return false; }
};

class StandInDialect : public mlir::Dialect {
 public:
  StandInDialect(llvm::StringRef name, mlir::MLIRContext* context,
                 mlir::TypeID id)
      : Dialect(name, context, id) {
    allowUnknownOperations();
    allowUnknownTypes();
  }

  std::optional<ParseOpHook> getParseOperationHook(
      llvm::StringRef name) const override {
    const OpParser parse = FindParser(name);
    return parse ? std::optional(ParseOpHook(*parse)) : std::nullopt;
  }

  mlir::Attribute parseAttribute(mlir::DialectAsmParser& parser,
                                 mlir::Type type) const override {
    mlir::MLIRContext* context = getContext();
    const llvm::StringRef text = parser.getFullSymbolSpec();
    if (getNamespace() == "hal" && text.starts_with("descriptor_type<")) {
      return MemorySpaceAttr::get(context, text);
    }
    if (getNamespace() == "iree_codegen" &&
        text.starts_with("workgroup_mapping<")) {
      return WorkgroupMappingAttr::get(context, text);
    }
    return mlir::OpaqueAttr::get(mlir::StringAttr::get(context, getNamespace()),
                                 text,
                                 type ? type : mlir::NoneType::get(context));
  }

  void printAttribute(mlir::Attribute attribute,
                      mlir::DialectAsmPrinter& printer) const override {
    auto space = mlir::dyn_cast<MemorySpaceAttr>(attribute);
    printer << (space ? space.text()
                      : mlir::cast<WorkgroupMappingAttr>(attribute).text());
  }
};

namespace {

template <typename... Ops>
struct DialectOf : StandInDialect {
  DialectOf(llvm::StringRef name, mlir::MLIRContext* context, mlir::TypeID id)
      : StandInDialect(name, context, id) {
    addOperations<Ops...>();
  }
};

// The constructor's body follows it.
#define TILEPROOF_STAND_IN(Class, prefix)                      \
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Class)          \
  static constexpr llvm::StringLiteral getDialectNamespace() { \
    return prefix;                                             \
  }                                                            \
  explicit Class(mlir::MLIRContext* context)                   \
      : DialectOf(prefix, context, mlir::TypeID::get<Class>())

struct CodegenDialect : DialectOf<CodegenYieldOp, CountHintOp, DispatchConfigOp,
                                  LoadFromBufferOp, StoreToBufferOp> {
  TILEPROOF_STAND_IN(CodegenDialect, "iree_codegen") {
    addAttributes<WorkgroupMappingAttr>();
  }
};

struct FlowDialect
    : DialectOf<DispatchOp, DispatchRegionOp, DispatchWorkgroupsOp,
                FlowExecutableOp, FlowExportOp, FlowReturnOp, TensorReshapeOp,
                TensorSliceOp, TensorUpdateOp, TieShapeOp> {
  TILEPROOF_STAND_IN(FlowDialect, "flow") {}
};

struct GpuDialect : DialectOf<ValueBarrierOp> {
  TILEPROOF_STAND_IN(GpuDialect, "iree_gpu") {}
};

struct HalDialect : DialectOf<BufferViewDimOp, HalExecutableOp, HalExportOp,
                              HalReturnOp, HalVariantOp, InterfaceConstantOp,
                              InterfaceSubspanOp, TensorExportOp,
                              TensorImportOp, WorkgroupCountOp, WorkgroupIdOp> {
  TILEPROOF_STAND_IN(HalDialect, "hal") { addAttributes<MemorySpaceAttr>(); }
};

struct StreamDialect : DialectOf<BindingSubspanOp, StreamExecutableOp,
                                 StreamExportOp, StreamReturnOp> {
  TILEPROOF_STAND_IN(StreamDialect, "stream") {}
};

struct TensorExtDialect : DialectOf<CountFromSliceOp, DispatchLoadOp,
                                    DispatchStoreOp, WorkloadOrdinalOp> {
  TILEPROOF_STAND_IN(TensorExtDialect, "iree_tensor_ext") {
    addTypes<DispatchTensorType>();
  }

  mlir::Type parseType(mlir::DialectAsmParser& parser) const override {
    if (failed(parser.parseOptionalKeyword("dispatch.tensor"))) {
      return Dialect::parseType(parser);
    }
    llvm::StringRef access;
    mlir::RankedTensorType tensor;
    if (parser.parseLess() || parser.parseKeyword(&access) ||
        parser.parseColonType(tensor) || parser.parseGreater()) {
      return {};
    }
    return DispatchTensorType::get(
        getContext(), parser.getBuilder().getStringAttr(access), tensor);
  }

  void printType(mlir::Type type,
                 mlir::DialectAsmPrinter& printer) const override {
    const auto memory = mlir::cast<DispatchTensorType>(type);
    printer << "dispatch.tensor<" << memory.access() << ":" << memory.tensor()
            << ">";
  }
};

struct UtilDialect
    : DialectOf<AssumeIntOp, GlobalLoadOp, GlobalOp, OptimizationBarrierOp> {
  TILEPROOF_STAND_IN(UtilDialect, "util") {}
};

struct VectorExtDialect : DialectOf<ToLayoutOp> {
  TILEPROOF_STAND_IN(VectorExtDialect, "iree_vector_ext") {}
};

#undef TILEPROOF_STAND_IN

template <typename... Dialects>
struct DialectList {
  static void Register(mlir::DialectRegistry& registry) {
    registry.insert<Dialects...>();
  }
  static bool Has(mlir::Dialect* dialect) {
    return llvm::isa_and_present<Dialects...>(dialect);
  }
};
using StandIns =
    DialectList<CodegenDialect, FlowDialect, GpuDialect, HalDialect,
                StreamDialect, TensorExtDialect, UtilDialect, VectorExtDialect>;

bool IsOpaque(mlir::Type type, llvm::StringRef dialect, llvm::StringRef name) {
  auto opaque = mlir::dyn_cast<mlir::OpaqueType>(type);
  return opaque && opaque.getDialectNamespace() == dialect &&
         opaque.getTypeData() == name;
}

}  // namespace

void RegisterDialects(mlir::DialectRegistry& registry) {
  StandIns::Register(registry);
}

void LoadDialects(mlir::MLIRContext& context) {
  context
      .loadDialect<CodegenDialect, FlowDialect, StreamDialect, UtilDialect>();
}

bool UsesIree(mlir::Operation* root) {
  return root
      ->walk([](mlir::Operation* op) {
        return StandIns::Has(op->getDialect()) ? mlir::WalkResult::interrupt()
                                               : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

llvm::StringRef DispatchTensorType::access() const {
  return getImpl()->key.first;
}

mlir::RankedTensorType DispatchTensorType::tensor() const {
  return getImpl()->key.second;
}

mlir::ShapedType ShapedTypeOf(mlir::Type type) {
  if (auto memory = mlir::dyn_cast<DispatchTensorType>(type)) {
    return memory.tensor();
  }
  auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
  return shaped && shaped.hasRank() ? shaped : nullptr;
}

bool IsBufferView(mlir::Type type) {
  return IsOpaque(type, "hal", "buffer_view");
}

bool IsBinding(mlir::Type type) { return IsOpaque(type, "stream", "binding"); }

bool IsWorkgroupMapping(mlir::Attribute attribute) {
  return mlir::isa<WorkgroupMappingAttr>(attribute);
}

}  // namespace tileproof::iree
