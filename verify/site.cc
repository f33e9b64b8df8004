#include "verify/site.h"

#include "mlir/IR/Location.h"

namespace tileproof {

Site SiteOf(mlir::Operation* op) {
  Site site;
  if (op == nullptr) return site;
  site.op = op->getName().getStringRef().str();
  for (; op != nullptr; op = op->getParentOp()) {
    if (auto place = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>()) {
      site.file = place.getFilename().str();
      site.line = static_cast<int>(place.getLine());
      site.column = static_cast<int>(place.getColumn());
      break;
    }
  }
  return site;
}

}  // namespace tileproof
