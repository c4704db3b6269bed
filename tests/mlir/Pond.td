// A dialect that is defined in every roundabout way. /* Not a comment's start.
#ifndef POND
#define POND

include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"

/* Comments /* nest */ here. */
def Pond : Dialect { let name = "pond"; }

class PondOp<string mnemonic, list<Trait> traits = []> : Op<Pond, mnemonic, traits>;

class Swim<string stroke, int depth = 1, bit dives = false>
    : PondOp<!if(dives, "dive.", "swim.") # !tolower(stroke) # depth> {
  defvar depths = !foreach(i, !range(depth), "d" # i);
  dag extra = (ins);
  let summary = "Swims " "at " # !interleave(depths, " and ");
  let arguments = !con(!dag(ins, !listsplat(F32, depth), depths), extra);
  let results = (outs Res<2DTensorOf<[F32]>, "the waves">:$wake);
}

def CrawlOp : Swim<"CRAWL">;
def PlungeOp : Swim<"Plunge", dives = true, depth = 0x3> {
  let extra = (ins Variadic<Index>:$rest, OptionalAttr<StrAttr>:$name);
}

foreach size = [8, 16] in
  if !gt(size, 8) then
    def Big#size : PondOp<"big" # size>, Arguments<(ins I<size>:$fish)>;
  else {
    let summary = "A \"small\" one" in
    def Small#size : PondOp<"small" # !cast<string>(!mul(size, -1, -2))>;
  }

multiclass Pair<string verb> {
  def Up : PondOp<verb # "_up"> { let summary = NAME; }
  def NAME#Down : PondOp<!subst("o", "0", verb) # "_down">, Results<(outs AnyType:$it)>;
}
defm Bob : Pair<"bob">;

defvar reeds = ["rush", "sedge", "cattail"];
foreach i = 1...2 in
  def : PondOp<!substr(reeds[i], 0, !cond(!eq(i, 1) : 3, true : !size(reeds[i])))> {
    let summary = !foldl("", !filter(r, reeds, !lt(!find(r, "s"), 0)), all, r, all # r);
  }

#ifdef DRAINED
def MudOp : PondOp<"mud">;
#else
def IslandOp : PondOp<"island", [Symbol, SymbolTable]> {
  let summary = [{ Holds
                   nests }];
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$ground);
  let successors = (successor AnySuccessor:$shore);
}
#endif

#endif // POND
