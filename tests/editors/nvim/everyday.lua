-- What one would otherwise use gopls for.

local user = require('user')

local M = {}

function M.test_refactorings()
  user.go_to('r.moves++')
  user.type_keys('v$h')
  user.choose_action('Extract a method')
  user.type_keys('<Esc>')
  user.await('the new method', function()
    return user.text_of(0):find('r.newMethod%(%).*func %(r %*Ring%) newMethod')
  end)
  user.go_to(') \\zsDrain')
  user.choose_action('new file')
  user.await('Drain to move', function()
    return not user.text_of(0):find('Drain')
  end)
  user.assert_has(user.text_of(vim.fn.bufnr('drain.go')), 'visit(item)')
  vim.cmd('bwipeout! drain.go')
  vim.fn.delete(user.project .. '/ring/drain.go')
  user.revert()
end

function M.test_package_rename()
  vim.fn.mkdir(user.project .. '/ring/wheel')
  vim.fn.writefile({ 'package wheel', 'func Turn() {}' }, user.project .. '/ring/wheel/wheel.go')
  user.edit('ring/wheel/wheel.go')
  user.go_to('wheel')
  vim.lsp.buf.rename('tyre')
  user.await('the folder to move', function()
    return vim.endswith(vim.api.nvim_buf_get_name(0), '/ring/tyre/wheel.go')
  end)
  user.assert_has(user.text_of(0), 'package tyre')
  user.go_to('{\\zs}')
  user.type_keys('ipanic(0)<Esc>')
  user.await_cost('Turn', 3)
  vim.cmd.write()
end

function M.test_test_lens()
  user.edit('invoice/invoice_test.go')
  user.go_to('"tea", \\zs2')
  user.type_keys('a0<Esc>')
  user.go_to('func TestInvoice')
  user.run_lens('run test')
  user.await_notice('TestInvoice failed', user.BUILD_PATIENCE)
  user.assert_has(user.text_of(vim.fn.winbufnr(vim.fn.winnr('j'))), 'got "tea\\t6000')
  vim.cmd.undo()
  user.go_to('func TestInvoice')
  user.run_lens('run test')
  user.await_notice('TestInvoice passed', user.BUILD_PATIENCE)
  assert(#vim.api.nvim_list_wins() == 1)
end

function M.test_tidy()
  local unused = { '', 'require ring v0.0.0', '', 'replace ring => ../ring' }
  vim.fn.writefile(unused, user.project .. '/invoice/go.mod', 'a')
  user.edit('invoice/go.mod')
  user.assert_has(user.text_of(0), 'require')
  user.run_lens('Run go mod tidy')
  user.await_notice('go mod tidy has finished', user.BUILD_PATIENCE)
  assert(not user.text_of(0):find('require'), user.text_of(0))
  vim.cmd.bwipeout()
end

return M
