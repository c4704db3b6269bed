// Custom forms in the manner of dialects that mlir-opt lacks. None of this is an error, and each
// value leads to the only place that defines its name in its piece.

util.global private mutable @counter = 0 : i32
flow.executable private @kernels {
  flow.executable.export public @scale workgroups(%extent: index) -> (index, index, index) {
    flow.return %extent, %extent, %extent : index, index, index
  }
  builtin.module {
    func.func @scale() {
      return
    }
  }
}
flow.func private @outside(%input: tensor<?xf32>{%length}, %length: index) -> %input{%length}
util.func public @run(%data: tensor<?xf32>, %size: index) -> %data {
  %made = flow.dispatch.workgroups[%size](%data) : (tensor<?xf32>{%size}) -> %data{%size} =
      (%view: !flow.dispatch.tensor<readwrite:tensor<?xf32>>) {
    %loaded = flow.dispatch.tensor.load %view, offsets = [0], sizes = [%size], strides = [1]
        : !flow.dispatch.tensor<readwrite:tensor<?xf32>>{%size} -> tensor<?xf32>
    flow.return
  } count(%work: index) -> (index, index, index) {
    flow.return %work, %work, %work : index, index, index
  }
  %moved, %ready = stream.async.execute on(#hal.device.affinity<@device>) await(%size)
      => with(%made as %captured: !stream.resource<*>{%size}) -> !stream.resource<*>{%size} {
    stream.yield %captured : !stream.resource<*>{%size}
  } => !stream.timepoint
  %scaled = flow.dispatch @kernels::@scale[%size](%moved) : (tensor<?xf32>{%size}) -> %moved{%size}
  util.global.store %size, @counter : index
  util.return %scaled : tensor<?xf32>
}
util.func private @prepare()
util.initializer {
  util.call @prepare() : () -> ()
  util.return
}

// -----

firrtl.circuit "Top" attributes {annotations = [{class =
"one.Annotation"}]}
{
  hw.module.extern @Memory<DEPTH: i32>(in %address : i8, out data : i8)
  hw.module @Top(in %clock : !seq.clock, in %enable : i1, out total : i8) {
    %next = comb.add bin %held, %word : i8
    %held = seq.compreg sym @held %next, %clock : i8
    %word = hw.instance "memory" @Memory<DEPTH: i32 = 4>(address: %held: i8) -> (data: i8)
    sv.always posedge %clock {
      sv.if %enable {
        sv.fwrite %held, "%d"(%word) : i8
      } else {
      }
    }
    sv.case %held : i8
    case b0000000x: {
      sv.finish 1
    }
    default: {
    }
    hw.output %held : i8
  }
}

// -----

fir.global internal @_QEtable : !fir.array<4xi32> {
  %zero = fir.zero_bits !fir.array<4xi32>
  fir.has_value %zero : !fir.array<4xi32>
}
func.func @_QPsum(%record: !fir.ref<!fir.type<_QTpair{a:i32,b:!fir.char<1,?>}>> {fir.bindc_name = "r"}) {
  %c-1 = arith.constant -1 : index
  %declared:2 = hlfir.declare %record {uniq_name = "_QFEr"} : (!fir.ref<i32>) -> (!fir.ref<i32>, !fir.ref<i32>)
  %last = fir.do_loop %i = %c-1 to %c-1 step %c-1 unordered iter_args(%sum = %declared#1) -> (i32) {
    fir.result %sum : i32
  }
  %done:2 = fir.iterate_while (%j = %c-1 to %c-1 step %c-1) and (%ok = %last) -> (index, i1) {
    fir.result %j, %ok : index, i1
  }
  omp.wsloop private(@copy %record -> %mine : !fir.ref<i32>) {
    omp.loop_nest (%row, %column) : index = (%c-1, %c-1) to (%last, %last) step (%c-1, %c-1) {
      fir.store %row to %mine : !fir.ref<i32>
      omp.yield
    }
  }
  fir.select_case %last : i32 [#fir.point, %c-1, ^one, unit, ^other]
^one:
  vm.branch_table %last, ^one, ^other : i32
^other:
  return
}

// -----

#blocked = #ttg.blocked<{sizePerThread = [1], order = [0]}>
module attributes {"ttg.num-warps" = 4 : i32, ttg.shared} {
  tt.func public @kernel(%pointer: !tt.ptr<f32> {tt.divisibility = 16 : i32}) attributes {noinline = false} {
    %range = tt.make_range {end = 8 : i32, start = 0 : i32} : tensor<8xi32, #blocked> loc(#here)
    %total = "tt.reduce"(%range) <{axis = 0 : i32}> ({
    ^bb0(%left: i32 loc(unknown), %right: i32):
      tt.reduce.return %left : i32
    }) : (tensor<8xi32, #blocked>) -> i32
    ttg.warp_specialize(%total)
    default {
      ttg.warp_yield
    }
    partition0(%share: i32) num_warps(4) {
      tt.store %pointer, %share : !tt.ptr<f32>
      ttg.warp_return
    } : (i32) -> ()
    tt.return
  }
}
#here = loc(callsite("inner"("a.py":1:2) at "b.py":3:4 to :9))

// -----

func @old(%memory: memref<4xf32>, %flag: i1) -> f32 {
  %index = constant 0 : index
  %element = load %memory[%index] : memref<4xf32>
  store %element, %memory[%index] : memref<4xf32>
  krnl.iterate(%index) with (%index -> %k = 0 to 4) {
    %twice = addf %element, %k : f32
  }
  cond_br %flag, ^yes(%element : f32),
                 ^no
^yes(%chosen: f32):
  return %chosen : f32
^no:
  %again = call @old(%memory, %flag) : (memref<4xf32>, i1) -> f32
  return %again : f32
}

// -----

func.func @model(%x: !torch.vtensor<[?,3],f32>, %count: !torch.int) {
  %weights = torch.vtensor.literal(dense_resource<w_torch.float32> : tensor<3xf32>) : !torch.vtensor<[3],f32>
  %text = torch.constant.str "} // %nothing"
  %looped = torch.prim.Loop %count, %text, init(%x) {
  ^bb0(%step: !torch.int, %carried: !torch.tensor):
    torch.prim.Loop.condition %text, iter(%carried : !torch.tensor)
  } : (!torch.int, !torch.bool, !torch.tensor) -> !torch.tensor
  %sharded = sdy.manual_computation(%x) in_shardings=[<@mesh, [{"a", ?}, {}]>] manual_axes={"a"}
      (%local: tensor<2xf32>) {
    sdy.return %local : tensor<2xf32>
  } : (tensor<4xf32>) -> tensor<4xf32>
  %state:2 = stablehlo.while(%turn = %count, %value = %weights) : tensor<i32>, tensor<3xf32>
   cond {
    stablehlo.return %turn : tensor<i1>
  } do {
    stablehlo.return %turn, %value : tensor<i32>, tensor<3xf32>
  }
  tf_executor.graph {
    %first, %after_first = tf_executor.island(%after_second) wraps
        "tf.Identity"(%state#1) : (tensor<3xf32>) -> tensor<3xf32>
    %after_second = tf_executor.ControlTrigger {}
    tf_executor.fetch
  }
  return
}
{-#
  dialect_resources: { builtin: { w_torch.float32: "0x04000000" } }
#-}
