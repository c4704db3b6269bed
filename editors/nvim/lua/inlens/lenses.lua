-- Keeps code lenses up to date, which Neovim 0.11 leaves to us, and 0.12 does only in part.

local inlens = require('inlens')

local M = {}

local follows_edits = vim.fn.has('nvim-0.12') == 1

--- For Neovim 0.11. Its own refresh does nothing while another is under way, and so would miss the
--- last of several quick edits.
---@param client vim.lsp.Client
---@param buffer integer
local function request(client, buffer)
  local params = { textDocument = { uri = vim.uri_from_bufnr(buffer) } }
  ---@diagnostic disable-next-line: deprecated
  client:request('textDocument/codeLens', params, vim.lsp.codelens.on_codelens, buffer)
end

---@param client vim.lsp.Client
---@param buffer integer
function M.show(client, buffer)
  if follows_edits then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
    return
  end
  vim.api.nvim_create_autocmd({ 'BufEnter', 'LspNotify' }, {
    group = vim.api.nvim_create_augroup('inlens.lenses.' .. buffer, {}),
    buffer = buffer,
    callback = function()
      if client.attached_buffers[buffer] and not client:is_stopped() then
        request(client, buffer)
      end
    end,
  })
  request(client, buffer)
end

--- Once a buffer has been edited, Neovim 0.12 takes the spent timer of that edit for a request to
--- come, and ignores the server's. Its costs would then not follow a callee in another file.
local function forget_spent_timers()
  local providers = vim.tbl_get(package.loaded, 'vim.lsp._capability', 'all', 'codelens', 'active')
  for _, provider in pairs(providers or {}) do
    if provider.timer and provider.timer:is_closing() then
      provider.timer = nil
    end
  end
end

--- Answers the server's request to refresh them.
---@type lsp.Handler
function M.on_refresh(failure, params, context)
  if follows_edits then
    forget_spent_timers()
    return vim.lsp.handlers['workspace/codeLens/refresh'](failure, params, context)
  end
  local client = vim.lsp.get_client_by_id(context.client_id)
  if client and inlens.options().lenses then
    for buffer in pairs(client.attached_buffers) do
      request(client, buffer)
    end
  end
  return vim.NIL
end

return M
