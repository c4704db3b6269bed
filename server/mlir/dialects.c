#include "mlir/dialects.h"

#include <string.h>

// A name without a dot stands for a whole dialect. Later rows amend earlier ones.
typedef struct Row {
    const char *names;
    Traits add;
    Traits remove;
    Form form;
} Row;

static const Row rows[] = {
    // The dialects of mlir-opt 22: those that never consent to inlining, then those that do.
    {"acc amx arm_neon arm_sme arm_sve async builtin dlti emitc irdl mpi nvgpu omp pdl pdl_interp "
     "ptr shard smt sparse_tensor transform wasmssa x86vector xegpu xevm",
     .add = TRAIT_STOCK},
    {"affine amdgpu arith bufferization cf complex func gpu index linalg llvm math memref "
     "ml_program nvvm quant rocdl scf shape spirv tensor test tosa ub vector",
     .add = TRAIT_STOCK | TRAIT_MOVABLE},
    {"builtin.unrealized_conversion_cast", .add = TRAIT_MOVABLE | TRAIT_PURE},
    {"llvm.intr.vastart llvm.blocktag spirv.Kill", .remove = TRAIT_MOVABLE},

    {"func llvm shape test spirv.func spirv.mlir.loop spirv.mlir.selection", .add = TRAIT_HOST},
    {"affine linalg memref scf tensor shape.assuming shape.reduce tosa.cond_if tosa.while_loop",
     .add = TRAIT_HOST | TRAIT_ONE_BLOCK},
    {"func.func llvm.func shape.func scf.execute_region scf.reduce spirv.func spirv.mlir.loop "
     "spirv.mlir.selection",
     .add = TRAIT_MANY_BLOCKS, .remove = TRAIT_ONE_BLOCK},
    {"scf.reduce", .add = TRAIT_VALID_WITH_ONE_BLOCK},
    {"vector.mask", .add = TRAIT_ONE_OPERATION},
    {"spirv.mlir.loop spirv.mlir.selection", .add = TRAIT_STRUCTURED},
    {"llvm.unreachable", .add = TRAIT_NEVER_RETURNS},
    {"llvm.alloca memref.alloca", .add = TRAIT_STACK_SLOT},
    {"arith.constant", .add = TRAIT_CONSTANT},
    {"arith.constant memref.dim", .add = TRAIT_AFFINE_SYMBOL},

    {"affine", .add = TRAIT_AFFINE},
    {"func.func gpu.func gpu.launch llvm.func shape.func", .add = TRAIT_AFFINE_SCOPE},
    {"affine.for affine.if affine.parallel", .add = TRAIT_AFFINE_BODY},
    {"affine.load affine.store affine.vector_load affine.vector_store", .add = TRAIT_AFFINE_ACCESS},

    {"affine arith complex index math memref quant tensor tosa ub vector func.constant "
     "func.return gpu.block_dim gpu.block_id gpu.grid_dim gpu.thread_id llvm.return "
     "llvm.mlir.constant llvm.add llvm.sub llvm.mul llvm.fadd llvm.fsub llvm.fmul",
     .add = TRAIT_PURE},
    {"scf affine.for affine.if affine.parallel affine.prefetch cf.assert func.call "
     "func.call_indirect llvm.alloca llvm.call llvm.load llvm.store memref.alloc memref.alloca "
     "memref.alloca_scope memref.atomic_rmw memref.copy memref.dealloc memref.dma_start "
     "memref.dma_wait memref.generic_atomic_rmw memref.load memref.prefetch memref.realloc "
     "memref.store tensor.generate tosa.cond_if tosa.custom tosa.variable tosa.variable_read "
     "tosa.variable_write tosa.while_loop ub.unreachable vector.compressstore vector.expandload "
     "vector.load vector.mask vector.maskedload vector.maskedstore vector.print vector.store",
     .add = TRAIT_IMPURE, .remove = TRAIT_PURE},
    {"linalg vector.gather vector.scatter vector.transfer_read vector.transfer_write",
     .add = TRAIT_PURE_ON_TENSORS, .remove = TRAIT_PURE},
    {"linalg.index", .add = TRAIT_PURE},

    // Dialects that mlir-opt lacks. `std` is the one that went with the old `func @f`.
    {"std chlo mhlo stablehlo tf tf_device tfl torch util", .add = TRAIT_FOREIGN | TRAIT_MOVABLE},
    {"tf_executor", .add = TRAIT_FOREIGN},
    {"chlo mhlo stablehlo torch util", .add = TRAIT_HOST},
    {"util.func", .add = TRAIT_MANY_BLOCKS},
    {"tf_device tf.CaseRegion tf.IfRegion tf.WhileRegion tf_executor.island tfl.while",
     .add = TRAIT_HOST | TRAIT_ONE_BLOCK},
    {"tf", .add = TRAIT_ASKS_REGISTRY},
    {"tf.Abs tf.Add tf.AddN tf.AddV2 tf.All tf.Any tf.ArgMax tf.Assert tf.AssignAddVariableOp "
     "tf.AssignSubVariableOp tf.AssignVariableOp tf.AvgPool tf.BatchMatMulV2 tf.BiasAdd "
     "tf.BroadcastTo tf.Cast tf.Ceil tf.ConcatV2 tf.Const tf.Conv2D tf.Cos "
     "tf.DepthwiseConv2dNative tf.Div tf.Einsum tf.Equal tf.Exp tf.ExpandDims tf.Fill tf.Floor "
     "tf.FloorDiv tf.FloorMod tf.FusedBatchNormV3 tf.GatherNd tf.GatherV2 tf.Greater "
     "tf.GreaterEqual tf.Identity tf.IdentityN tf.LegacyCall tf.Less tf.LessEqual tf.Log "
     "tf.LogicalAnd tf.LogicalNot tf.LogicalOr tf.MatMul tf.Max tf.MaxPool tf.Maximum tf.Mean "
     "tf.Min tf.Minimum tf.Mul tf.Neg tf.NoOp tf.NotEqual tf.OneHot tf.Pack tf.Pad "
     "tf.PartitionedCall tf.Pow tf.Prod tf.Range tf.Rank tf.ReadVariableOp tf.RealDiv tf.Relu "
     "tf.Relu6 tf.Reshape tf.Rsqrt tf.Select tf.SelectV2 tf.Shape tf.Sigmoid "
     "tf.Sin tf.Size tf.Slice tf.Softmax tf.Split tf.Sqrt tf.Square tf.Squeeze "
     "tf.StatefulPartitionedCall tf.StopGradient tf.StridedSlice tf.Sub tf.Sum "
     "tf.TPUPartitionedCall tf.Tanh tf.Tile tf.Transpose tf.Unpack tf.VarHandleOp tf.Yield "
     "tf.ZerosLike",
     .remove = TRAIT_ASKS_REGISTRY},

    // Names.
    {"affine.dma_start affine.dma_wait test", .add = TRAIT_UNDESCRIBED},
    {"transform", .add = TRAIT_EXTENSIBLE},
    {"llvm nvvm rocdl shape spirv tf tfg", .add = TRAIT_OPEN},

    // Custom forms.
    {"builtin.module gpu.module spirv.module", .add = TRAIT_SYMBOL | TRAIT_TABLE},
    {"async.func emitc.func func.func gpu.func llvm.func ml_program.func shape.func spirv.func "
     "util.func",
     .add = TRAIT_SYMBOL | TRAIT_FUNCTION},
    {"llvm.mlir.global memref.global ml_program.global", .add = TRAIT_SYMBOL},
    {"affine memref scf tensor tf_executor vector linalg.generic", .add = TRAIT_PLAIN},
    {"affine linalg scf func.func gpu.func gpu.launch llvm.func spirv.func util.func",
     .add = TRAIT_ORDERED},
    {"affine scf gpu.warp_execute_on_lane_0 memref.alloca_scope shape.assuming shape.reduce "
     "tensor.generate tensor.pad tf_executor.graph tf_executor.island",
     .add = TRAIT_IMPLICIT_END},
    {"scf.forall.in_parallel", .remove = TRAIT_IMPLICIT_END},
    {"linalg llvm.alloca spirv.SpecConstantOperation tosa.cond_if tosa.while_loop vector.mask",
     .add = TRAIT_HIDDEN_CODE},
    {"linalg.generic linalg.index linalg.yield", .remove = TRAIT_HIDDEN_CODE},
    {"arith math mhlo stablehlo tfl llvm.mlir.constant memref.alloc memref.alloca "
     "memref.get_global tensor.empty tensor.from_elements tensor.insert tensor.splat "
     "vector.create_mask vector.fma",
     .add = TRAIT_OWN_TYPE},
    {"arith.cmpf arith.cmpi math.isfinite math.isinf math.isnan math.isnormal mhlo.complex "
     "stablehlo.complex",
     .remove = TRAIT_OWN_TYPE},
    {"affine.apply affine.max affine.min gpu.block_dim gpu.block_id gpu.grid_dim gpu.thread_id "
     "linalg.index memref.dim memref.rank tensor.dim tensor.rank",
     .add = TRAIT_INDEX_TYPE},
    {"affine.for affine.parallel scf.for scf.forall scf.parallel", .add = TRAIT_COUNTS},
    {"chlo mhlo stablehlo tosa func.call llvm.alloca llvm.call llvm.getelementptr memref.reshape "
     "scf.while spirv.FunctionCall tensor.concat tensor.reshape",
     .add = TRAIT_FUNCTION_TYPE},
    {"mhlo.reduce stablehlo.reduce", .remove = TRAIT_FUNCTION_TYPE},
    {"linalg affine.for affine.if scf.execute_region scf.for scf.if", .add = TRAIT_ARROW_TYPES},
    {"func.call func.func", .add = TRAIT_PLAIN_SIGNATURE},
    {"llvm", .add = TRAIT_LINKAGE},
    {"func.constant", .add = TRAIT_OWN_FUNCTION_TYPE},
    {"cf linalg llvm.br llvm.cond_br spirv.Branch spirv.BranchConditional",
     .add = TRAIT_TYPED_GROUPS},
    {"cf.br cf.cond_br llvm.br llvm.cond_br spirv.Branch spirv.BranchConditional",
     .add = TRAIT_BRANCH},
    {"func.return gpu.return llvm.return spirv.Return spirv.ReturnValue",
     .add = TRAIT_RETURN | TRAIT_TYPED_LIST},
    {"affine.yield scf.yield", .add = TRAIT_YIELD | TRAIT_TYPED_LIST},
    {"gpu.yield linalg.yield memref.alloca_scope.return mhlo.return scf.reduce.return "
     "stablehlo.return tensor.yield tosa.yield",
     .add = TRAIT_TYPED_LIST},
    {"affine.for affine.if scf.execute_region scf.for scf.if", .add = TRAIT_TAKES_YIELD},
    {"func.constant gpu.launch_func llvm.mlir.addressof memref.get_global ml_program.global_load "
     "ml_program.global_load_const ml_program.global_store",
     .add = TRAIT_NAMES_SYMBOL},

    // The types of custom forms.
    {"arith.addf arith.divf arith.maximumf arith.maxnumf arith.minimumf arith.minnumf arith.mulf "
     "arith.negf arith.remf arith.subf llvm.fadd llvm.fdiv llvm.fmul llvm.fneg llvm.frem llvm.fsub "
     "math.absf math.acos math.asin math.atan math.atan2 math.cbrt math.ceil math.copysign "
     "math.cos math.cosh math.erf math.exp math.exp2 math.expm1 math.floor math.fma math.log "
     "math.log10 math.log1p math.log2 math.powf math.round math.roundeven math.rsqrt math.sin "
     "math.sinh math.sqrt math.tan math.tanh math.trunc vector.fma",
     .form = {"a*>a", "F"}},
    {"arith.addi arith.andi arith.ceildivsi arith.ceildivui arith.divsi arith.divui "
     "arith.floordivsi arith.maxsi arith.maxui arith.minsi arith.minui arith.muli arith.ori "
     "arith.remsi arith.remui arith.shli arith.shrsi arith.shrui arith.subi arith.xori llvm.add "
     "llvm.and llvm.ashr llvm.lshr llvm.mul llvm.or llvm.sdiv llvm.shl llvm.srem llvm.sub "
     "llvm.udiv llvm.urem llvm.xor math.absi math.ctlz math.ctpop math.cttz math.ipowi",
     .form = {"a*>a", "I"}},
    {"complex.add complex.div complex.mul complex.neg complex.sub", .form = {"a*>a", NULL}},
    {"arith.cmpf llvm.fcmp", .form = {"aa>p", "F"}},
    {"arith.cmpi llvm.icmp", .form = {"aa>p", "I"}},
    {"arith.select", .form = {"1aa>a", NULL}},
    {"arith.constant llvm.mlir.addressof llvm.mlir.constant llvm.mlir.poison llvm.mlir.undef "
     "llvm.mlir.zero memref.get_global ub.poison vector.constant_mask",
     .form = {">a", NULL}},
    {"arith.extf arith.truncf llvm.fpext llvm.fptrunc", .form = {"a>b", "FF"}},
    {"arith.extsi arith.extui arith.index_cast arith.index_castui arith.trunci llvm.sext "
     "llvm.trunc llvm.zext",
     .form = {"a>b", "II"}},
    {"arith.sitofp arith.uitofp llvm.sitofp llvm.uitofp", .form = {"a>b", "IF"}},
    {"arith.fptosi arith.fptoui llvm.fptosi llvm.fptoui", .form = {"a>b", "FI"}},
    {"arith.bitcast bufferization.to_buffer bufferization.to_tensor llvm.bitcast llvm.inttoptr "
     "llvm.load llvm.ptrtoint memref.cast memref.collapse_shape "
     "memref.extract_aligned_pointer_as_index memref.memory_space_cast memref.transpose "
     "tensor.cast tensor.collapse_shape vector.bitcast vector.broadcast vector.shape_cast "
     "vector.transpose vector.type_cast",
     .form = {"a>b", NULL}},
    {"index.add index.ceildivs index.constant index.divs index.divu index.maxs index.mins "
     "index.mul index.rems index.remu index.sub affine.apply affine.max affine.min linalg.index "
     "gpu.block_dim gpu.block_id gpu.grid_dim gpu.thread_id",
     .form = {"i*>i", NULL}},
    {"memref.alloc memref.alloca tensor.empty vector.create_mask", .form = {"i*>a", NULL}},
    {"memref.load tensor.extract", .form = {"ar>e", NULL}},
    {"memref.store", .form = {"ear", NULL}},
    {"tensor.insert", .form = {"ear>a", NULL}},
    {"affine.load", .form = {"ai*>e", NULL}},
    {"affine.store", .form = {"eai*", NULL}},
    {"vector.load", .form = {"ar>b", NULL}},
    {"vector.store", .form = {"bar", NULL}},
    {"affine.vector_store", .form = {"bai*", NULL}},
    {"memref.dealloc vector.print", .form = {"a", NULL}},
    {"llvm.store memref.copy", .form = {"ab", NULL}},
    {"memref.dim tensor.dim", .form = {"ai>i", NULL}},
    {"affine.vector_load memref.expand_shape memref.reinterpret_cast memref.subview memref.view "
     "tensor.expand_shape tensor.extract_slice tensor.pad",
     .form = {"ai*>b", NULL}},
    {"tensor.insert_slice vector.insert", .form = {"abi*>b", NULL}},
    {"vector.extract", .form = {"bi*>a", NULL}},
    {"tensor.from_elements", .form = {"e*>a", NULL}},
    {"tensor.splat", .form = {"ei*>a", NULL}},
    {"vector.reduction vector.transfer_read", .form = {"a?*>b", NULL}},
    {"vector.transfer_write", .form = {"ab?*", NULL}},
    {"cf.assert cf.cond_br llvm.cond_br scf.if", .form = {"1?*", NULL}},
};

