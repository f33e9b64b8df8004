include "ir/tp_dialect.td"
include "mlir/IR/AttrTypeBase.td"

class TpAttr<string name, string attrMnemonic> : AttrDef<TpDialect, name> {
  let mnemonic = attrMnemonic;
  let genVerifyDecl = 1;
}

def IntegerList
    : OptionalParameter<"::mlir::DenseI64ArrayAttr">;

def ListPerLevel
    : OptionalArrayRefParameter<"::mlir::DenseI64ArrayAttr"> {
  let parser = "ParseLevels($_parser)";
  let printer = "PrintLevels($_printer, $_self)";
}

def LoweringConfigAttr : TpAttr<"LoweringConfig", "lowering_config"> {
  let summary = "How an op is tiled";
  let description = [{
    Level 0 is distributed over workgroups; later levels are sequential loops.
    Tile sizes are in the op's loop order, and 0 leaves a loop whole. Position
    `i` of a level's nest holds loop `tile_interchange[level][i]`. Only the
    `partitionable_loops` are distributed. The compiler chooses what is absent.

    ```mlir
    #tp.lowering_config<tile_sizes = [[64, 32, 0], [0, 0, 16]],
                        tile_interchange = [[1, 0, 2], [2, 0, 1]],
                        partitionable_loops = [0, 1]>
    ```
  }];
  let parameters = (ins ListPerLevel:$tile_sizes,
                        ListPerLevel:$tile_interchange,
                        IntegerList:$partitionable_loops);
  let assemblyFormat = "`<` struct(params) `>`";
  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral kAttributeName = "lowering_config";
  }];
}

def TranslationInfoAttr : TpAttr<"TranslationInfo", "translation_info"> {
  let summary = "The threads that run each workgroup of a function";
  let description = [{
    The compiler chooses what is absent.

    ```mlir
    #tp.translation_info<workgroup_size = [256, 1, 1], subgroup_size = 64>
    ```
  }];
  let parameters = (ins IntegerList:$workgroup_size,
                        OptionalParameter<"std::optional<int64_t>">:$subgroup_size);
  let assemblyFormat = "`<` struct(params) `>`";
  let extraClassDeclaration = [{
    static constexpr ::llvm::StringLiteral kAttributeName = "translation_info";
  }];
}
