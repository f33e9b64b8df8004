// Stand-ins for the ops of IREE that a trace meets. Each keeps only what bears
// on its meaning. syntax.cc reads IREE's custom forms; they print generically.

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

class StandInDialect<string prefix> : Dialect {
  let name = prefix;
  let cppNamespace = "::tileproof::iree";
  // IREE's own generic form has properties, and so is refused, not misread.
  let usePropertiesForAttributes = 0;
}
def Codegen : StandInDialect<"iree_codegen">;
def Flow : StandInDialect<"flow">;
def Gpu : StandInDialect<"iree_gpu">;
def Hal : StandInDialect<"hal">;
def Stream : StandInDialect<"stream">;
def TensorExt : StandInDialect<"iree_tensor_ext">;
def Util : StandInDialect<"util">;
def VectorExt : StandInDialect<"iree_vector_ext">;

def DispatchTensor : Type<CPred<"::mlir::isa<DispatchTensorType>($_self)">,
                          "dispatch tensor">;
def Memory : AnyTypeOf<[DispatchTensor, AnyMemRef]>;

// Ops that give back their operands.

class HintOp<Dialect dialect, string mnemonic> : Op<dialect, mnemonic> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let hasVerifier = 1;
  let extraClassDefinition = [{
    ::mlir::LogicalResult $cppClass::verify() { return VerifyHint(*this); }
  }];
}
def OptimizationBarrierOp : HintOp<Util, "optimization_barrier">;
def ToLayoutOp : HintOp<VectorExt, "to_layout">;
def ValueBarrierOp : HintOp<Gpu, "value_barrier">;

def AssumeIntOp : Op<Util, "assume.int"> {
  let summary = "Its operands, which all meet one of its rows of bounds";
  // By row, then by operand: the least, the greatest and a divisor, unsigned.
  let arguments = (ins Variadic<AnySignlessIntegerOrIndex>:$inputs,
                       DenseI64ArrayAttr:$bounds);
  let results = (outs Variadic<AnySignlessIntegerOrIndex>:$outputs);
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    std::vector<std::vector<UnsignedBounds>> Rows();
  }];
}

def WorkloadOrdinalOp : Op<TensorExt, "dispatch.workload.ordinal"> {
  let summary = "Its input, which equals that entry of the launch's workload";
  // IREE never writes `entry`: it is filled in where the launch is known.
  let arguments = (ins Index:$input, Optional<Index>:$entry, I64Attr:$ordinal);
  let results = (outs Index:$result);
}

// Ops that give back their source, whose dynamic sizes must be `dims`.

class TieOp<Dialect dialect, string mnemonic> : Op<dialect, mnemonic> {
  let arguments = (ins AnyType:$source, Variadic<Index>:$dims);
  let results = (outs AnyType:$result);
  let hasVerifier = 1;
  let extraClassDefinition = [{
    ::mlir::LogicalResult $cppClass::verify() { return VerifyTie(*this); }
  }];
}
def TieShapeOp : TieOp<Flow, "dispatch.tie_shape">;
def TensorImportOp : TieOp<Hal, "tensor.import">;
def TensorExportOp : TieOp<Hal, "tensor.export">;

def TensorReshapeOp : Op<Flow, "tensor.reshape", [AttrSizedOperandSegments]> {
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$source_dims,
                       Variadic<Index>:$dims);
  let results = (outs AnyRankedTensor:$result);
  let hasVerifier = 1;
}

def TensorSliceOp : Op<Flow, "tensor.slice", [AttrSizedOperandSegments]> {
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$source_dims,
                       Variadic<Index>:$offsets, Variadic<Index>:$sizes,
                       Variadic<Index>:$dims);
  let results = (outs AnyRankedTensor:$result);
  let hasVerifier = 1;
}

def TensorUpdateOp : Op<Flow, "tensor.update", [AttrSizedOperandSegments]> {
  let summary = "`target`, with `part` in its place from `offsets` on";
  let arguments = (ins AnyRankedTensor:$part, Variadic<Index>:$part_dims,
                       AnyRankedTensor:$target, Variadic<Index>:$offsets,
                       Variadic<Index>:$dims);
  let results = (outs AnyRankedTensor:$result);
  let hasVerifier = 1;
}

def BufferViewDimOp : Op<Hal, "buffer_view.dim"> {
  let arguments = (ins AnyType:$view, I64Attr:$dimension);
  let results = (outs Index:$result);
}

def GlobalOp : Op<Util, "global"> {
  let arguments = (ins StrAttr:$sym_name, UnitAttr:$is_mutable,
                       OptionalAttr<AnyAttr>:$initial_value);
}

def GlobalLoadOp : Op<Util, "global.load"> {
  let arguments = (ins FlatSymbolRefAttr:$global);
  let results = (outs AnyType:$result);
}

// A dispatch function's memory and interface.

class SliceOp<string mnemonic, dag leading, string part>
    : Op<TensorExt, mnemonic,
         [AttrSizedOperandSegments, OffsetSizeAndStrideOpInterface]> {
  let arguments = !con(leading, (ins
      Variadic<Index>:$offsets, Variadic<Index>:$sizes, Variadic<Index>:$strides,
      Variadic<Index>:$dims, DenseI64ArrayAttr:$static_offsets,
      DenseI64ArrayAttr:$static_sizes, DenseI64ArrayAttr:$static_strides));
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    std::array<unsigned, 3> getArrayAttrMaxRanks() {
      const unsigned rank = ShapedTypeOf(getMemory().getType()).getRank();
      return {rank, rank, rank};
    }
    static unsigned getOffsetSizeAndStrideStartOperandIndex() {
      return }] # !size(leading) # [{;
    }
    // The dimensions of size 1 that the tensor leaves out.
    llvm::SmallBitVector getDroppedDims() {
      return DroppedDims(getStaticSizes(), }] # part # [{.getType().getShape());
    }
  }];
}
def DispatchLoadOp : SliceOp<"dispatch.tensor.load",
    (ins Arg<Memory, "", [MemRead]>:$memory), "getResult()"> {
  let results = (outs AnyRankedTensor:$result);
}
def DispatchStoreOp : SliceOp<"dispatch.tensor.store",
    (ins AnyRankedTensor:$value, Arg<Memory, "", [MemWrite]>:$memory),
    "getValue()">;

