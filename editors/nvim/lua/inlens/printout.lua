-- Windows for what the server prints.

local inlens = require('inlens')

local M = {}

local REQUEST_CANCELLED = -32800

---@param buffer integer
---@param text string
function M.write(buffer, text)
  local lines = vim.split(text, '\r?\n', { trimempty = true })
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, false, lines)
  vim.bo[buffer].modifiable = false
end

--- Opens a window below the current one, enters it, and gives its buffer.
---@param text string
---@return integer
function M.open(text)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden, vim.bo[buffer].undolevels = 'wipe', -1
  M.write(buffer, text)
  if text:find('^%-%-%- [^\n]*\n%+%+%+ ') then
    vim.bo[buffer].filetype = 'diff'
  end
  vim.keymap.set('n', 'q', '<Cmd>close<CR>', { buffer = buffer })
  local height = math.min(vim.api.nvim_buf_line_count(buffer), math.floor(vim.o.lines / 2))
  local window = vim.api.nvim_open_win(buffer, true, { split = 'below', height = height })
  vim.wo[window][0].wrap = false
  return buffer
end

--- One line needs no window.
---@param failure? lsp.ResponseError
---@param text any
local function show_result(failure, text)
  if failure and failure.code ~= REQUEST_CANCELLED then
    inlens.notify(failure.message, vim.log.levels.WARN)
  elseif type(text) == 'string' and vim.trim(text):find('\n') then
    M.open(text)
  elseif type(text) == 'string' then
    inlens.notify(vim.trim(text))
  end
end

--- Shows what the commands of lenses and code actions give, which Neovim would drop.
---@param client vim.lsp.Client
function M.take_over_commands(client)
  local function run(command, context)
    local params = { command = command.command, arguments = command.arguments }
    local owner = assert(vim.lsp.get_client_by_id(context.client_id))
    owner:request('workspace/executeCommand', params, show_result, context.bufnr)
  end
  local provider = client.server_capabilities.executeCommandProvider
  for _, name in ipairs(provider and provider.commands or {}) do
    client.commands[name] = client.commands[name] or vim.lsp.commands[name] or run
  end
end

--- The output of the last test that did not pass.
---@type integer?
local test_output

--- Tells a test's outcome, which is the first line. Unless it passed, the output opens below.
---@param text string
function M.show_test_run(text)
  if test_output and vim.api.nvim_buf_is_valid(test_output) then
    vim.api.nvim_buf_delete(test_output, {})
  end
  local outcome = text:match('[^\n]*')
  if not outcome:find('%f[%S]passed%f[%W]') then
    local source = vim.api.nvim_get_current_win()
    test_output = M.open(text)
    vim.api.nvim_set_current_win(source)
  end
  inlens.notify(outcome)
end

return M
