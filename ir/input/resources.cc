#include "ir/input/resources.h"

#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/Operation.h"

namespace tileproof {
namespace {

using Handle = mlir::DenseResourceElementsHandle;
using Manager = mlir::DialectResourceBlobManager;
using Resource = mlir::DenseResourceElementsAttr;

// Keeps a context's resources alive while a parser has others in their place.
struct Resources : mlir::DialectInterface::Base<Resources> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Resources)
  explicit Resources(mlir::Dialect* dialect) : Base(dialect) {}

  static Resources& Of(mlir::MLIRContext& context) {
    return *context.getLoadedDialect<mlir::BuiltinDialect>()
                ->getRegisteredInterface<Resources>();
  }
  void Install() const {
    Handle::getManagerInterface(getContext()).setBlobManager(manager);
  }

  std::shared_ptr<Manager> manager = std::make_shared<Manager>();
  std::mutex mutex;
};

// Takes the data out of `blob`, which may be null, if it is new.
Handle Intern(mlir::MLIRContext& context, std::string name,
              mlir::AsmResourceBlob* blob) {
  Resources& resources = Resources::Of(context);
  auto* builtin = mlir::cast<mlir::BuiltinDialect>(resources.getDialect());
  const std::scoped_lock lock(resources.mutex);
  while (Manager::BlobEntry* entry = resources.manager->lookup(name)) {
    const mlir::AsmResourceBlob* known = entry->getBlob();
    if (known && blob ? known->getData() == blob->getData() : known == blob) {
      return {entry, builtin};
    }
    name += "'";
  }
  return resources.manager->insert<Handle>(
      builtin, name, blob ? std::optional(std::move(*blob)) : std::nullopt);
}

}  // namespace

Resource OpaqueConstant(mlir::ShapedType type, llvm::StringRef name) {
  return Resource::get(type, Intern(*type.getContext(), name.str(), nullptr));
}

void RegisterResourceNames(mlir::DialectRegistry& registry) {
  registry.addExtension(+[](mlir::MLIRContext*, mlir::BuiltinDialect* builtin) {
    if (builtin->getRegisteredInterface<Resources>() != nullptr) return;
    builtin->addInterface<Resources>().Install();
  });
}

ResourceScope::ResourceScope(mlir::MLIRContext& context, mlir::Block& block)
    : context_(context), block_(block), parsed_(std::make_shared<Manager>()) {
  Handle::getManagerInterface(&context).setBlobManager(parsed_);
}

ResourceScope::~ResourceScope() {
  Resources::Of(context_).Install();
  bool any = false;
  parsed_->getBlobMap([&](const auto& entries) { any = !entries.empty(); });
  if (!any) return;
  llvm::StringMap<Handle> moved;
  mlir::AttrTypeReplacer replacer;
  replacer.addReplacement([&](Resource resource) {
    Handle own = resource.getRawHandle();
    auto handle = moved.find(own.getKey());
    if (handle == moved.end()) {
      const Handle shared = Intern(context_, own.getKey().str(), own.getBlob());
      handle = moved.try_emplace(own.getKey(), shared).first;
    }
    return Resource::get(resource.getType(), handle->second);
  });
  for (mlir::Operation& op : block_) {
    replacer.recursivelyReplaceElementsIn(&op, /*replaceAttrs=*/true,
                                          /*replaceLocs=*/true,
                                          /*replaceTypes=*/true);
  }
}

}  // namespace tileproof
