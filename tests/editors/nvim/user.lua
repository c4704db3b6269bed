-- What a person does in Neovim, and waits to see.

local M = {
  project = vim.fn.tempname() .. ' project',
  notices = {},
  BUILD_PATIENCE = 300000,
}

vim.notify = function(message, level)
  table.insert(M.notices, message)
  M.last_level = level
end

function M.await(what, condition, patience)
  if not vim.wait(patience or 60000, condition, 10) then
    local messages = vim.tbl_map(function(diagnostic)
      return diagnostic.message
    end, vim.diagnostic.get(0))
    local seen = vim.inspect({ notices = M.notices, diagnostics = messages })
    error(('waited in vain for %s: %s'):format(what, seen), 2)
  end
end

function M.await_notice(part, patience)
  M.await(part, function()
    return table.concat(M.notices):find(part, 1, true) ~= nil
  end, patience)
  M.notices = {}
end

function M.go_to(pattern)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search(pattern, 'c') > 0, pattern)
end

function M.type_keys(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'x', false)
end

function M.text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, false), '\n')
end

function M.decisions_on(name)
  local line = vim.fn.search('^func .*\\<' .. name .. '(', 'nw') - 1
  return vim.tbl_filter(function(diagnostic)
    return diagnostic.code:find('inline')
  end, vim.diagnostic.get(0, { lnum = line }))
end

function M.await_cost(name, cost)
  M.await(name .. ' to cost ' .. cost .. ', once', function()
    local decisions = M.decisions_on(name)
    return #decisions == 1 and decisions[1].user_data.lsp.data.cost == cost
  end)
end

function M.hints_on(pattern)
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
function M.window_text(open)
  local before = vim.api.nvim_list_wins()
  open()
  M.await('a window', function()
    return #vim.api.nvim_list_wins() > #before
  end)
  local window = vim.iter(vim.api.nvim_list_wins()):find(function(candidate)
    return not vim.list_contains(before, candidate)
  end)
  local text = M.text_of(vim.api.nvim_win_get_buf(window))
  vim.api.nvim_win_close(window, true)
  return text
end

function M.command(line)
  return function()
    vim.cmd(line)
  end
end

function M.assert_has(text, part)
  assert(text:find(part, 1, true), ('no %q in:\n%s'):format(part, text))
end

function M.choose_action(part)
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title:find(part, 1, true)
    end,
  })
end

function M.client()
  return vim.lsp.get_clients({ name = 'inlens', bufnr = 0 })[1]
end

--- Reading a file again detaches the server for a moment.
function M.revert()
  vim.cmd('edit!')
  M.await('the server', M.client)
end

--- Until the old server has gone, its diagnostics are still there.
function M.restart()
  local old = vim.lsp.get_clients({ name = 'inlens' })
  vim.cmd('Inlens restart')
  M.await('a new server', function()
    return not vim.iter(old):any(function(stopped)
      return vim.lsp.get_client_by_id(stopped.id) ~= nil
    end) and M.client() ~= nil
  end)
end

function M.finds_definition()
  M.go_to('r\\.\\zsLen()')
  local params = vim.lsp.util.make_position_params(0, M.client().offset_encoding)
  return M.client():request_sync('textDocument/definition', params, 60000, 0).result ~= nil
end

function M.lenses()
  return vim.inspect(vim.lsp.codelens.get(vim.fn.has('nvim-0.12') == 1 and { bufnr = 0 } or 0))
end

function M.await_lens(title)
  M.await('the lens ' .. title, function()
    return M.lenses():find('title = "' .. title, 1, true)
  end)
end

--- Runs a lens of the cursor's line.
function M.run_lens(title)
  vim.ui.select = function(items, options, choose)
    choose(vim.iter(items):find(function(item)
      return options.format_item(item):find(title, 1, true)
    end))
  end
  M.await_lens(title)
  vim.lsp.codelens.run()
end

function M.edit(file)
  vim.cmd.edit({ vim.fn.fnameescape(M.project .. '/' .. file), bang = true })
  M.await('the server', M.client)
end

return M