def LoadFromBufferOp : Op<Codegen, "load_from_buffer"> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$buffer);
  let results = (outs AnyRankedTensor:$result);
  let hasVerifier = 1;
}

def StoreToBufferOp : Op<Codegen, "store_to_buffer"> {
  let arguments = (ins AnyRankedTensor:$value,
                       Arg<AnyMemRef, "", [MemWrite]>:$buffer);
  let hasVerifier = 1;
}

def BindingSubspanOp : Op<Stream, "binding.subspan"> {
  let summary = "A binding's bytes from an offset on, as a dense array";
  let arguments = (ins AnyType:$binding, Index:$offset, Variadic<Index>:$dims);
  let results = (outs Memory:$result);
  let hasVerifier = 1;
}

def InterfaceSubspanOp : Op<Hal, "interface.binding.subspan",
                            [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<Index>:$offset, Variadic<Index>:$dims,
                       I64Attr:$binding);
  let results = (outs Memory:$result);
  let hasVerifier = 1;
}

def InterfaceConstantOp : Op<Hal, "interface.constant.load"> {
  let arguments = (ins I64Attr:$ordinal);
  let results = (outs AnyType:$result);
}

class GridOp<string mnemonic> : Op<Hal, mnemonic> {
  let arguments = (ins
      ConfinedAttr<I64Attr, [IntMinValue<0>, IntMaxValue<2>]>:$axis,
      OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$upper_bound);
  let results = (outs Index:$result);
}
def WorkgroupIdOp : GridOp<"interface.workgroup.id">;
def WorkgroupCountOp : GridOp<"interface.workgroup.count">;

def CountHintOp : Op<Codegen, "workgroup_count_hint"> {
  let summary = "The workgroup counts to launch with, from x on";
  let arguments = (ins Variadic<Index>:$counts,
                       DenseI64ArrayAttr:$static_counts);
  let hasVerifier = 1;
}

def CountFromSliceOp : Op<TensorExt, "dispatch.workgroup_count_from_slice"> {
  let summary = "Workgroup counts that a later pass will choose";
  let arguments = (ins Variadic<Index>:$workload);
  let results = (outs Index:$x, Index:$y, Index:$z);
}

// Dispatches, as the host sees them.

class YieldOp<Dialect dialect, string mnemonic>
    : Op<dialect, mnemonic, [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
}
def FlowReturnOp : YieldOp<Flow, "return">;
def StreamReturnOp : YieldOp<Stream, "return">;
def HalReturnOp : YieldOp<Hal, "return">;
def CodegenYieldOp : YieldOp<Codegen, "yield">;

def DispatchRegionOp : Op<Flow, "dispatch.region", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Index>:$workload, Variadic<Index>:$result_dims);
  let results = (outs Variadic<AnyRankedTensor>:$outputs);
  let regions = (region SizedRegion<1>:$body, MaxSizedRegion<1>:$count);
  let hasVerifier = 1;
}

// `tied` has, for each result, the input whose memory it takes over, or -1.
class LaunchOp<string mnemonic, dag more, list<Trait> traits = []>
    : Op<Flow, mnemonic, traits # [AttrSizedOperandSegments]> {
  let arguments = !con((ins Variadic<Index>:$workload, Variadic<AnyType>:$inputs,
                            Variadic<Index>:$input_dims,
                            Variadic<Index>:$result_dims,
                            DenseI64ArrayAttr:$tied), more);
  let results = (outs Variadic<AnyRankedTensor>:$outputs);
  let hasVerifier = 1;
  let extraClassDefinition = [{
    ::mlir::LogicalResult $cppClass::verify() { return VerifyLaunch(*this); }
  }];
}
def DispatchOp : LaunchOp<"dispatch", (ins SymbolRefAttr:$entry)>;
def DispatchWorkgroupsOp
    : LaunchOp<"dispatch.workgroups", (ins), [IsolatedFromAbove]> {
  let regions = (region SizedRegion<1>:$body, MaxSizedRegion<1>:$count);
}

class ContainerOp<Dialect dialect, string mnemonic>
    : Op<dialect, mnemonic, [IsolatedFromAbove, NoTerminator, SingleBlock]> {
  let arguments = (ins StrAttr:$sym_name);
  let regions = (region MaxSizedRegion<1>:$contents);
}
def FlowExecutableOp : ContainerOp<Flow, "executable">;
def StreamExecutableOp : ContainerOp<Stream, "executable">;
def HalExecutableOp : ContainerOp<Hal, "executable">;
def HalVariantOp : ContainerOp<Hal, "executable.variant">;

// The region takes the workload to the x, y and z counts.
class ExportOp<Dialect dialect, string mnemonic>
    : Op<dialect, mnemonic, [IsolatedFromAbove]> {
  let arguments = (ins StrAttr:$export_name, StrAttr:$function);
  let regions = (region MaxSizedRegion<1>:$count);
}
def FlowExportOp : ExportOp<Flow, "executable.export">;
def StreamExportOp : ExportOp<Stream, "executable.export">;
def HalExportOp : ExportOp<Hal, "executable.export">;
def DispatchConfigOp : ExportOp<Codegen, "dispatch_config">;
