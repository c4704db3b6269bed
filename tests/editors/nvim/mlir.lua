-- MLIR files, lit tests and dumps of passes.

local user = require('user')

local M = {}

function M.test_mlir()
  vim.g.inlens = { treesitter = true }
  vim.cmd.edit(vim.fn.fnameescape(user.project .. '/scale.mlir'))
  user.await('the hint of an inlined call', function()
    return user.hints_on('call @twice'):find('^inlined')
  end)
  user.go_to('@measure(\\zs%doubled')
  user.assert_has(user.window_text(vim.lsp.buf.hover), 'i32')
  user.go_to('call \\zs@measure')
  local explanation = user.window_text(user.command('Inlens explain'))
  user.assert_has(explanation, 'no body\n└ line 6: func.func private')
  assert(vim.treesitter.highlighter.active[vim.fn.bufnr()].tree:lang() == 'inlens_mlir')
  vim.treesitter.get_parser(0, 'inlens_mlir'):parse()
  assert(#vim.treesitter.get_captures_at_cursor(0) > 0)
  user.go_to('@measure(\\zs%doubled')
  user.type_keys('ax<Esc>')
  user.await('an undefined value', function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) == 1
  end)
  assert(require('inlens.treesitter').load('go'))
  assert(vim.treesitter.query.get('inlens_go', 'highlights'))
end

function M.test_lit()
  local tools = vim.fs.dirname(vim.uv.fs_realpath(vim.fn.exepath('mlir-opt-22')))
  vim.fn.writefile({
    '// RUN: mlir-opt %s --canonicalize | FileCheck %s',
    '// CHECK: %[[SUM:.*]] = arith.addi',
    '// CHECK-NEXT: return %[[SUM]] : i64',
    'func.func @add(%a: i32, %b: i32) -> i32 {',
    '  %sum = arith.addi %a, %b : i32',
    '  return %sum : i32',
    '}',
    'func.func @same(%a: f32) -> f32 { return %a : f32 }',
  }, user.project .. '/add.mlir')
  vim.cmd.edit(vim.fn.fnameescape(user.project .. '/add.mlir'))
  require('inlens.server').choose('mlirTools', { tools })
  local function errors()
    return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
  end
  local function run_test(outcome)
    user.go_to('RUN:')
    user.run_lens('run')
    user.await_notice(outcome)
  end

  run_test('failed at line 3')
  user.await('the failure', function()
    return #errors() == 1
  end)
  assert(errors()[1].lnum == 2)
  user.assert_has(errors()[1].message, 'nearest output: return %0 : i32')
  user.await_lens('failed: run again')
  vim.cmd('3substitute/i64/i32/')
  run_test('passed')
  user.await_lens('passed: run again')
  assert(#vim.diagnostic.get(0) == 0)

  user.go_to('@same')
  user.choose_action('Write CHECK lines for @same')
  user.await('the new checks', function()
    return user.text_of(0):find('CHECK%-LABEL: +func.func @same')
  end)
  run_test('passed')
  vim.cmd('5substitute/addi/addf/')
  user.await("the tool's error", function()
    return #errors() == 1 and errors()[1].lnum == 4 and errors()[1].code == 'tool'
  end)
  vim.cmd.write()
end

local DUMP = [[
// -----// IR Dump After First (first) //----- //
func.func @f() -> i32 {
  %c = arith.constant 1 : i32
  return %c : i32
}
// -----// IR Dump After Second (second) //----- //
func.func @f() -> i32 {
  %c = arith.constant 2 : i32
  return %c : i32
}]]

function M.test_printing_lens()
  vim.fn.writefile(vim.split(DUMP, '\n'), user.project .. '/dump.mlir')
  vim.cmd.edit({ vim.fn.fnameescape(user.project .. '/dump.mlir'), bang = true })
  user.go_to('Second')
  user.await_lens('Show what this pass changed')
  user.assert_has(user.window_text(vim.lsp.codelens.run), '+  %c = arith.constant 2')
end

return M
