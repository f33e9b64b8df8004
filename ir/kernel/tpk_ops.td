include "ir/kernel/tpk_dialect.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class TpkOp<string mnemonic, list<Trait> traits = []>
    : Op<TpkDialect, mnemonic, traits> {
  let hasVerifier = 1;
}

def Element : AnyTypeOf<[I1, I8, I16, I32, I64, F16, BF16, F32, F64]>;
def Offset : AnyTypeOf<[I32, I64]>;
def Tile : StaticShapeTensorOf<[Element]>;
def OffsetTile : StaticShapeTensorOf<[I32]>;
def AnyOffsetTile : StaticShapeTensorOf<[Offset]>;
def MaskTile : StaticShapeTensorOf<[I1]>;
def Buffer : MemRefRankOf<[Element], [1]>;

def AccessOpInterface : OpInterface<"AccessOpInterface"> {
  let cppNamespace = "::tileproof::tpk";
  let description = [{
    Reads or writes `buffer[base + offsets]` wherever `mask` holds. A kernel is
    undefined if such an element is out of bounds. Where one store writes an
    address twice, either value stays, and shared memory starts with any values.
    Of the copies of an element in a layout, the first stores to global memory.
    The facts are claims, which are proved.

    In global memory `base` and `offsets` are `i32` or `i64`. With `i32` offsets,
    neither may be negative on an element that is accessed, and the offset (plus
    the base, if that is `i32` too) must be under 2 GiB, in bytes.
  }];
  let methods = [
    InterfaceMethod<"", "::mlir::TypedValue<::mlir::MemRefType>", "getBuffer">,
    InterfaceMethod<"Null means 0.", "::mlir::Value", "getBase", (ins), "",
                    "return {};">,
    InterfaceMethod<"", "::mlir::TypedValue<::mlir::RankedTensorType>",
                    "getOffsets">,
    InterfaceMethod<"Null means everywhere.", "::mlir::Value", "getMask", (ins),
                    "", "return {};">,
    InterfaceMethod<"May be null.", "::tileproof::tpk::FactsAttr",
                    "getFactsAttr">,
    InterfaceMethod<"", "void", "setFactsAttr",
                    (ins "::tileproof::tpk::FactsAttr":$facts)>,
  ];
}

// `operand`, if present, is `tile` with another element type.
class Like<string tile, string operand, string element>
    : OptionalTypesMatchWith<
          operand # " has the shape and layout of " # tile, tile, operand,
          "::llvm::cast<::mlir::RankedTensorType>($_self).clone("
          "::mlir::IntegerType::get($_self.getContext(), " # element # "))">;

def WorkgroupIdOp : TpkOp<"workgroup_id", [Pure]> {
  let summary = "This workgroup's number along grid axis 0, 1 or 2";
  let arguments = (ins ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<2>]>:$axis);
  let results = (outs I32:$result);
  let assemblyFormat = "$axis attr-dict";
  let hasVerifier = 0;
}