static const CallRule call_rules[] = {
    {"func.call", "callee", CALL_FUNC, "func.func"},
    {"func.call_indirect", "callee", CALL_FUNC, "func.func"},
    {"llvm.call", "callee", CALL_LLVM, "llvm.func"},
    {"spirv.FunctionCall", "callee", CALL_SPIRV, "spirv.func"},
    {"util.call", "callee", CALL_IREE, "util.func"},
    {"tf.LegacyCall", "f", CALL_TENSORFLOW, NULL},
    {"tf.PartitionedCall", "f", CALL_TENSORFLOW, NULL},
    {"tf.StatefulPartitionedCall", "f", CALL_TENSORFLOW, NULL},
    {"tf.RemoteCall", "f", CALL_REFUSED, NULL},
    {"tf.TPUPartitionedCall", "f", CALL_REFUSED, NULL},
    {"tf_device.cluster_func", "func", CALL_CLUSTER, NULL},
};

const MarkRule dialect_marks[] = {
    {CALL_FUNC, MARK_FLAG, "no_inline", .reason = "is marked no_inline"},
    {CALL_LLVM, MARK_FLAG, "no_inline", .reason = "is marked no_inline"},
    {CALL_LLVM, MARK_PRESENT, "personality", .reason = "has a personality function"},
    {CALL_LLVM, MARK_LISTS, "passthrough", "noduplicate",
     .reason = "passes noduplicate through to LLVM"},
    {CALL_LLVM, MARK_LISTS, "passthrough", "presplitcoroutine",
     .reason = "passes presplitcoroutine through to LLVM"},
    {CALL_LLVM, MARK_LISTS, "passthrough", "returns_twice",
     .reason = "passes returns_twice through to LLVM"},
    {CALL_LLVM, MARK_LISTS, "passthrough", "strictfp", .reason = "passes strictfp through to LLVM"},
    {CALL_LLVM, MARK_ARGUMENT, "llvm.inalloca", .reason = "has an inalloca argument"},
    {CALL_IREE, MARK_IS, "inlining_policy", "#util.inline.never",
     .reason = "has the policy never to be inlined"},
    {CALL_IREE, MARK_IS_NOT, "inlining_policy", "#util.inline.always",
     .reason = "has an inlining policy that is not known", .is_doubt = true},
    {CALL_IREE, MARK_PRESENT, "stream.affinity", .reason = "has an affinity, which may keep it",
     .is_doubt = true},
    {CALL_TENSORFLOW, MARK_IS, "tf._noinline", "true", .reason = "is marked tf._noinline",
     .unless = "tf._XlaMustCompile"},
    {0},
};

