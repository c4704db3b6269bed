-- nvim --clean --headless -l nvim.lua PLUGIN PROGRAM_FOLDER
-- Uses the plugin as a person would, on a copy of the examples. The costs are the Go compiler's.

local plugin, program_folder = arg[1], arg[2]
local examples = vim.fs.dirname(vim.fs.abspath(arg[0])) .. '/../../examples'
local project = vim.fn.tempname() .. ' project'
assert(vim.system({ 'cp', '-R', examples, project }):wait().code == 0)

local notices = {}
local last_level
vim.notify = function(message, level)
  table.insert(notices, message)
  last_level = level
end

local BUILD_PATIENCE = 300000

local function await(what, condition, patience)
  if not vim.wait(patience or 60000, condition, 10) then
    local messages = vim.tbl_map(function(diagnostic)
      return diagnostic.message
    end, vim.diagnostic.get(0))
    local seen = vim.inspect({ notices = notices, diagnostics = messages })
    error(('waited in vain for %s: %s'):format(what, seen), 2)
  end
end

local function await_notice(part, patience)
  await(part, function()
    return table.concat(notices):find(part, 1, true) ~= nil
  end, patience)
  notices = {}
end

local function go_to(pattern)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search(pattern, 'c') > 0, pattern)
end

local function type_keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'x', false)
end

local function text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

local function decisions_on(name)
  local line = vim.fn.search('^func .*\\<' .. name .. '(', 'nw') - 1
  return vim.tbl_filter(function(diagnostic)
    return diagnostic.code:find('inline')
  end, vim.diagnostic.get(0, { lnum = line }))
end

local function await_cost(name, cost)
  await(name .. ' to cost ' .. cost .. ', once', function()
    local decisions = decisions_on(name)
    return #decisions == 1 and decisions[1].user_data.lsp.data.cost == cost
  end)
end

local function hints_on(pattern)
  local line = vim.fn.search(pattern, 'nw') - 1
  local labels = {}
  for _, hint in ipairs(vim.lsp.inlay_hint.get({ bufnr = 0 })) do
    if hint.inlay_hint.position.line == line then
      table.insert(labels, hint.inlay_hint.label)
    end
  end
  return table.concat(labels, ' ')
end

--- Runs a command that opens a window, and gives that window's text.
local function window_text(open)
  local before = vim.api.nvim_list_wins()
  open()
  await('a window', function()
    return #vim.api.nvim_list_wins() > #before
  end)
  local window = vim.iter(vim.api.nvim_list_wins()):find(function(candidate)
    return not vim.list_contains(before, candidate)
  end)
  local text = text_of(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return text
end

local function command(line)
  return function()
    vim.cmd(line)
  end
end

local function assert_has(text, part)
  assert(text:find(part, 1, true), ('no %q in:\n%s'):format(part, text))
end

local function choose_action(part)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(part, 1, true)
    end,
  })
end

local function client()
  return vim.lsp.get_clients({ name = 'inlens', bufnr = 0 })[1]
end

--- Reading a file again detaches the server for a moment.
local function revert()
  vim.cmd('edit!')
  await('the server', client)
end

--- Until the old server has gone, its diagnostics are still there.
local function restart()
  local old = vim.lsp.get_clients({ name = 'inlens' })
  vim.cmd('Inlens restart')
  await('a new server', function()
    return not vim.iter(old):any(function(stopped)
      return vim.lsp.get_client_by_id(stopped.id) ~= nil
    end) and client() ~= nil
  end)
end

local function finds_definition()
  go_to('r\\.\\zsLen()')
  local params = vim.lsp.util.make_position_params(0, client().offset_encoding)
  return client():request_sync('textDocument/definition', params, 60000, 0).result ~= nil
end

local function test_go()
  vim.cmd.edit(vim.fn.fnameescape(project .. '/ring/ring.go'))
  await_cost('Len', 3)
  await_cost('Push', 84)
  await('the hint of an inlined call', function()
    return hints_on('item := \\*r.slot(0)'):find('inlined')
  end)
  assert(finds_definition())

  go_to('return r.coun\\zst }')
  type_keys('a + 1<Esc>')
  await_cost('Len', 5)
  await_cost('Push', 86)
  type_keys('u')
  await_cost('Push', 84)

  go_to('Push(')
  assert_has(window_text(vim.lsp.buf.hover), '84')
