#ifndef TILEPROOF_IR_KERNEL_TPK_DIALECT_TD_
#define TILEPROOF_IR_KERNEL_TPK_DIALECT_TD_

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def TpkDialect : Dialect {
  let name = "tpk";
  let cppNamespace = "::tileproof::tpk";
  let summary = "Tileproof's kernel IR";
  let description = [{
    A kernel is a `func.func` that says what one workgroup does, on whole tiles:
    static tensors under `arith`, `math`, `scf.for` and `scf.if`. Scalars are the
    same in all threads. Integers wrap, and a division by zero or one that
    overflows gives some value. In memory an `i1` takes a byte.
    A tile's layout says which thread holds an element, never what its value is.

    ```mlir
    func.func @kernel(%a: memref<?xf16> {tpk.multiple_of = 16},
                      %n: i32 {tpk.multiple_of = 8})
        attributes {tpk.workgroup_size = array<i64: 256, 1, 1>}
    ```

    `tpk.multiple_of` is an assumption, which the launcher checks: a power of two
    that divides an integer, or a buffer's address in bytes.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect",
    "::mlir::func::FuncDialect",
    "::mlir::math::MathDialect",
    "::mlir::scf::SCFDialect",
  ];
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral kWorkgroupSize = "tpk.workgroup_size";
    static constexpr ::llvm::StringLiteral kMultipleOf = "tpk.multiple_of";
  }];
}

class TpkAttr<string name, string attrMnemonic> : AttrDef<TpkDialect, name> {
  let mnemonic = attrMnemonic;
}

def LayoutAttr : TpkAttr<"Layout", "layout"> {
  let summary = "A tile's encoding: the `Layout` of layout.h";
  let description = [{
    Along each dimension a tile has the layout's extent, or has size 1 and is
    copied wherever the layout would step along that dimension.

    ```mlir
    #tpk.layout<register(d1, 8), lane(d0, 64), subgroup(copy, 2)>
    ```
  }];
  let parameters = (ins "::tileproof::tpk::Layout":$value);
  let hasCustomAssemblyFormat = 1;
}

def PerDimension : ArrayRefParameter<"int64_t"> {
  let parser = "ParseList($_parser)";
  let printer = "$_printer << '[' << $_self << ']'";
}

def FactsAttr : TpkAttr<"Facts", "facts"> {
  let summary = "What an access declares of its addresses and its mask";
  let description = [{
    Each list has a power of two per dimension. The first three are the `Axis`
    of axis_rules.h, for `base + offsets`.
  }];
  let parameters = (ins PerDimension:$contiguity, PerDimension:$divisibility,
                        PerDimension:$constancy, PerDimension:$mask_constancy);
  let assemblyFormat = "`<` struct(params) `>`";
}

#endif  // TILEPROOF_IR_KERNEL_TPK_DIALECT_TD_
