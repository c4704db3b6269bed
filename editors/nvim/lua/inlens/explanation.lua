-- The window of :Inlens explain. It stays with the function or call that it was opened for, and
-- follows edits.

local inlens = require('inlens')
local printout = require('inlens.printout')

local M = {}

local namespace = vim.api.nvim_create_namespace('inlens.explanation')

local REQUEST_FAILED = -32803

---@class inlens.Subject
---@field buffer integer
---@field mark integer On its name

---@param client vim.lsp.Client
---@param subject inlens.Subject
---@param handle fun(failure?: lsp.ResponseError, text?: string)
local function explain(client, subject, handle)
  local buffer = subject.buffer
  local mark = vim.api.nvim_buf_get_extmark_by_id(buffer, namespace, subject.mark, {})
  local line = vim.api.nvim_buf_get_lines(buffer, mark[1], mark[1] + 1, false)[1] or ''
  local character = vim.str_utfindex(line, client.offset_encoding, mark[2], false)
  local position = { line = mark[1], character = character }
  local range = { start = position, ['end'] = position }
  local place = { uri = vim.uri_from_bufnr(buffer), range = range }
  local params = { command = 'inlens.explain', arguments = { place } }
  client:request('workspace/executeCommand', params, handle, buffer)
end

--- Figures that can no longer be kept true give way to the reason.
---@param subject inlens.Subject
---@param pane integer
local function update(subject, pane)
  local function write(text)
    if vim.api.nvim_buf_is_valid(pane) then
      printout.write(pane, text)
    end
  end
  local client = vim.api.nvim_buf_is_loaded(subject.buffer)
    and vim.lsp.get_clients({ name = 'inlens', bufnr = subject.buffer })[1]
  if not client then
    write('No server is attached to the file that this explained.')
    return
  end
  explain(client, subject, function(failure, text)
    if text or (failure and failure.code == REQUEST_FAILED) then
      write(text or 'What this explained is gone.')
    end
  end)
end

---@param subject inlens.Subject
local function forget(subject)
  if vim.api.nvim_buf_is_valid(subject.buffer) then
    vim.api.nvim_buf_del_extmark(subject.buffer, namespace, subject.mark)
  end
end

---@param subject inlens.Subject
---@param pane integer
local function follow(subject, pane)
  local group = vim.api.nvim_create_augroup('inlens.explanation.' .. pane, {})
  -- LspNotify follows each edit and setting that the server is sent. Diagnostics stand for all else
  -- that moves a cost, such as the disk.
  vim.api.nvim_create_autocmd({ 'LspNotify', 'LspDetach', 'DiagnosticChanged' }, {
    group = group,
    callback = vim.schedule_wrap(function()
      if vim.api.nvim_buf_is_valid(pane) then
        update(subject, pane)
      end
    end),
  })
  vim.api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = pane,
    callback = function()
      vim.api.nvim_del_augroup_by_id(group)
      forget(subject)
    end,
  })
end

---@param client vim.lsp.Client
---@param buffer integer
---@param position lsp.Position
---@return inlens.Subject
local function subject_at(client, buffer, position)
  local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ''
  local column = vim.str_byteindex(line, client.offset_encoding, position.character, false)
  local options = { right_gravity = false, strict = false }
  local mark = vim.api.nvim_buf_set_extmark(buffer, namespace, position.line, column, options)
  return { buffer = buffer, mark = mark }
end

--- Explains what is at a position of the current buffer.
---@param client vim.lsp.Client
---@param position lsp.Position
function M.open(client, position)
  local buffer = vim.api.nvim_get_current_buf()
  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) }, position = position }
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request('inlens/decision', params, function(_, decision)
    -- Its name outlasts more edits than the cursor's own place.
    local subject = subject_at(client, buffer, decision and decision.range.start or position)
    explain(client, subject, function(failure, text)
      if text then
        follow(subject, printout.open(text))
      else
        forget(subject)
        inlens.notify(failure and failure.message or 'there is nothing to explain here')
      end
    end)
  end, buffer)
end

return M
