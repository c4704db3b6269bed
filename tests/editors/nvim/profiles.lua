-- Benchmarks, profiles and machine code.

local user = require('user')

local M = {}

local function heated_lines()
  local namespace = vim.api.nvim_get_namespaces()['inlens.heat']
  return vim.tbl_map(function(mark)
    return vim.trim(vim.fn.getline(mark[2] + 1))
  end, vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, {}))
end

--- The text of the window that a subcommand opens once its benchmarks have run.
local function measured(subcommand)
  local source = vim.api.nvim_get_current_buf()
  vim.cmd('Inlens ' .. subcommand .. ' Invoice count=6 benchtime=20x')
  user.await('the figures', function()
    return vim.api.nvim_get_current_buf() ~= source
  end, user.BUILD_PATIENCE)
  local text = table.concat(vim.fn.getline(1, '$'), '\n')
  vim.cmd.close()
  return text
end

function M.test_benchmark_lens()
  vim.cmd.edit(vim.fn.fnameescape(user.project .. '/invoice/invoice_test.go'))
  user.await('the server', function()
    return #user.decisions_on('BenchmarkInvoice') > 0
  end)
  user.go_to('^func \\zsBenchmarkInvoice')
  vim.cmd('Inlens benchmark')
  vim.cmd('Inlens cancel')
  user.await_notice('cancelled')
  user.run_lens('run and profile')
  user.await_notice('allocs/op', user.BUILD_PATIENCE)
  vim.cmd.edit(vim.fn.fnameescape(user.project .. '/invoice/invoice.go'))
  user.await('heat', function()
    return user.hints_on('text += '):find('█ %d+%% of time.* of bytes') and #heated_lines() > 0
  end)
  user.assert_has(table.concat(heated_lines()), 'text += line.Name')
  user.await('a share in a lens', function()
    return user.lenses():find('%d+%% of bytes')
  end)
end

function M.test_heat_follows_edits()
  user.go_to('text := ""')
  user.type_keys('o_ = len(text)<Esc>')
  vim.cmd('Inlens advice')
  user.await('the advice', function()
    return vim.fn.getqflist({ title = 0 }).title == 'inlens advice'
  end)
  vim.cmd.cclose()
  local first = vim.fn.getqflist()[1]
  user.assert_has(first.text, '(edited since)')
  user.assert_has(first.text, 'strings.Builder')
  user.assert_has(vim.fn.getline(first.lnum), 'text += ')
  user.await('a hint on the error path', function()
    return user.hints_on('text += '):find('of bytes') and user.hints_on('is negative') ~= ''
  end)
  vim.cmd('Inlens cold')
  user.await('that hint to go', function()
    return user.hints_on('is negative') == '' and user.hints_on('lines = append'):find('heap')
  end)
  vim.cmd('Inlens profile ' .. vim.fn.fnameescape(user.project .. '/invoice/go.mod'))
  user.await_notice('not a pprof profile')
  vim.cmd('Inlens profile')
  user.await('the heat to go', function()
    return #heated_lines() == 0 and user.hints_on('is negative') ~= ''
  end)
  vim.cmd.undo()
end

function M.test_measuring()
  vim.cmd('Inlens compare')
  user.await_notice('no unsaved edits')
  user.go_to('\\zstext += ')
  assert(measured('measure'):find('strings.Builder.*bytes[^\n]*better'))
  user.go_to('\\zsvar lines')
  user.type_keys('cclines := make([]Line, 0, 4096)<Esc>')
  assert(measured('compare'):find('bytes[^\n]*worse[^\n]*\n *allocations[^\n]*better'))
  user.revert()
  user.notices = {}
end

function M.test_listing()
  vim.cmd.edit({ vim.fn.fnameescape(user.project .. '/ring/ring.go'), bang = true })
  user.await('the server', user.client)
  local source = vim.api.nvim_get_current_win()
  user.go_to('r.count--')
  vim.cmd('Inlens asm')
  local pane = vim.fn.win_getid(vim.fn.winnr('l'))
  local function await_listing(pattern)
    local is_shown = vim.wait(300000, function()
      return user.text_of(vim.api.nvim_win_get_buf(pane)):find(pattern) ~= nil
    end, 10)
    assert(is_shown, pattern .. ' is not in:\n' .. user.text_of(vim.api.nvim_win_get_buf(pane)))
  end
  local function line_in(window)
    return vim.api.nvim_win_call(window, vim.api.nvim_get_current_line)
  end
  -- Without a screen, Neovim does not notice by itself that the cursor has moved.
  local function move_to(pattern)
    user.go_to(pattern)
    vim.api.nvim_exec_autocmds('CursorMoved', {})
  end
  await_listing('Pop: %d+ bytes of code.*inlined ring.%(%*Ring%).slot.*; bounds check')
  user.assert_has(line_in(pane), 'r.count--')

  vim.api.nvim_set_current_win(pane)
  move_to('; bounds check')
  user.assert_has(line_in(source), 'item := *r.slot(0)')
  vim.api.nvim_set_current_win(source)
  move_to('return r.coun\\zst }')
  await_listing('Len: %d+ bytes of code')
  user.type_keys('a + 4321<Esc>')
  await_listing('%$4321')
  user.type_keys('ax<Esc>')
  await_listing('^STALE: [^\n]*does not compile\nring.go:16: .*%$4321')
  vim.api.nvim_win_close(pane, true)
  user.revert()
end

return M
