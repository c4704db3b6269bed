-- Finding, starting and configuring the server.

local inlens = require('inlens')

local M = {}

local this_file = vim.fs.abspath(debug.getinfo(1, 'S').source:sub(2))

--- The plugin's own folder.
M.plugin_folder = vim.fn.fnamemodify(this_file, ':h:h:h')

--- Where a build leaves its results, if the plugin lies in a checkout of the project.
M.build_folder = vim.fs.normalize(M.plugin_folder .. '/../../build')

M.missing_advice = 'Put inlens on PATH, or run scripts/build in its checkout.'

--- Settings chosen by a command, which outlast a restart.
---@type table<string, any>
local chosen = {}

--- The program: the one that `cmd` names, or that on PATH, or that built beside the plugin.
---@return string?
function M.program()
  local command = (vim.lsp.config.inlens or {}).cmd
  local names = type(command) == 'table' and { command[1] }
    or { 'inlens', M.build_folder .. '/inlens' }
  for _, name in ipairs(names) do
    if vim.fn.executable(name) == 1 then
      return vim.fn.exepath(name)
    end
  end
end

local has_reported_missing = false

--- Whether there is a program; says so once if there is none.
---@return boolean
function M.check_program()
  local is_found = M.program() ~= nil
  if not is_found and not has_reported_missing then
    has_reported_missing = true
    inlens.notify('the server was not found. ' .. M.missing_advice, vim.log.levels.ERROR)
  end
  return is_found
end

---@param buffer integer
---@param on_root fun(root?: string)
function M.find_root(buffer, on_root)
  if M.check_program() then
    on_root(vim.fs.root(buffer, 'go.work') or vim.fs.root(buffer, { 'go.mod', '.git' }))
  end
end

local SIGTERM = 15

--- Starts the server, with a report of a crash that says what to do in place of Neovim's own.
---@param dispatchers vim.lsp.rpc.Dispatchers
---@param config? vim.lsp.ClientConfig
---@return vim.lsp.rpc.PublicClient
function M.start(dispatchers, config)
  local function on_exit(status, signal)
    if status ~= 0 or (signal ~= 0 and signal ~= SIGTERM) then
      vim.schedule(function()
        local cause = signal ~= 0 and 'signal ' .. signal or 'status ' .. status
        local message = 'the server stopped (%s). Run :Inlens restart; the log is %s'
        inlens.notify(message:format(cause, vim.lsp.log.get_filename()), vim.log.levels.ERROR)
      end)
    end
    dispatchers.on_exit(0, 0)
  end
  return vim.lsp.rpc.start(
    { M.program() or 'inlens', 'serve' },
    vim.tbl_extend('force', dispatchers, { on_exit = on_exit }),
    { env = config and config.cmd_env }
  )
end

---@return boolean
function M.is_gopls_enabled()
  local is_enabled = vim.lsp.is_enabled and vim.lsp.is_enabled('gopls')
  return is_enabled or #vim.lsp.get_clients({ name = 'gopls' }) > 0
end

--- The user's settings, with those chosen by a command.
---@param settings? table A client's, with the section `inlens`
---@return table<string, any>
function M.settings(settings)
  return vim.tbl_extend('force', vim.tbl_get(settings or {}, 'inlens') or {}, chosen)
end

---@param params lsp.InitializeParams
---@param config vim.lsp.ClientConfig
function M.prepare(params, config)
  local automatic = { mode = M.is_gopls_enabled() and 'companion' or 'full' }
  local settings = M.settings(config.settings)
  if next(settings) then
    config.settings.inlens = settings
  end
  params.initializationOptions =
    vim.tbl_extend('force', automatic, config.init_options or {}, settings)
  -- Pushed diagnostics come sooner, and Neovim 0.11 cannot be asked to pull again.
  params.capabilities.textDocument.diagnostic = nil
  -- Neovim 0.11 does not offer this, but the plugin does it.
  params.capabilities.workspace.codeLens = { refreshSupport = true }
  -- Neovim wants one encoding for all the servers of a buffer, and gopls has only this one.
  params.capabilities.general.positionEncodings = { 'utf-16' }
end

---@param client vim.lsp.Client
---@param more table<string, any>
local function reconfigure(client, more)
  client.settings.inlens = vim.tbl_extend('force', M.settings(client.settings), more)
  client:notify('workspace/didChangeConfiguration', { settings = client.settings })
end

--- Changes a setting in every server, now and after a restart.
---@param name string
---@param value any
function M.choose(name, value)
  chosen[name] = value
  for _, client in ipairs(vim.lsp.get_clients({ name = 'inlens' })) do
    reconfigure(client, {})
  end
end

--- Takes companion mode, unless the user chose a mode, when gopls turns up late.
function M.make_way_for_gopls()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'inlens' })) do
    if not M.settings(client.settings).mode and not (client.config.init_options or {}).mode then
      reconfigure(client, { mode = 'companion' })
    end
  end
end

function M.restart()
  for _, client in ipairs(vim.lsp.get_clients({ name = 'inlens' })) do
    client:stop(true)
  end
  vim.wait(1000, function()
    return #vim.lsp.get_clients({ name = 'inlens' }) == 0
  end)
  has_reported_missing = false
  local config = vim.lsp.config.inlens or {}
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.list_contains(config.filetypes, vim.bo[buffer].filetype) then
      M.find_root(buffer, function(root)
        local rooted = vim.deepcopy(config)
        rooted.root_dir = root
        vim.lsp.start(rooted, { bufnr = buffer })
      end)
    end
  end
end

return M