def RangeOp : TpkOp<"range", [Pure]> {
  let summary = "0, 1, 2, ... along the one dimension whose size is not 1";
  let results = (outs OffsetTile:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

def SplatOp : TpkOp<"splat", [
    Pure,
    TypesMatchWith<"scalar is an element of the result", "result", "scalar",
                   "::mlir::getElementTypeOrSelf($_self)">]> {
  let summary = "A tile with the same value everywhere";
  let arguments = (ins Element:$scalar);
  let results = (outs Tile:$result);
  let assemblyFormat = "$scalar attr-dict `:` type($result)";
}

def BroadcastOp : TpkOp<"broadcast", [Pure, SameOperandsAndResultElementType]> {
  let summary = "Repeats a tile along dimensions of size 1";
  let arguments = (ins Tile:$source);
  let results = (outs Tile:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
}

def SliceOp : TpkOp<"slice", [Pure, SameOperandsAndResultElementType]> {
  let summary = "The part of a tile that starts at `offsets`";
  let arguments = (ins Tile:$source, DenseI64ArrayAttr:$offsets);
  let results = (outs Tile:$result);
  let assemblyFormat = [{
    $source `` $offsets attr-dict `:` type($source) `to` type($result)
  }];
}

def JoinOp : TpkOp<"join", [
    Pure, SameTypeOperands, SameOperandsAndResultElementType]> {
  let summary = "Lays equal pieces side by side, in row-major order";
  let arguments = (ins Variadic<Tile>:$pieces);
  let results = (outs Tile:$result);
  let assemblyFormat = [{
    $pieces attr-dict `:` custom<SameType>(ref($pieces), type($pieces))
    `to` type($result)
  }];
  let extraClassDeclaration = [{
    // Where each piece starts in the result.
    std::vector<Coordinates> getOrigins();
  }];
}

def BufferLoadOp : TpkOp<"buffer_load", [
    AccessOpInterface, AttrSizedOperandSegments,
    Like<"result", "mask", "1">,
    OptionalTypesMatchWith<"other is like the result", "result", "other",
                           "$_self">]> {
  let summary = "Reads global memory; gives `other` where `mask` is false";
  let arguments = (ins Arg<Buffer, "", [MemRead]>:$buffer, Offset:$base,
                       AnyOffsetTile:$offsets, Optional<MaskTile>:$mask,
                       Optional<Tile>:$other, OptionalAttr<FactsAttr>:$facts);
  let results = (outs Tile:$result);
  let assemblyFormat = [{
    $buffer `[` $base `+` $offsets `]` (`mask` $mask^)? (`other` $other^)?
    attr-dict `:` type($buffer) `,` type($result) ``
    custom<AddressTypes>(ref(type($result)), type($base), type($offsets))
  }];
}

def BufferStoreOp : TpkOp<"buffer_store", [
    AccessOpInterface, Like<"value", "mask", "1">]> {
  let summary = "Writes global memory";
  let arguments = (ins Tile:$value, Arg<Buffer, "", [MemWrite]>:$buffer,
                       Offset:$base, AnyOffsetTile:$offsets,
                       Optional<MaskTile>:$mask, OptionalAttr<FactsAttr>:$facts);
  let assemblyFormat = [{
    $value `,` $buffer `[` $base `+` $offsets `]` (`mask` $mask^)?
    attr-dict `:` type($buffer) `,` type($value) ``
    custom<AddressTypes>(ref(type($value)), type($base), type($offsets))
  }];
}

def SharedBufferOp : TpkOp<"shared_buffer", [Pure]> {
  let summary = "The workgroup's shared memory from byte `address` on";
  let arguments = (ins ConfinedAttr<I32Attr, [IntNonNegative]>:$address);
  let results = (outs Buffer:$result);
  let assemblyFormat = "`at` $address attr-dict `:` type($result)";
}

def SharedLoadOp : TpkOp<"shared_load", [AccessOpInterface]> {
  let summary = "Reads shared memory";
  let description = [{
    The offsets may have a layout of their own. Lanes then give the addresses of
    what other lanes of their subgroup receive.
  }];
  let arguments = (ins Arg<Buffer, "", [MemRead]>:$buffer, Optional<I32>:$base,
                       OffsetTile:$offsets, OptionalAttr<FactsAttr>:$facts);
  let results = (outs Tile:$result);
  let assemblyFormat = [{
    $buffer `[` custom<SharedAddress>($base, $offsets) `]` attr-dict `:`
    type($buffer) `,` type($result) ``
    custom<OffsetsType>(ref(type($result)), type($offsets))
  }];
  let extraClassDeclaration = [{
    bool crossesLanes() {
      return getOffsets().getType().getEncoding() != getType().getEncoding();
    }
  }];
}

def SharedStoreOp : TpkOp<"shared_store", [
    AccessOpInterface, Like<"value", "offsets", "32">]> {
  let summary = "Writes shared memory";
  let description = [{
    An `async` store lands at any time up to the barrier that waits for it.
    Until then it races with every access to the same bytes.
  }];
  let arguments = (ins Tile:$value, Arg<Buffer, "", [MemWrite]>:$buffer,
                       Optional<I32>:$base, OffsetTile:$offsets,
                       OptionalAttr<FactsAttr>:$facts, UnitAttr:$async);
  let assemblyFormat = [{
    (`async` $async^)? $value `,` $buffer
    `[` custom<SharedAddress>($base, $offsets) `]` attr-dict
    `:` type($buffer) `,` type($value)
  }];
}

def BarrierOp : TpkOp<"barrier"> {
  let summary = "Every thread's accesses before it precede all those after it";
  let description = [{
    Of the `async` stores, that holds for all but the latest `pending`, and for
    none if `pending` is absent.
  }];
  let arguments = (ins OptionalAttr<ConfinedAttr<I32Attr, [
      IntNonNegative, IntMaxValue<63>]>>:$pending);
  let builders = [OpBuilder<(ins), [{ (void)$_builder; (void)$_state; }]>];
  let assemblyFormat = "(`pending` $pending^)? attr-dict";
  let hasVerifier = 0;
}

def ReduceOp : TpkOp<"reduce", [Pure, SameOperandsAndResultElementType]> {
  let summary = "Combines the elements along a dimension, in no stated order";
  let description = [{
    The result has size 1 along `dimension`, and the source's layout, which may
    have registers and lanes along that dimension but no subgroups.
  }];
  let arguments = (ins AtomicRMWKindAttr:$kind, Tile:$source,
                       ConfinedAttr<I32Attr, [IntNonNegative]>:$dimension);
  let results = (outs Tile:$result);
  let builders = [OpBuilder<(ins "::mlir::arith::AtomicRMWKind":$kind,
                                 "::mlir::Value":$source, "int":$dimension)>];
  let assemblyFormat = [{
    $kind $source `along` $dimension attr-dict `:` type($source) `to`
    type($result)
  }];
}

def MmaOp : TpkOp<"mma", [Pure, AllTypesMatch<["accumulator", "result"]>]> {
  let summary = "accumulator[m, n] + the sum over k of lhs[m, k] * rhs[n, k]";
  let description = [{
    Floats are summed in f32, in no stated order; signed `i8` in `i32`.
  }];
  let arguments = (ins Tile:$lhs, Tile:$rhs,
                       StaticShapeTensorOf<[F32, I32]>:$accumulator);
  let results = (outs StaticShapeTensorOf<[F32, I32]>:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs `,` $accumulator attr-dict `:` type($lhs) `,` type($rhs) `,`
    type($result)
  }];
}
