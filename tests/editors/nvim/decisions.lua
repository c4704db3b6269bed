-- Costs, their explanations and fixes. The costs are the Go compiler's.

local user = require('user')

local M = {}

function M.test_go()
  vim.cmd.edit(vim.fn.fnameescape(user.project .. '/ring/ring.go'))
  user.await_cost('Len', 3)
  user.await_cost('Push', 84)
  user.await('the hint of an inlined call', function()
    return user.hints_on('item := \\*r.slot(0)'):find('inlined')
  end)
  assert(user.finds_definition())

  user.go_to('return r.coun\\zst }')
  user.type_keys('a + 1<Esc>')
  user.await_cost('Len', 5)
  user.await_cost('Push', 86)
  user.type_keys('u')
  user.await_cost('Push', 84)

  user.go_to('Push(')
  user.assert_has(user.window_text(vim.lsp.buf.hover), '84')
end

function M.test_explanation()
  local source = vim.api.nvim_get_current_win()
  user.go_to('^func (r \\*Ring) Push')
  vim.cmd('Inlens explain')
  user.await('the explanation', function()
    return vim.api.nvim_get_current_win() ~= source
  end)
  local pane = vim.api.nvim_get_current_buf()
  local function await_explanation(pattern)
    user.await(pattern, function()
      return user.text_of(pane):find(pattern) ~= nil
    end)
  end
  vim.api.nvim_set_current_win(source)
  user.type_keys('O// Push adds an item.<Esc>')
  await_explanation('Push: .*\n +44 [^\n]*r.count%+%+\n +84 in all')
  user.go_to('return r.coun\\zst }')
  user.type_keys('a + 1<Esc>')
  await_explanation('Push: .*86 in all')
  vim.cmd('silent 32,$delete')
  await_explanation('is gone')
  vim.cmd.bwipeout(pane)
  user.revert()
  user.await_cost('Push', 84)

  for _, subcommand in ipairs({ 'explain', 'costs' }) do
    user.go_to('^package')
    vim.cmd('Inlens ' .. subcommand)
    user.await_notice('Put the cursor in a function')
    assert(user.last_level == vim.log.levels.INFO and #vim.api.nvim_list_wins() == 1)
  end
end

function M.test_commands()
  user.go_to('Push(')
  user.assert_has(user.window_text(user.command('Inlens explain')), 'r.count++')
  user.assert_has(user.window_text(user.command('Inlens trace')), 'function_declaration (')
  local tokens = user.window_text(user.command('.Inlens tokens'))
  assert(tokens:find('Push') and not tokens:find('Drain'), tokens)
  user.assert_has(user.window_text(user.command('Inlens misses')), '(*Ring).Push: cost 84/80')

  vim.cmd('Inlens costs')
  user.await('line costs', function()
    return user.hints_on('r.count++'):find('%d')
  end)
  local offered = vim.fn.getcompletion('Inlens t', 'cmdline')
  assert(vim.deep_equal(offered, { 'target', 'tokens', 'trace' }))

  -- A constant condition that holds only on 32-bit targets.
  vim.fn.append('$', { 'func Word() int { if ^uint(0)>>32 == 0 { return 4 }; panic(0) }' })
  user.await_cost('Word', 3)
  vim.cmd('Inlens target 386')
  user.await_cost('Word', 2)
  user.restart()
  user.await_cost('Word', 2)
  vim.cmd('Inlens target')
  user.await_cost('Word', 3)
end

function M.test_fix()
  user.go_to('Push(')
  user.choose_action('84')
  user.await('the fix to make Push inlinable', function()
    local decisions = user.decisions_on('Push')
    return #decisions == 1 and decisions[1].code == 'can-inline'
  end)
  vim.cmd.write()
  local folder = user.project .. '/ring'
  local build = vim.system({ 'go', 'build', '-gcflags=-m' }, { cwd = folder }):wait()
  user.assert_has(build.stderr, 'can inline (*Ring).Push')
end

function M.test_lens_follows_other_file()
  local caller = { 'package ring', 'func Size(r *Ring) int { return r.Len() }' }
  vim.fn.writefile(caller, user.project .. '/ring/size.go')
  user.edit('ring/size.go')
  user.go_to('Len(\\zs)')
  user.type_keys('a + 1<Esc>')
  user.await_lens('can inline, cost 8/80')
  local size = vim.api.nvim_get_current_buf()
  user.edit('ring/ring.go')
  user.go_to('return r.coun\\zst }')
  user.type_keys('a + 1<Esc>')
  vim.cmd.buffer(size)
  user.await_lens('can inline, cost 10/80')
  vim.cmd('bwipeout!')
  user.edit('ring/ring.go')
  user.revert()
end

return M