end

local function test_commands()
  go_to('Push(')
  assert_has(window_text(command('Inlens explain')), 'r.count++')
  assert_has(window_text(command('Inlens trace')), 'function_declaration (')
  local tokens = window_text(command('.Inlens tokens'))
  assert(tokens:find('Push') and not tokens:find('Drain'), tokens)
  assert_has(window_text(command('Inlens misses')), '(*Ring).Push: cost 84/80')

  vim.cmd('Inlens costs')
  await('line costs', function()
    return hints_on('r.count++'):find('%d')
  end)
  local offered = vim.fn.getcompletion('Inlens t', 'cmdline')
  assert(vim.deep_equal(offered, { 'target', 'tokens', 'trace' }))

  -- A constant condition that holds only on 32-bit targets.
  vim.fn.append('$', { 'func Word() int { if ^uint(0)>>32 == 0 { return 4 }; panic(0) }' })
  await_cost('Word', 3)
  vim.cmd('Inlens target 386')
  await_cost('Word', 2)
  restart()
  await_cost('Word', 2)
  vim.cmd('Inlens target')
  await_cost('Word', 3)
end

local function test_explanation()
  local source = vim.api.nvim_get_current_win()
  go_to('^func (r \\*Ring) Push')
  vim.cmd('Inlens explain')
  await('the explanation', function()
    return vim.api.nvim_get_current_win() ~= source
  end)
  local pane = vim.api.nvim_get_current_buf()
  local function await_explanation(pattern)
    await(pattern, function()
      return text_of(pane):find(pattern) ~= nil
    end)
  end
  vim.api.nvim_set_current_win(source)
  type_keys('O// Push adds an item.<Esc>')
  await_explanation('Push: .*\n +44 [^\n]*r.count%+%+\n +84 in all')
  go_to('return r.coun\\zst }')
  type_keys('a + 1<Esc>')
  await_explanation('Push: .*86 in all')
  vim.cmd('silent 32,$delete')
  await_explanation('is gone')
  vim.cmd.bwipeout(pane)
  revert()
  await_cost('Push', 84)

  for _, subcommand in ipairs({ 'explain', 'costs' }) do
    go_to('^package')
    vim.cmd('Inlens ' .. subcommand)
    await_notice('Put the cursor in a function')
    assert(last_level == vim.log.levels.INFO and #vim.api.nvim_list_wins() == 1)
  end
end

local function test_fix()
  go_to('Push(')
  choose_action('84')
  await('the fix to make Push inlinable', function()
    local decisions = decisions_on('Push')
    return #decisions == 1 and decisions[1].code == 'can-inline'
  end)
  vim.cmd.write()
  local build = vim.system({ 'go', 'build', '-gcflags=-m' }, { cwd = project .. '/ring' }):wait()
  assert_has(build.stderr, 'can inline (*Ring).Push')
end

local function test_crash()
  assert(#notices == 0, vim.inspect(notices))
  local children = vim.api.nvim_get_proc_children(vim.fn.getpid())
  assert(#children == 1, vim.inspect(children))
  vim.uv.kill(children[1], 'sigkill')
  await('a report of the crash', function()
    return #notices > 0 and #vim.lsp.get_clients({ _uninitialized = true }) == 0
  end)
  assert(#notices == 1, vim.inspect(notices))
  assert_has(table.remove(notices), ':Inlens restart')
  restart()
  await_cost('Len', 3)
end

local function lenses()
  return vim.inspect(vim.lsp.codelens.get(vim.fn.has('nvim-0.12') == 1 and { bufnr = 0 } or 0))
end

local function await_lens(title)
  await('the lens ' .. title, function()
    return lenses():find('title = "' .. title, 1, true)
  end)
end

--- Runs a lens of the cursor's line.
local function run_lens(title)
  vim.ui.select = function(items, options, choose)
    choose(vim.iter(items):find(function(item)
      return options.format_item(item):find(title, 1, true)
    end))
  end
  await_lens(title)
  vim.lsp.codelens.run()
end

local function edit(file)
  vim.cmd.edit({ vim.fn.fnameescape(project .. '/' .. file), bang = true })
  await('the server', client)
end

local function test_lens_follows_other_file()
  local caller = { 'package ring', 'func Size(r *Ring) int { return r.Len() }' }
  vim.fn.writefile(caller, project .. '/ring/size.go')
  edit('ring/size.go')
  go_to('Len(\\zs)')
  type_keys('a + 1<Esc>')
  await_lens('can inline, cost 8/80')
  local size = vim.api.nvim_get_current_buf()
  edit('ring/ring.go')
  go_to('return r.coun\\zst }')
  type_keys('a + 1<Esc>')
  vim.cmd.buffer(size)
  await_lens('can inline, cost 10/80')
  vim.cmd('bwipeout!')
  edit('ring/ring.go')
  revert()
end

local function test_refactorings()
  go_to('r.moves++')
  type_keys('v$h')
  choose_action('Extract a method')
  type_keys('<Esc>')
  await('the new method', function()
    return text_of(0):find('r.newMethod%(%).*func %(r %*Ring%) newMethod')
  end)
  go_to(') \\zsDrain')
  choose_action('new file')
  await('Drain to move', function()
    return not text_of(0):find('Drain')
  end)
  assert_has(text_of(vim.fn.bufnr('drain.go')), 'visit(item)')
  vim.cmd('bwipeout! drain.go')
  vim.fn.delete(project .. '/ring/drain.go')
  revert()
end

local function test_package_rename()
  vim.fn.mkdir(project .. '/ring/wheel')
  vim.fn.writefile({ 'package wheel', 'func Turn() {}' }, project .. '/ring/wheel/wheel.go')
  edit('ring/wheel/wheel.go')
  go_to('wheel')
  vim.lsp.buf.rename('tyre')
  await('the folder to move', function()
    return vim.endswith(vim.api.nvim_buf_get_name(0), '/ring/tyre/wheel.go')
  end)
  assert_has(text_of(0), 'package tyre')
  go_to('{\\zs}')
  type_keys('ipanic(0)<Esc>')
  await_cost('Turn', 3)
  vim.cmd.write()
end

local function test_test_lens()
  edit('invoice/invoice_test.go')
  go_to('"tea", \\zs2')
  type_keys('a0<Esc>')
  go_to('func TestInvoice')
  run_lens('run test')
  await_notice('TestInvoice failed', BUILD_PATIENCE)
  assert_has(text_of(vim.fn.winbufnr(vim.fn.winnr('j'))), 'got "tea\\t6000')
  vim.cmd.undo()
  go_to('func TestInvoice')
  run_lens('run test')
  await_notice('TestInvoice passed', BUILD_PATIENCE)
  assert(#vim.api.nvim_list_wins() == 1)
end

local function test_tidy()
  local unused = { '', 'require ring v0.0.0', '', 'replace ring => ../ring' }
  vim.fn.writefile(unused, project .. '/invoice/go.mod', 'a')
  edit('invoice/go.mod')
  assert_has(text_of(0), 'require')
  run_lens('Run go mod tidy')
  await_notice('go mod tidy has finished', BUILD_PATIENCE)
  assert(not text_of(0):find('require'), text_of(0))
  vim.cmd.bwipeout()
end

local function test_companion()
  edit('ring/ring.go')
  vim.lsp.config('gopls', { cmd = { 'gopls' }, filetypes = { 'gomod' } })
  vim.lsp.enable('gopls')
  restart()
  await_cost('Len', 3)
  assert(not finds_definition())
  assert(client().offset_encoding == 'utf-16') -- the only one of gopls
end

local function test_mlir()
  vim.g.inlens = { treesitter = true }
  vim.cmd.edit(vim.fn.fnameescape(project .. '/scale.mlir'))
  await('the hint of an inlined call', function()
    return hints_on('call @twice'):find('^inlined')
  end)
  go_to('@measure(\\zs%doubled')
  assert_has(window_text(vim.lsp.buf.hover), 'i32')
  go_to('call \\zs@measure')
  assert_has(window_text(command('Inlens explain')), 'no body\n└ line 6: func.func private')
  assert(vim.treesitter.highlighter.active[vim.fn.bufnr()].tree:lang() == 'inlens_mlir')
  vim.treesitter.get_parser(0, 'inlens_mlir'):parse()
  assert(#vim.treesitter.get_captures_at_cursor(0) > 0)
  go_to('@measure(\\zs%doubled')
  type_keys('ax<Esc>')
  await('an undefined value', function()
    return #vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) == 1
  end)
  assert(require('inlens.treesitter').load('go'))
  assert(vim.treesitter.query.get('inlens_go', 'highlights'))
end

local function heated_lines()
  local namespace = vim.api.nvim_get_namespaces()['inlens.heat']
  return vim.tbl_map(function(mark)
    return vim.trim(vim.fn.getline(mark[2] + 1))
  end, vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, {}))
end

local function test_benchmark_lens()
  vim.cmd.edit(vim.fn.fnameescape(project .. '/invoice/invoice_test.go'))
  await('the server', function()
    return #decisions_on('BenchmarkInvoice') > 0
  end)
  go_to('^func \\zsBenchmarkInvoice')
  vim.cmd('Inlens benchmark')
  vim.cmd('Inlens cancel')
  await_notice('cancelled')
  run_lens('run and profile')
  await_notice('allocs/op', BUILD_PATIENCE)
  vim.cmd.edit(vim.fn.fnameescape(project .. '/invoice/invoice.go'))
  await('heat', function()
    return hints_on('text += '):find('█ %d+%% of time.* of bytes') and #heated_lines() > 0
  end)
  assert_has(table.concat(heated_lines()), 'text += line.Name')
  await('a share in a lens', function()
    return lenses():find('%d+%% of bytes')
  end)
end

local function test_lit()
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
  }, project .. '/add.mlir')
  vim.cmd.edit(vim.fn.fnameescape(project .. '/add.mlir'))
  require('inlens.server').choose('mlirTools', { tools })
  local function errors()
    return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
  end
  local function run_test(outcome)
    go_to('RUN:')
    run_lens('run')
    await_notice(outcome)
  end

  run_test('failed at line 3')
  await('the failure', function()
    return #errors() == 1
  end)
  assert(errors()[1].lnum == 2)
  assert_has(errors()[1].message, 'nearest output: return %0 : i32')
  await_lens('failed: run again')
  vim.cmd('3substitute/i64/i32/')
  run_test('passed')
  await_lens('passed: run again')
  assert(#vim.diagnostic.get(0) == 0)

  go_to('@same')
  choose_action('Write CHECK lines for @same')
  await('the new checks', function()
    return text_of(0):find('CHECK%-LABEL: +func.func @same')
  end)
  run_test('passed')
  vim.cmd('5substitute/addi/addf/')
  await("the tool's error", function()
    return #errors() == 1 and errors()[1].lnum == 4 and errors()[1].code == 'tool'
  end)
  vim.cmd.write()
end

local function test_heat_follows_edits()
  go_to('text := ""')
  type_keys('o_ = len(text)<Esc>')
  vim.cmd('Inlens advice')
  await('the advice', function()
    return vim.fn.getqflist({ title = 0 }).title == 'inlens advice'
  end)
  vim.cmd.cclose()
  local first = vim.fn.getqflist()[1]
  assert_has(first.text, '(edited since)')
  assert_has(first.text, 'strings.Builder')
  assert_has(vim.fn.getline(first.lnum), 'text += ')
  await('a hint on the error path', function()
    return hints_on('text += '):find('of bytes') and hints_on('is negative') ~= ''
  end)
  vim.cmd('Inlens cold')
  await('that hint to go', function()
    return hints_on('is negative') == '' and hints_on('lines = append'):find('heap')
  end)
  vim.cmd('Inlens profile ' .. vim.fn.fnameescape(project .. '/invoice/go.mod'))
  await_notice('not a pprof profile')
  vim.cmd('Inlens profile')
  await('the heat to go', function()
    return #heated_lines() == 0 and hints_on('is negative') ~= ''
  end)
  vim.cmd.undo()
end

--- The text of the window that a subcommand opens once its benchmarks have run.
local function measured(subcommand)
  local source = vim.api.nvim_get_current_buf()
  vim.cmd('Inlens ' .. subcommand .. ' Invoice count=6 benchtime=20x')
  await('the figures', function()
    return vim.api.nvim_get_current_buf() ~= source
  end, BUILD_PATIENCE)
  local text = table.concat(vim.fn.getline(1, '$'), '\n')
  vim.cmd.close()
  return text
end

local function test_measuring()
  vim.cmd('Inlens compare')
  await_notice('no unsaved edits')
  go_to('\\zstext += ')
  assert(measured('measure'):find('strings.Builder.*bytes[^\n]*better'))
  go_to('\\zsvar lines')
  type_keys('cclines := make([]Line, 0, 4096)<Esc>')
  assert(measured('compare'):find('bytes[^\n]*worse[^\n]*\n *allocations[^\n]*better'))
  revert()
  notices = {}
end

local function test_listing()
  vim.cmd.edit({ vim.fn.fnameescape(project .. '/ring/ring.go'), bang = true })
  await('the server', client)
  local source = vim.api.nvim_get_current_win()
  go_to('r.count--')
  vim.cmd('Inlens asm')
  local pane = vim.fn.win_getid(vim.fn.winnr('l'))
  local function await_listing(pattern)
    local is_shown = vim.wait(300000, function()
      return text_of(vim.api.nvim_win_get_buf(pane)):find(pattern) ~= nil
    end, 10)
    assert(is_shown, pattern .. ' is not in:\n' .. text_of(vim.api.nvim_win_get_buf(pane)))
  end
  local function line_in(window)
    return vim.api.nvim_win_call(window, vim.api.nvim_get_current_line)
  end
  -- Without a screen, Neovim does not notice by itself that the cursor has moved.
  local function move_to(pattern)
    go_to(pattern)
    vim.api.nvim_exec_autocmds('CursorMoved', {})
  end
  await_listing('Pop: %d+ bytes of code.*inlined ring.%(%*Ring%).slot.*; bounds check')
  assert_has(line_in(pane), 'r.count--')

  vim.api.nvim_set_current_win(pane)
  move_to('; bounds check')
  assert_has(line_in(source), 'item := *r.slot(0)')
  vim.api.nvim_set_current_win(source)
  move_to('return r.coun\\zst }')
  await_listing('Len: %d+ bytes of code')
  type_keys('a + 4321<Esc>')
  await_listing('%$4321')
  type_keys('ax<Esc>')
  await_listing('^STALE: [^\n]*does not compile\nring.go:16: .*%$4321')
  vim.api.nvim_win_close(pane, true)
  revert()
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

local function test_printing_lens()
  vim.fn.writefile(vim.split(DUMP, '\n'), project .. '/dump.mlir')
  vim.cmd.edit({ vim.fn.fnameescape(project .. '/dump.mlir'), bang = true })
  go_to('Second')
  await_lens('Show what this pass changed')
  assert_has(window_text(vim.lsp.codelens.run), '+  %c = arith.constant 2')
end

local function test_help_and_health()
  vim.cmd('checkhealth inlens')
  await('the health report', function()
    return text_of(0):find('the parser for mlir loads')
  end)
  assert(not text_of(0):find('ERROR'), text_of(0))
  vim.cmd.help(':Inlens')
  assert_has(vim.api.nvim_buf_get_name(0), 'inlens.txt')
end

local function test_missing_server()
  vim.lsp.config('inlens', { cmd = { project .. '/no-such-program' } })
  vim.cmd.new(vim.fn.fnameescape(project .. '/one.go'))
  vim.cmd.new(vim.fn.fnameescape(project .. '/two.go'))
  assert(#notices == 1, vim.inspect(notices))
  assert_has(notices[1], 'PATH')
end

vim.o.swapfile = false
vim.env.PATH = program_folder .. ':' .. vim.env.PATH
vim.opt.runtimepath:prepend(plugin)
vim.lsp.enable('inlens')

test_go()
test_explanation()
test_commands()
test_fix()
test_crash()
test_lens_follows_other_file()
test_refactorings()
test_package_rename()
test_test_lens()
test_tidy()
test_companion()
test_benchmark_lens()
test_heat_follows_edits()
test_measuring()
test_listing()
test_mlir()
test_lit()
test_printing_lens()
test_help_and_health()
test_missing_server()
print('passed\n')
