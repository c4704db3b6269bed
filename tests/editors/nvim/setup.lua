-- A server that crashes, is missing or runs beside gopls; and the help.

local user = require('user')

local M = {}

function M.test_crash()
  assert(#user.notices == 0, vim.inspect(user.notices))
  local children = vim.api.nvim_get_proc_children(vim.fn.getpid())
  assert(#children == 1, vim.inspect(children))
  vim.uv.kill(children[1], 'sigkill')
  user.await('a report of the crash', function()
    return #user.notices > 0 and #vim.lsp.get_clients({ _uninitialized = true }) == 0
  end)
  assert(#user.notices == 1, vim.inspect(user.notices))
  user.assert_has(table.remove(user.notices), ':Inlens restart')
  user.restart()
  user.await_cost('Len', 3)
end

function M.test_companion()
  user.edit('ring/ring.go')
  vim.lsp.config('gopls', { cmd = { 'gopls' }, filetypes = { 'gomod' } })
  vim.lsp.enable('gopls')
  user.restart()
  user.await_cost('Len', 3)
  assert(not user.finds_definition())
  assert(user.client().offset_encoding == 'utf-16') -- the only one of gopls
end

function M.test_help_and_health()
  vim.cmd('checkhealth inlens')
  user.await('the health report', function()
    return user.text_of(0):find('the parser for mlir loads')
  end)
  assert(not user.text_of(0):find('ERROR'), user.text_of(0))
  vim.cmd.help(':Inlens')
  user.assert_has(vim.api.nvim_buf_get_name(0), 'inlens.txt')
end

function M.test_missing_server()
  vim.lsp.config('inlens', { cmd = { user.project .. '/no-such-program' } })
  vim.cmd.new(vim.fn.fnameescape(user.project .. '/one.go'))
  vim.cmd.new(vim.fn.fnameescape(user.project .. '/two.go'))
  assert(#user.notices == 1, vim.inspect(user.notices))
  user.assert_has(user.notices[1], 'PATH')
end

return M