const char *const dialect_growing_arguments[] = {"llvm.byval", "llvm.noalias", NULL};

Text dialect_of(Name operation) {
    Text rest = text_of(operation);
    return text_cut(&rest, '.');
}

static bool row_names(const Row *row, Text word) {
    Text names = text_of(row->names);
    for (const char *found; (found = text_find(names, word)) != NULL;) {
        char after = found[word.size];
        if ((found == row->names || found[-1] == ' ') && (after == ' ' || !after))
            return true;
        names = text_slice(names, found + 1 - names.data, names.size);
    }
    return false;
}

OperationRules dialect_rules(Name operation) {
    Text dialect = dialect_of(operation);
    Text whole = text_of(operation);
    OperationRules rules = {0};
    if (dialect.size == 0 || dialect.size == whole.size || strchr(operation, ' '))
        return rules;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (!row_names(&rows[i], dialect) && !row_names(&rows[i], whole))
            continue;
        rules.traits = (rules.traits | rows[i].add) & ~rows[i].remove;
        rules.form = rows[i].form.values ? &rows[i].form : rules.form;
    }
    for (size_t i = 0; i < COUNT_OF(call_rules); i++)
        if (strcmp(call_rules[i].operation, operation) == 0)
            rules.call = &call_rules[i];
    return rules;
}

const CallRule *dialect_call_to(Name function) {
    for (size_t i = 0; i < COUNT_OF(call_rules); i++)
        if (call_rules[i].function && strcmp(call_rules[i].function, function) == 0)
            return &call_rules[i];
    return NULL;
}
