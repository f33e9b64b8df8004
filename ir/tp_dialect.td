#ifndef TILEPROOF_IR_TP_DIALECT_TD_
#define TILEPROOF_IR_TP_DIALECT_TD_

include "mlir/IR/OpBase.td"

def TpDialect : Dialect {
  let name = "tp";
  let cppNamespace = "::tileproof::tp";
  let summary = "Tileproof's configuration attributes and dispatches";
  let dependentDialects = ["::mlir::tensor::TensorDialect"];
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
   private:
    void AddAttributes();
  }];
}

class TpOp<string mnemonic, list<Trait> traits = []>
    : Op<TpDialect, mnemonic, traits>;

#endif  // TILEPROOF_IR_TP_DIALECT_TD_
