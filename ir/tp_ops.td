include "ir/tp_dialect.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def DispatchOp : TpOp<"dispatch", [
    RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let summary = "Runs its body once for each workgroup of a grid";
  let description = [{
    Means what an `scf.forall` over (z, y, x) means, with the bounds that the
    `count` region yields. A negative count is undefined, and a zero count runs
    nothing. `count` is pure arithmetic on values from above.

    ```mlir
    %r = tp.dispatch shared_outs(%out = %init) -> (tensor<64xf32>) count {
      tp.counts %c2, %c1, %c1
    } body(%id_x, %id_y, %id_z, %count_x, %count_y, %count_z) {
      ...
      tp.commit {
        tensor.parallel_insert_slice %tile into %out[%offset] [32] [1]
            : tensor<32xf32> into tensor<64xf32>
      }
    }
    ```
  }];
  let arguments = (ins Variadic<AnyRankedTensor>:$outputs);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region SizedRegion<1>:$count, SizedRegion<1>:$body);
  let skipDefaultBuilders = 1;
  // Creates both blocks, with their arguments and without terminators.
  let builders = [OpBuilder<(ins "::mlir::ValueRange":$outputs)>];
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    static constexpr unsigned kAxes = 3;

    // Both in the order x, y, z.
    ::mlir::Block::BlockArgListType getWorkgroupIds() {
      return getBody().getArguments().take_front(kAxes);
    }
    ::mlir::Block::BlockArgListType getWorkgroupCounts() {
      return getBody().getArguments().slice(kAxes, kAxes);
    }
    ::mlir::Block::BlockArgListType getRegionOutArgs() {
      return getBody().getArguments().drop_front(2 * kAxes);
    }
    CountsOp getCountsOp();
    CommitOp getCommitOp();
  }];
}

def CountsOp : TpOp<"counts", [Pure, Terminator, HasParent<"DispatchOp">]> {
  let summary = "Yields a dispatch's number of workgroups along each axis";
  let arguments = (ins Index:$x, Index:$y, Index:$z);
  let assemblyFormat = "$x `,` $y `,` $z attr-dict";
}

def CommitOp : TpOp<"commit", [
    Pure, Terminator, HasParent<"DispatchOp">,
    ParallelCombiningOpInterface
  ] # GraphRegionNoTerminator.traits> {
  let summary = "Writes a workgroup's tiles, as `scf.forall.in_parallel` does";
  let regions = (region SizedRegion<1>:$region);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins), [{ $_state.addRegion()->emplaceBlock(); }]>];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    ::mlir::OpResult getParentResult(int64_t idx);
    ::llvm::iterator_range<::mlir::Block::iterator> getYieldingOps();
  }];
}
