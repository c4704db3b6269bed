local M = {}

---@class inlens.Options
---@field hints? boolean Turn inlay hints on in a buffer that inlens serves; true by default
---@field lenses? boolean Likewise code lenses; true by default
---@field treesitter? boolean Highlight with inlens's own parsers; false by default

---@return inlens.Options
function M.options()
  return vim.tbl_extend('keep', vim.g.inlens or {}, { hints = true, lenses = true })
end

---@param message string
---@param level? integer One of vim.log.levels
function M.notify(message, level)
  vim.notify('inlens: ' .. message, level or vim.log.levels.INFO)
end

---@param event vim.api.keyset.create_autocmd.callback_args
local function on_attach(event)
  local client = vim.lsp.get_client_by_id(event.data.client_id)
  if client and client.name == 'gopls' then
    require('inlens.server').make_way_for_gopls()
  elseif client and client.name == 'inlens' then
    if M.options().hints then
      vim.lsp.inlay_hint.enable(true, { bufnr = event.buf })
    end
    if M.options().lenses then
      require('inlens.lenses').show(client, event.buf)
    end
    require('inlens.printout').take_over_commands(client)
    require('inlens.profiles').paint_again(client)
  end
end

--- Defines the command and the autocommands. It may be called again.
function M.activate()
  local group = vim.api.nvim_create_augroup('inlens', {})
  vim.api.nvim_create_autocmd('LspAttach', { group = group, callback = on_attach })
  vim.api.nvim_create_autocmd('FileType', {
    group = group,
    pattern = { 'go', 'mlir' },
    callback = function(event)
      -- Neovim passes in silence over a `cmd` that names no program.
      if vim.lsp.is_enabled and vim.lsp.is_enabled('inlens') then
        require('inlens.server').check_program()
      end
      if M.options().treesitter then
        require('inlens.treesitter').start(event.buf)
      end
    end,
  })
  vim.api.nvim_create_user_command('Inlens', function(call)
    require('inlens.commands').run(call)
  end, {
    nargs = '+',
    range = true,
    desc = 'Inlining decisions',
    complete = function(lead, line)
      return require('inlens.commands').complete(lead, line)
    end,
  })
end

return M
