// Valid for mlir-opt, with a use of most forms whose types inlens checks.
!row = memref<4xf32>
#next = affine_map<(d0) -> (d0 + 1)>
memref.global "private" @table : memref<4xf32>
func.func private @scale(%x: f32, %by: f32) -> f32 {
  %0 = arith.mulf %x, %by : f32
  %1 = math.sqrt %0 : f32
  return %1 : f32
}
// CHECK-LABEL: func @sum
func.func @sum(%in: !row, %grid: memref<4x8xi32>, %n: index) -> (f32, i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %table = memref.get_global @table : memref<4xf32>
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%so_far = %zero) -> (f32) {
    %x = memref.load %in[%i] : memref<4xf32>
    %j = affine.apply #next(%c0)
    %by = memref.load %table[%j] : !row
    %y = func.call @scale(%x, %by) : (f32, f32) -> f32
    %big = arith.cmpf ogt, %y, %zero : f32
    %z = scf.if %big -> f32 {
      scf.yield %y : f32
    } else {
      %minus = arith.negf %y : f32
      scf.yield %minus : f32
    }
    %0 = arith.addf %so_far, %z : f32
    scf.yield %0 : f32
  }
  %whole = arith.fptosi %total : f32 to i32
  memref.store %whole, %grid[%c0, %c1] : memref<4x8xi32>
  %wide = arith.extsi %whole : i32 to i64
  %lanes = vector.load %in[%c0] : memref<4xf32>, vector<4xf32>
  %first = vector.extract %lanes[0] : f32 from vector<4xf32>
  %0 = "other.mix"(%first, %total) : (f32, f32) -> f32
  return %0, %wide : f32, i64
}
// -----
module @inner {
  func.func @choose(%c: i1, %a: i32, %b: i32) -> i32 {
    cf.cond_br %c, ^left, ^join(%b : i32)
  ^left:
    %0 = arith.addi %a, %b : i32
    %same = arith.cmpi eq, %0, %a : i32
    %1 = arith.select %same, %0, %b : i32
    cf.br ^join(%1 : i32)
  ^join(%chosen: i32):
    %twice = arith.muli %chosen, %a : i32
    return %twice : i32
  }
  func.func @fill(%x: f32, %n: index) -> tensor<?xf32> {
    %empty = tensor.empty(%n) : tensor<?xf32>
    %0 = linalg.fill ins(%x : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
    %1 = tensor.insert %x into %0[%n] : tensor<?xf32>
    %f = func.constant @choose : (i1, i32, i32) -> i32
    return %1 : tensor<?xf32>
  }
}
